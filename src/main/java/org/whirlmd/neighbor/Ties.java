package org.whirlmd.neighbor;

/** Hears which atoms must be on the same process, however far apart they are. Atoms are indices in the model. */
public interface Ties {
    /** The process that owns an atom reads the other's position, so it needs at least a ghost of it. */
    void reads(int atom, int other);

    /** One process must own both, and any that has a ghost of one needs a ghost of the other. */
    void joins(int first, int second);
}
