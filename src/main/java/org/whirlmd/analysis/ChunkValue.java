package org.whirlmd.analysis;

import java.util.function.IntFunction;
import java.util.function.IntToDoubleFunction;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;
import org.whirlmd.model.Group;
import org.whirlmd.model.Units;
import org.whirlmd.model.Vec3;

/** What a {@link ChunkAverage} sums over the atoms of each chunk, and how it turns the sum into a value. */
public record ChunkValue(AtomColumn column, Normalization normalization) {
    /** Turns a sum over one or more samples into their mean value. */
    @FunctionalInterface
    public interface Normalization {
        /** The number of atoms, which is positive, is also summed over the samples. */
        double apply(double sum, double atoms, int samples, double volume, Units units);
    }

    /** The mean over the atoms. */
    public static ChunkValue mean(AtomColumn column) {
        return new ChunkValue(column, (sum, atoms, samples, volume, units) -> sum / atoms);
    }

    /** The sum over the atoms. */
    public static ChunkValue total(AtomColumn column) {
        return new ChunkValue(column, (sum, atoms, samples, volume, units) -> sum / samples);
    }

    /** Atoms per volume. */
    public static ChunkValue numberDensity() {
        return new ChunkValue(
                AtomColumn.of(system -> atom -> 1), (sum, atoms, samples, volume, units) -> sum / (samples * volume));
    }

    /** In density units. */
    public static ChunkValue massDensity() {
        return new ChunkValue(
                now -> AtomColumn.of(system -> now.masses()).values(now),
                (sum, atoms, samples, volume, units) -> units.density() * sum / (samples * volume));
    }

    /**
     * sum(m v^2) / (f k), where f is {@code perAtom} for each atom and {@code perChunk} more; 0 if there is no freedom.
     *
     * @param biased a temperature whose bias is taken off the velocities, or null
     */
    public static ChunkValue temperature(@Nullable Supplier<Temperature> biased, double perAtom, double perChunk) {
        AtomColumn massSpeedSquared = now -> {
            IntFunction<Vec3> velocities = Temperature.thermalVelocities(now, biased);
            IntToDoubleFunction masses = now.masses();
            return Sums.columns(now.atoms(), Group.ALL, 1, (atom, columns) -> {
                Vec3 velocity = velocities.apply(atom);
                columns[0][atom] = masses.applyAsDouble(atom) * velocity.dot(velocity);
            })[0];
        };
        return new ChunkValue(massSpeedSquared, (sum, atoms, samples, volume, units) -> {
            double freedom = perAtom * atoms + perChunk * samples;
            return freedom == 0 ? 0 : units.kineticEnergy() * sum / (freedom * units.boltzmann());
        });
    }
}
