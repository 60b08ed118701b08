package org.whirlmd.dynamics.program;

/** The places in a step at which fixes act, in their order. */
public enum Moment {
    /** Once as a run starts, after {@link #FORCED}. */
    SETUP,
    /** The first half kick and the drift. */
    DEPART,
    /** After the drift. */
    MOVED,
    /** After the forces, also those with which a run starts. */
    FORCED,
    /** After all forces, and after {@link #SETUP}: the forces of constraints, which depend on all the others. */
    CONSTRAIN,
    /** The second half kick. */
    ARRIVE,
    /** Before the output. */
    END
}
