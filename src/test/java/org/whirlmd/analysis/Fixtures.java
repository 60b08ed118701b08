package org.whirlmd.analysis;

import org.whirlmd.dynamics.program.Value;
import org.whirlmd.model.AtomSystem;
import org.whirlmd.model.Shares;
import org.whirlmd.model.Vec3;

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
        public Value between(int atomI, int atomJ, Vec3 separation) {
            return new Value(0, 0);
        }

        @Override
        public boolean silences(int atomI, int atomJ, Vec3 separation) {
            return false;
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
