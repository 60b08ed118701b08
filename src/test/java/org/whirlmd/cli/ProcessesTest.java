package org.whirlmd.cli;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.whirlmd.cli.Jobs.Outcome;

/** Scripts on several processes, played by threads. */
class ProcessesTest {
    /** 128 atoms in the lower quarter of a box that is long in x. */
    private static final String SLAB = """
            lattice fcc 0.8442
            region cell block 0 8 0 4 0 4
            region part block -0.1 1.9 INF INF INF INF
            create_box 1 cell
            create_atoms 1 region part
            mass 1 1
            velocity all create 1.5 4711
            pair_style lj/cut 2.5
            pair_coeff * * 1 1
            """;

    private final Path folder;

    ProcessesTest(@TempDir Path folder) {
        this.folder = folder;
    }

    private Outcome start(int processes, String script, String... options) {
        return Jobs.run(processes, "shell cd \"" + folder + "\"\n" + script, options);
    }

    private String screen(int processes, String script, String... options) {
        Outcome outcome = start(processes, script, options);
        assertThat(outcome.exitCode()).as("%s", outcome).isZero();
        assertThat(outcome.errors()).isEmpty();
        return outcome.screen();
    }

    private String read(String name) throws IOException {
        return Files.readString(folder.resolve(name));
    }

    @Test
    void onlyTheFirstProcessActsAndAllCanReadWhatItWrote() throws IOException {
        String screen = screen(3, SLAB + """
                shell mkdir inner
                shell cd inner
                shell "echo once >> shell.txt"
                shell putenv NAME=next.in
                variable name getenv NAME
                print 'print "included on $(extract_setting(world_size))"' append ${name} screen no
                if "$(is_file(next.in))" then "include ${name}"
                variable word file shell.txt
                print "said ${word}"
                pair_write 1 1 50 r 0.8 2.5 lj.table LJ
                write_dump all atom frames.txt modify append yes
                write_data slab.data.gz
                write_restart slab.*.restart
                clear
                read_restart slab.*.restart
                clear
                read_data slab.data.gz nocoeff
                pair_style table linear 50
                pair_coeff * * lj.table LJ
                print "$(count(all)) atoms"
                """);
        assertThat(screen)
                .containsOnlyOnce("included on 3")
                .containsOnlyOnce("said once")
                .containsOnlyOnce("\n128 atoms");
        assertThat(screen).doesNotContain("WARNING");
        assertThat(read("inner/shell.txt")).isEqualTo("once\n");
        assertThat(read("inner/lj.table")).containsOnlyOnce("\nLJ\n");
        assertThat(read("inner/frames.txt")).containsOnlyOnce("ITEM: TIMESTEP");
    }

    @Test
    void aFileOfManyPiecesArrivesWhole() throws IOException {
        Files.writeString(folder.resolve("long.in"), ("#" + "é".repeat(500) + "\n").repeat(700) + "print end\n");
        assertThat(screen(2, "include long.in\n")).containsOnlyOnce("end\n");
    }

    @Test
    void allProcessesReadOneClock() {
        // A value that differed among them would be an error in the command that it is put into.
        assertThat(screen(3, "variable t timer\ntimer timeout 100\nprint \"at ${t} $(timeremain)\"\n"))
                .containsOnlyOnce("at ");
    }

    @ParameterizedTest
    @CsvSource(delimiter = ';', textBlock = """
            mass 2 1; type
            include missing.in; missing.in: No such file
            read_dump x; Unknown or unsupported command
            write_data nowhere/slab.data; Cannot write
            processors 3 1 1; cannot be made of 2 processes
            balance 1 x 0.2 0.4; needs 1 cuts along x, not 2
            balance 1 x 1.5; rising fractions
            balance 1 rcb; rcb is not supported on several processes
            balance 1 shift xx 5 1; each at most once
            fix b all balance 10 1 shift x 5 1 weight time 1; weights is not supported
            """)
    void anErrorGivesOneMessageWithItsLine(String command, String cause) throws IOException {
        Outcome outcome =
                start(2, SLAB + command + "\n", "-log", folder.resolve("log").toString());
        assertThat(outcome.exitCode()).isOne();
        assertThat(outcome.screen() + outcome.errors())
                .containsOnlyOnce("ERROR")
                .contains("ERROR: stdin:11: ", cause);
        assertThat(read("log")).containsOnlyOnce("ERROR");
    }

