package org.whirlmd.force;

/** How the parameters of two unlike types follow from each type's own. */
public enum Mixing {
    /** Geometric means of both energies and lengths. */
    GEOMETRIC,
    /** Lorentz-Berthelot: the geometric mean of energies and the arithmetic mean of lengths. */
    ARITHMETIC,
    /** Waldman-Hagler: the mean of the lengths' sixth powers, with energies that keep the r^-6 term geometric. */
    SIXTHPOWER;

    public double length(double first, double second) {
        return switch (this) {
            case GEOMETRIC -> Math.sqrt(first * second);
            case ARITHMETIC -> 0.5 * (first + second);
            case SIXTHPOWER -> Math.pow(0.5 * (Math.pow(first, 6) + Math.pow(second, 6)), 1.0 / 6);
        };
    }

    public double energy(double firstEnergy, double secondEnergy, double firstLength, double secondLength) {
        double mean = Math.sqrt(firstEnergy * secondEnergy);
        double sixthPowers = Math.pow(firstLength, 6) + Math.pow(secondLength, 6);
        return this == SIXTHPOWER && sixthPowers > 0
                ? 2 * mean * Math.pow(firstLength * secondLength, 3) / sixthPowers
                : mean;
    }
}
