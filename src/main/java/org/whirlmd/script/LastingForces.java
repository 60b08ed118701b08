package org.whirlmd.script;

import java.util.Arrays;
import org.jspecify.annotations.Nullable;
import org.whirlmd.Simulation;
import org.whirlmd.Snapshots;
import org.whirlmd.analysis.PairLaw;
import org.whirlmd.analysis.Snapshot;
import org.whirlmd.analysis.Thermo;
import org.whirlmd.model.Atoms;
import org.whirlmd.model.Shares;
import org.whirlmd.model.WhirlException;

/** A simulation's forces, with the per-atom energies and virials of the last step kept for use between runs. */
final class LastingForces implements Snapshot.Forces {
    private final Simulation simulation;
    private final Snapshot.Forces live;
    private @Nullable Shares kept;
    private int[] keptIds = {};

    LastingForces(Simulation simulation) {
        this.simulation = simulation;
        this.live = Snapshots.forces(simulation);
    }

    void keep(Snapshot lastStep) {
        kept = lastStep.shares();
        keptIds = ids();
    }

    void forget() {
        kept = null;
    }

    @Override
    public Shares shares() {
        if (simulation.isRunning()) {
            return live.shares();
        }
        if (kept == null || simulation.system().ranks().any(!Arrays.equals(keptIds, ids()))) {
            throw new WhirlException(
                    "Per-atom energies and stresses need a run after the compute is defined and the atoms are made; one of 0 steps is enough");
        }
        return kept;
    }

    @Override
    public Thermo thermo() {
        return live.thermo();
    }

    @Override
    public PairLaw pairs() {
        return live.pairs();
    }

    private int[] ids() {
        Atoms atoms = simulation.system().atoms();
        return Arrays.copyOf(atoms.ids(), atoms.count());
    }
}
