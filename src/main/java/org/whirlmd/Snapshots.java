package org.whirlmd;

import java.util.List;
import java.util.stream.IntStream;
import org.whirlmd.analysis.PairLaw;
import org.whirlmd.analysis.Snapshot;
import org.whirlmd.analysis.Thermo;
import org.whirlmd.force.Curve;
import org.whirlmd.force.Interactions;
import org.whirlmd.force.LennardJonesTable;
import org.whirlmd.model.Atoms;
import org.whirlmd.model.Exclusions;
import org.whirlmd.model.Shares;
import org.whirlmd.model.WhirlException;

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
                return new Law(
                        simulation
                                .pairPotential()
                                .map(potential -> potential.interactions(types, simulation.units()))
                                .orElseGet(() -> LennardJonesTable.none(types)),
                        simulation.system().exclusions(),
                        simulation.system().atoms());
            }
        };
    }

    private record Law(Interactions interactions, List<Curve> curves, Exclusions exclusions, Atoms atoms)
            implements PairLaw {
        Law(Interactions all, Exclusions exclusions, Atoms atoms) {
            this(
                    all,
                    IntStream.range(0, all.types() * all.types())
                            .mapToObj(at -> all.curve(at / all.types() + 1, at % all.types() + 1))
                            .toList(),
                    exclusions,
                    atoms);
        }

        @Override
        public double cutoff() {
            return interactions.cutoff();
        }

        @Override
        public double energy(int typeI, int typeJ, double distanceSquared) {
            return point(typeI, typeJ, distanceSquared).value();
        }

        @Override
        public double forceOverDistance(int typeI, int typeJ, double distanceSquared) {
            return distanceSquared == 0
                    ? 0
                    : -point(typeI, typeJ, distanceSquared).slope() / Math.sqrt(distanceSquared);
        }

        private Curve.Point point(int typeI, int typeJ, double distanceSquared) {
            if (interactions.isManyBody()) {
                throw new WhirlException("A many-body potential has no energy or force of a single pair");
            }
            return curves.get((typeI - 1) * interactions.types() + typeJ - 1).at(Math.sqrt(distanceSquared));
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
