package org.whirlmd.analysis;

import org.whirlmd.model.AtomSystem;
import org.whirlmd.model.Shares;

/** Systems without a simulation. */
final class Fixtures {
    private Fixtures() {}

    /** Atoms that exert no forces on each other up to this cutoff. */
    static Snapshot snapshot(AtomSystem system, long step, double cutoff) {
        return new Snapshot(system, step, false, new Snapshot.Forces() {
            @Override
            public Thermo thermo() {
                throw new UnsupportedOperationException();
            }

            @Override
            public Shares shares() {
                throw new UnsupportedOperationException();
            }

            @Override
            public PairLaw pairs() {
                return new Ideal(cutoff);
            }
        });
    }

    private record Ideal(double cutoff) implements PairLaw {
        @Override
        public double energy(int typeI, int typeJ, double distanceSquared) {
            return 0;
        }

        @Override
        public double forceOverDistance(int typeI, int typeJ, double distanceSquared) {
            return 0;
        }

        @Override
        public boolean hasExclusions() {
            return false;
        }

        @Override
        public boolean excludes(int atomI, int atomJ) {
            return false;
        }
    }
}
