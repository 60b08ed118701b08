package org.whirlmd.io;

import java.util.function.IntPredicate;
import org.whirlmd.model.AtomSystem;
import org.whirlmd.model.Group;

/**
 * Writes frames of one group of atoms. The caller's thread only copies what a frame needs; another writes it, and its
 * failure is thrown by the next call.
 */
public interface FrameWriter extends AutoCloseable {
    Group group();

    DumpFiles files();

    /** Fails now if the file cannot be written, instead of at the first frame. */
    void prepare();

    /** Starts to write one frame. */
    default void write(Moment moment, AtomSystem system) {
        write(moment, system, _ -> true);
    }

    /** Starts to write one frame with those atoms of the group whose index passes a test. Several threads call it. */
    void write(Moment moment, AtomSystem system, IntPredicate wanted);

    /** Returns when all frames are complete in their files. */
    default void flush() {
        files().await();
    }

    @Override
    default void close() {
        files().close();
    }
}
