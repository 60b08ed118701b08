package org.whirlmd.distributed.comm;

import java.util.function.ObjLongConsumer;
import org.jspecify.annotations.Nullable;
import org.whirlmd.execution.Traffic;

/**
 * Tells a listener of the messages that a process sends. Reductions always count; exchanges and all-to-alls only while
 * they have a label. An all-to-all counts as one message to each process for which it has anything, whatever its algorithm.
 */
public final class Meter {
    private ObjLongConsumer<Traffic.Kind> listener = (_, _) -> {};
    private Traffic.@Nullable Kind label;

    Meter() {}

    /** The listener takes the kind and the bytes of each message */
    public void setListener(ObjLongConsumer<Traffic.Kind> heard) {
        listener = heard;
    }

    /** Labels the messages from now until {@link #stop}. */
    public void start(Traffic.Kind kind) {
        label = kind;
    }

    public void stop() {
        label = null;
    }

    void sent(long bytes) {
        if (label != null) {
            listener.accept(label, bytes);
        }
    }

    void reduced(long bytes) {
        listener.accept(Traffic.Kind.REDUCTIONS, bytes);
    }
}
