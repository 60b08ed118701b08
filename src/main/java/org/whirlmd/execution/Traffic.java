package org.whirlmd.execution;

import java.util.Locale;

/** What one process sent to the others for one purpose, during a run's steps. */
public record Traffic(long messages, long bytes) {
    public enum Kind {
        /** Positions, and slopes of embedding energies, from atoms to their ghosts. */
        FORWARD,

        /** Forces, densities, energies and virials from ghosts to their owners. */
        REVERSE,

        /** New ghosts, at a list build. */
        BORDER,

        /** Atoms that have left the brick, at a list build. */
        EXCHANGE,

        /** Votes and sums, those for output included. */
        REDUCTIONS,

        /** PPPM's charges and fields, and the transposes of its FFT. */
        MESH,

        /** The forces on rigid bodies that lie on several processes, and their motions. */
        BODIES;

        /** The name as a heading. */
        public String label() {
            return name().charAt(0) + name().substring(1).toLowerCase(Locale.ROOT);
        }
    }
}
