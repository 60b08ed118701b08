package org.whirlmd.dynamics.minimize;

import org.whirlmd.model.Require;
import org.whirlmd.model.WhirlException;

/**
 * The fast inertial relaxation engine, version 2.0 (Guénolé et al., Comput. Mater. Sci. 175, 109584 (2020)): dynamics in
 * which the velocities are turned towards the forces, v = (1 - a) v + a |v| f / |f|, and are zeroed whenever v.f is not
 * positive. It overwrites the atoms' velocities, and cannot relax a box.
 */
public final class Fire implements Method {
    /** How a step is taken. */
    public enum Integrator {
        /** A kick, the turn, a drift. */
        EULERIMPLICIT,
        /** Half a kick, the turn, a drift, half a kick. */
        VERLET,
        /** Like the first, but the velocities start half a kick back. */
        LEAPFROG,
        /** The turn, a drift, a kick with the old forces. */
        EULEREXPLICIT
    }

    Integrator integrator = Integrator.EULERIMPLICIT;
    double longestStep = 10, shortestStep = 0.02;
    double stepGrowth = 1.1, stepShrinkage = 0.5;
    double firstMixing = 0.25, mixingShrinkage = 0.99;
    int delay = 20, maxUphill = 2000;
    boolean stepsBack = true, delaysAtStart = true, correctsBias;

    public Fire integrator(Integrator value) {
        integrator = value;
        return this;
    }

    /** The longest time step, as a multiple of the simulation's: 10. */
    public Fire longestStep(double factor) {
        longestStep = Require.positive(factor, "FIRE's longest time step");
        return this;
    }

    /** The shortest time step, likewise: 0.02. */
    public Fire shortestStep(double factor) {
        shortestStep = Require.notNegative(factor, "FIRE's shortest time step");
        return this;
    }

    /** The factor on the time step after a step downhill: 1.1. */
    public Fire stepGrowth(double factor) {
        if (!(factor >= 1 && Double.isFinite(factor))) {
            throw new WhirlException("The growth of FIRE's time step must be at least 1, not " + factor);
        }
        stepGrowth = factor;
        return this;
    }

    /** The factor on the time step after a step uphill: 0.5. */
    public Fire stepShrinkage(double factor) {
        stepShrinkage = fraction(factor, "The shrinkage of FIRE's time step");
        return this;
    }

    /** The value of a at the start, and after a step uphill: 0.25. */
    public Fire firstMixing(double value) {
        firstMixing = fraction(value, "FIRE's mixing");
        return this;
    }

    /** The factor on a after a step downhill: 0.99. */
    public Fire mixingShrinkage(double factor) {
        mixingShrinkage = fraction(factor, "The shrinkage of FIRE's mixing");
        return this;
    }

    /** The steps downhill before the time step grows, a shrinks and the energy tolerance counts: 20. */
    public Fire delay(int steps) {
        delay = Require.between(steps, 0, Integer.MAX_VALUE, "FIRE's delay");
        return this;
    }

    /** It gives up after more steps uphill in a row than this, or with 0 never: 2000. */
    public Fire maxUphill(int steps) {
        maxUphill = Require.between(steps, 0, Integer.MAX_VALUE, "FIRE's limit of steps uphill");
        return this;
    }

    /** Whether half of a step uphill is taken back: true. */
    public Fire stepsBack(boolean value) {
        stepsBack = value;
        return this;
    }

    /** Whether the time step does not shrink within the first delay: true. */
    public Fire delaysAtStart(boolean value) {
        delaysAtStart = value;
        return this;
    }

    /**
     * Whether the turned velocity is divided by 1 - (1 - a)^n, n steps after the last halt, as in ABC-FIRE (Echeverri
     * Restrepo and Andric, Comput. Mater. Sci. 218, 111978 (2023)): false.
     */
    public Fire correctsBias(boolean value) {
        correctsBias = value;
        return this;
    }

    private static double fraction(double value, String what) {
        if (!(value >= 0 && value <= 1)) {
            throw new WhirlException(what + " must be from 0 to 1, not " + value);
        }
        return value;
    }
}
