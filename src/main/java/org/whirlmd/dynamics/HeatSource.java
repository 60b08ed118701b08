package org.whirlmd.dynamics;

import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;
import org.whirlmd.dynamics.constraint.ClusterCenters;
import org.whirlmd.dynamics.constraint.Shake;
import org.whirlmd.dynamics.program.Atom;
import org.whirlmd.dynamics.program.Cell;
import org.whirlmd.dynamics.program.Code;
import org.whirlmd.dynamics.program.Column;
import org.whirlmd.dynamics.program.Fix;
import org.whirlmd.dynamics.program.Plan;
import org.whirlmd.dynamics.program.Scalar;
import org.whirlmd.dynamics.program.Value;
import org.whirlmd.dynamics.program.Vector;
import org.whirlmd.model.Group;
import org.whirlmd.model.Region;
import org.whirlmd.model.Require;
import org.whirlmd.model.WhirlException;

/**
 * Adds heat to the atoms of a group in a region, or takes it, by scaling their velocities about that of their centre of mass:
 * {@code fix heat} and {@code fix ehex} (Ikeshoji and Hafskjold, Mol. Phys. 81, 251, 1994). It does not integrate.
 */
public final class HeatSource implements Fix {
    private final Group group;
    private final Region region;
    private final int interval;
    private final Value power;
    private final double[] factor = {1};
    private boolean corrects, constrains, takesClusters;

    /** The power is an energy per time, and is handed over at the end of every so many steps. */
    public HeatSource(Group group, Region region, int interval, Value power) {
        this.group = group;
        this.region = Regions.require(region);
        this.interval = Require.between(interval, 1, Integer.MAX_VALUE, "The interval of a heat source");
        this.power = power;
    }

    /**
     * Whether it also shifts the atoms by the leading error of the splitting, which stops a drift of the energy (Wirnsberger,
     * Frenkel and Dellago, J. Chem. Phys. 143, 124104, 2015).
     */
    public HeatSource setCorrects(boolean value) {
        corrects = value;
        return this;
    }

    /** Whether the forces of a {@link Shake} are found anew afterwards, so that the next step still ends on its constraints. */
    public HeatSource setConstrains(boolean value) {
        constrains = value;
        return this;
    }

    /** Whether the atoms of a {@link Shake}'s cluster count as being at its centre of mass, so that it is scaled whole or not at all. */
    public HeatSource setTakesClusters(boolean value) {
        takesClusters = value;
        return this;
    }

    /** What it last multiplied the velocities by. */
    public double factor() {
        return factor[0];
    }

    @Override
    public Group group() {
        return group;
    }

    @Override
    public boolean followsGroup() {
        return true;
    }

    private record Totals(Mean motion, Scalar squares, Vector force, Scalar work) {}

    @Override
    public void plan(Plan plan) {
        Cell scale = plan.keep(factor).getFirst();
        double time = interval * plan.timestep(), toEnergy = plan.units().kineticEnergy();
        List<Shake> shakes = plan.fixes(Shake.class);
        if ((constrains || takesClusters) && shakes.isEmpty()) {
            throw new WhirlException("A heat source that follows constraints needs fix shake or fix rattle");
        }
        List<ClusterCenters> centers = takesClusters
                ? shakes.stream().map(shake -> new ClusterCenters(plan, shake)).toList()
                : List.of();
        Optional<Column> inside = takesClusters ? Optional.of(plan.scratch()) : Optional.empty();
        Consumer<Atom> confine = atom ->
                inside.ifPresentOrElse(column -> atom.onlyIf(atom.get(column)), () -> Regions.confine(atom, region));
        plan.every(interval, code -> {
            inside.ifPresent(column -> markInside(code, column, centers));
            Totals totals = code.over(group, atom -> {
                confine.accept(atom);
                return add(atom);
            });
            Vector drift = code.let(totals.motion.value());
            Scalar thermal =
                    totals.squares.minus(drift.dot(totals.motion.sum())).times(toEnergy / 2);
            code.require(Scalar.ZERO.below(thermal), "A heat source has no atoms with thermal motion");
            Scalar perKinetic = code.let(Scalar.ONE.over(thermal)),
                    rate = code.let(power.at(code).times(perKinetic));
            Scalar squared = rate.times(time).plus(1);
            code.require(
                    squared.below(Scalar.ZERO).not(), "A heat source takes more kinetic energy than its atoms have");
            code.set(scale, squared.sqrt());
            // With F / K as the rate, and P as the power of the forces on the thermal motion u:
            // x -= dt^3 rate [u (rate / 96 + P / 12 K) - (f / m - f_total / M) / 12]
            Scalar alongMotion = rate.times(interval / 8.0)
                    .plus(totals.work.minus(totals.force.dot(drift)).times(perKinetic));
            Vector pull = totals.force.times(totals.motion.weight().reciprocalOrZero());
            code.forEach(group, atom -> {
                confine.accept(atom);
                Vector relative = atom.let(atom.velocity().minus(drift));
                if (corrects) {
                    Vector acceleration = atom.force()
                            .times(Scalar.ONE.over(atom.mass()))
                            .minus(pull)
                            .times(1 / toEnergy);
                    atom.setPosition(atom.position()
                            .minus(relative.times(alongMotion)
                                    .minus(acceleration)
                                    .times(rate.times(time * plan.timestep() * plan.timestep() / 12))));
                }
                atom.setVelocity(relative.times(scale).plus(drift));
            });
            if (constrains) {
                code.renewConstraints();
            }
        });
    }

    private void markInside(Code code, Column inside, List<ClusterCenters> centers) {
        code.forEach(group, atom -> atom.set(inside, Regions.contains(region, atom.wrapped())));
        centers.forEach(ofShake -> ofShake.forMembers(
                code, (atom, center) -> atom.set(inside, Regions.contains(region, atom.wrap(center)))));
    }

    private Totals add(Atom atom) {
        Vector velocity = atom.velocity(), force = corrects ? atom.force() : Vector.ZERO;
        return new Totals(
                Mean.of(atom, velocity, atom.mass()),
                atom.sum(velocity.dot(velocity).times(atom.mass())),
                atom.sum(force),
                atom.sum(force.dot(velocity)));
    }
}
