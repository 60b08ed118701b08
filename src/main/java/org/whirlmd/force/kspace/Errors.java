package org.whirlmd.force.kspace;

import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;
import org.apache.commons.math3.special.Erf;
import org.whirlmd.model.Box;
import org.whirlmd.model.Vec3;

/**
 * Root-mean-square errors of the forces on charges that lie at random. Neutral molecules and crystals have smaller ones.
 *
 * @param squares the sum of the squared charges, times the strength of their interaction
 * @param fourths the sum of their fourth powers, times the square of that strength
 */
record Errors(Box box, int atoms, double squares, double fourths, double cutoff) {
    /** Up to this many waves are counted one by one; more are dense enough for an integral. */
    private static final int COUNTED_WAVES = 1 << 20;
    /** Along each axis of a large mesh, only this many waves stand for all. */
    private static final int SAMPLES = 16;

    /** From the pairs beyond the cutoff, to leading order (Kolafa and Perram, 1992). */
    double roughlyOfPairs(double alpha) {
        return 2 * scale() * Math.exp(-alpha * alpha * cutoff * cutoff) / Math.sqrt(cutoff);
    }

    /** The same with the next term in 1 / (alpha cutoff)^2. */
    double ofPairs(double alpha) {
        return roughlyOfPairs(alpha) * (1 + 3 / (8 * Math.max(1, alpha * alpha * cutoff * cutoff)));
    }

    /** From the waves beyond a length of wave vector. */
    double ofWaves(double alpha, double longest) {
        return scale() * Math.sqrt(4 * alpha * Math.sqrt(2 * Math.PI) * Erf.erfc(longest / (Math.sqrt(2) * alpha)));
    }

    /** From the waves that a sum leaves out. In a small box they are too few for the integral. */
    double ofWaves(Splitting splitting, Counts most, double longest) {
        double alpha = splitting.alpha();
        Counts far = splitting.periodsWithin(box, Math.hypot(longest, 4 * alpha));
        if (4 * far.product() > COUNTED_WAVES) {
            return ofWaves(
                    alpha,
                    IntStream.range(0, 3)
                            .mapToDouble(axis -> 2 * Math.PI * (most.get(axis) + 1) / splitting.period(box, axis))
                            .reduce(longest, Math::min));
        }
        double sum = 0;
        for (int a = 0; a <= far.x(); a++) {
            for (int b = -far.y(); b <= far.y(); b++) {
                for (int c = -far.z(); c <= far.z(); c++) {
                    Vec3 wave = splitting.wave(box, a, b, c);
                    if (wave.norm() > longest || a > most.x() || Math.abs(b) > most.y() || Math.abs(c) > most.z()) {
                        sum += (a == 0 ? 1 : 2) * force2(wave, alpha);
                    }
                }
            }
        }
        return scale() * Math.sqrt(sum / (box.volume() * splitting.slab()));
    }

    /** From a mesh: Hockney and Eastwood's sum over its waves, for the influence function of {@link Splines#filter}. */
    double ofMesh(ParticleMesh mesh) {
        Counts size = mesh.size();
        Splitting splitting = mesh.splitting();
        List<Sample> xs = samples(size.x(), mesh.order()),
                ys = samples(size.y(), mesh.order()),
                zs = samples(size.z(), mesh.order());
        List<Vec3> aliases = List.of(
                splitting.wave(box, size.x(), 0, 0),
                splitting.wave(box, 0, size.y(), 0),
                splitting.wave(box, 0, 0, size.z()));
        double sum = 0, volume = box.volume() * splitting.slab();
        Vec3 ripple = Vec3.ZERO;
        for (Sample x : xs) {
            for (Sample y : ys) {
                for (Sample z : zs) {
                    Vec3 wave = splitting.wave(box, x.periods, y.periods, z.periods);
                    double weight = x.weight * y.weight * z.weight / volume;
                    sum += weight * lost(wave, List.of(x, y, z), aliases, mesh);
                    ripple = ripple.plus(
                            new Vec3(x.beat, y.beat, z.beat).times(weight * potential(wave, splitting.alpha())));
                }
            }
        }
        // A charge's energy with itself ripples with the mesh's period, and the gradient of the potential feels that.
        Vec3 own = ripple.times(new Vec3(
                aliases.get(0).norm(), aliases.get(1).norm(), aliases.get(2).norm()));
        double ownError = mesh.interpolatesPotential() ? own.norm() * Math.sqrt(fourths / (2 * Math.max(1, atoms))) : 0;
        return Math.hypot(scale() * Math.sqrt(sum), ownError);
    }

    /** The squared error in the force of one wave and of its aliases, written so that no digits cancel. */
    private static double lost(Vec3 wave, List<Sample> along, List<Vec3> aliases, ParticleMesh mesh) {
        double alpha = mesh.splitting().alpha(), length2 = wave.dot(wave);
        double logPower = 0, excess2 = 0, beyond = 0;
        boolean dropped = false;
        for (int axis = 0; axis < 3; axis++) {
            Sample sample = along.get(axis);
            Vec3 alias = aliases.get(axis);
            logPower += Math.log1p(sample.aliased);
            excess2 += (2 * wave.dot(alias) * sample.first + alias.dot(alias) * sample.second) / (1 + sample.aliased);
            beyond += force2(wave.plus(alias), alpha) + force2(wave.minus(alias), alpha);
            dropped |= sample.dropped;
        }
        double part = dropped ? 1 : -Math.expm1(-2 * logPower);
        if (mesh.interpolatesPotential() && !dropped && length2 > 0) {
            part += excess2 / length2 * Math.exp(-2 * logPower);
        }
        return beyond + part * force2(wave, alpha);
    }

    /** The squared Fourier transform of the smooth force between unit charges. */
    private static double force2(Vec3 wave, double alpha) {
        return wave.dot(wave) * Math.pow(potential(wave, alpha), 2);
    }

    private static double potential(Vec3 wave, double alpha) {
        double length2 = wave.dot(wave);
        return length2 == 0 ? 0 : 4 * Math.PI * Math.exp(-length2 / (4 * alpha * alpha)) / length2;
    }

    private double scale() {
        return squares / Math.sqrt(Math.max(1, atoms) * box.volume());
    }

    /**
     * A wave along one axis, which stands for {@code weight} waves.
     *
     * @param aliased this and the next two are the moments of {@link Splines#aliases}
     * @param beat the amplitude of its two nearest aliases, over its own
     */
    private record Sample(
            double periods, double weight, boolean dropped, double aliased, double first, double second, double beat) {}

    private static List<Sample> samples(int points, int order) {
        int kept = (points - 1) | 1, count = Math.min(kept, 2 * SAMPLES + 1);
        double spacing = (double) kept / count;
        List<Sample> samples = new ArrayList<>();
        for (int index = 0; index < count + points - kept; index++) {
            boolean dropped = index == count;
            double periods = dropped ? points / 2.0 : (index - count / 2.0 + 0.5) * spacing, z = periods / points;
            samples.add(new Sample(
                    periods,
                    dropped ? 1 : spacing,
                    dropped,
                    Splines.aliases(z, order, 0),
                    Splines.aliases(z, order, 1),
                    Splines.aliases(z, order, 2),
                    Math.pow(z / (z + 1), order) + Math.pow(z / (z - 1), order)));
        }
        return samples;
    }
}
