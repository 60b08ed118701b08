package org.whirlmd.host;

import java.util.Arrays;
import org.whirlmd.engine.Setup;
import org.whirlmd.force.kspace.SlabCorrection;
import org.whirlmd.force.kspace.SlabMixed;
import org.whirlmd.neighbor.Frame;

/** A {@link SlabCorrection} on the host. */
final class HostSlabMixed extends HostLongRangeMixed {
    /** Pairs of moments between those of two threads, which gives each its own cache line. */
    private static final int APART = 8;

    private final double[] moments, totals = new double[2];

    HostSlabMixed(SlabCorrection slab, Setup setup, HostStateMixed state, Team team) {
        super(slab, setup, state, team);
        moments = new double[2 * APART * team.parts()];
    }

    @Override
    public void add(boolean measured, long step) {
        crew.share(state.atoms.slots(), (part, from, to) -> {
            SlabMixed.clear(APART * part, moments);
            for (int slot = from; slot < to; slot++) {
                SlabMixed.count(APART * part, charge(slot), fraction(2, slot), moments);
            }
        });
        int parts = APART * crew.parts(), features = measured ? Frame.MEASURED : 0;
        Arrays.setAll(totals, moment -> SlabMixed.total(moment, 0, parts, moments));
        join(totals);
        double dipole = totals[0], spread = totals[1];
        crew.share(state.atoms.slots(), (_, from, to) -> {
            for (int slot = from; slot < to; slot++) {
                SlabMixed.correct(
                        slot,
                        charge(slot),
                        fraction(2, slot),
                        dipole,
                        spread,
                        state.forces,
                        state.frame,
                        constants,
                        stride,
                        column,
                        features);
            }
        });
    }

    @Override
    public long bytes() {
        return 8L * moments.length;
    }
}
