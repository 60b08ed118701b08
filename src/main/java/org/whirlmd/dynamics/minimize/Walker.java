package org.whirlmd.dynamics.minimize;

import java.util.Optional;

/** A {@link Method} at work. Making one records its routines. */
abstract class Walker {
    /** Keeps the energy tolerance meaningful where the energy is near zero. */
    private static final double ENERGY_FLOOR = 1e-8;

    final Minimization settings;
    final Landscape landscape;
    int iterations;
    long evaluations;
    double previousEnergy;
    double alpha;

    Walker(Minimization settings, Landscape landscape) {
        this.settings = settings;
        this.landscape = landscape;
    }

    /** Makes the iteration whose number is {@link #iterations}, from 1, and says whether it is the last. */
    abstract Optional<Stop> iterate(Machine machine);

    /** Whether a tolerance is met. */
    final Optional<Stop> convergence(boolean energyCounts) {
        double energy = landscape.energy(), size = (Math.abs(energy) + Math.abs(previousEnergy) + ENERGY_FLOOR) / 2;
        if (energyCounts && Math.abs(energy - previousEnergy) < settings.energyTolerance() * size) {
            return Optional.of(Stop.ENERGY_TOLERANCE);
        }
        boolean relaxed = landscape.squared(settings.norm()) < settings.forceTolerance() * settings.forceTolerance();
        return relaxed ? Optional.of(Stop.FORCE_TOLERANCE) : Optional.empty();
    }
}
