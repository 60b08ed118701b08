package org.whirlmd.distributed.comm;

import static java.lang.foreign.ValueLayout.JAVA_INT;
import static java.lang.foreign.ValueLayout.JAVA_LONG;

import java.lang.foreign.Arena;
import java.lang.foreign.MemorySegment;
import org.whirlmd.model.WhirlException;

/** A loaded MPI library: its functions, with their error codes checked, and its life from start to end. */
final class Mpi {
    private static final int ERROR_BYTES = 1024;

    final Abi abi;

    private final SharedLibrary library;
    private final MemorySegment result = Arena.global().allocate(JAVA_LONG);

    /** Starts MPI, which a process can do only once. */
    Mpi(SharedLibrary library) {
        this.library = library;
        abi = Abi.of(library);
        function("MPI_Init_thread").call(0, 0, abi.threadSerialized(), result(), 0);
        if (intResult() < abi.threadSerialized()) {
            throw new WhirlException(this + " was built without support for threads");
        }
        function("MPI_Comm_set_errhandler").call(abi.world(), abi.errorsReturn(), 0);
    }

    Function function(String name) {
        return new Function(name, library.get(name));
    }

    /** The address at which a function can leave an int or a handle. */
    long result() {
        return result.address();
    }

    int intResult() {
        return result.get(JAVA_INT, 0);
    }

    long handleResult() {
        return abi.intHandles() ? intResult() : result.get(JAVA_LONG, 0);
    }

    int rankIn(long communicator) {
        function("MPI_Comm_rank").call(communicator, result(), 0);
        return intResult();
    }

    int sizeOf(long communicator) {
        function("MPI_Comm_size").call(communicator, result(), 0);
        return intResult();
    }

    void free(long communicator) {
        if (abi.intHandles()) {
            result.set(JAVA_INT, 0, (int) communicator);
        } else {
            result.set(JAVA_LONG, 0, communicator);
        }
        function("MPI_Comm_free").call(result(), 0, 0);
    }

    void finish() {
        function("MPI_Finalize").call(0, 0, 0);
    }

    void abort(int exitCode) {
        function("MPI_Abort").call(abi.world(), exitCode, 0);
    }

    @Override
    public String toString() {
        return Abi.version(library) + " (" + abi.name() + ", " + library.name() + ")";
    }

    /** A function that returns an error code. Calls fill up with zeros to three, five or nine arguments. */
    final class Function {
        private final String name;
        private final MemorySegment address;

        private Function(String name, MemorySegment address) {
            this.name = name;
            this.address = address;
        }

        void call(long a, long b, long c) {
            call(a, b, c, 0, 0);
        }

        void call(long a, long b, long c, long d, long e) {
            call(a, b, c, d, e, 0, 0, 0, 0);
        }

        void call(long a, long b, long c, long d, long e, long f, long g, long h, long i) {
            int code = (int) Native.call(address, a, b, c, d, e, f, g, h, i);
            if (code != 0) {
                throw new WhirlException(name + " failed: " + explain(code));
            }
        }

        private String explain(int code) {
            try (Arena arena = Arena.ofConfined()) {
                MemorySegment text = arena.allocate(ERROR_BYTES);
                Native.call(library.get("MPI_Error_string"), code, text.address(), result());
                return text.getString(0);
            }
        }
    }
}
