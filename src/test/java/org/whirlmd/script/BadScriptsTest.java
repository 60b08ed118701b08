package org.whirlmd.script;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.TimeUnit;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.whirlmd.Simulation;
import org.whirlmd.execution.Backend;
import org.whirlmd.execution.Execution;
import org.whirlmd.force.Hybrid;
import org.whirlmd.force.LennardJones;
import org.whirlmd.force.PairPotential;
import org.whirlmd.force.bonded.HarmonicBond;
import org.whirlmd.model.Box;
import org.whirlmd.model.Units;
import org.whirlmd.model.Vec3;

/** Spoiled scripts, and ones beyond each limit, in a Java with a small heap. */
class BadScriptsTest {
    private static final boolean THOROUGH = Boolean.getBoolean("whirl.test.thorough");

    private static final String BOX =
            "lattice sc 1 | region r block 0 3 0 3 0 3 | create_box 1 r | create_atoms 1 box | mass 1 1 | ";

    private record Excess(String script, String error) {}

    private static final List<Excess> LIMITS = List.of(
            new Excess(BOX + "replicate 100 100 100", ":6: 27000000 atoms need at least 2471 MiB"),
            new Excess(BOX + "lattice sc 1e9 | create_atoms 1 box", "more than memory holds"),
            new Excess(BOX + "create_atoms 1 random 1000000000 1 NULL", "too many"),
            new Excess(BOX + "compute c all rdf 2000000000", "1000000"),
            new Excess(
                    BOX
                            + "compute c all chunk/atom bin/1d x 0 1e-7 | compute m all com/chunk c | thermo_style custom c_m[1][1] | run 0",
                    "chunks need at least"),
            new Excess(
                    BOX + "compute c all chunk/atom bin/1d x 0 2e-7 | fix 1 all ave/chunk 1 1 1 c vx | run 0",
                    "need at least"),
            new Excess(
                    "atom_style charge | " + BOX
                            + "set atom 1 charge 1 | pair_style coul/long 1 | pair_coeff * * | kspace_style pppm 1e-3 | kspace_modify mesh 900 900 900 | run 0",
                    "mesh"),
            new Excess(BOX + "pair_style table linear 2000000000", "must be from"),
            new Excess(BOX + "pair_style lj/cut 1e4 | pair_coeff * * 1 1 | run 0", "cutoff"),
            new Excess(
                    "print 1 file self.in | print \"include self.in\" file self.in | include self.in",
                    "at most 64 levels"),
            new Excess("print $(" + "(".repeat(100_000) + "1" + ")".repeat(100_001), "at most 200 levels"),
            new Excess("print $(" + "0||1&&1==1<1+1*1^(".repeat(190) + "1" + ")".repeat(191), "at most 600 levels"),
            new Excess("if \"" + "!".repeat(100_000) + "1\" then \"print 1\"", "at most 200 levels"),
            new Excess(BOX + "pair_style lepton 1 | pair_coeff * * " + "-".repeat(5000) + "r", "at most 100 levels"),
            new Excess("variable a equal v_b | variable b equal v_a | print $a", "depends on itself"),
            new Excess("variable a index \"$a\" | print $a", "refers to itself"),
            new Excess(chain(300, "equal v_a%d") + "print ${a300}", "at most 200 levels"),
            new Excess(chain(100, "equal " + "-".repeat(150) + "v_a%d") + "print ${a100}", "at most 600 levels"),
            new Excess(chain(60, "equal v_a%1$d+v_a%1$d+random(0,1,1)") + "print ${a60}", "at most 100000 evaluations"),
            new Excess(
                    BOX + chain(60, "atom v_a%1$d+v_a%1$d") + "set group all vx v_a60", "at most 100000 evaluations"),
            new Excess(chain(60, "string ${a%1$d}${a%1$d}"), "at most 10000000 characters"),
            new Excess(
                    BOX + "variable a atom c_r | compute r all reduce sum v_a | thermo_style custom c_r | run 0",
                    "itself"),
            new Excess(
                    BOX
                            + "variable a equal count(all,b) | region b sphere 0 0 0 1 | region b delete | region b sphere 0 0 0 v_a | print $a",
                    "itself"));

