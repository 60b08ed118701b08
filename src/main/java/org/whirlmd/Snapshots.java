package org.whirlmd;

import org.whirlmd.analysis.PairLaw;
import org.whirlmd.analysis.Snapshot;
import org.whirlmd.analysis.Thermo;
import org.whirlmd.force.LennardJonesTable;
import org.whirlmd.force.LennardJonesTable.Pair;
import org.whirlmd.model.Atoms;
import org.whirlmd.model.Exclusions;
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
                int types = simulation.system().types();
                return new LennardJonesLaw(
                        simulation
                                .pairPotential()
                                .map(potential -> potential.table(types))
                                .orElseGet(() -> LennardJonesTable.none(types)),
                        simulation.system().exclusions(),
                        simulation.system().atoms());
            }
        };
    }

    private record LennardJonesLaw(LennardJonesTable table, Exclusions exclusions, Atoms atoms) implements PairLaw {
        @Override
        public double cutoff() {
            return table.cutoff();
        }

        @Override
        public double energy(int typeI, int typeJ, double distanceSquared) {
            Pair pair = table.pair(typeI, typeJ);
            return distanceSquared >= pair.cutoff() * pair.cutoff()
                    ? 0
                    : pair.energy(Math.sqrt(distanceSquared)) - (table.shifted() ? pair.energy(pair.cutoff()) : 0);
        }

        @Override
        public double forceOverDistance(int typeI, int typeJ, double distanceSquared) {
            Pair pair = table.pair(typeI, typeJ);
            double ratio2 = pair.sigma() * pair.sigma() / distanceSquared, ratio6 = ratio2 * ratio2 * ratio2;
            return distanceSquared >= pair.cutoff() * pair.cutoff()
                    ? 0
                    : 24 * pair.epsilon() * ratio6 * (2 * ratio6 - 1) / distanceSquared;
        }

        @Override
        public boolean hasExclusions() {
            return !exclusions.isEmpty();
        }

        @Override
        public boolean excludes(int atomI, int atomJ) {
            return exclusions.excludes(atoms, atomI, atomJ);
        }
    }
}
