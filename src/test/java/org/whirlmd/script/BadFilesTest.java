package org.whirlmd.script;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.sun.management.ThreadMXBean;
import java.io.IOException;
import java.io.OutputStream;
import java.io.RandomAccessFile;
import java.lang.management.ManagementFactory;
import java.math.BigInteger;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.stream.Stream;
import java.util.zip.GZIPOutputStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.MethodSource;
import org.whirlmd.model.WhirlException;

/** A damaged file is either used or refused with a clear message, in little time and memory. */
class BadFilesTest {
    private static final int CASES =
            Integer.getInteger("whirl.fuzz.cases", Boolean.getBoolean("whirl.test.thorough") ? 1500 : 40);
    private static final long REFUSAL_BYTES = 24 << 20, RUN_BYTES = 1 << 30;
    private static final String NO_ANGLES = "angle_style zero\nangle_coeff *\ndihedral_style zero\ndihedral_coeff *\n",
            CHAIN = "atom_style full\npair_style lj/cut 3\nbond_style harmonic\nread_data @\n" + NO_ANGLES,
            TRIANGLE = """
            units metal
            atom_style full
            region box block 0 12 0 12 0 12
            create_box 2 box bond/types 1 angle/types 1
            mass * 20
            create_atoms 1 single 1 1 1
            create_atoms 1 single 3.2 1 1
            create_atoms 2 single 1 3.3 1
            """,
            KEEPERS = "compute moved all msd\nfix bath all nvt temp 1 1 1\nfix pull all spring/self 1\n";

    /**
     * @param script reads the file at its {@code @}
     * @param writer empty, or what turns the file into a restart file that is to be damaged instead
     */
    record Sample(String file, String script, String writer) {
        Sample(String file, String script) {
            this(file, script, "");
        }
    }

    private final Path folder;

    BadFilesTest(@TempDir Path folder) {
        this.folder = folder;
    }

    static Stream<Sample> samples() {
        return Stream.of(
                new Sample("chain.data", CHAIN),
                new Sample("chain.data", """
                        atom_style full
                        region box prism 0 12 0 12 0 12 1 0 0
                        create_box 2 box bond/types 1 angle/types 1 dihedral/types 1
                        create_atoms 1 single 6 6 9
                        pair_style lj/cut 3
                        bond_style harmonic
                        read_data @ add append shift 0 0 5
                        """ + NO_ANGLES),
                new Sample("turned.data", "pair_style lj/cut 3\nread_data @\n"),
                new Sample("bent.mol", TRIANGLE + "molecule m @\ncreate_atoms 0 single 6 6 6 mol m 1\n"),
                new Sample("metal.eam", TRIANGLE + "pair_style eam\npair_coeff * * @\n"),
                new Sample("metal.eam.fs", TRIANGLE + "pair_style eam/fs\npair_coeff * * @ A B\n"),
                new Sample("silicon.sw", TRIANGLE + "pair_style sw\npair_coeff * * @ Si Si\n"),
                new Sample("silicon.tersoff", TRIANGLE + "pair_style tersoff\npair_coeff * * @ Si Si\n"),
                new Sample("springs.table", TRIANGLE + "pair_style table spline 50\npair_coeff * * @ PAIR\n"),
                new Sample(
                        "springs.table",
                        TRIANGLE + "create_bonds single/bond 1 1 2\nbond_style table spline 50\nbond_coeff 1 @ BOND\n"),
                new Sample("values.txt", TRIANGLE + "variable v atomfile @\nset atom * vx v_v\nnext v\n"),
                new Sample("chain.data", "read_restart @\n" + KEEPERS, CHAIN + """
                        pair_style hybrid/overlay lj/cut 3 coul/long 3
                        pair_coeff * * lj/cut 0.1 1
                        pair_coeff * * coul/long
                        kspace_style ewald 0.01
                        group some id 1 3
                        delete_bonds some atom 1 any
                        """ + KEEPERS),
                new Sample(
                        "turned.data",
                        "read_restart @\n",
                        "read_data @ nocoeff\npair_style lepton 2\npair_coeff * * 1/r^2\n"));
    }

