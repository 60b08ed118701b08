package org.whirlmd.script;

/** Shows how far the runs of a script are. */
public interface Progress {
    Progress NONE = new Progress() {};

    default void begin(long steps) {}

    /** Called often. */
    default void update(long stepsDone) {}

    /** Called when a run ends, even by an error, and even if it never began. */
    default void end() {}
}
