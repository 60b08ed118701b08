package org.whirlmd.distributed.comm;

import static java.lang.foreign.ValueLayout.JAVA_INT;

import java.lang.foreign.Arena;
import java.lang.foreign.MemorySegment;
import java.util.Optional;
import java.util.regex.Pattern;
import org.whirlmd.model.WhirlException;

/**
 * The constants in which MPI's binary interfaces differ.
 *
 * @param intHandles whether a handle is an int, and not a pointer
 */
record Abi(
        String name,
        boolean intHandles,
        long world,
        long bytes,
        long errorsReturn,
        long noInfo,
        int anySource,
        int threadSerialized,
        int sharedMemory) {
    private static final Abi STANDARD = new Abi("standard ABI", false, 0x101, 0x247, 0x143, 0x130, -1, 2048, 221);
    private static final Abi MPICH =
            new Abi("MPICH ABI", true, 0x44000000, 0x4c00010d, 0x54000001, 0x1c000000, -2, 2, 1);
    private static final Pattern MPICH_FAMILY = Pattern.compile("MPICH|MVAPICH|Intel\\(R\\) MPI");
    private static final int VERSION_BYTES = 8192;

    /** Uses only calls that are allowed before MPI_Init, and that take no handle. */
    static Abi of(SharedLibrary library) {
        String version = version(library);
        if (standardVersion(library) == 1) {
            return STANDARD;
        }
        Optional<MemorySegment> world = library.find("ompi_mpi_comm_world");
        if (world.isPresent()) {
            return new Abi(
                    "Open MPI ABI",
                    false,
                    world.get().address(),
                    library.get("ompi_mpi_byte").address(),
                    library.get("ompi_mpi_errors_return").address(),
                    library.get("ompi_mpi_info_null").address(),
                    -1,
                    2,
                    0);
        }
        // MPICH 4.3 has a libmpi_abi that follows a draft of the standard, with other constants.
        if (MPICH_FAMILY.matcher(version).find() && !library.name().contains("libmpi_abi")) {
            return MPICH;
        }
        throw new WhirlException(library.name() + " (" + version + ") has a binary interface that Whirl does not know");
    }

    /** The library's name and release. */
    static String version(SharedLibrary library) {
        try (Arena arena = Arena.ofConfined()) {
            MemorySegment text = arena.allocate(VERSION_BYTES + 1);
            Native.call(
                    library.get("MPI_Get_library_version"),
                    text.address(),
                    arena.allocate(JAVA_INT).address(),
                    0);
            return text.getString(0)
                    .replaceFirst("(?s)[,\n].*", "")
                    .replaceAll("\\s+", " ")
                    .strip();
        }
    }

    private static int standardVersion(SharedLibrary library) {
        try (Arena arena = Arena.ofConfined()) {
            MemorySegment major = arena.allocate(JAVA_INT), minor = arena.allocate(JAVA_INT);
            library.find("MPI_Abi_get_version")
                    .ifPresent(function -> Native.call(function, major.address(), minor.address(), 0));
            return major.get(JAVA_INT, 0);
        }
    }
}
