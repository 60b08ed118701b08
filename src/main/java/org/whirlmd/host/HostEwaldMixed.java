package org.whirlmd.host;

import java.util.Arrays;
import org.jspecify.annotations.Nullable;
import org.whirlmd.engine.Setup;
import org.whirlmd.force.ArithmeticMixed;
import org.whirlmd.force.kspace.EwaldMixed;
import org.whirlmd.force.kspace.EwaldSum;
import org.whirlmd.force.kspace.WavesMixed;
import org.whirlmd.neighbor.Accounts;
import org.whirlmd.neighbor.Frame;

/** An {@link EwaldSum} on the host. */
final class HostEwaldMixed extends HostLongRangeMixed {
    private static final ArithmeticMixed MATH = ArithmeticMixed.JAVA;

    private final int[] table;
    private final float[] phases, amplitudes, rates, slopes;
    private final double[] sums;
    private final @Nullable EwaldVectorsMixed vectors;

    HostEwaldMixed(EwaldSum sum, Setup setup, HostStateMixed state, Team team) {
        super(sum, setup, state, team);
        table = sum.table();
        phases = new float[Math.multiplyExact(sum.columns(), stride)];
        amplitudes = new float[2 * sum.waves()];
        sums = new double[amplitudes.length];
        rates = new float[Accounts.WIDTH * sum.waves()];
        slopes = new float[3 * stride];
        vectors = HostStepperMixed.HAS_VECTOR_API ? new EwaldVectorsMixed(table, phases, amplitudes, stride) : null;
    }

    @Override
    public void add(boolean measured, long step) {
        int slots = state.atoms.slots(), waves = table[EwaldMixed.WAVES];
        Arrays.fill(phases, slots, stride, 0);
        crew.share(slots, (_, from, to) -> findPhases(from, to));
        crew.share(waves, (_, from, to) -> sum(from, to, slots));
        join(sums);
        crew.share(waves, (_, from, to) -> weigh(from, to, measured));
        if (vectors == null) {
            crew.share(slots, (_, from, to) -> gather(from, to, measured));
        } else {
            crew.share(Math.ceilDiv(slots, LanesMixed.LANES), (_, from, to) -> gather(vectors, from, to, measured));
        }
    }

    @Override
    public long bytes() {
        return (long) Float.BYTES * (phases.length + amplitudes.length + rates.length + slopes.length)
                + 8L * sums.length
                + 4L * table.length;
    }

    private void findPhases(int from, int to) {
        for (int slot = from; slot < to; slot++) {
            for (int axis = 0; axis < 3; axis++) {
                EwaldMixed.phase(axis, slot, charge(slot), wrapped(axis, slot), table, phases, stride, MATH);
            }
        }
    }

    private void sum(int fromWave, int toWave, int slots) {
        if (vectors != null) {
            vectors.sum(fromWave, toWave, slots, sums);
            return;
        }
        for (int wave = fromWave; wave < toWave; wave++) {
            EwaldMixed.sum(wave, 0, 1, slots, table, phases, sums, stride);
        }
    }

    private void weigh(int fromWave, int toWave, boolean measured) {
        for (int wave = fromWave; wave < toWave; wave++) {
            EwaldMixed.weigh(wave, 1, table, sums, amplitudes, state.frame, constants, MATH);
            if (measured) {
                EwaldMixed.rate(wave, table, rates, state.frame, constants, MATH);
            }
        }
    }

    private void gather(int from, int to, boolean measured) {
        int features = measured ? Frame.MEASURED : 0;
        for (int slot = from; slot < to; slot++) {
            EwaldMixed.gather(
                    slot,
                    table,
                    phases,
                    amplitudes,
                    state.forces,
                    state.frame,
                    constants,
                    stride,
                    column,
                    features,
                    MATH);
        }
    }

    /** Gathers in SIMD, for a range of whole vectors of slots. */
    private void gather(EwaldVectorsMixed loops, int fromVector, int toVector, boolean measured) {
        int from = fromVector * LanesMixed.LANES, to = Math.min(state.atoms.slots(), toVector * LanesMixed.LANES);
        for (int slot = from; slot < to; slot += LanesMixed.LANES) {
            loops.findSlopes(slot, slopes);
            if (measured) {
                loops.book(slot, rates, state.forces, column * stride + slot);
            }
        }
        for (int slot = from; slot < to; slot++) {
            float charge = phases[slot], a = slopes[slot], b = slopes[stride + slot], c = slopes[2 * stride + slot];
            WavesMixed.push(slot, WavesMixed.TURN * charge, a, b, c, state.forces, state.frame, constants, stride);
            if (measured) {
                state.forces[column * stride + slot] += (float) WavesMixed.own(charge, state.frame, constants);
            }
        }
    }
}
