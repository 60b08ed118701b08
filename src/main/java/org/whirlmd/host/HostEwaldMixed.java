package org.whirlmd.host;

import org.whirlmd.engine.Setup;
import org.whirlmd.force.ArithmeticMixed;
import org.whirlmd.force.kspace.EwaldMixed;
import org.whirlmd.force.kspace.EwaldSum;
import org.whirlmd.neighbor.Frame;

/** An {@link EwaldSum} on the host. */
final class HostEwaldMixed extends HostLongRangeMixed {
    private final int[] table;
    private final float[] phases, amplitudes;
    private final double[] sums;

    HostEwaldMixed(EwaldSum sum, Setup setup, HostStateMixed state, Team team) {
        super(sum, setup, state, team);
        table = sum.table();
        phases = new float[Math.multiplyExact(sum.columns(), stride)];
        amplitudes = new float[2 * sum.waves()];
        sums = new double[amplitudes.length];
    }

    @Override
    public void add(boolean measured, long step) {
        int slots = state.atoms.slots(), features = measured ? Frame.MEASURED : 0;
        ArithmeticMixed math = ArithmeticMixed.JAVA;
        crew.share(slots, (_, from, to) -> {
            for (int slot = from; slot < to; slot++) {
                for (int axis = 0; axis < 3; axis++) {
                    EwaldMixed.phase(axis, slot, charge(slot), wrapped(axis, slot), table, phases, stride, math);
                }
            }
        });
        crew.share(table[EwaldMixed.WAVES], (_, from, to) -> {
            for (int wave = from; wave < to; wave++) {
                EwaldMixed.sum(wave, 0, 1, slots, table, phases, sums, stride);
            }
        });
        join(sums);
        crew.share(table[EwaldMixed.WAVES], (_, from, to) -> {
            for (int wave = from; wave < to; wave++) {
                EwaldMixed.weigh(wave, 1, table, sums, amplitudes, state.frame, constants, math);
            }
        });
        crew.share(slots, (_, from, to) -> {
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
                        math);
            }
        });
    }

    @Override
    public long bytes() {
        return (long) Float.BYTES * (phases.length + amplitudes.length) + 8L * sums.length + 4L * table.length;
    }
}
