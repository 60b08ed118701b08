package org.whirlmd;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import java.io.ByteArrayOutputStream;
import java.io.File;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.stream.Stream;
import javax.tools.ToolProvider;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The energies that the example extension and the example expressions give, through the command line. */
class ExtendingExamplesTest {
    private static final String CLASS_PATH = System.getProperty("java.class.path");
    /** In chain.data, the distance between the chain's ends. */
    private static final double ENDS = Math.hypot(1.25, 1.5);

    @TempDir
    @SuppressWarnings("NullAway.Init")
    Path classes;

    @Test
    void anExtensionAddsItsStyles() throws Exception {
        try (Stream<Path> sources = Files.list(Path.of("examples/extension/demo"))) {
            compile(sources);
        }
        String script = Files.readString(Path.of("examples/extension/demo.in"))
                + "write_restart %1$s\nclear\nread_restart %1$s\nthermo_style custom step evdwl ebond eangle\nthermo_modify norm no format float %%.9f\nrun 0\n"
                        .formatted(classes.resolve("restart"));
        List<double[]> rows = thermo(Files.writeString(classes.resolve("demo.in"), script));
        double pair = 10 * Math.pow(1 - ENDS / 2.5, 2.5), bonds = 80 * (Math.pow(0.25, 4) + Math.pow(0.5, 4));
        double angle = 5 * Math.pow(Math.PI / 6, 4),
                bowl = 0.25 * (1.25 * 1.25 + ENDS * ENDS),
                total = pair + bonds + angle + bowl;
        assertThat(rows.getFirst())
                .containsExactly(new double[] {0, pair, bonds, angle, bowl, ENDS, total}, within(1e-5));
        assertThat(rows.get(1)[6]).isCloseTo(total, within(1e-3));
        assertThat(rows.getLast()).containsExactly(Arrays.copyOf(rows.get(1), 4), within(1e-5));
    }

    @Test
    void expressionsRun() throws Exception {
        List<double[]> rows = thermo(Path.of("examples/expressions.in"));
        assertThat(rows.getFirst()[1])
                .isCloseTo(3.2 * (Math.pow(1.5 / ENDS, 14) - Math.pow(1.5 / ENDS, 7)), within(1e-5));
        assertThat(rows.getLast()[4]).isCloseTo(rows.getFirst()[4], within(2e-3));
    }

    private void compile(Stream<Path> sources) {
        ByteArrayOutputStream messages = new ByteArrayOutputStream();
        String[] arguments = Stream.concat(
                        Stream.of("-proc:none", "-cp", CLASS_PATH, "-d", classes.toString()),
                        sources.map(Path::toString))
                .toArray(String[]::new);
        int status = ToolProvider.getSystemJavaCompiler().run(null, messages, messages, arguments);
        assertThat(status).as(messages.toString(StandardCharsets.UTF_8)).isZero();
    }

    private List<double[]> thermo(Path script) throws Exception {
        return java("org.whirlmd.cli.Main", "-log", "none", "--tuning-file", "none", "-in", script.toString()).stream()
                .filter(line -> line.matches("\\s*\\d+(\\s+-?\\d+\\.\\d{9})+\\s*"))
                .map(line -> Stream.of(line.strip().split("\\s+", -1))
                        .mapToDouble(Double::parseDouble)
                        .toArray())
                .toList();
    }

    /** Runs plain Java, with the compiled example on the class path and, if that is the extension, its list of services. */
    private List<String> java(String... arguments) throws Exception {
        String path = String.join(File.pathSeparator, CLASS_PATH, classes.toString())
                + (Files.exists(classes.resolve("demo")) ? File.pathSeparator + "examples/extension" : "");
        List<String> command = new ArrayList<>(List.of(
                Path.of(System.getProperty("java.home"), "bin", "java").toString(),
                "-XX:TieredStopAtLevel=1",
                "-cp",
                path));
        command.addAll(List.of(arguments));
        Process process = new ProcessBuilder(command).redirectErrorStream(true).start();
        String output = new String(process.getInputStream().readAllBytes(), StandardCharsets.UTF_8);
        assertThat(process.waitFor()).as(output).isZero();
        return output.lines().toList();
    }
}
