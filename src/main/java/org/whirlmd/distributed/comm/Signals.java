package org.whirlmd.distributed.comm;

import java.lang.foreign.Arena;
import java.lang.foreign.MemorySegment;
import java.util.Map;
import java.util.function.Supplier;

/**
 * Keeps the JVM's signal handlers. Java raises SIGSEGV in normal work, for null checks and safepoints, and several
 * network libraries install a handler that takes it for a crash.
 */
final class Signals {
    /** Asks UCX, Open MPI, PSM and PSM2 or PSM3 to install no handlers. Other threads run while they load. */
    private static final Map<String, String> HANDS_OFF = Map.of(
            "UCX_ERROR_SIGNALS", "",
            "UCX_DEBUG_SIGNO", "0",
            "OMPI_MCA_opal_signal", "",
            "IPATH_NO_BACKTRACE", "1",
            "HFI_NO_BACKTRACE", "1");

    /** HUP, INT, ILL, BUS, FPE, SEGV and TERM. */
    private static final int[] KEPT = {1, 2, 4, SharedLibrary.MAC ? 10 : 7, 8, 11, 15};

    /** More than any platform's struct sigaction. */
    private static final long ACTION_BYTES = 256;

    private Signals() {}

    /** Runs code that loads or starts MPI, and then puts back any handler that was replaced all the same. */
    static <T> T keptDuring(Supplier<T> loading) {
        MemorySegment setenv = Native.libc("setenv"), sigaction = Native.libc("sigaction");
        try (Arena arena = Arena.ofConfined()) {
            HANDS_OFF.forEach((name, value) -> Native.call(
                    setenv,
                    arena.allocateFrom(name).address(),
                    arena.allocateFrom(value).address(),
                    1));
            long saved = arena.allocate(KEPT.length * ACTION_BYTES, Long.BYTES).address();
            for (int i = 0; i < KEPT.length; i++) {
                Native.call(sigaction, KEPT[i], 0, saved + i * ACTION_BYTES);
            }
            try {
                return loading.get();
            } finally {
                for (int i = 0; i < KEPT.length; i++) {
                    Native.call(sigaction, KEPT[i], saved + i * ACTION_BYTES, 0);
                }
            }
        }
    }
}
