package org.whirlmd.dynamics;

import java.util.Collections;
import java.util.HashMap;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.function.IntFunction;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.whirlmd.dynamics.program.Plan;
import org.whirlmd.dynamics.program.Scalar;
import org.whirlmd.dynamics.program.Triangle;
import org.whirlmd.dynamics.program.Vector;
import org.whirlmd.model.Box;
import org.whirlmd.model.Group;
import org.whirlmd.model.Vec3;
import org.whirlmd.model.WhirlException;

/**
 * Which components of the box follow the pressure, and how.
 *
 * @param targets what each of them aims for, by its place in a {@link Triangle}
 * @param coupled the axes whose pressures are averaged, so that their lengths change by one factor
 * @param scaledTilts the tilts that grow with the second of their axes, by their places in a {@link Triangle}
 * @param fixedPoint the point that stays where it is
 * @param dilated the atoms that move with the box
 */
public record BoxControl<T>(
        Map<Integer, T> targets, Set<Integer> coupled, Set<Integer> scaledTilts, Vec3 fixedPoint, Group dilated) {
    public BoxControl {
        targets = Collections.unmodifiableMap(new TreeMap<>(targets));
        coupled = Collections.unmodifiableSet(new TreeSet<>(coupled));
        scaledTilts = Set.copyOf(scaledTilts);
        if (targets.isEmpty()) {
            throw new WhirlException("A barostat needs a target pressure for at least one component");
        }
        if (!targets.keySet().containsAll(coupled)
                || coupled.stream().map(targets::get).distinct().count() > 1) {
            throw new WhirlException("Coupled axes must all have a target pressure, and the same one");
        }
        for (int tilt : scaledTilts) {
            if (targets.containsKey(tilt)) {
                throw new WhirlException(
                        "The tilt " + Triangle.NAMES.get(tilt) + " cannot both have a target and be scaled");
            }
        }
    }

    /** All lengths change by one factor, about the centre of the box, which keeps its shape. */
    public static <T> BoxControl<T> isotropic(Box box, T target) {
        Map<Integer, T> targets = new HashMap<>();
        IntStream.range(0, box.dimension()).forEach(axis -> targets.put(axis, target));
        return new BoxControl<>(targets, targets.keySet(), tiltsOf(box), middleOf(box), Group.ALL);
    }

    /** The tilts that are not zero and lie on a periodic edge: those that are scaled by default. */
    public static Set<Integer> tiltsOf(Box box) {
        return IntStream.range(3, 6)
                .filter(tilt -> box.tilt().get(tilt - 3) != 0 && box.isPeriodic(edgeOf(tilt)))
                .boxed()
                .collect(Collectors.toSet());
    }

    /** The default fixed point, which takes no account of tilts. */
    public static Vec3 middleOf(Box box) {
        return box.lo().plus(box.hi()).times(0.5);
    }

    /** The edge of the box that a component of its {@link Triangle} belongs to. */
    public static int edgeOf(int component) {
        return component < 3 ? component : component == 3 ? 1 : 2;
    }

    public boolean has(int component) {
        return targets.containsKey(component);
    }

    /** How many lengths have a target. */
    public int lengths() {
        return (int)
                targets.keySet().stream().filter(component -> component < 3).count();
    }

    /** Whether a tilt has a target. */
    public boolean tilts() {
        return lengths() < targets.size();
    }

    /** The first of the components that change as one with this. */
    public int leader(int component) {
        return coupled.contains(component) ? Collections.min(coupled) : component;
    }

    /** A value for each axis, made once for all that are coupled. */
    Vector alongAxes(IntFunction<Scalar> value) {
        Map<Integer, Scalar> made = new HashMap<>();
        return Vector.of(axis -> made.computeIfAbsent(leader(axis), value::apply));
    }

    /** Replaces the coupled components of a pressure by their mean. */
    public Triangle couple(Triangle pressure) {
        Scalar sum = coupled.stream().map(pressure::get).reduce(Scalar.ZERO, Scalar::plus);
        Scalar mean = sum.over(Math.max(1, coupled.size()));
        return Triangle.of(index -> coupled.contains(index) ? mean : pressure.get(index));
    }

    /** Refuses a box that cannot change in this way. */
    public void check(Box box) {
        for (int component = 0; component < 6; component++) {
            String name = Triangle.NAMES.get(component);
            int edge = edgeOf(component);
            if ((has(component) || scaledTilts.contains(component))
                    && (edge >= box.dimension() || !box.isPeriodic(edge))) {
                throw new WhirlException("A barostat cannot change " + name + ", since "
                        + (edge >= box.dimension()
                                ? "the box is 2-D"
                                : "the box is not periodic along " + Triangle.NAMES.get(edge)));
            }
            if (component >= 3 && has(component) && !box.triclinic()) {
                throw new WhirlException("A barostat cannot change " + name + ", since the box is not triclinic");
            }
        }
    }

    /** Checks the box of a run, and claims the components that have a target. */
    public void claim(Plan plan) {
        check(plan.box());
        targets.keySet().forEach(plan::claimBox);
    }
}
