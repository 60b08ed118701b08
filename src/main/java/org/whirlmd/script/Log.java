package org.whirlmd.script;

import java.util.function.Consumer;
import org.whirlmd.io.TextFile;

/** Where a script's output goes. Closing it closes the file that a {@code log} command may have opened. */
public final class Log implements AutoCloseable {
    /** The receivers of echoed commands. */
    public enum Echo {
        NONE,
        SCREEN,
        LOG,
        BOTH
    }

    private final Consumer<String> screen;
    private Consumer<String> file;
    private TextFile opened = TextFile.none();
    private Echo echo;

    /**
     * Both receivers get whole lines with their line ends.
     *
     * @param file gets the log until a {@code log} command sends it elsewhere
     * @param echo where the script's own lines are repeated, until an {@code echo} command says otherwise
     */
    public Log(Consumer<String> screen, Consumer<String> file, Echo echo) {
        this.screen = screen;
        this.file = file;
        this.echo = echo;
    }

    public Consumer<String> screen() {
        return screen;
    }

    public Consumer<String> file() {
        return file;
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

    void setEcho(Echo value) {
        echo = value;
    }

    void switchTo(TextFile next) {
        TextFile previous = opened;
        opened = next;
        file = next::write;
        previous.close();
    }

    @Override
    public void close() {
        switchTo(TextFile.none());
    }
}
