package org.whirlmd.cli;

import me.tongfei.progressbar.DelegatingProgressBarConsumer;
import me.tongfei.progressbar.ProgressBar;
import me.tongfei.progressbar.ProgressBarBuilder;
import me.tongfei.progressbar.ProgressBarStyle;
import org.jspecify.annotations.Nullable;
import org.whirlmd.io.TextFile;
import org.whirlmd.script.Progress;

/** A progress bar on the terminal's last line, with the script's output scrolling above it. */
final class TerminalProgress implements Progress {
    private static final String ERASE_LINE = "\r\033[K";

    /** A bar that wrapped in a narrow window could not be erased. */
    private static final String WRAP_OFF = "\033[?7l", WRAP_ON = "\033[?7h";

    private static final int WIDTH = 79;
    private static final int REFRESH_MILLIS = 250;

    private final TextFile terminal;
    private @Nullable ProgressBar bar;
    private boolean active;
    private String shown = "";

    TerminalProgress(TextFile terminal) {
        this.terminal = terminal;
        // After Ctrl-C the shell's prompt needs a clean line.
        Runtime.getRuntime().addShutdownHook(new Thread(() -> setActive(false)));
    }

    synchronized void print(String lines) {
        terminal.write(shown.isEmpty() ? lines : ERASE_LINE + lines + shown);
    }

    @Override
    public void begin(long steps) {
        if (steps > 0) {
            setActive(true);
            bar = new ProgressBarBuilder()
                    .setInitialMax(steps)
                    .setStyle(ProgressBarStyle.ASCII)
                    .setUnit(" steps", 1)
                    .showSpeed()
                    .setUpdateIntervalMillis(REFRESH_MILLIS)
                    .setConsumer(new DelegatingProgressBarConsumer(this::draw, WIDTH))
                    .build();
        }
    }

    @Override
    public void update(long stepsDone) {
        if (bar != null) {
            bar.stepTo(stepsDone);
        }
    }

    @Override
    public void end() {
        if (bar != null) {
            setActive(false);
            bar.close();
            bar = null;
        }
    }

    /** Called on the bar's own thread, at times even after it is closed. */
    private synchronized void draw(String text) {
        if (active) {
            shown = text.isEmpty() ? "" : WRAP_OFF + text + WRAP_ON;
            terminal.write(ERASE_LINE + shown);
        }
    }

    private synchronized void setActive(boolean value) {
        draw("");
        active = value;
    }
}
