package org.whirlmd.dynamics;

import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.function.Consumer;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.whirlmd.dynamics.program.Atom;
import org.whirlmd.dynamics.program.Cell;
import org.whirlmd.dynamics.program.Code;
import org.whirlmd.dynamics.program.Column;
import org.whirlmd.dynamics.program.Fix;
import org.whirlmd.dynamics.program.Moment;
import org.whirlmd.dynamics.program.Plan;
import org.whirlmd.dynamics.program.Triangle;
import org.whirlmd.dynamics.program.Vector;
import org.whirlmd.model.Boundary;
import org.whirlmd.model.Box;
import org.whirlmd.model.Group;
import org.whirlmd.model.Require;
import org.whirlmd.model.Vec3;
import org.whirlmd.model.WhirlException;

/**
 * Changes the box along a given {@link Course}, {@code fix deform} in scripts. Each run starts from the box that it finds,
 * unless it is a later part of a longer run; then it starts from the box that this fix was made with.
 */
public final class Deform implements Fix {
    /** A box whose tilt is exactly half its edge is left alone. */
    private static final double FLIP_AT = 0.5 + 1e-9;

    /** What happens to the atoms of the group. */
    public enum Remap {
        /** They keep their fractions of the box. */
        POSITIONS,
        /** One that crosses the box takes on the difference in speed of the two faces (Lees and Edwards). */
        VELOCITIES,
        NONE
    }

    private final Group group;
    private final Map<Integer, Course> courses;
    private final long interval;
    /** The corner and the edges of the first box. */
    private final double[] origin;

    /** How fast the corner and the edges change, and the cells that hold this in the run that was planned last. */
    private final double[] rates = new double[9];

    private List<Cell> rateCells = List.of();
    private Remap remap = Remap.POSITIONS;
    private boolean flips = true;

    /**
     * Makes a deformation that starts from this box.
     *
     * @param courses by component: 0 to 5 stand for x, y, z, xy, xz and yz
     * @param interval the box changes at the end of the steps whose number is a multiple of this
     */
    public Deform(Group group, Box box, Map<Integer, Course> courses, long interval) {
        this.group = group;
        courses.keySet().forEach(place -> Require.between(place, 0, 5, "A component of the box"));
        this.courses = new TreeMap<>(courses);
        this.interval = Require.between(interval, 1, Integer.MAX_VALUE, "The interval of a deformation");
        origin = numbers(box);
        check(box);
    }

    public Deform setRemap(Remap value) {
        remap = value;
        return this;
    }

    /** Whether a tilt beyond half its edge flips the box to an equivalent one, as it does by default. */
    public Deform setFlips(boolean value) {
        flips = value;
        return this;
    }

    @Override
    public Map<String, double[]> state() {
        return Map.of("origin", origin);
    }

    @Override
    public Group group() {
        return group;
    }

    @Override
    public void plan(Plan plan) {
        check(plan.box());
        courses.keySet().forEach(plan::claimBox);
        if (flips && plan.box().triclinic()) {
            plan.flipBeyond(FLIP_AT);
        }
        BoxPath path = new BoxPath(plan, courses, plan.firstStep() == plan.rampStart() ? numbers(plan.box()) : origin);
        Consumer<Code> cross = remap == Remap.VELOCITIES ? planCrossings(plan, path) : _ -> {};
        rateCells = plan.keep(rates);
        plan.on(Moment.FORCED, code -> {
            if (code.isStarting()) {
                noteRates(code, path.at(code));
            }
        });
        plan.every(interval, code -> {
            BoxPath.Place place = path.at(code);
            noteRates(code, place);
            BoxMotion.start(code)
                    .to(place.corner(), place.edges())
                    .apply(code, remap == Remap.POSITIONS ? Optional.of(group) : Optional.empty());
            cross.accept(code);
        });
    }

    /** The velocity with which the box carries a point along, in a run that this is part of. */
    public Vector flow(Code code, Vector point) {
        return gradient(code).times(point.minus(code.corner())).plus(Vector.of(rateCells::get));
    }

    /** The same as of the last step at which a run paused; zero before the first. */
    public Vec3 flow(Box box, Vec3 point) {
        Vec3 fractions = box.fractions(point);
        return new Vec3(
                rates[0] + new Vec3(rates[3], rates[6], rates[7]).dot(fractions),
                rates[1] + new Vec3(0, rates[4], rates[8]).dot(fractions),
                rates[2] + rates[5] * fractions.z());
    }

    public Remap remap() {
        return remap;
    }

    /** The derivative of that velocity with respect to the point. */
    Triangle gradient(Code code) {
        return Triangle.of(index -> rateCells.get(3 + index)).times(code.edges().inverse());
    }

    private void noteRates(Code code, BoxPath.Place place) {
        code.set(
                rateCells,
                Stream.concat(place.cornerRate().components().stream(), place.rate().components().stream())
                        .toList());
    }

    /** Returns what changes the velocities of the atoms that have crossed. They are wrapped anew only before forces. */
    private Consumer<Code> planCrossings(Plan plan, BoxPath path) {
        List<Column> columns = Stream.generate(plan::scratch).limit(3).toList();
        Consumer<Code> note = code -> code.forEach(group, atom -> store(atom, columns, atom.let(atom.crossings())));
        Consumer<Code> cross = code -> {
            Triangle rate = path.at(code).rate();
            code.forEach(group, atom -> {
                Vector now = atom.let(atom.crossings());
                Vector crossed = atom.let(now.minus(Vector.of(axis -> atom.get(columns.get(axis)))));
                atom.onlyIf(crossed.dot(crossed));
                atom.setVelocity(atom.velocity().minus(rate.times(crossed)));
                store(atom, columns, now);
            });
        };
        plan.on(Moment.FORCED, note);
        plan.on(Moment.MOVED, cross);
        return cross;
    }

    private static void store(Atom atom, List<Column> columns, Vector values) {
        IntStream.range(0, 3).forEach(axis -> atom.set(columns.get(axis), values.get(axis)));
    }

    private void check(Box box) {
        long keepers = courses.values().stream()
                .filter(Course.Volume.class::isInstance)
                .count();
        if (courses.isEmpty()
                || (keepers > 0
                        && keepers
                                == courses.keySet().stream()
                                        .filter(index -> index < 3)
                                        .count())) {
            throw new WhirlException(
                    "A deformation needs something to change, and a length for any style 'volume' to follow");
        }
        courses.forEach((component, course) -> {
            Boundary boundary = box.boundaries().get(BoxControl.edgeOf(component));
            String problem = "";
            if (BoxControl.edgeOf(component) >= box.dimension()) {
                problem = "the box is 2-D";
            } else if (boundary.lower().followsAtoms() || boundary.upper().followsAtoms()) {
                problem = "that boundary is shrink-wrapped";
            } else if (component >= 3 && !box.triclinic()) {
                problem = "the box is not triclinic";
            } else if (component >= 3 && (course instanceof Course.Volume || course instanceof Course.Scale)) {
                problem = "that style is for lengths only";
            }
            if (!problem.isEmpty()) {
                throw new WhirlException(
                        "A deformation cannot change " + Triangle.NAMES.get(component) + ", since " + problem);
            }
        });
    }

    private static double[] numbers(Box box) {
        return Stream.of(box.lo(), box.hi().minus(box.lo()), box.tilt())
                .flatMapToDouble(part -> DoubleStream.of(part.x(), part.y(), part.z()))
                .toArray();
    }
}
