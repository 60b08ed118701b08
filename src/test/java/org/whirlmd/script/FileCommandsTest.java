package org.whirlmd.script;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;
import org.whirlmd.io.LineReader;
import org.whirlmd.io.Restart;
import org.whirlmd.io.Restart.Owner;
import org.whirlmd.io.RestartFile;
import org.whirlmd.model.WhirlException;

/** Restarts, failures of output, and refusals of the commands that build systems. */
class FileCommandsTest {
    private static final String SOLID = """
            lattice fcc 0.9
            region cell prism 0 3 0 3 0 3 0.333333333333333333 0 0
            create_box 2 cell
            create_atoms 1 box basis 2 2
            mass 1 1
            mass 2 2.5
            labelmap atom 1 A 2 B
            group mobile id > 5
            pair_style lj/cut 2.5
            pair_coeff A A 1 1
            pair_coeff B B 0.6 1.05 2.2
            pair_modify mix arithmetic shift yes
            velocity mobile create 1.2 77
            timestep 0.004
            fix move mobile nve
            """;
    private static final String REPORT = """
            print "$(step) $(time) $(pe) $(ke) $(pxy) $(vol) $(count(mobile)) $(xcm(all,x)) $(label2type(atom,B))"
            """;

    @SuppressWarnings("NullAway.Init")
    @TempDir
    Path folder;

    private List<String> run(String script) {
        return Scripts.run("shell cd " + folder + "\n" + script);
    }

    @ParameterizedTest
    @ValueSource(strings = {"p p p", "p p m"})
    void twoHundredStepsEqualOneHundredARestartAndOneHundredMore(String boundary) {
        String straight = run("boundary " + boundary + "\n" + SOLID + "restart 100 state\nrun 200\n" + REPORT)
                .getLast();
        String resumed = run("read_restart state.100\nfix move mobile nve\nrun 100\n" + REPORT)
                .getLast();
        LanguageAgreementTest.compare(resumed, straight, 1);
        assertThat(resumed).startsWith("200 0.8");
    }

    /**
     * The numbers are those with which the program that wrote the file continued it. A short time step keeps out the
     * integrators' own error, which depends on such free choices as the axes of a linear body. A new version of the format
     * adds a file here.
     */
    @ParameterizedTest
    @ValueSource(strings = "version1.restart")
    void aStoredFileOfEachVersionOpensAndContinues(String name) throws IOException {
        try (InputStream stored = Objects.requireNonNull(getClass().getResourceAsStream("stored/" + name))) {
            Files.copy(stored, folder.resolve(name));
        }
        List<String> screen = run("read_restart " + name + "\n" + Scripts.resource("stored/fixes.in") + """
                timestep $(dt/16)
                run 640
                print "$(step) $(time) $(pe) $(ebond) $(eangle) $(elong) $(ke) $(press) $(f_bath) $(f_solid) &
                $(f_tether) $(c_spread[4])"
                """);
        assertThat(screen).noneMatch(line -> line.startsWith("WARNING"));
        LanguageAgreementTest.compare(
                screen.getLast(),
                "700 0.3 -3.17722104274 0.0360288554725 0.00273447932029 -0.0641682242799 1.38103608288 -0.19467342865"
                        + " -10.1401807088 -0.49390852159 1.10644735077 0.0816568127644",
                1);
    }

    @Test
    void twoDumpsToOneFileAreWarnedOf() {
        assertThat(run(SOLID + "dump a all atom 1 one\ndump b all xyz 1 two\ndump c all xyz 1 one"))
                .filteredOn(line -> line.startsWith("WARNING: Another dump"))
                .hasSize(1);
    }

    @Test
    void wildcardsInTheNameOfAFolderAreOrdinaryCharacters() {
        run("shell mkdir 50%Cu*\nshell cd 50%Cu*\n" + SOLID
                + "dump a all atom 1 one\ndump b all atom 2 each.%.*\nrestart 1 state\nrun 1\nwrite_data data");
        assertThat(folder.resolve("50%Cu*").toFile().list())
                .containsExactlyInAnyOrder("one", "each.0.0", "state.1", "data");
    }

    @Test
    void seriesAndAlternatingFilesAreWrittenAndTheLatestIsRead() {
        run(
                SOLID
                        + "variable next equal stride(9,100,2)\nrestart v_next s.*.rst\nrestart 4 a b\nrun 12\nrestart 0\nrun 8\nwrite_restart %.*");
        assertThat(folder.toFile().list()).containsExactlyInAnyOrder("s.9.rst", "s.11.rst", "a", "b", "base.20");
        assertThat(List.of("a", "b", "s.*.rst", "%.20"))
                .map(name -> run("read_restart " + name + "\nprint $(step)").getLast())
                .containsExactly("12", "8", "11", "20");
    }

    @Test
    void atomsJustOutsideTheBoxReadBack() {
        assertThat(run("boundary f f f\n" + SOLID
                        + "set atom 1 z -0.001\nwrite_restart r\nclear\nread_restart r\nprint $(z[1]:%g)"))
                .endsWith("-0.001");
    }

    @Test
    void storedStatesGoOnlyToFixesOfTheSameIdAndStyle() {
        run(SOLID + "write_restart r");
        Restart read = RestartFile.read(folder.resolve("r"));
        Map<String, double[]> state = Map.of("chain", new double[] {1, 2});
        var fixes = Map.of(new Owner("move", "nve"), state, new Owner("other", "nvt"), state);
        new RestartFile(new Restart(read.system(), 0, 0, 0.005, read.pairs(), fixes)).write(folder.resolve("r"));
        assertThat(run("read_restart r\nfix move all nve\nwrite_restart again\nrun 0"))
                .filteredOn(line -> line.contains("restart file"))
                .satisfiesExactly(
                        line -> assertThat(line).contains("'move' goes on"),
                        line -> assertThat(line).startsWith("WARNING").contains("'other' of style nvt"));
        assertThat(RestartFile.read(folder.resolve("again")).fixes()).containsOnlyKeys(new Owner("other", "nvt"));
    }

