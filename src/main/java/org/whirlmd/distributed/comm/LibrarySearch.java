package org.whirlmd.distributed.comm;

import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.whirlmd.model.WhirlException;

/** Finds the MPI library that belongs to the launcher. With another, each process would believe itself alone. */
final class LibrarySearch {
    private static final Pattern LAUNCHER = Pattern.compile("(mpiexec|mpirun|orte|prte|hydra_|pmi_proxy).*");

    private static final List<String> STANDARD = List.of(file("mpi_abi", 1));
    private static final List<String> OPEN_MPI = List.of(file("mpi", 40));
    private static final List<String> MPICH = List.of(file("mpi", 12), file("mpich", 12), file("mpi_cray", 12));

    private LibrarySearch() {}

    static SharedLibrary open(Map<String, String> environment) {
        List<String> candidates = candidates(environment, launcher());
        List<String> reasons = new ArrayList<>();
        for (String name : candidates) {
            try {
                SharedLibrary library = SharedLibrary.open(name);
                Abi.of(library);
                return library;
            } catch (WhirlException e) {
                reasons.add(e.getMessage());
            }
        }
        throw new WhirlException("Whirl was started on several processes, but found no usable MPI library ("
                + String.join("; ", reasons) + "). Set " + Launch.LIBRARY_VARIABLE
                + " to the library that belongs to the launcher");
    }

    /** Files that exist, best first, and then bare names for the system's loader. */
    static List<String> candidates(Map<String, String> environment, Optional<Path> launcher) {
        String named = environment.getOrDefault(Launch.LIBRARY_VARIABLE, "");
        if (!named.isEmpty()) {
            return List.of(named);
        }
        List<String> names = names(environment);
        Stream<Path> folders = Stream.of(
                        launcher.stream().flatMap(LibrarySearch::foldersBeside),
                        folders(environment, "OMPI_LIBDIR_LOC"),
                        folders(environment, "LD_LIBRARY_PATH"),
                        folders(environment, "PATH")
                                .map(folder -> folder.resolve("mpiexec"))
                                .filter(Files::isExecutable)
                                .flatMap(LibrarySearch::foldersBeside))
                .flatMap(group -> group);
        Stream<String> files = folders.flatMap(folder -> names.stream().map(folder::resolve))
                .filter(Files::isRegularFile)
                .map(Path::toString);
        return Stream.concat(files, names.stream()).distinct().toList();
    }

    /** Debian keeps both families in one folder, so the launcher's variables must tell them apart. */
    private static List<String> names(Map<String, String> environment) {
        Stream<List<String>> families = environment.containsKey("OMPI_COMM_WORLD_SIZE")
                ? Stream.of(OPEN_MPI, STANDARD)
                : environment.containsKey("PMIX_RANK")
                        ? Stream.of(OPEN_MPI, STANDARD, MPICH)
                        : environment.containsKey("MPI_LOCALNRANKS")
                                ? Stream.of(STANDARD, MPICH)
                                : Stream.of(STANDARD, MPICH, OPEN_MPI);
        return families.flatMap(List::stream).toList();
    }

    /** The nearest ancestor that is mpiexec or its daemon on this host. */
    private static Optional<Path> launcher() {
        return Stream.iterate(
                        ProcessHandle.current().parent(),
                        Optional::isPresent,
                        process -> process.flatMap(ProcessHandle::parent))
                .flatMap(process -> process.flatMap(handle -> handle.info().command()).stream())
                .map(Path::of)
                .filter(program ->
                        LAUNCHER.matcher(String.valueOf(program.getFileName())).matches())
                .findFirst();
    }

    private static Stream<Path> foldersBeside(Path program) {
        try {
            Path real = program.toRealPath();
            String multiarch = System.getProperty("os.arch").replace("amd64", "x86_64") + "-linux-gnu";
            return Stream.of("lib", "lib64", "lib/release", "lib/" + multiarch)
                    .map(folder -> real.resolveSibling("../" + folder).normalize());
        } catch (IOException gone) {
            return Stream.empty();
        }
    }

    private static Stream<Path> folders(Map<String, String> environment, String variable) {
        return Stream.of(environment.getOrDefault(variable, "").split(File.pathSeparator, -1))
                .map(File::new)
                .filter(File::isDirectory)
                .map(File::toPath);
    }

    private static String file(String name, int version) {
        return "lib" + name + (SharedLibrary.MAC ? "." + version + ".dylib" : ".so." + version);
    }
}
