package org.whirlmd.host;

import static org.whirlmd.force.kspace.EwaldMixed.PERIODS;
import static org.whirlmd.force.kspace.EwaldMixed.WAVES;
import static org.whirlmd.host.LanesMixed.LANES;
import static org.whirlmd.host.LanesMixed.REAL;

import java.util.Arrays;
import jdk.incubator.vector.FloatVector;
import org.whirlmd.force.kspace.EwaldMixed;
import org.whirlmd.neighbor.Accounts;

/**
 * The loops of {@link EwaldMixed} over both atoms and waves, with an atom in each SIMD lane. They read whole vectors, so
 * the slots up to the next multiple of the lanes must have no charge.
 */
final class EwaldVectorsMixed {
    /** So many slots' phases stay in the cache for all waves, and their sums in a lane lose no digit that matters. */
    private static final int TILE = 512;
    /** Summing so many waves at a time rounds less, and short loops are compiled sooner. */
    private static final int BAND = 64;

    private final float[] phases, amplitudes;
    private final int stride, waves;
    /** For each wave and axis: where the cosines of its phases begin, its periods, and their sign. */
    private final int[] cosines;

    private final float[] periods, signs;

    EwaldVectorsMixed(int[] table, float[] phases, float[] amplitudes, int stride) {
        this.phases = phases;
        this.amplitudes = amplitudes;
        this.stride = stride;
        waves = table[WAVES];
        cosines = new int[3 * waves];
        periods = new float[cosines.length];
        signs = new float[cosines.length];
        for (int at = 0; at < cosines.length; at++) {
            cosines[at] = EwaldMixed.column(at % 3, table[PERIODS + at], table) * stride;
            periods[at] = (float) table[PERIODS + at];
            signs[at] = Math.copySign(1f, periods[at]);
        }
    }

    /** Sums q exp(i k r) over so many slots, for a range of waves. */
    void sum(int fromWave, int toWave, int slots, double[] sums) {
        float[] lanes = new float[2 * LANES];
        Arrays.fill(sums, 2 * fromWave, 2 * toWave, 0);
        for (int first = 0; first < slots; first += TILE) {
            for (int wave = fromWave; wave < toWave; wave++) {
                sumTile(3 * wave, first, Math.min(slots, first + TILE), lanes);
                // Lane by lane, since the order of a vector's own reduction is not fixed.
                double real = 0, imaginary = 0;
                for (int lane = 0; lane < LANES; lane++) {
                    real += lanes[lane];
                    imaginary += lanes[LANES + lane];
                }
                sums[2 * wave] += real;
                sums[2 * wave + 1] += imaginary;
            }
        }
    }

    /** Writes to three columns the potential's derivatives by the fractions, over 2 pi, for a vector of slots. */
    void findSlopes(int slot, float[] slopes) {
        clear(slopes, slot, 3);
        for (int first = 0; first < waves; first += BAND) {
            addSlopes(first, Math.min(waves, first + BAND), slot, slopes);
        }
    }

    /**
     * Writes the energy and virial of a vector of slots to the columns from {@code account} on, given each wave's
     * {@link EwaldMixed#rate rates}.
     */
    void book(int slot, float[] rates, float[] forces, int account) {
        float[] potentials = new float[BAND * LANES];
        clear(forces, account, Accounts.WIDTH);
        for (int first = 0; first < waves; first += BAND) {
            int count = Math.min(BAND, waves - first);
            findPotentials(first, count, slot, potentials);
            addColumns(potentials, count, rates, Accounts.WIDTH * first, forces, account);
        }
    }

    private void clear(float[] out, int at, int columns) {
        for (int column = 0; column < columns; column++) {
            Arrays.fill(out, at + column * stride, at + column * stride + LANES, 0);
        }
    }

    private void addSlopes(int fromWave, int toWave, int slot, float[] slopes) {
        FloatVector alongA = FloatVector.zero(REAL), alongB = alongA, alongC = alongA;
        for (int wave = fromWave, at = 3 * fromWave; wave < toWave; wave++, at += 3) {
            FloatVector slope = projection(amplitudes[2 * wave + 1], -amplitudes[2 * wave], at, slot);
            alongA = slope.fma(FloatVector.broadcast(REAL, periods[at]), alongA);
            alongB = slope.fma(FloatVector.broadcast(REAL, periods[at + 1]), alongB);
            alongC = slope.fma(FloatVector.broadcast(REAL, periods[at + 2]), alongC);
        }
        add(alongA, slopes, slot);
        add(alongB, slopes, stride + slot);
        add(alongC, slopes, 2 * stride + slot);
    }

