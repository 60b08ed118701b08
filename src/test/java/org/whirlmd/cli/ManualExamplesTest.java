package org.whirlmd.cli;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.fail;
import static org.assertj.core.api.Assertions.within;

import java.io.ByteArrayOutputStream;
import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.TimeUnit;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import javax.tools.ToolProvider;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.FieldSource;
import org.whirlmd.ApiTest;
import org.whirlmd.cli.Manual.Block;
import org.whirlmd.script.PotentialFiles;

/** Runs every example of the manual, and every file under examples/. docs/architecture.md says how to write one. */
class ManualExamplesTest {
    private static final String FIXTURES = "src/test/resources/org/whirlmd/cli/given";
    private static final Pattern DECLARES_CLASS = Pattern.compile("(?m)^final class ");
    private static final Pattern COMMAND = Pattern.compile("(?m)^(?:\\$ )?bin/whirl +([^#\n]*[^#\\s])");

    /** Wildcards for the exported packages alone, so an example that needs any other fails. */
    private static final String IMPORTS = Stream.concat(
                    Stream.concat(
                                    ApiTest.exports().stream(),
                                    Stream.of("java.util", "java.util.concurrent", "java.nio.file"))
                            .map(name -> name + ".*"),
                    Stream.of("org.whirlmd.Observer", "org.whirlmd.dynamics.program.Vector"))
            .map(name -> "import " + name + ";")
            .collect(joining());

    /** The argument is for {@link ExampleRunner}. */
    record Example(String place, String text, String argument) {
        @Override
        public String toString() {
            return place;
        }
    }

    static final List<Example> EXAMPLES = new ArrayList<>();
    private static final List<Path> SOURCES = new ArrayList<>();

    @TempDir
    @SuppressWarnings("NullAway.Init")
    static Path folder;

    @BeforeAll
    static void runAll() throws IOException, InterruptedException {
        prepareFolder();
        String quotable = withoutBlanks(Manual.read(Path.of("src/main/java/org/whirlmd/PairStyles.java"))) + addFiles();
        for (Path page : Manual.pages()) {
            StringBuilder classes = new StringBuilder();
            for (Block block : Manual.blocks(page)) {
                if (block.language().equals("java")
                        && DECLARES_CLASS.matcher(block.text()).find()) {
                    classes.append(block.text());
                } else if (!block.language().matches("java|lammps")
                        || !quotable.contains(withoutBlanks(block.text()))) {
                    add(block, classes);
                }
            }
            if (!classes.isEmpty()) {
                fail(page + " declares a class that no later example uses");
            }
        }
        String classPath = Stream.concat(
                        Stream.of(System.getProperty("java.class.path").split(File.pathSeparator, -1)),
                        Stream.of(folder.resolve("classes").toString(), "examples/extension"))
                .map(entry -> Path.of(entry).toAbsolutePath().toString())
                .collect(joining(File.pathSeparator));
        compile(classPath);
        execute(classPath);
    }

    @ParameterizedTest
    @FieldSource("EXAMPLES")
    void runsWithoutComplaint(Example example) {
        // A fragment may leave the integrator to its reader.
        assertThat(output(example))
                .as(example.place)
                .endsWith(ExampleRunner.DONE)
                .doesNotContainPattern("WARNING(?!: No fix integrates)|NaN");
    }

    @ParameterizedTest
    @CsvSource({"class OwnIntegrator, 2e-4", "class OwnPotential, 1e-4", "class MonteCarlo, 0"})
    void aProgramKeepsItsEnergy(String text, double tolerance) {
        double[] energies = numbersFrom(text);
        assertThat(energies).hasSize(2);
        assertThat(energies[0]).isLessThan(-500).isCloseTo(energies[1], within(tolerance * Math.abs(energies[1])));
    }

    @Test
    void anAtomSwingsThroughTheTrap() {
        double arm = 1.5 * Math.cos(2 * 0.005 * ExampleRunner.STEPS);
        assertThat(numbersFrom("new HarmonicTrap("))
                .containsExactly(new double[] {2 * arm * arm, -4 * arm}, within(1e-4));
    }

    private static void prepareFolder() throws IOException {
        for (Path file : Manual.files("examples", "")) {
            Files.createDirectories(folder.resolve(file).getParent());
            Files.copy(file, folder.resolve(file));
        }
        for (Path file : Manual.files(FIXTURES, "")) {
            Files.copy(file, folder.resolve(file.getFileName()));
        }
        Files.copy(Path.of("examples/melt.in"), folder.resolve("run.in"));
        PotentialFiles.writeAll(folder);
    }

