package org.whirlmd.dynamics;

import java.util.List;
import org.whirlmd.dynamics.program.Cell;
import org.whirlmd.dynamics.program.Code;
import org.whirlmd.dynamics.program.Fix;
import org.whirlmd.dynamics.program.Moment;
import org.whirlmd.dynamics.program.Plan;
import org.whirlmd.dynamics.program.Scalar;
import org.whirlmd.dynamics.program.Triangle;
import org.whirlmd.dynamics.program.Vector;
import org.whirlmd.model.Group;
import org.whirlmd.model.Vec3;

/**
 * Holds the centre of mass of a group in place, by shifting atoms at every step: {@code fix recenter}. Velocities do not
 * change. Add it after the integrators, since it acts when they do.
 */
public final class Recenter implements Fix {
    /** Where the centre is held along one axis. */
    public sealed interface Goal {
        /** Nowhere. */
        record Free() implements Goal {}

        /** Where it is as each run starts. */
        record Initial() implements Goal {}

        /** At a coordinate. */
        record At(double coordinate) implements Goal {}

        /** At a fraction of the way across the block that bounds the box. */
        record Across(double fraction) implements Goal {}
    }

    private final Group group;
    private final Group shifted;
    private final List<Goal> goals;
    private final double[] lastShift = new double[3];

    /** The atoms of {@code shifted} are moved by as much as the centre of {@code group} is off. */
    public Recenter(Group group, Group shifted, Goal x, Goal y, Goal z) {
        this.group = group;
        this.shifted = shifted;
        goals = List.of(x, y, z);
    }

    /** The shift at the last step at which a run paused. */
    public Vec3 shift() {
        return Vec3.at(lastShift, 0);
    }

    @Override
    public Group group() {
        return group;
    }

    @Override
    public boolean followsGroup() {
        return true;
    }

    @Override
    public void plan(Plan plan) {
        List<Cell> initial = plan.cells(3), shift = plan.keep(lastShift);
        plan.on(
                Moment.SETUP,
                code -> code.set(initial, Mean.centerOfMass(code, group).value().components()));
        plan.on(Moment.DEPART, code -> {
            Mean mean = Mean.centerOfMass(code, group);
            code.require(mean.weight(), "The group '" + group.name() + "' has no atoms, so it cannot be recentred");
            Vector center = mean.value();
            code.set(
                    shift,
                    Vector.of(axis -> switch (axis < plan.box().dimension() ? goals.get(axis) : new Goal.Free()) {
                                case Goal.Free() -> Scalar.ZERO;
                                case Goal.Initial() -> initial.get(axis).minus(center.get(axis));
                                case Goal.At(double coordinate) ->
                                    Scalar.of(coordinate).minus(center.get(axis));
                                case Goal.Across(double fraction) ->
                                    across(code, axis, fraction).minus(center.get(axis));
                            })
                            .components());
            code.mapPositions(shifted, Triangle.IDENTITY, Vector.of(shift::get));
        });
    }

    private static Scalar across(Code code, int axis, double fraction) {
        Scalar lowest = code.corner().get(axis), extent = Scalar.ZERO;
        for (int edge = axis; edge < 3; edge++) {
            Scalar reach =
                    code.edges().times(Vector.ZERO.with(edge, Scalar.ONE)).get(axis);
            lowest = lowest.plus(reach.min(Scalar.ZERO));
            extent = extent.plus(reach.abs());
        }
        return lowest.plus(extent.times(fraction));
    }
}
