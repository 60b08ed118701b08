package org.whirlmd.dynamics;

import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import org.whirlmd.dynamics.program.Code;
import org.whirlmd.dynamics.program.Plan;
import org.whirlmd.dynamics.program.Scalar;
import org.whirlmd.dynamics.program.Triangle;
import org.whirlmd.dynamics.program.Value;
import org.whirlmd.dynamics.program.Vector;
import org.whirlmd.model.WhirlException;

/** The box of a {@link Deform} as a function of the step, during one run. */
final class BoxPath {
    /** A box, with the time derivatives of its corner and its edges. */
    record Place(Vector corner, Triangle edges, Vector cornerRate, Triangle rate) {}

    /** A length or tilt, its time derivative, how far its middle has moved, and how fast that moves. */
    private record Track(Value size, Value rate, Value shift, double speed) {}

    private final Plan plan;
    private final double[] start;
    private final Set<Integer> driven;
    private final Map<Integer, Track> tracks = new TreeMap<>();

    /** The start is the corner and the edges at the step at which ramps start. */
    BoxPath(Plan plan, Map<Integer, Course> courses, double[] start) {
        this.plan = plan;
        this.start = start;
        driven = courses.keySet();
        courses.forEach(
                (component, course) -> track(component, course).ifPresent(track -> tracks.put(component, track)));
    }

    /** Of the boxes with the same periodic images, this gives the one closest to the current box, which may have flipped. */
    Place at(Code code) {
        Scalar[] sizes = code.edges().components().toArray(Scalar[]::new);
        Scalar[] rates = Triangle.ZERO.components().toArray(Scalar[]::new);
        tracks.forEach((component, track) -> {
            sizes[component] = track.size().at(code);
            rates[component] = track.rate().at(code);
        });
        keepVolume(sizes, rates);
        Vector corner = Vector.of(axis -> {
            if (!driven.contains(axis)) {
                return code.corner().get(axis);
            }
            Track track = tracks.get(axis);
            Scalar middle = (track == null ? Scalar.ZERO : track.shift().at(code)).plus(start[axis] + first(axis) / 2);
            return sizes[axis].times(-0.5).plus(middle);
        });
        Triangle current = code.edges();
        Scalar b = driven.contains(3) ? excess(sizes[3], sizes[0], current.xy(), current.xx()) : Scalar.ZERO;
        Scalar c = driven.contains(5) ? excess(sizes[5], sizes[1], current.yz(), current.yy()) : Scalar.ZERO;
        if (!driven.contains(4)) {
            sizes[4] = sizes[4].plus(c.times(current.xy()));
        }
        Scalar a = driven.contains(4) || driven.contains(5)
                ? excess(sizes[4].minus(c.times(sizes[3])), sizes[0], current.xz(), current.xx())
                : Scalar.ZERO;
        Triangle flip = new Triangle(Scalar.ONE, Scalar.ONE, Scalar.ONE, b.negate(), a.negate(), c.negate());
        return new Place(
                corner,
                Triangle.of(index -> sizes[index]).times(flip),
                Vector.of(axis -> rates[axis]
                        .times(-0.5)
                        .plus(Optional.ofNullable(tracks.get(axis))
                                .map(Track::speed)
                                .orElse(0.0))),
                Triangle.of(index -> rates[index]).times(flip));
    }

    /** By how many whole edges a tilt exceeds the current one. */
    private static Scalar excess(Scalar tilt, Scalar length, Scalar currentTilt, Scalar currentLength) {
        return tilt.over(length)
                .minus(currentTilt.over(currentLength))
                .plus(0.5)
                .floor();
    }

    private void keepVolume(Scalar[] sizes, Scalar[] rates) {
        List<Integer> keepers =
                driven.stream().filter(axis -> !tracks.containsKey(axis)).toList();
        Scalar shrinkage = Scalar.ONE, growth = Scalar.ZERO;
        for (int axis = 0; axis < 3; axis++) {
            if (tracks.containsKey(axis)) {
                shrinkage = shrinkage.times(first(axis)).over(sizes[axis]);
                growth = growth.plus(rates[axis].over(sizes[axis]));
            }
        }
        Scalar factor = keepers.size() == 2 ? shrinkage.sqrt() : shrinkage;
        for (int axis : keepers) {
            sizes[axis] = factor.times(first(axis));
            rates[axis] = sizes[axis].times(growth).over(-keepers.size());
        }
    }

    private Optional<Track> track(int component, Course course) {
        double first = first(component),
                duration = time(plan.rampEnd()),
                middle = component < 3 ? start[component] + first / 2 : 0;
        Value still = Value.of(0);
        return Optional.ofNullable(
                switch (course) {
                    case Course.Final(double lo, double hi) ->
                        linear(component, hi - lo - first, (lo + hi) / 2 - middle);
                    case Course.Delta(double lo, double hi) -> linear(component, hi - lo, (lo + hi) / 2);
                    case Course.Scale(double factor) -> linear(component, (factor - 1) * first, 0);
                    case Course.Speed(double speed) -> linear(component, speed * duration, 0);
                    case Course.EngineeringRate(double rate) ->
                        linear(component, rate * duration * first(BoxControl.edgeOf(component)), 0);
                    case Course.TrueRate(double rate) -> {
                        if (first == 0) {
                            throw new WhirlException("A tilt of zero cannot grow at a true strain rate");
                        }
                        Value size = code ->
                                code.progress().times(rate * duration).exp().times(first);
                        yield new Track(size, code -> size.at(code).times(rate), still, 0);
                    }
                    case Course.Wiggle(double amplitude, double period) -> {
                        double frequency = 2 * Math.PI / period;
                        yield new Track(
                                Value.ofStep(step -> first + amplitude * Math.sin(frequency * time(step))),
                                Value.ofStep(step -> frequency * amplitude * Math.cos(frequency * time(step))),
                                still,
                                0);
                    }
                    case Course.Given(Value change, Value rate) ->
                        new Track(code -> change.at(code).plus(first), rate, still, 0);
                    case Course.Volume() -> null;
                });
    }

    private Track linear(int component, double change, double shift) {
        double first = first(component), duration = time(plan.rampEnd());
        if (component < 3 && !(first + change > 0)) {
            throw new WhirlException(
                    "The deformation would leave the box no length along " + Triangle.NAMES.get(component));
        }
        return new Track(
                Value.ramp(first, first + change),
                Value.of(duration > 0 ? change / duration : 0),
                Value.ramp(0, shift),
                duration > 0 ? shift / duration : 0);
    }

    private double first(int component) {
        return start[3 + component];
    }

    private double time(long step) {
        return (double) (step - plan.rampStart()) * plan.timestep();
    }
}
