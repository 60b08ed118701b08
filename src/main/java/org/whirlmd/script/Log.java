package org.whirlmd.script;

import java.util.function.Consumer;

/**
 * Where a script's output goes. Both receivers get whole lines with their line ends.
 *
 * @param echo where the script's own lines are repeated
 */
public record Log(Consumer<String> screen, Consumer<String> file, Echo echo) {
    /** The receivers of echoed commands. */
    public enum Echo {
        NONE,
        SCREEN,
        LOG,
        BOTH
    }

    /** Writes to both screen and file. */
    public void line(String text) {
        screen.accept(text + "\n");
        file.accept(text + "\n");
    }

    void command(String text) {
        if (echo == Echo.SCREEN || echo == Echo.BOTH) {
            screen.accept(text + "\n");
        }
        if (echo == Echo.LOG || echo == Echo.BOTH) {
            file.accept(text + "\n");
        }
    }
}
