package org.whirlmd.dynamics;

import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.IntFunction;
import org.whirlmd.dynamics.program.Code;
import org.whirlmd.dynamics.program.Fix;
import org.whirlmd.dynamics.program.Plan;
import org.whirlmd.dynamics.program.Scalar;
import org.whirlmd.dynamics.program.Triangle;
import org.whirlmd.dynamics.program.Vector;
import org.whirlmd.model.Body;
import org.whirlmd.model.Group;
import org.whirlmd.model.Require;

/**
 * Stops the drift and the spin of a group at the end of every so many steps: {@code fix momentum}.
 *
 * @param axes those of 0, 1 and 2 along which the velocity of the centre of mass is taken off each atom's
 * @param angular whether to take off the rigid rotation about the centre of mass that has the group's angular momentum
 * @param rescales whether velocities are then scaled back to the kinetic energy that the group had
 */
public record ZeroMomentum(Group group, int interval, Set<Integer> axes, boolean angular, boolean rescales)
        implements Fix {
    public ZeroMomentum {
        Require.between(interval, 1, Integer.MAX_VALUE, "The interval at which momentum is removed");
        axes = Set.copyOf(axes);
        axes.forEach(axis -> Require.between(axis, 0, 2, "An axis"));
    }

    @Override
    public boolean followsGroup() {
        return true;
    }

    @Override
    public void plan(Plan plan) {
        plan.every(interval, code -> {
            Scalar before = rescales ? motion(code) : Scalar.ZERO;
            Optional<Mean> center = angular ? Optional.of(Mean.centerOfMass(code, group)) : Optional.empty();
            if (!axes.isEmpty()) {
                Vector drift = code.over(group, atom -> Mean.of(atom, atom.velocity(), atom.mass()))
                        .value();
                code.mapVelocities(
                        group,
                        Triangle.IDENTITY,
                        Vector.of(
                                axis -> axes.contains(axis) && axis < plan.box().dimension()
                                        ? drift.get(axis).negate()
                                        : Scalar.ZERO));
            }
            center.ifPresent(mean -> stopSpin(code, mean.value()));
            if (rescales) {
                Scalar after = motion(code);
                code.mapVelocities(
                        group,
                        Triangle.IDENTITY.times(after.choose(before.over(after).sqrt(), Scalar.ONE)),
                        Vector.ZERO);
            }
        });
    }

    private Scalar motion(Code code) {
        return code.kinetic(group, Vector.ZERO, false).trace();
    }

    private void stopSpin(Code code, Vector center) {
        Vector spin = code.over(group, atom -> {
            Vector arm = atom.unwrapped().minus(center), weighted = arm.times(atom.mass());
            return spin(atom.sum(Triangle.outer(weighted, arm)), atom.sum(weighted.cross(atom.velocity())));
        });
        code.forEach(
                group,
                atom -> atom.setVelocity(
                        atom.velocity().minus(spin.cross(atom.unwrapped().minus(center)))));
    }

    /** Solves I w = L by Cramer's rule, given the sum of m r r. Atoms on a line are treated as {@link Body#spin} does. */
    private static Vector spin(Triangle moments, Vector angularMomentum) {
        Scalar scale = moments.trace().reciprocalOrZero();
        Triangle inertia = Triangle.IDENTITY.minus(moments.times(scale));
        Vector momentum = angularMomentum.times(scale);
        List<Vector> rows = List.of(
                new Vector(inertia.xx(), inertia.xy(), inertia.xz()),
                new Vector(inertia.xy(), inertia.yy(), inertia.yz()),
                new Vector(inertia.xz(), inertia.yz(), inertia.zz()));
        IntFunction<Vector> cofactors = axis -> rows.get((axis + 1) % 3).cross(rows.get((axis + 2) % 3));
        Scalar determinant = rows.getFirst().dot(cofactors.apply(0)),
                collinear = determinant.below(Scalar.of(Body.COLLINEAR));
        return Vector.of(axis -> collinear.choose(
                momentum.get(axis), cofactors.apply(axis).dot(momentum).over(determinant)));
    }
}
