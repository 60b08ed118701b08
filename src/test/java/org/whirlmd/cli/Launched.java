package org.whirlmd.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.Callable;

/** The command line as a process of its own on the host, in a folder that also gets its screen. */
final class Launched implements AutoCloseable {
    private static final Duration LIMIT = Duration.ofMinutes(3);

    final Process process;
    private final Path screen;

    /** @param shell a line for {@code sh}, in which {@code "$@"} is the program */
    Launched(Path folder, String shell, String... options) throws IOException {
        this(folder, List.of("-XX:TieredStopAtLevel=1", "-XX:+UseSerialGC", "-XX:-UsePerfData"), shell, options);
    }

    Launched(Path folder, List<String> javaOptions, String shell, String... options) throws IOException {
        screen = folder.resolve("screen");
        List<String> command =
                new ArrayList<>(List.of("sh", "-c", shell, "sh", System.getProperty("java.home") + "/bin/java"));
        command.addAll(javaOptions);
        command.addAll(List.of("-cp", System.getProperty("java.class.path"), Main.class.getName()));
        command.addAll(List.of("--backend host --precision double --threads 1 --tuning-file none".split(" ", -1)));
        command.addAll(List.of(options));
        process = new ProcessBuilder(command)
                .directory(folder.toFile())
                .redirectErrorStream(true)
                .redirectOutput(screen.toFile())
                .start();
    }

    /** Runs a script from the file {@code in}. */
    static Launched script(Path folder, String script, String... options) throws IOException {
        Files.writeString(folder.resolve("in"), script);
        return new Launched(folder, "exec \"$@\" -in in", options);
    }

    String screen() throws IOException {
        return Files.readString(screen);
    }

    void awaitText(String text) throws Exception {
        await(() -> screen().contains(text));
    }

    void await(Callable<Boolean> event) throws Exception {
        long start = System.nanoTime();
        while (!event.call()) {
            assertThat(process.isAlive() && System.nanoTime() - start < LIMIT.toNanos())
                    .as("still on its way, having printed: %s", screen())
                    .isTrue();
            Thread.sleep(5);
        }
    }

    /** Sends a signal, and returns the exit code. */
    int signal(String name) throws Exception {
        send(name, process.toHandle());
        return exitCode();
    }

    static void send(String signal, ProcessHandle target) throws Exception {
        assertThat(new ProcessBuilder("sh", "-c", "kill -s " + signal + " " + target.pid())
                        .start()
                        .waitFor())
                .isZero();
    }

    int exitCode() throws Exception {
        assertThat(process.waitFor(LIMIT))
                .as("ended, having printed: %s", screen())
                .isTrue();
        return process.exitValue();
    }

    @Override
    public void close() {
        process.descendants().forEach(ProcessHandle::destroyForcibly);
        process.destroyForcibly();
    }
}