    @Test
    void aDataFileWarnsOfWhatItLacksAndOfOtherUnits() {
        assertThat(run(SOLID + "write_data d.gz\nclear\nunits real\npair_style zero 2 nocoeff\nread_data d.gz"))
                .filteredOn(line -> line.startsWith("WARNING"))
                .satisfiesExactly(
                        line -> assertThat(line).contains("pair ij"),
                        line -> assertThat(line).contains("units lj"),
                        line -> assertThat(line).contains("'lj/cut'"));
    }

    @Test
    void framesAreCompleteAfterARunFails() {
        String failing =
                "dump 1 all xyz 1 t.xyz.gz\nvariable bad equal 1/(3-step)\nthermo_style custom v_bad\nthermo 1\nrun 9";
        assertThatThrownBy(() -> run(SOLID + failing)).isInstanceOf(WhirlException.class);
        List<String> lines = new ArrayList<>();
        try (LineReader reader = LineReader.open(folder.resolve("t.xyz.gz"))) {
            for (String line = reader.next(); line != null; line = reader.next()) {
                lines.add(line);
            }
        }
        assertThat(lines).hasSize(4 * (108 + 2)).contains(" Atoms. Timestep: 3");
    }

    @ParameterizedTest
    @ValueSource(strings = {"dump 1 all atom 1 /dev/full\nrun 0", "write_data /dev/full", "write_restart /dev/full"})
    void aFullDiskIsAnError(String command) {
        assumeTrue(Files.exists(Path.of("/dev/full")));
        assertThatThrownBy(() -> run(SOLID + command))
                .isInstanceOf(WhirlException.class)
                .hasMessageContaining("Cannot write /dev/full");
    }

    @Test
    void condensingKeepsTheOrderOfIds() {
        assertThat(
                        run(
                                SOLID
                                        + "variable z equal $(z[108])\ngroup first id 1:3\ndelete_atoms group first condense yes\nprint $(z[105]==v_z)"))
                .endsWith("1");
    }

    @Test
    void excludedAtomsMayCoincide() {
        String twins =
                "group old id > 0\ncreate_atoms 1 single 0 0 0\ngroup new subtract all old\nneigh_modify exclude group new old\n";
        String before = run(SOLID + "thermo_modify norm no\nrun 0\nprint $(pe)").getLast();
        String after =
                run(SOLID + twins + "thermo_modify norm no\nrun 0\nprint $(pe)").getLast();
        LanguageAgreementTest.compare(after, before, 1);
    }

    @ParameterizedTest
    @CsvSource(delimiter = ';', textBlock = """
            region r block 0 1 0 1 0 1 open 1; keyword 'open'
            region r union 2 cell nowhere; no region 'nowhere'
            region r cone z 0 0 0 0 0 1; larger radius
            group mobile delete; is used by a fix
            group d dynamic all|group e union d mobile; dynamic group 'd'
            group d dynamic all|unfix move|fix move d nvt temp 1 1 1|run 1; dynamic group 'd'
            group d dynamic all|neigh_modify exclude group d d|run 1; dynamic group 'd'
            group g molecule 1; no bonds or molecules
            set group all charge 1; no charges
            set group all type/subset 1 109 5; from 0 to 108
            delete_atoms random count 109 yes all NULL 5; from 0 to 108
            delete_atoms group all mol yes; no bonds or molecules
            replicate 100000 100000 1000; too many
            change_box all x volume; must follow
            change_box all ortho; zero in an orthogonal box
            change_box all x final 1 0; positive length
            reset_atoms mol all; has no bonds or molecules
            dump 1 all cfg 1 out mass type xs ys zs; needs a *
            dump 1 all cfg 1 out.* id type xs ys zs; must start with
            dump 1 all dcd 1 out.gz; cannot be compressed
            dump 1 all atom 1 out.zst; only supported compression
            dump 1 all xyz 1 out.bin; can be binary
            dump 1 all xyz 1 out|dump_modify 1 scale no; 'scale' needs another style
            dump 1 all xyz 1 out|dump_modify 1 element "A r" Kr; one word
            dump 1 all atom 1 out|dump_modify 1 precision 10; keyword 'precision'
            dump 1 all atom 1 out|variable s equal 0|dump_modify 1 every v_s|run 1; later moment
            dump 1 all dcd 1 out|run 0|delete_atoms group mobile|run 1; same atoms in every frame
            run 1|dump 1 all atom 1000 no/out.*|run 1; Cannot write
            restart 1000 no/out|run 1; Cannot write
            write_dump all atom out modify triclinic/general yes; avec, bvec and cvec
            write_data d|read_data d; needs the keyword add
            write_data d|read_data d add merge; has the id of another
            write_data d nolabelmap|read_data d add append offset 1 0 0 0 0; has only 2
            write_data d|change_box all xy final 0|read_data d add append; same kind of box
            write_data d|clear|read_data d; set the pair style
            write_data d|clear|read_data d fix 1 NULL NULL; keyword 'fix'
            write_data d|clear|read_restart d; not a restart file
            clear|read_restart none.*; No file has a name like
            """)
    void errorsNameTheirLineAndCause(String commands, String cause) {
        String script = SOLID + commands.replace('|', '\n');
        assertThatThrownBy(() -> run(script))
                .isInstanceOf(WhirlException.class)
                .hasMessageContaining("test.in:" + (script.lines().count() + 1) + ": ")
                .hasMessageContaining(cause);
    }
}
