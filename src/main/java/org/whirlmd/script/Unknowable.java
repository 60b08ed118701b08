package org.whirlmd.script;

import java.io.Serial;

/** Thrown during the check of a script for a value that only running it would tell. */
final class Unknowable extends RuntimeException {
    /** Takes the value's place in a line. Unicode keeps this character out of all texts. */
    static final String TEXT = "\uFFFF";

    @Serial
    private static final long serialVersionUID = 1L;

    Unknowable() {
        super(null, null, false, false);
    }

    static boolean isIn(String text) {
        return text.contains(TEXT);
    }
}
