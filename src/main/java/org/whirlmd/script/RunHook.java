package org.whirlmd.script;

/** Takes part in every run of a script, from when it is added to {@link ScriptState#runHooks}. */
interface RunHook {
    /** Called before the first forces. The simulation may still be changed. */
    default void starting(RunClock run) {}

    /** Called after a run that did not fail. It may have been halted before its last step. */
    default void ended(RunClock run) {}
}
