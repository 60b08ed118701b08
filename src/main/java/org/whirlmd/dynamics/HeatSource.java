package org.whirlmd.dynamics;

import org.whirlmd.dynamics.program.Atom;
import org.whirlmd.dynamics.program.Cell;
import org.whirlmd.dynamics.program.Fix;
import org.whirlmd.dynamics.program.Plan;
import org.whirlmd.dynamics.program.Scalar;
import org.whirlmd.dynamics.program.Value;
import org.whirlmd.dynamics.program.Vector;
import org.whirlmd.model.Group;
import org.whirlmd.model.Region;
import org.whirlmd.model.Require;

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
    private boolean corrects;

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
        plan.every(interval, code -> {
            Totals totals = code.over(group, this::add);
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
                Regions.confine(atom, region);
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
        });
    }

    private Totals add(Atom atom) {
        Regions.confine(atom, region);
        Vector velocity = atom.velocity(), force = corrects ? atom.force() : Vector.ZERO;
        return new Totals(
                Mean.of(atom, velocity, atom.mass()),
                atom.sum(velocity.dot(velocity).times(atom.mass())),
                atom.sum(force),
                atom.sum(force.dot(velocity)));
    }
}
