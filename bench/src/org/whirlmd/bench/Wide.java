package org.whirlmd.bench;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.file.StandardOpenOption.APPEND;
import static java.nio.file.StandardOpenOption.CREATE;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.concurrent.TimeUnit;
import java.util.stream.Stream;

/**
 * Times whole processes on jobs that nobody tuned for. Its arguments are settings, NAME=VALUE, which bench/wide lists.
 * It needs only a Java runtime and the commands that start the engines.
 */
final class Wide {
    private final Map<String, String> settings = new TreeMap<>(Map.ofEntries(
            Map.entry("jobs", ".*"),
            Map.entry("sizes", "500,30000,1000000"),
            Map.entry("runners", "lammps,serial,host,api"),
            Map.entry("length", "1"),
            Map.entry("limit", "120"),
            Map.entry("results", "wide.txt"),
            Map.entry("threads", String.valueOf(Runtime.getRuntime().availableProcessors())),
            Map.entry("folder", "bench/workloads/wide"),
            Map.entry("whirl", "bin/whirl"),
            Map.entry("lammps", "lmp")));
    private final WideTable table = new WideTable();

    private Wide(String[] arguments) {
        for (String argument : arguments) {
            String[] parts = argument.split("=", 2);
            if (parts.length < 2 || settings.replace(parts[0], parts[1]) == null) {
                throw new IllegalArgumentException(argument + " sets none of " + settings.keySet());
            }
        }
    }

    public static void main(String[] arguments) throws IOException, InterruptedException {
        Wide wide = new Wide(arguments);
        wide.measureAll();
        wide.table.print();
        System.exit(wide.table.hasFaults() ? 1 : 0);
    }

    private void measureAll() throws IOException, InterruptedException {
        Path results = Path.of(settings.get("results"));
        if (Files.exists(results)) {
            Files.readAllLines(results).forEach(line -> table.add(WideResult.parse(line)));
        }
        for (String size : list("sizes")) {
            for (Path script : files(Path.of(settings.get("folder")).toAbsolutePath())) {
                if (script.getFileName().toString().matches("(" + settings.get("jobs") + ")\\.in")) {
                    for (String runner : list("runners")) {
                        WideResult result = measure(script, Integer.parseInt(size), runner);
                        System.err.println(result.line());
                        Files.write(results, List.of(result.line()), CREATE, APPEND);
                        table.add(result);
                    }
                }
            }
        }
    }

    private WideResult measure(Path script, int size, String runner) throws IOException, InterruptedException {
        String job = script.getFileName().toString().replace(".in", "");
        Path scratch = Files.createTempDirectory("wide"), screen = scratch.resolve("screen");
        ProcessBuilder builder = new ProcessBuilder(command(script, size, runner))
                .directory(scratch.toFile())
                .redirectErrorStream(true)
                .redirectOutput(screen.toFile());
        builder.environment().put("OMP_NUM_THREADS", "1");
        remark(script, "Java").ifPresent(options -> builder.environment().put("JDK_JAVA_OPTIONS", options));
        // LAMMPS without threads matters only while it is ahead of LAMMPS with them.
        double threaded = table.seconds(job, size, "lammps");
        boolean races = runner.equals("serial") && Double.isFinite(threaded);
        double limit = races ? threaded : Double.parseDouble(settings.get("limit"));

        long start = System.nanoTime();
        Process process = builder.start();
        boolean ended = process.waitFor((long) (1000 * limit), TimeUnit.MILLISECONDS);
        double seconds = (System.nanoTime() - start) / 1e9;
        boolean succeeded = process.destroyForcibly().waitFor() == 0;

        List<String> log = Files.readAllLines(screen, ISO_8859_1);
        if (ended && !succeeded) {
            log.subList(Math.max(0, log.size() - 3), log.size()).forEach(System.err::println);
        }
        for (Path file : files(scratch)) {
            Files.delete(file);
        }
        Files.delete(scratch);
        return WideResult.of(job, size, runner, succeeded ? seconds : Double.POSITIVE_INFINITY, log);
    }

    private List<String> command(Path script, int size, String runner) throws IOException {
        String threads = settings.get("threads"),
                precision = remark(script, "Precision").orElse("mixed");
        List<String> command = new ArrayList<>(
                switch (runner) {
                    case "lammps" -> program("lammps", "-sf", "omp", "-pk", "omp", threads);
                    case "serial" -> program("lammps");
                    case "host", "device", "auto" ->
                        program(
                                "whirl",
                                "--backend",
                                runner,
                                "--threads",
                                threads,
                                "--precision",
                                precision,
                                "--tuning-file",
                                "none");
                    case "api" -> library(threads, precision, script.toString());
                    default -> throw new IllegalArgumentException("There is no runner " + runner);
                });
        boolean takesOptions = !runner.equals("api");
        if (takesOptions) {
            command.addAll(List.of("-log", "none", "-in", script.toString()));
        }
        Map.of("dir", script.getParent(), "size", size, "length", settings.get("length"))
                .forEach((name, value) -> command.addAll(
                        takesOptions ? List.of("-var", name, value.toString()) : List.of(name, value.toString())));
        return command;
    }

    /** The setting is a file or a name on the PATH, or else a command with its options. */
    private List<String> program(String setting, String... options) {
        Path file = Path.of(settings.get(setting));
        Stream<String> words = Files.isRegularFile(file)
                ? Stream.of(file.toAbsolutePath().toString())
                : Stream.of(settings.get(setting).split(" +", -1));
        return Stream.concat(words, Stream.of(options)).toList();
    }

    /** This Java and class path, which must be absolute, with only the option that the manual asks for. */
    private static List<String> library(String... arguments) {
        Stream<String> java = Stream.of(
                Path.of(System.getProperty("java.home"), "bin", "java").toString(),
                "--add-modules=jdk.incubator.vector",
                "-cp",
                System.getProperty("java.class.path"),
                WideJob.class.getName());
        return Stream.concat(java, Stream.of(arguments)).toList();
    }

    /** The rest of a script's line that starts with "# NAME: ". */
    private static Optional<String> remark(Path script, String name) throws IOException {
        String start = "# " + name + ": ";
        return Files.readAllLines(script).stream()
                .filter(line -> line.startsWith(start))
                .map(line -> line.substring(start.length()))
                .findFirst();
    }

    private List<String> list(String setting) {
        return Stream.of(settings.get(setting).split(",", -1))
                .filter(word -> !word.isEmpty())
                .toList();
    }

    private static List<Path> files(Path folder) throws IOException {
        try (Stream<Path> files = Files.list(folder)) {
            return files.sorted().toList();
        }
    }
}
