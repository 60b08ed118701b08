package org.whirlmd.distributed.comm;

import static java.lang.foreign.ValueLayout.JAVA_LONG;

import java.lang.foreign.FunctionDescriptor;
import java.lang.foreign.Linker;
import java.lang.foreign.MemoryLayout;
import java.lang.foreign.MemorySegment;
import java.lang.invoke.MethodHandle;
import java.util.Collections;
import org.whirlmd.model.WhirlException;

/**
 * Calls C functions whose arguments are integers and pointers.
 *
 * <p>On 64-bit platforms each such argument has a register or stack slot of its own, and a function ignores those after
 * its last. So one constant handle, with nine words, serves every function, whether a library's MPI handles are ints or
 * pointers. Java compiles a constant handle into a direct call that allocates nothing.
 */
@SuppressWarnings("restricted")
final class Native {
    private static final MethodHandle CALL = Linker.nativeLinker()
            .downcallHandle(FunctionDescriptor.of(
                    JAVA_LONG, Collections.nCopies(9, JAVA_LONG).toArray(MemoryLayout[]::new)));

    private Native() {}

    /** A function of the C library. */
    static MemorySegment libc(String name) {
        return Linker.nativeLinker()
                .defaultLookup()
                .find(name)
                .orElseThrow(() -> new WhirlException("MPI needs a POSIX system, and this one has no " + name));
    }

    static String text(long address) {
        return MemorySegment.ofAddress(address).reinterpret(Long.MAX_VALUE).getString(0);
    }

    static long call(MemorySegment function, long a, long b, long c) {
        return call(function, a, b, c, 0, 0, 0, 0, 0, 0);
    }

    /** If the function returns an int, only the lower half of the result is defined. */
    static long call(MemorySegment function, long a, long b, long c, long d, long e, long f, long g, long h, long i) {
        try {
            return (long) CALL.invokeExact(function, a, b, c, d, e, f, g, h, i);
        } catch (RuntimeException | Error unchecked) {
            throw unchecked;
        } catch (Throwable impossible) {
            throw new AssertionError(impossible);
        }
    }
}
