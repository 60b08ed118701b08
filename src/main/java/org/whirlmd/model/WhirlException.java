package org.whirlmd.model;

import java.io.Serial;

/** A failure that users can act on: bad input, a run that blew up, a device that cannot run. Its message stands alone. */
public class WhirlException extends RuntimeException {
    @Serial
    private static final long serialVersionUID = 1L;

    public WhirlException(String message) {
        super(message);
    }

    public WhirlException(String message, Throwable cause) {
        super(message, cause);
    }

    /**
     * What to tell a user.
     *
     * @hidden
     */
    public static String describe(OutOfMemoryError error) {
        return "Out of memory (" + error.getMessage() + "): the job needs more than the "
                + (Runtime.getRuntime().maxMemory() >> 20) + " MiB that Java may use (its option -Xmx)";
    }
}
