package org.whirlmd.io;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;
import org.whirlmd.model.Ranks;
import org.whirlmd.model.Require;
import org.whirlmd.model.WhirlException;
import org.whirlmd.world.World;

/** The one file of a dump, or with a {@code *} in its name one file for each frame. */
public final class DumpFiles {
    private final String pattern;
    private final BackgroundWriter writer = new BackgroundWriter();
    private final Deque<Path> kept = new ArrayDeque<>();
    private int level;
    private int digits;
    private int maxFiles;
    private @Nullable OutputFile single;
    private int framesInSingle;
    private boolean closed;

    /** A {@code %} stands for the number of the writing process, which is the first. */
    DumpFiles(String pattern) {
        this.pattern = FileNames.ofProcess(pattern, "0");
        level = OutputFile.levelFor(pattern);
    }

    /** Whether each frame has its own file. */
    public boolean isSeries() {
        return FileNames.isSeries(pattern);
    }

    /**
     * Whether both have the same pattern of names.
     *
     * @hidden
     */
    public boolean sharesNames(DumpFiles other) {
        return pattern.equals(other.pattern);
    }

    public boolean isCompressed() {
        return level != OutputFile.PLAIN;
    }

    /** Compresses the files that are opened from now on, at a gzip level from 0 to 9, or -1 for the default. */
    public void setCompression(int value) {
        level = Require.between(value, -1, 9, "The compression level");
    }

    /** Pads the step in file names with zeros to this many digits. */
    public void setDigits(int value) {
        digits = Require.between(value, 0, 255, "The number of digits");
    }

    /** Keeps only this many of a series' newest files; 0 keeps all. */
    public void setMaxFiles(int value) {
        maxFiles = value;
    }

    /** Creates the single file, or checks the folder of a series. */
    void prepare(boolean append) {
        if (closed) {
            throw new WhirlException("The dump to " + pattern + " is closed");
        }
        if (isSeries()) {
            FileNames.requireFolder(pattern);
        } else if (single == null && World.isFirst()) {
            single = OutputFile.open(Path.of(pattern), append, level);
            BackgroundWriter.OPEN_FILES.add(single);
        }
    }

    /** How many frames precede the next one in its file. */
    int nextIndex() {
        return framesInSingle;
    }

    /** Starts to write the frame. A series opens its file only as it does, so that Ctrl-C leaves no empty one. */
    void write(Ranks ranks, long step, boolean append, Consumer<JointOutput> frame) {
        prepare(append);
        if (!isSeries()) {
            JointOutput whole = new JointOutput(ranks, single);
            framesInSingle++;
            JointOutput.start(ranks, writer, () -> {
                frame.accept(whole);
                whole.onFirst(OutputFile::flush);
            });
            return;
        }
        Path path = FileNames.atStep(pattern, step, digits);
        int compression = level;
        int limit = maxFiles;
        boolean first = World.isFirst();
        JointOutput.start(ranks, writer, () -> {
            try (OutputFile own = first ? OutputFile.open(path, append, compression) : null) {
                frame.accept(new JointOutput(ranks, own));
            }
            if (first && limit > 0) {
                keep(path, limit);
            }
        });
    }

    private void keep(Path newest, int limit) {
        kept.remove(newest);
        kept.add(newest);
        while (kept.size() > limit) {
            Path oldest = kept.remove();
            try {
                Files.deleteIfExists(oldest);
            } catch (IOException e) {
                throw FileErrors.cannot("delete", oldest, e);
            }
        }
    }

    void await() {
        writer.await();
    }

    void close() {
        try (var _ = single) {
            await();
        } finally {
            if (single != null) {
                BackgroundWriter.OPEN_FILES.remove(single);
            }
            single = null;
            closed = true;
        }
    }
}
