package org.whirlmd.device;

import static java.lang.foreign.ValueLayout.ADDRESS;
import static java.lang.foreign.ValueLayout.JAVA_INT;
import static java.lang.foreign.ValueLayout.JAVA_LONG;

import java.io.File;
import java.lang.foreign.Arena;
import java.lang.foreign.FunctionDescriptor;
import java.lang.foreign.Linker;
import java.lang.foreign.MemoryLayout;
import java.lang.foreign.MemorySegment;
import java.lang.foreign.SymbolLookup;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import org.whirlmd.model.WhirlException;
import uk.ac.manchester.tornado.api.types.arrays.DoubleArray;
import uk.ac.manchester.tornado.api.types.arrays.TornadoNativeArray;

/**
 * Host buffers whose pages NVIDIA's driver has locked, which spares a copy each time they cross the bus. TornadoVM can do
 * this too, but closing any of its plans unlocks the buffers of all others.
 */
final class PinnedMemory implements AutoCloseable {
    private static final long PAGE = 4096;

    /** A buffer must not be freed while it is locked, even if its simulation is never closed. */
    private static final Set<PinnedMemory> OPEN = ConcurrentHashMap.newKeySet();

    private final Arena arena = Arena.ofAuto();
    private final SymbolLookup driver;
    private final MemorySegment context;
    private final List<MemorySegment> locked = new ArrayList<>();

    /** The calling thread must just have run a graph on the device. A buffer that cannot be locked is only slower. */
    @SuppressWarnings("restricted")
    PinnedMemory(List<MemorySegment> buffers) {
        driver = SymbolLookup.libraryLookup(File.separatorChar == '/' ? "libcuda.so.1" : "nvcuda.dll", arena);
        MemorySegment current = arena.allocate(ADDRESS);
        call("cuCtxGetCurrent", List.of(ADDRESS), current);
        context = current.get(ADDRESS, 0);
        OPEN.add(this);
        for (MemorySegment buffer : buffers) {
            if (call("cuMemHostRegister_v2", List.of(ADDRESS, JAVA_LONG, JAVA_INT), buffer, buffer.byteSize(), 0)
                    == 0) {
                locked.add(buffer);
            }
        }
    }

    /** Room for a TornadoVM array that may be pinned. The driver locks whole pages, so no other buffer shares these. */
    static MemorySegment room(int elements, int elementBytes) {
        long bytes = TornadoNativeArray.ARRAY_HEADER + (long) elements * elementBytes;
        return Arena.ofAuto().allocate(Math.ceilDiv(bytes, PAGE) * PAGE, PAGE).asSlice(0, bytes);
    }

    static DoubleArray doubles(int elements) {
        return DoubleArray.fromSegmentShallow(room(elements, Double.BYTES));
    }

    /** Without {@code --enable-native-access}, Java would print a warning. */
    static boolean isAllowed() {
        return PinnedMemory.class.getModule().isNativeAccessEnabled();
    }

    @Override
    public void close() {
        call("cuCtxSetCurrent", List.of(ADDRESS), context);
        locked.forEach(buffer -> call("cuMemHostUnregister", List.of(ADDRESS), buffer));
        locked.clear();
        OPEN.remove(this);
    }

    /** Returns the driver's status, 0 for success. */
    @SuppressWarnings("restricted")
    private int call(String function, List<MemoryLayout> types, Object... arguments) {
        try {
            return (int) Linker.nativeLinker()
                    .downcallHandle(
                            driver.findOrThrow(function),
                            FunctionDescriptor.of(JAVA_INT, types.toArray(MemoryLayout[]::new)))
                    .invokeWithArguments(arguments);
        } catch (Throwable failure) {
            throw new WhirlException("The CUDA driver's " + function + " cannot be called: " + failure, failure);
        }
    }
}
