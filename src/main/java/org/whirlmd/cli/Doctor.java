package org.whirlmd.cli;

import java.io.File;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.whirlmd.Simulation;
import org.whirlmd.execution.DeviceInfo;
import org.whirlmd.world.World;

/** {@code --doctor}: what this machine offers Whirl, and how to get what it lacks. */
record Doctor(Map<String, String> environment) {
    private static final String SDK = "the TornadoVM 5.2.0 SDK for JDK 25";
    private static final List<String> LIBRARY_FOLDERS = List.of(
            "/usr/lib/x86_64-linux-gnu", "/usr/lib/aarch64-linux-gnu", "/usr/lib64", "/usr/lib", "/usr/local/lib");

    /** An empty remedy means that all is well. */
    private record Finding(String topic, String state, String remedy) {
        String text() {
            return "%-8s %-10s %s\n".formatted(remedy.isEmpty() ? "ok" : "missing", topic, state)
                    + remedy.lines().map(line -> " ".repeat(20) + line + "\n").collect(Collectors.joining());
        }
    }

    String examine() {
        return Stream.of(Stream.of(java(), vectors(), tornado()), devices(), Stream.of(fonts(), mpi()))
                .flatMap(findings -> findings)
                .map(Finding::text)
                .collect(Collectors.joining());
    }

    private static Finding java() {
        Runtime runtime = Runtime.getRuntime();
        return new Finding(
                "Java",
                Runtime.version() + " in " + System.getProperty("java.home") + "; " + runtime.availableProcessors()
                        + " cores, up to " + (runtime.maxMemory() >> 20) + " MiB",
                "");
    }

    private static Finding vectors() {
        int bits = Simulation.vectorBits();
        return bits > 0
                ? new Finding("Vectors", bits + " bits", "")
                : new Finding(
                        "Vectors",
                        "The Vector API is off, so the host's pair loops use no SIMD",
                        "Use bin/whirl, or start Java with --add-modules jdk.incubator.vector.");
    }

    private Finding tornado() {
        String home = environment.getOrDefault("TORNADOVM_HOME", "");
        if (!hasTornado()) {
            return new Finding(
                    "TornadoVM",
                    "Not in use, so runs take place on the host",
                    home.isEmpty()
                            ? "For a GPU, install " + SDK
                                    + " (https://www.tornadovm.org),\nand set TORNADOVM_HOME to its folder."
                            : "Java was not started through the SDK in " + home + ". Use bin/whirl or tornado.");
        }
        if (!hasDeviceCode()) {
            return new Finding(
                    "TornadoVM",
                    "In use, but this copy of Whirl was built without it",
                    "Build Whirl again with TORNADOVM_HOME set: mvn -DskipTests verify");
        }
        return new Finding("TornadoVM", home.isEmpty() ? "In use" : home, "");
    }

    private static boolean hasTornado() {
        return ModuleLayer.boot().findModule("tornado.runtime").isPresent();
    }

    private static boolean hasDeviceCode() {
        return Simulation.class.getResource("device/TornadoProvider.class") != null;
    }

    private static Stream<Finding> devices() {
        if (!hasTornado() || !hasDeviceCode()) {
            return Stream.of(new Finding("GPU", "Not looked for", "TornadoVM comes first."));
        }
        List<DeviceInfo> devices = Simulation.devices();
        Stream<Finding> found = devices.stream().map(device -> new Finding("Device", Main.describe(device), ""));
        if (devices.stream().anyMatch(DeviceInfo::gpu)) {
            return found;
        }
        return Stream.concat(
                found, Stream.of(new Finding("GPU", Simulation.whyNoDevices().orElse("No device is a GPU"), """
                Install the GPU's driver, until nvidia-smi or clinfo lists it, and take the SDK
                with a back end for it: CUDA for NVIDIA, OpenCL for others.""")));
    }

    private static Finding fonts() {
        return Charts.hasFonts()
                ? new Finding("Fonts", "Found, for the charts of --report", "")
                : new Finding(
                        "Fonts",
                        "Java finds none, so --report draws no charts",
                        "Install fontconfig and a font: apt install fontconfig fonts-dejavu-core");
    }

    private Finding mpi() {
        if (!World.isAlone()) {
            return new Finding("MPI", "In use: " + World.size() + " processes have exchanged messages", "");
        }
        Optional<Path> launcher = find(folders("PATH"), name -> name.matches("mpiexec(\\.exe)?"));
        Optional<Path> library = find(
                Stream.of(
                                launcher.stream()
                                        .map(file ->
                                                file.resolveSibling("../lib").normalize()),
                                folders("LD_LIBRARY_PATH"),
                                LIBRARY_FOLDERS.stream().map(Path::of))
                        .flatMap(folders -> folders),
                name -> name.matches("libmpi(ch|_abi|_cray)?(\\.so[.\\d]*|[.\\d]*\\.dylib)"));
        String state = launcher.map(Path::toString).orElse("No mpiexec") + ", "
                + library.map(Path::toString).orElse("no libmpi");
        return new Finding(
                "MPI",
                state,
                launcher.isPresent() && library.isPresent()
                        ? ""
                        : "Only runs on several processes need it. Open MPI or MPICH has both: apt install openmpi-bin");
    }

    private Stream<Path> folders(String variable) {
        return Stream.of(environment.getOrDefault(variable, "").split(File.pathSeparator, -1))
                .map(File::new)
                .filter(File::isDirectory)
                .map(File::toPath);
    }

    private static Optional<Path> find(Stream<Path> folders, Predicate<String> name) {
        return folders.flatMap(folder -> Stream.ofNullable(folder.toFile().list())
                        .flatMap(Stream::of)
                        .filter(name)
                        .sorted()
                        .map(folder::resolve))
                .findFirst();
    }
}
