package org.whirlmd.engine;

import java.util.Arrays;
import java.util.Collections;
import java.util.EnumMap;
import java.util.Map;
import org.whirlmd.execution.Phase;
import org.whirlmd.execution.Traffic;

/** Where back ends record what a run costs. The two sides of a hybrid run never write the same entry at once. */
@SuppressWarnings("EnumOrdinal") // An EnumMap would box a long on every step.
public final class Ledger {
    private final long[] nanos = new long[Phase.values().length];

    private final long[] messages = new long[Traffic.Kind.values().length], bytes = new long[messages.length];

    /** Whether the loads are only a check, which must not change what a back end chooses for later ones. */
    public boolean verifies;

    public long compileNanos;
    public long rebuilds;
    /** The sum over steps of the device's share. */
    public double deviceSteps;

    public long hostBytes;
    public long deviceBytes;

    public void add(Phase phase, long duration) {
        nanos[phase.ordinal()] += duration;
    }

    public long nanos(Phase phase) {
        return nanos[phase.ordinal()];
    }

    /** Charges the time from {@code start} to now, and returns now. */
    public long charge(Phase phase, long start) {
        long now = System.nanoTime();
        add(phase, now - start);
        return now;
    }

    /** Counts a message to another process. */
    public void sent(Traffic.Kind kind, long length) {
        messages[kind.ordinal()]++;
        bytes[kind.ordinal()] += length;
    }

    /** Forgets the cost of set-up, but for compilation and memory. */
    void startLoop() {
        Arrays.fill(nanos, 0);
        Arrays.fill(messages, 0);
        Arrays.fill(bytes, 0);
        rebuilds = 0;
    }

    Map<Phase, Double> seconds() {
        Map<Phase, Double> seconds = new EnumMap<>(Phase.class);
        for (Phase phase : Phase.values()) {
            if (nanos[phase.ordinal()] > 0) {
                seconds.put(phase, nanos[phase.ordinal()] / 1e9);
            }
        }
        return Collections.unmodifiableMap(seconds);
    }

    Map<Traffic.Kind, Traffic> traffic() {
        Map<Traffic.Kind, Traffic> traffic = new EnumMap<>(Traffic.Kind.class);
        for (Traffic.Kind kind : Traffic.Kind.values()) {
            if (messages[kind.ordinal()] > 0) {
                traffic.put(kind, new Traffic(messages[kind.ordinal()], bytes[kind.ordinal()]));
            }
        }
        return Collections.unmodifiableMap(traffic);
    }
}