    @ParameterizedTest(name = "{index}")
    @MethodSource("samples")
    @Timeout(value = 600, threadMode = Timeout.ThreadMode.SEPARATE_THREAD)
    void damagedFiles(Sample sample) throws IOException {
        Path file = Files.writeString(folder.resolve("damaged"), Scripts.resource("files/" + sample.file));
        boolean binary = !sample.writer.isEmpty();
        if (binary) {
            Scripts.run((sample.writer + "run 0\nwrite_restart @\n").replace("@", file.toString()));
        }
        String script = (sample.script + "run 0\n").replace("@", file.toString());
        Scripts.run(script);
        String reading = "test.in:"
                + sample.script
                        .substring(0, sample.script.indexOf('@') + 1)
                        .lines()
                        .count() + ": ";
        byte[] sound = Files.readAllBytes(file);

        List<String> faults = new ArrayList<>();
        int refused = 0;
        for (int seed = 0; seed < CASES; seed++) {
            Mutations mutations = new Mutations(new Random(seed * 0x9E3779B97F4A7C15L));
            byte[] bytes = sound;
            for (int change = 0; change < 1 + seed % 3 / 2; change++) {
                bytes = binary ? mutations.ofRestart(bytes) : mutations.ofText(bytes);
            }
            Files.write(file, bytes);
            long before = allocated(), limit = RUN_BYTES;
            try {
                Scripts.run(script);
            } catch (WhirlException e) {
                refused++;
                String message = String.valueOf(e.getMessage());
                limit = message.startsWith(reading) ? REFUSAL_BYTES : limit;
                if (!message.matches("(?s)test.in:\\d+: .{10,1000}")
                        || message.contains("Exception")
                        || (message.startsWith(reading) && !message.contains("damaged"))) {
                    faults.add("Seed " + seed + ": " + message);
                }
            } catch (RuntimeException | OutOfMemoryError e) {
                faults.add("Seed " + seed + ": " + e + " at "
                        + Stream.of(e.getStackTrace())
                                .filter(frame -> frame.getClassName().contains("whirl"))
                                .limit(3)
                                .toList());
            }
            long allocated = allocated() - before;
            if (allocated > limit) {
                faults.add("Seed " + seed + " allocated " + (allocated >> 20) + " MiB");
            }
        }
        assertThat(faults).as(sample.file).isEmpty();
        assertThat(refused)
                .as("The damage is neither harmless nor always fatal")
                .isBetween(CASES / 20, CASES - 1);
    }