    /** Writes a vector for each of so many waves: the charges times its potential. */
    private void findPotentials(int first, int count, int slot, float[] potentials) {
        FloatVector charge = FloatVector.fromArray(REAL, phases, slot);
        for (int wave = first; wave < first + count; wave++) {
            projection(amplitudes[2 * wave], amplitudes[2 * wave + 1], 3 * wave, slot)
                    .mul(charge)
                    .intoArray(potentials, (wave - first) * LANES);
        }
    }

    private void addColumns(float[] potentials, int count, float[] rates, int firstRate, float[] out, int account) {
        FloatVector energy = FloatVector.zero(REAL), xx = energy, yy = energy, zz = energy;
        FloatVector xy = energy, xz = energy, yz = energy;
        for (int wave = 0, at = firstRate; wave < count; wave++, at += Accounts.WIDTH) {
            FloatVector potential = FloatVector.fromArray(REAL, potentials, wave * LANES);
            energy = potential.mul(rates[at]).add(energy);
            xx = potential.mul(rates[at + 1]).add(xx);
            yy = potential.mul(rates[at + 2]).add(yy);
            zz = potential.mul(rates[at + 3]).add(zz);
            xy = potential.mul(rates[at + 4]).add(xy);
            xz = potential.mul(rates[at + 5]).add(xz);
            yz = potential.mul(rates[at + 6]).add(yz);
        }
        add(energy, out, account);
        add(xx, out, account + stride);
        add(yy, out, account + 2 * stride);
        add(zz, out, account + 3 * stride);
        add(xy, out, account + 4 * stride);
        add(xz, out, account + 5 * stride);
        add(yz, out, account + 6 * stride);
    }

    private static void add(FloatVector values, float[] out, int at) {
        values.add(FloatVector.fromArray(REAL, out, at)).intoArray(out, at);
    }

    private void sumTile(int at, int from, int to, float[] lanes) {
        FloatVector real = FloatVector.zero(REAL), imaginary = real;
        for (int slot = from; slot < to; slot += LANES) {
            FloatVector charge = FloatVector.fromArray(REAL, phases, slot);
            FloatVector cosineX = cosine(at, slot), sineX = sine(at, slot);
            FloatVector cosineY = cosine(at + 1, slot), sineY = sine(at + 1, slot);
            FloatVector cosineZ = cosine(at + 2, slot).mul(charge),
                    sineZ = sine(at + 2, slot).mul(charge);
            FloatVector cosine = cosineX.mul(cosineY).sub(sineX.mul(sineY)),
                    sine = sineX.fma(cosineY, cosineX.mul(sineY));
            real = cosine.fma(cosineZ, real).sub(sine.mul(sineZ));
            imaginary = sine.fma(cosineZ, cosine.fma(sineZ, imaginary));
        }
        real.intoArray(lanes, 0);
        imaginary.intoArray(lanes, LANES);
    }

    /** {@code ofCosine} cos(k r) + {@code ofSine} sin(k r). */
    private FloatVector projection(float ofCosine, float ofSine, int at, int slot) {
        FloatVector cosineX = cosine(at, slot), sineX = sine(at, slot);
        FloatVector cosineY = cosine(at + 1, slot), sineY = sine(at + 1, slot);
        FloatVector cosineZ = cosine(at + 2, slot), sineZ = sine(at + 2, slot);
        FloatVector cosine = cosineX.mul(cosineY).sub(sineX.mul(sineY)), sine = sineX.fma(cosineY, cosineX.mul(sineY));
        return cosine.mul(cosineZ.mul(ofCosine).add(sineZ.mul(ofSine)))
                .add(sine.mul(cosineZ.mul(ofSine).sub(sineZ.mul(ofCosine))));
    }

    private FloatVector cosine(int at, int slot) {
        return FloatVector.fromArray(REAL, phases, cosines[at] + slot);
    }

    private FloatVector sine(int at, int slot) {
        return FloatVector.fromArray(REAL, phases, cosines[at] + stride + slot).mul(signs[at]);
    }
}