    @Test
    void theGridFollowsTheBoxUnlessItIsGiven() {
        assertThat(screen(2, "processors * 2 *\n" + SLAB + "clear\n" + SLAB + "replicate 1 1 4\n"))
                .containsSubsequence(
                        "\n  1 by 2 by 1 MPI processor grid\n",
                        "\n  2 by 1 by 1 MPI processor grid\n",
                        "\n  1 by 1 by 2 MPI processor grid\n");
    }

    @Test
    void balanceMovesThePlanes() {
        // The four planes of 32 atoms are at 0, 1/16, 2/16 and 3/16 of the box.
        assertThat(
                        screen(
                                2,
                                SLAB
                                        + "balance 2.1 x 0.3\nbalance 1 x 0.15\nbalance 1.1 shift xy 10 1\nbalance 0.9 x uniform\n"))
                .containsSubsequence(
                        "load/proc = 128 128\n",
                        "factor  = 2 2\n",
                        "x cuts: 0 0.5 1\n",
                        "load/proc = 128 96\n",
                        "factor  = 2 1.5\n",
                        "x cuts: 0 0.15 1\n",
                        "y cuts: 0 1\n",
                        "load/proc = 96 64\n",
                        "factor  = 1.5 1\n",
                        "load/proc = 64 128\n");
    }

    @Test
    void theMeshHasTheCornersOfEachBrick() throws IOException {
        screen(2, "region cell prism 0 4 0 8 0 2 2 0 0\ncreate_box 1 cell\nbalance 0 y 0.25 out mesh\n");
        assertThat(read("mesh"))
                .startsWith(
                        "ITEM: TIMESTEP\n0\nITEM: NUMBER OF NODES\n16\nITEM: BOX BOUNDS\n0 4\n0 8\n0 2\nITEM: NODES\n")
                .contains("\n1 1 0 0 0\n2 1 4 0 0\n3 1 4.5 2 0\n4 1 0.5 2 0\n5 1 0 0 2\n", "\n15 1 6 8 2\n16 1 2 8 2\n")
                .endsWith("ITEM: NUMBER OF CUBES\n2\nITEM: CUBES\n1 1 1 2 3 4 5 6 7 8\n2 1 9 10 11 12 13 14 15 16\n");
    }

    @Test
    void fixBalanceFollowsTheAtomsAndChangesNoResult() throws IOException {
        String drift = SLAB + """
velocity all set 5 0 0 sum yes units box
fix move all nve
fix even all balance 20 1.1 shift x 10 1.05 out mesh
thermo_modify format float %.14g
thermo 50
run 100
print "after $(f_even < 1.5) $(f_even[1] == 64 * f_even) $(f_even[2]) $(f_even[3] > 1.1)"
""";
        Outcome alone = start(1, drift), shared = start(2, drift);
        assertThat(alone.screen()).contains("\nafter 1 0 0 0");
        assertThat(shared.screen()).contains("\nafter 1 1 16 1", " on 2 procs ");
        assertThat(shared.thermo()).hasSize(3 * 7).containsExactly(alone.thermo(), within(1e-9));
        assertThat(shared.screen()).contains(" Volume");
        assertThat(read("mesh").split("NUMBER OF CUBES\n2\n", -1)).hasSizeGreaterThan(3);
    }

    @Test
    void clocksEndARunOnAllProcessesAtOnce() throws IOException {
        String screen =
                screen(3, SLAB + """
fix move all nve
fix note all print 1 "$(step)" append steps screen no
fix mean all ave/time 1 1 1 c_thermo_temp append means
thermo_style custom step cpu spcpu cpuuse cpuremain
fix stop all halt 1 tlimit > 0.05 error continue
run 100000000
unfix stop
timer timeout 0.05 every 1
run 100000000
""", "--report", folder.resolve("report.html").toString());
        assertThat(screen).containsOnlyOnce("Fix halt condition").containsOnlyOnce("Wall time limit reached");
        assertThat(read("steps")).containsOnlyOnce("\n0\n");
        assertThat(read("means")).containsOnlyOnce("\n0 ");
        assertThat(read("report.html")).containsOnlyOnce("</html>");
    }

    @Test
    void quitGivesItsCodeAndHelpIsPrintedOnce() {
        assertThat(start(2, "quit 3\n").exitCode()).isEqualTo(3);
        assertThat(screen(2, "", "--version")).containsOnlyOnce("Whirl");
        assertThat(screen(2, SLAB, "--check")).containsOnlyOnce("The check found nothing");
        assertThat(start(2, "", "--nonsense").errors()).containsOnlyOnce("ERROR");
    }
}
