package org.whirlmd.dynamics.minimize;

import org.whirlmd.model.Require;

/**
 * How to minimise, and when to stop. A tolerance of zero is never met.
 *
 * @param energyTolerance the change of the energy in an iteration, as a fraction of the energy
 * @param forceTolerance in force units, by the {@code norm}
 * @param maxEvaluations of the forces; it is tested between line searches, so {@link Fire} has no such limit
 * @param maxMove how far an iteration may move an atom along an axis
 * @param perAtom whether energies are divided by the number of atoms, in the report and in the line search's tests for
 *     changes too small to matter
 */
public record Minimization(
        double energyTolerance,
        double forceTolerance,
        int maxIterations,
        int maxEvaluations,
        Method method,
        Norm norm,
        double maxMove,
        boolean perAtom) {
    public static final double DEFAULT_MAX_MOVE = 0.1;

    public Minimization {
        Require.notNegative(energyTolerance, "The energy tolerance");
        Require.notNegative(forceTolerance, "The force tolerance");
        Require.between(maxIterations, 0, Integer.MAX_VALUE, "The number of iterations");
        Require.between(maxEvaluations, 0, Integer.MAX_VALUE, "The number of force evaluations");
        Require.positive(maxMove, "The longest move");
    }

    /** By conjugate gradients with the quadratic line search. */
    public static Minimization until(
            double energyTolerance, double forceTolerance, int maxIterations, int maxEvaluations) {
        Method method = new Method.ConjugateGradient(LineSearch.QUADRATIC);
        return new Minimization(
                energyTolerance,
                forceTolerance,
                maxIterations,
                maxEvaluations,
                method,
                Norm.TWO,
                DEFAULT_MAX_MOVE,
                false);
    }

    public Minimization withMethod(Method value) {
        return with(value, norm, maxMove);
    }

    public Minimization withNorm(Norm value) {
        return with(method, value, maxMove);
    }

    public Minimization withMaxMove(double value) {
        return with(method, norm, value);
    }

    /**
     * A guess at the force evaluations that this will take, since the limits are usually far too generous. It grows with
     * the digits of the energy that are asked for: 32 for four, 128 for eight, 512 for all.
     */
    public long expectedEvaluations() {
        double digits = Math.clamp(-Math.log10(energyTolerance), 2, 16);
        long searching = (long) (2 * digits * digits);
        return method instanceof Fire
                ? Math.min(3 * searching, maxIterations)
                : Math.min(searching, Math.min(2L * maxIterations, maxEvaluations));
    }

    private Minimization with(Method otherMethod, Norm otherNorm, double otherMove) {
        return new Minimization(
                energyTolerance,
                forceTolerance,
                maxIterations,
                maxEvaluations,
                otherMethod,
                otherNorm,
                otherMove,
                perAtom);
    }
}