    /** A bar stands for a line end. */
    @ParameterizedTest
    @CsvSource(delimiter = ';', textBlock = """
            read_data @; a.data; |2000000000 atoms; a.data:2: This file cannot hold 2000000000 atoms
            read_data @; a.data.gz; |2000000000 atoms; a.data.gz:2: This file cannot hold 2000000000 atoms
            read_data @; padded.data.gz; |1000000 atoms|1 atom types|Atoms||1 1 0 0 0; ends after 1 of its 1000000 lines
            read_data @; sparse.data; |700000000 atoms; 700000000 atoms need at least
            read_data @; sparse.data; Zeros|; sparse.data is longer than 4 MiB
            read_restart @; a.restart; WHIRL; This is not a restart file
            molecule m @; a.mol; |4000000 atoms; a.mol:2: This file cannot hold 4000000 atoms
            pair_style table linear 9|pair_coeff * * @ K; a.table; K|N 1000000||1 1 1 1; ends after 1 of the 1000000 points
            pair_style eam|pair_coeff * * @; a.eam; |1 1|1000000 1 1000000 1 1|0; ends after 1 of the 1000000 values
            pair_style eam/fs|pair_coeff * * @ A A; a.fs; |||4096 A; a.fs:4: The number of elements must be from 1 to 256
            variable v atomfile @; a.txt; 2000000000|1 1; entry 2 of 2000000000
            """)
    void countsAndLinesThatAreTooLargeCostLittle(String commands, String name, String contents, String complaint)
            throws IOException {
        Path file = folder.resolve(name);
        try (OutputStream out = name.endsWith(".gz")
                ? new GZIPOutputStream(Files.newOutputStream(file))
                : Files.newOutputStream(file)) {
            out.write(contents.replace('|', '\n').getBytes(UTF_8));
            // Noise in a comment lets a compressed file be long enough for its count.
            out.write((name.startsWith("padded") ? " # " + new BigInteger(80_000, new Random(1)).toString(16) : "")
                    .getBytes(UTF_8));
        }
        if (name.startsWith("sparse")) {
            try (RandomAccessFile hole = new RandomAccessFile(file.toFile(), "rw")) {
                hole.seek(hole.length());
                hole.write('\n');
                hole.setLength(7L << 30);
            }
        }
        String script = (commands.startsWith("read_") ? "" : TRIANGLE)
                + commands.replace('|', '\n').replace("@", file.toString());
        assertThatThrownBy(() -> Scripts.run(script))
                .isInstanceOf(WhirlException.class)
                .hasMessageContaining(complaint);
        // The first time has loaded the classes.
        long before = allocated();
        assertThatThrownBy(() -> Scripts.run(script)).hasMessageContaining(complaint);
        assertThat(allocated() - before).isLessThan(REFUSAL_BYTES);
    }

    @ParameterizedTest
    @CsvSource({"lj/cut 1000, 1 1, too thin for a cutoff of 1000", "sw, @ Si Si, within the three-body cutoff"})
    void aSlipInACutoffDoesNotFillTheHeap(String style, String coefficients, String complaint) throws IOException {
        Path file = Files.writeString(
                folder.resolve("far.sw"), Scripts.resource("files/silicon.sw").replace("2.0951", "100"));
        assertThatThrownBy(() -> Scripts.run(TRIANGLE + "pair_style " + style + "\npair_coeff * * "
                        + coefficients.replace("@", file.toString()) + "\nrun 0\n"))
                .hasMessageContaining(complaint);
    }

    @ParameterizedTest
    @CsvSource(delimiter = ';', textBlock = """
            pair_style lj/cut 2|read_data @; |2 atom types|Pair Coeffs||1 1 1|2 1; 6
            atom_style bond|bond_style harmonic|read_data @; |1 atom types|2 bond types|Bond Coeffs||2 1|1 1 1; 6
            pair_style sw|pair_coeff * * @ A A; #|B B B 1 1 1 1 1 0 1 1 4 0 0|A A A 1 1 1|-1 1 0 1 1 4 0 0; 3
            pair_style sw|pair_coeff * * @ A A; #|A A A 1 1 1 1 1 0 1 1 4 0 0 7; 2
            """)
    void refusedCoefficientsNameTheirLine(String commands, String contents, int line) throws IOException {
        Path file = Files.writeString(folder.resolve("numbers"), contents.replace('|', '\n'));
        String script = (commands.contains("read_") ? "" : TRIANGLE)
                + commands.replace('|', '\n').replace("@", file.toString());
        assertThatThrownBy(() -> Scripts.run(script)).hasMessageContaining(file + ":" + line + ": ");
    }

    @Test
    void messagesQuoteNoMoreThanCanBeRead() throws IOException {
        Path file = Files.writeString(folder.resolve("noise"), "\n1 \177" + "x".repeat(100_000));
        assertThatThrownBy(() -> Scripts.run("read_data " + file))
                .message()
                .contains("noise:2: Unknown", "?xxx")
                .hasSizeLessThan(1000);
    }

    private static long allocated() {
        return ((ThreadMXBean) ManagementFactory.getThreadMXBean()).getCurrentThreadAllocatedBytes();
    }
}
