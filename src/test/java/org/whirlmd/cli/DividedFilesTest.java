package org.whirlmd.cli;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.Random;
import java.util.function.IntFunction;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledIfSystemProperty;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;
import org.whirlmd.cli.Jobs.Outcome;

/** Processes that each have a share of the atoms read and write the files of a single process. */
class DividedFilesTest {
    private static final String EVERY_OUTPUT = """
            atom_style full
            read_data ../in.data
            read_data ../in.data add append shift 10 0 0 group second
            group some type 1
            region left block INF 12 INF INF INF INF units box
            compute moved some displace/atom
            compute speed all vacf
            compute bonds all property/local batom1 batom2 btype
            displace_atoms second move 0.25 0 0 units box
            write_dump all atom atom.txt modify image yes
            write_dump second custom custom.txt id mol q x vy mass modify sort -3
            write_dump all custom chosen.txt id type xu modify region left thresh q > 0 sort 2
            write_dump all custom none.txt id modify thresh q > 9
            write_dump some custom binary.bin id x y z
            write_dump all xyz packed.xyz.gz
            write_dump all cfg frame.*.cfg mass type xs ys zs id
            write_dump all dcd frames.dcd
            write_dump some yaml frame.yaml id c_moved[1]
            write_dump all local bonds.txt index c_bonds[*] modify sort 4
            write_dump all image picture.*.ppm q type size 64 64 bond atom atom ssao yes 1 0.5 zoom 1.5
            delete_bonds second bond 2
            write_data out.data
            write_restart first.restart
            clear
            read_restart first.restart
            compute moved some displace/atom
            write_restart second.restart
            write_data again.data
            """;

    private final Path folder;

    DividedFilesTest(@TempDir Path folder) {
        this.folder = folder;
    }

    /** A chain with gaps in its ids. Every section has its own order. */
    private static String data(int atoms) {
        Random random = new Random(atoms);
        return "A chain\n%d atoms\n%d bonds\n2 atom types\n2 bond types\n".formatted(atoms, atoms - 1)
                + "0 10 xlo xhi\n0 10 ylo yhi\n0 10 zlo zhi\nMasses\n1 1\n2 3\n"
                + section(
                        "Atoms",
                        atoms,
                        random,
                        row -> "%d %d %d %s %s %s %s 0 %d 0"
                                .formatted(
                                        2 * row + 1,
                                        row / 4,
                                        1 + row % 2,
                                        row % 3 - 1,
                                        10 * random.nextDouble(),
                                        10 * random.nextDouble(),
                                        10 * random.nextDouble(),
                                        row % 2))
                + section("Velocities", atoms, random, row -> (2 * row + 1) + " 1 " + random.nextGaussian() + " 0")
                + section(
                        "Bonds",
                        atoms - 1,
                        random,
                        row -> "%d %d %d %d".formatted(row + 1, 1 + row % 2, 2 * row + 1, 2 * row + 3));
    }

    private static String section(String name, int rows, Random random, IntFunction<String> row) {
        List<String> lines =
                new ArrayList<>(IntStream.range(0, rows).mapToObj(row).toList());
        Collections.shuffle(lines, random);
        return name + "\n" + String.join("\n", lines) + "\n";
    }

    private Outcome run(int processes, String script, String... options) throws IOException {
        Path own = Files.createDirectories(folder.resolve("on" + processes));
        return Jobs.run(processes, "shell cd \"" + own + "\"\n" + script, options);
    }

    /** The smaller system leaves shares empty. */
    @ParameterizedTest
    @CsvSource({"3, 8", "200, 3"})
    void filesHaveTheSameBytes(int atoms, int processes) throws IOException {
        Files.writeString(folder.resolve("in.data"), data(atoms));
        for (int size : new int[] {1, processes}) {
            Outcome outcome = run(size, EVERY_OUTPUT);
            assertThat(outcome.exitCode()).as("%s", outcome).isZero();
        }
        try (Stream<Path> files = Files.list(folder.resolve("on1"))) {
            assertThat(files)
                    .hasSize(15)
                    .allSatisfy(file -> assertThat(Files.mismatch(
                                    file, folder.resolve("on" + processes).resolve(file.getFileName())))
                            .as("%s", file)
                            .isEqualTo(-1));
        }
    }

    @Test
    @EnabledIfSystemProperty(named = "whirl.test.thorough", matches = "true")
    void soDoFilesOfManyPieces() throws IOException {
        filesHaveTheSameBytes(70_000, 3);
    }

    @Test
    void aRestartOfFourProcessesGoesOnWithOneAndThree() throws IOException {
        String keepers = """
                group some id 5:90:3
                compute moved some msd
                fix pull some spring/self 2
                fix bath all nvt temp 1 1 0.5
                thermo_style custom step pe c_moved[4] f_pull ecouple
                thermo_modify format float %.14g
                """;
        double[] whole = run(4, """
                lattice fcc 0.8
                region box block 0 3 0 3 0 3
                create_box 1 box
                create_atoms 1 box
                mass 1 1
                velocity all create 1 7
                pair_style lj/cut 2
                pair_coeff * * 1 1
                """ + keepers + "restart 10 ../at.*\nrun 15\n").thermo();
        for (int processes : new int[] {1, 3}) {
            double[] resumed = run(processes, "read_restart ../at.10\n" + keepers + "run 5\n")
                    .thermo();
            assertThat(Arrays.copyOfRange(resumed, 5, 10))
                    .containsExactly(Arrays.copyOfRange(whole, 5, 10), within(1e-10));
        }
    }

    @Test
    void theReportHasTheSamePicture() throws IOException {
        Files.writeString(folder.resolve("in.data"), data(40));
        List<String> pictures = new ArrayList<>();
        for (int processes : new int[] {1, 3}) {
            Path report = folder.resolve(processes + ".html");
            run(processes, "atom_style full\nread_data ../in.data\n", "--report", report.toString());
            String page = Files.readString(report);
            int start = page.indexOf("data:image/jpeg");
            pictures.add(page.substring(start, page.indexOf('"', start)));
        }
        assertThat(pictures.getLast()).isEqualTo(pictures.getFirst());
    }

    /** Counted from 0, lines 12 to 20 are atoms, 22 to 30 velocities, and 32 to 39 bonds. A bar separates edits. */
    @ParameterizedTest
    @ValueSource(
            strings = {
                "19:1 1 1 0 1 1|16:99 1 7 0 1 1 1 0 0 0",
                "12:3 1 1 0 1 1 1 0 0 0|20:3 1 1 0 1 1 1 0 0 0",
                "29:4 0 0 0|30:x 1",
                "22:1 0 0 0|30:1 0 0 0",
                "38:1 9 1 3|36:1 1 1 2",
                "39:",
                "15:Velocities"
            })
    void errorsNameTheSameLine(String edits) throws IOException {
        List<String> lines = new ArrayList<>(data(9).lines().toList());
        for (String edit : edits.split("\\|", -1)) {
            lines.set(Integer.parseInt(edit.substring(0, 2)), edit.substring(3));
        }
        Files.write(folder.resolve("in.data"), lines);
        List<String> errors = new ArrayList<>();
        for (int processes : new int[] {1, 3}) {
            String screen = run(processes, "atom_style full\nread_data " + folder.resolve("in.data") + "\n")
                    .screen();
            errors.add(screen.substring(screen.indexOf("ERROR")));
        }
        assertThat(errors.getLast()).isEqualTo(errors.getFirst()).containsPattern("in.data:\\d+: ");
    }
}
