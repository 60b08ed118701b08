package org.whirlmd.script;

import org.whirlmd.Observer;
import org.whirlmd.model.WhirlException;

/** When output is due. */
@FunctionalInterface
interface Schedule {
    Schedule NEVER = step -> Long.MAX_VALUE;

    /** The step of the next output after the given, current step. */
    long after(long step);

    /** Reads an interval, of which 0 means never, or a {@code v_name} that gives each next step. */
    static Schedule read(ScriptState state, Arguments arguments, int leastInterval, String user) {
        if (!arguments.peek().startsWith("v_")) {
            int interval = arguments.integer("interval", leastInterval, Integer.MAX_VALUE);
            return interval == 0 ? NEVER : step -> Observer.nextMultiple(step + 1, interval);
        }
        String reference = arguments.word("variable");
        return step -> {
            long next = (long) state.variables.value(reference);
            if (next <= step) {
                throw new WhirlException(reference + " must give a later step for " + user + ", but at step " + step
                        + " it gives " + next);
            }
            return next;
        };
    }
}
