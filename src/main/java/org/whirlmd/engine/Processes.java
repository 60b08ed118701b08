package org.whirlmd.engine;

/** The processes among which an engine's runs are shared. */
public interface Processes {
    Processes ALONE = new Processes() {
        @Override
        public int count() {
            return 1;
        }

        @Override
        public int localRank() {
            return 0;
        }

        @Override
        public boolean any(boolean holds) {
            return holds;
        }

        @Override
        public Stepper share(BrickSide side) {
            return side;
        }
    };

    int count();

    /** This one's number among those on its host. */
    int localRank();

    /** Whether something holds on any of them. A collective. */
    boolean any(boolean holds);

    /** A stepper for whole jobs, of which this process's part runs on a back end. Closing it closes that. */
    Stepper share(BrickSide side);
}