    /** Returns their text, from which the manual may quote. */
    private static String addFiles() {
        StringBuilder all = new StringBuilder();
        for (Path file : Stream.of(".java", ".in")
                .flatMap(ending -> Manual.files("examples", ending).stream())
                .toList()) {
            String text = Manual.read(file), name = file.toString();
            all.append(withoutBlanks(text));
            if (name.endsWith(".in")) {
                EXAMPLES.add(new Example(name, text, name));
            } else {
                SOURCES.add(file);
                if (text.contains("void main(")) {
                    EXAMPLES.add(new Example(
                            name, text, name.replaceAll(".*/java/|\\.java$", "").replace('/', '.')));
                }
            }
        }
        return all.toString();
    }

    /** A Java example takes the classes that its page has declared since the one before. */
    private static void add(Block block, StringBuilder classes) throws IOException {
        String name = block.place().replaceAll("\\W", "_");
        switch (block.language()) {
            case "java" -> {
                SOURCES.add(Files.writeString(folder.resolve(name + ".java"), program(name, block) + classes));
                classes.setLength(0);
                EXAMPLES.add(new Example(block.place(), block.text(), name));
            }
            case "lammps" -> {
                Files.writeString(
                        folder.resolve(name + ".in"), "include " + block.given() + ".in\n" + block.text() + "run 10\n");
                EXAMPLES.add(new Example(block.place(), block.text(), name + ".in"));
            }
            case "sh" ->
                COMMAND.matcher(block.text())
                        .results()
                        .forEach(line ->
                                EXAMPLES.add(new Example(block.place(), line.group(), "--check " + line.group(1))));
            case "text", "xml" -> {}
            default -> fail(block.place() + " must say what it is: java, lammps, sh, xml, or text for output");
        }
    }

    private static String program(String name, Block block) {
        String body =
                block.text().replaceAll("\\.run\\(([\\d_]+)\\)", ".run(Math.min($1, " + ExampleRunner.STEPS + "))");
        if (!body.contains("Simulation simulation =")) {
            body = """
                    try (Simulation simulation = org.whirlmd.cli.ExampleRunner.given("%s")) { AtomSystem system = simulation.system();
                    %s simulation.run(10); }
                    """.formatted(block.given(), body);
        }
        return IMPORTS
                + "public class %s { public static void main(String[] arguments) {\n%s}}\n".formatted(name, body);
    }

    private static void compile(String classPath) {
        ByteArrayOutputStream messages = new ByteArrayOutputStream();
        String[] arguments = Stream.concat(
                        Stream.of(
                                "-proc:none",
                                "-cp",
                                classPath,
                                "-d",
                                folder.resolve("classes").toString()),
                        SOURCES.stream().map(Path::toString))
                .toArray(String[]::new);
        int status = ToolProvider.getSystemJavaCompiler().run(null, messages, messages, arguments);
        assertThat(status).as(messages.toString(UTF_8)).isZero();
    }

    private static void execute(String classPath) throws IOException, InterruptedException {
        List<String> command = new ArrayList<>(List.of(
                Path.of(System.getProperty("java.home"), "bin", "java").toString(),
                "-XX:TieredStopAtLevel=1",
                "-XX:ActiveProcessorCount=1",
                "-cp",
                classPath,
                ExampleRunner.class.getName()));
        EXAMPLES.forEach(example -> command.add(example.argument));
        Path log = folder.resolve("runner.log");
        Process process = new ProcessBuilder(command)
                .directory(folder.toFile())
                .redirectErrorStream(true)
                .redirectOutput(log.toFile())
                .start();
        boolean ended = process.waitFor(5, TimeUnit.MINUTES);
        process.destroyForcibly();
        assertThat(ended && process.exitValue() == 0).as(Manual.read(log)).isTrue();
    }

    private static String output(Example example) {
        return Manual.read(folder.resolve(EXAMPLES.indexOf(example) + ".out"));
    }

    /** The numbers that end the lines of the example that contains a text. */
    private static double[] numbersFrom(String text) {
        Example example = EXAMPLES.stream()
                .filter(each -> each.text.contains(text))
                .findFirst()
                .orElseThrow();
        return output(example)
                .lines()
                .filter(line -> line.matches(".*\\d"))
                .mapToDouble(line -> Double.parseDouble(line.replaceFirst(".* ", "")))
                .toArray();
    }

    private static String withoutBlanks(String text) {
        return text.replaceAll("\\s", "");
    }
}