    @TempDir
    Path folder;

    private static String chain(int length, String format) {
        return "variable a0 equal 1 | "
                + IntStream.range(0, length)
                        .mapToObj(at -> "variable a" + (at + 1) + " " + format.formatted(at) + " | ")
                        .collect(Collectors.joining());
    }

    @Test
    void spoiledScriptsEndWellOrWithAClearError() throws Exception {
        List<String> lines =
                THOROUGH ? fuzz("valid", "sweep:0:1", "random:0:20000") : fuzz("valid", "sweep:5:263", "random:0:60");
        assertThat(lines).noneMatch(line -> line.startsWith("FAULT"));
    }

    @Test
    void eachLimitIsRefusedAndRunningOutOfHeapNamesItsLine() throws Exception {
        List<String> files = new ArrayList<>();
        for (Excess excess : LIMITS) {
            files.add(Files.writeString(folder.resolve(files.size() + ".in"), excess.script)
                    .toString());
        }
        // Each line stays within its limit.
        String hoard = chain(22, "string ${a%1$d}${a%1$d}")
                + IntStream.range(0, 200)
                        .mapToObj(at -> "variable b" + at + " string ${a22} | ")
                        .collect(Collectors.joining());
        files.add(Files.writeString(folder.resolve("hoard.in"), hoard).toString());
        List<String> lines = fuzz(files.toArray(String[]::new));
        for (int at = 0; at < LIMITS.size(); at++) {
            String file = files.get(at), error = LIMITS.get(at).error;
            assertThat(lines).noneMatch(line -> line.startsWith("FAULT " + file));
            assertThat(lines)
                    .filteredOn(line -> line.startsWith(file))
                    .singleElement()
                    .asString()
                    .contains(error);
        }
        assertThat(lines).anyMatch(line -> line.matches(".*hoard.in fuzz.in:\\d+: Out of memory .* -Xmx\\)"));
    }

    @Test
    void javaRefusesCoefficientsForTypesThatDoNotExist() {
        try (Simulation simulation =
                new Simulation(Units.LJ, Execution.defaults().withBackend(Backend.HOST))) {
            simulation
                    .createBox(Box.periodic(Vec3.ZERO, new Vec3(9, 9, 9)), 1)
                    .setMass(1, 1)
                    .atoms()
                    .add(1, 1, Vec3.ZERO);
            PairPotential pairs = new LennardJones(2.5).set(1, 1, 1, 1).set(1, 2, 1, 1);
            simulation.setPairPotential(pairs);
            assertThatThrownBy(() -> simulation.run(0)).hasMessageContaining("atom type 2, but the system has only 1");
            simulation.setPairPotential(Hybrid.overlay(List.of(pairs)).assign(1, 1, pairs));
            assertThatThrownBy(() -> simulation.run(0)).hasMessageContaining("atom type 2, but the system has only 1");
            simulation.setPairPotential(null);
            simulation.setBondedPotential(new HarmonicBond().set(1, 1, 1));
            assertThatThrownBy(() -> simulation.run(0))
                    .hasMessageContaining("type 1, but the system has only 0 bond types");
        }
    }

    private List<String> fuzz(String... jobs) throws IOException, InterruptedException {
        Path screen = folder.resolve("screen");
        List<String> command = new ArrayList<>(List.of(
                System.getProperty("java.home") + "/bin/java",
                "-Xmx64m",
                "-XX:+UseSerialGC",
                "-XX:TieredStopAtLevel=" + (THOROUGH ? 4 : 1),
                "-cp",
                System.getProperty("java.class.path"),
                ScriptFuzzer.class.getName(),
                Files.createDirectory(folder.resolve("files")).toString()));
        command.addAll(List.of(jobs));
        Process process = new ProcessBuilder(command)
                .redirectErrorStream(true)
                .redirectOutput(screen.toFile())
                .start();
        try {
            assertThat(process.waitFor(THOROUGH ? 120 : 5, TimeUnit.MINUTES)).isTrue();
        } finally {
            process.destroyForcibly();
        }
        List<String> lines = Files.readAllLines(screen);
        assertThat(lines).as("%s", lines).last().asString().startsWith("DONE");
        return lines;
    }
}
