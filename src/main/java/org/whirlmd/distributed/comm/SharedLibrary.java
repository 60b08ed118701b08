package org.whirlmd.distributed.comm;

import java.lang.foreign.Arena;
import java.lang.foreign.MemorySegment;
import java.util.Optional;
import org.whirlmd.model.WhirlException;

/** A library opened with dlopen, which unlike Java's own lookup says why it fails, and shows the symbols to MPI's plug-ins. */
record SharedLibrary(String name, long handle) {
    static final boolean MAC = System.getProperty("os.name").startsWith("Mac");

    private static final int RTLD_LAZY = 1;
    private static final int RTLD_GLOBAL = MAC ? 0x8 : 0x100;

    static SharedLibrary open(String name) {
        // Looking a function up would clear the error.
        MemorySegment dlopen = Native.libc("dlopen"), dlerror = Native.libc("dlerror");
        try (Arena arena = Arena.ofConfined()) {
            long handle = Native.call(dlopen, arena.allocateFrom(name).address(), RTLD_LAZY | RTLD_GLOBAL, 0);
            if (handle == 0) {
                long reason = Native.call(dlerror, 0, 0, 0);
                throw new WhirlException(reason == 0 ? name + " cannot be loaded" : Native.text(reason));
            }
            return new SharedLibrary(name, handle);
        }
    }

    Optional<MemorySegment> find(String symbol) {
        try (Arena arena = Arena.ofConfined()) {
            long address = Native.call(
                    Native.libc("dlsym"), handle, arena.allocateFrom(symbol).address(), 0);
            return address == 0 ? Optional.empty() : Optional.of(MemorySegment.ofAddress(address));
        }
    }

    MemorySegment get(String symbol) {
        return find(symbol).orElseThrow(() -> new WhirlException(name + " has no " + symbol));
    }
}
