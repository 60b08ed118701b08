package org.whirlmd.host;

/** An {@link org.whirlmd.force.Addend} on the host, for one load. */
interface HostAddend {
    /** Hears that the atoms have been sorted anew. */
    default void sorted() {}

    /** Adds its forces, in as many phases of the team as it takes. Empty slots have a negative origin. */
    void add(boolean measured, long step);

    /** The bytes that its buffers take. */
    long bytes();
}
