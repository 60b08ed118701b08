package org.whirlmd.neighbor;

/** What moving an atom means for the next step, as bits that can be combined over atoms. */
public final class Verdict {
    /** The atom has moved half the skin: rebuild the lists first. */
    public static final int STALE = 1;
    /** The atom is too fast, not finite, or outside the frame: the engine must look at it first. */
    public static final int TROUBLE = 2;

    private Verdict() {}
}
