package org.whirlmd.distributed.comm;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.stream.Stream;

/** Starts real processes on this host. */
public final class Mpiexec {
    public static final Duration LIMIT = Duration.ofSeconds(90);

    /** Shared memory and loopback only; more processes than cores; give the core away when idle. */
    private static final Map<String, String> SETTINGS = Map.ofEntries(
            Map.entry("OMPI_ALLOW_RUN_AS_ROOT", "1"),
            Map.entry("OMPI_ALLOW_RUN_AS_ROOT_CONFIRM", "1"),
            Map.entry("OMPI_MCA_rmaps_base_oversubscribe", "1"),
            Map.entry("PRTE_MCA_rmaps_default_mapping_policy", ":oversubscribe"),
            Map.entry("OMPI_MCA_mpi_yield_when_idle", "1"),
            Map.entry("OMPI_MCA_pml", "ob1"),
            Map.entry("OMPI_MCA_btl", "self,vader"),
            Map.entry("OMPI_MCA_oob_tcp_if_include", "lo"),
            Map.entry("HYDRA_IFACE", "lo"),
            Map.entry("MPIR_CVAR_ENABLE_HEAVY_YIELD", "1"),
            Map.entry("UCX_TLS", "self,sm"),
            Map.entry("FI_PROVIDER", "tcp"),
            Map.entry("FI_TCP_IFACE", "lo"));

    private Mpiexec() {}

    /** Those that {@code -Dwhirl.test.mpiexec=A,B} names, or else the one on the PATH, if any. */
    public static List<Path> launchers() {
        String named = System.getProperty("whirl.test.mpiexec", "");
        return named.isEmpty()
                ? Stream.of(Objects.requireNonNullElse(System.getenv("PATH"), "")
                                .split(File.pathSeparator, -1))
                        .map(folder -> Path.of(folder, "mpiexec"))
                        .filter(Files::isExecutable)
                        .limit(1)
                        .toList()
                : Stream.of(named.split(",", -1)).map(Path::of).toList();
    }

    /** The launcher's arguments for a main class and its own. */
    public static List<String> java(int processes, List<String> program, String... launcherOptions) {
        List<String> words = new ArrayList<>(List.of("-n", "" + processes));
        words.addAll(List.of(launcherOptions));
        words.addAll(List.of(
                System.getProperty("java.home") + "/bin/java",
                "--enable-native-access=ALL-UNNAMED",
                "-XX:TieredStopAtLevel=1",
                "-XX:+UseSerialGC",
                "-XX:-UsePerfData",
                "-cp",
                System.getProperty("java.class.path")));
        words.addAll(program);
        return words;
    }

    /** Both standard output and errors go to the file. */
    public static Process start(Path launcher, List<String> arguments, Map<String, String> variables, Path output)
            throws IOException {
        List<String> command = new ArrayList<>(List.of(launcher.toString()));
        command.addAll(arguments);
        ProcessBuilder builder =
                new ProcessBuilder(command).redirectErrorStream(true).redirectOutput(output.toFile());
        builder.environment().putAll(SETTINGS);
        builder.environment().putAll(variables);
        return builder.start();
    }

    /** Returns the exit code. */
    public static int finish(Process job, Path output) throws IOException, InterruptedException {
        try {
            assertThat(job.waitFor(LIMIT))
                    .as("ended, having printed: %s", Files.readString(output))
                    .isTrue();
            return job.exitValue();
        } finally {
            stop(job);
        }
    }

    public static void stop(Process job) {
        job.descendants().forEach(ProcessHandle::destroyForcibly);
        job.destroyForcibly();
    }
}
