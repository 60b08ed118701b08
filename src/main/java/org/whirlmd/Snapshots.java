package org.whirlmd;

import org.whirlmd.analysis.PairLaw;
import org.whirlmd.analysis.Snapshot;
import org.whirlmd.analysis.Thermo;
import org.whirlmd.model.Shares;

/** Presents a simulation to the analysis package. */
public final class Snapshots {
    private Snapshots() {}

    /** The current state, between runs or for an {@link Observer}. */
    public static Snapshot of(Simulation simulation) {
        return new Snapshot(simulation.system(), simulation.step(), simulation.isRunning(), forces(simulation));
    }

    public static Snapshot.Forces forces(Simulation simulation) {
        return new Snapshot.Forces() {
            @Override
            public Thermo thermo() {
                return simulation.thermo();
            }

            @Override
            public Shares shares() {
                return simulation.shares();
            }

            @Override
            public PairLaw pairs() {
                return new BoundPairLaw(simulation.pairs(), simulation.system());
            }
        };
    }
}
