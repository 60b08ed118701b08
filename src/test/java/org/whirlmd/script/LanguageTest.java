package org.whirlmd.script;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;
import org.whirlmd.model.WhirlException;

class LanguageTest {
    private static final String PAIR_OF_ATOMS = """
            region cube block 0 6 0 6 0 6
            create_box 2 cube
            create_atoms 1 single 1 1 1
            create_atoms 2 single 2.2 1 1
            """;

    /** The expected texts are LAMMPS's. */
    @ParameterizedTest
    @CsvSource(delimiter = ';', textBlock = """
            $(1/3); 0.33333333333333331483
            $(2^3^2) $(-2^2) $(2*-3^2) $(2^-1); 64 4 18 0.5
            $(5%-3) $(sign(0)) $(round(-2.5)); 2 1 -2
            $(1||0&&0) $(!0+1) $(1|^1||1) $(2<3==1); 1 2 1 1
            $(logfreq(10,3,10)) $(stagger(100,10)) $(stride(5,20,3)); 10 10 5
            $(random(0,1,77):%.12f) $(normal(0,1,5):%.12f); 0.082397639751 0.749745075674
            $(1e22) $(0.5:%.0f) $(PI:%8.3f); 1e+22 0    3.142
            """)
    void formulas(String text, String expected) {
        assertThat(Scripts.run("print \"" + text + "\"")).containsExactly(expected);
    }

    @Test
    void variablesQuotesAndContinuations() {
        List<String> screen = Scripts.run("""
                variable n index 3 4
                variable n index 5
                variable a equal 1/v_n
                variable twice equal "2 * v_a"
                print "$a ${twice}" # comment
                variable a equal $n+1
                print &
                   x${twice}
                print 'a # b'
                print \"""two
                lines $n\"""
                """);
        assertThat(screen).containsExactly("0.333333333333333 0.666666666666667", "x8", "a # b", "two", "lines 3");
    }

    @Test
    void scriptsAsEditorsSaveThem() {
        assertThat(Scripts.run("\uFEFFvariable\tx\u00A0equal 1.5E+0# note\r\n\r\nprint & \r\n$x"))
                .containsExactly("1.5");
    }

    @Test
    void longFormulasWorkAndDeepOnesAreRefused() {
        assertThat(Scripts.run("print $(0" + "+1".repeat(50_000) + ")")).containsExactly("50000");
        assertThatThrownBy(() -> Scripts.run("print $(" + "(".repeat(50_000) + "1" + ")".repeat(50_001)))
                .hasMessageContaining("at most 200 levels");
    }

    @Test
    void aFaultyFormulaThatIsNeverUsedIsOnlyAWarning() {
        assertThat(Scripts.run("variable a equal fly(1)\nprint done"))
                .anyMatch(line -> line.matches("WARNING: test.in:1: .* function 'fly'"))
                .endsWith("done");
    }

    @Test
    void aFileThatIncludesItselfIsRefused(@TempDir Path folder) throws IOException {
        Path file = folder.resolve("again.in");
        Files.writeString(file, ("include " + file + "\n").repeat(2));
        assertThatThrownBy(() -> Scripts.run("include " + file))
                .hasMessage(file + ":1: Includes and branches may nest at most 64 levels deep");
    }

    @Test
    void aFaultyFileOfValuesIsNamedWithItsLine(@TempDir Path folder) throws IOException {
        Path file = Files.writeString(folder.resolve("sets"), "2\r\n1 0.5\r\n2 0,5\r\n");
        assertThatThrownBy(() -> Scripts.run("variable a atomfile " + file))
                .hasMessage("test.in:1: " + file + ":3: Expected a number, not '0,5'");
    }

    @ParameterizedTest
    @ValueSource(strings = {"", "every 1000"})
    void aTimeoutEndsTheRunAndSkipsLaterOnesUntilItIsLifted(String interval) {
        assertThat(Scripts.run(PAIR_OF_ATOMS + """
                        mass * 1
                        timer timeout 0.05 %s
                        run 2000000000
                        variable stopped equal $(step)
                        run 5
                        timer timeout off
                        run 3
                        print $(step-v_stopped)
                        """.formatted(interval))).endsWith("3");
    }

    @Test
    void everyFileFollowsTheFolderThatTheScriptEnters(@TempDir Path folder) {
        Scripts.run("shell cd " + folder + "\n" + PAIR_OF_ATOMS + """
                mass * 1
                dump 1 all atom 1 frame.*
                fix 1 all ave/time 1 1 1 c_thermo_temp file mean
                run 0
                write_data data
                write_restart state
                clear
                read_restart state
                clear
                read_data data
                """);
        assertThat(folder.toFile().list()).containsExactlyInAnyOrder("frame.0", "mean", "data", "state");
    }

    @Test
    void infoListsWhatIsDefined() {
        assertThat(Scripts.run(PAIR_OF_ATOMS + "variable n loop 5\ngroup one id 1\ninfo all\ninfo var groups"))
                .endsWith("Info: variables", "  n: loop 1", "Info: groups", "  all: 2 atoms", "  one: 1 atoms");
    }

    @Test
    void rowsFollowTheIntervalAndBothEndsOfEachRun() {
        List<String> screen = Scripts.run(PAIR_OF_ATOMS + """
                mass * 1
                variable part equal ramp(0,1)
                thermo_style custom step elapsed v_part
                thermo_modify format line "row:%d %d %g"
                thermo 4
                run 5
                run 9 upto
                """);
        assertThat(screen)
                .filteredOn(line -> line.startsWith("row:"))
                .containsExactly("row:0 0 0", "row:4 4 0.8", "row:5 5 1", "row:5 0 0", "row:8 3 0.75", "row:9 4 1");
    }

    @Test
    void atomsThatLeaveAreDroppedOnlyOnRequest() {
        String escape = "boundary f p p\n" + PAIR_OF_ATOMS + "mass * 1\nset atom 1 vx -1\nfix 1 all nve\n";
        assertThatThrownBy(() -> Scripts.run(escape + "run 600")).isInstanceOf(WhirlException.class);
        assertThat(Scripts.run(escape + "thermo_modify lost warn\nrun 600\nprint $(atoms)"))
                .contains("WARNING: Lost atoms: original 2 current 1")
                .endsWith("1");
    }

    /** Each case follows the four lines of the pair of atoms, and fails on its last line. */
    @ParameterizedTest
    @CsvSource(delimiter = ';', textBlock = """
            frobnicate 1; Unknown or unsupported command 'frobnicate'
            pair_style meam; pair_style style 'meam'
            fix 1 all nvt/sphere temp 1 1 1; fix style 'nvt/sphere'
            run 10 pro no; keyword 'pro'
            timestep 0.1 0.2; keyword '0.2'
            timestep 1,5; Expected a number, not '1,5'
            timestep 1d; Expected a number
            timestep -1; must be positive
            timestep; missing its value
            units real; once the simulation box is defined
            mass 3 1; from 1 to 2, not 3
            velocity some zero linear; no group 'some'
            thermo_style custom step c_1; no compute '1'
            dump 1 all custom 1 out id q; attribute 'q'
            fix 1 all enforce2d; 2-D
            print ${missing}; no variable 'missing'
            print $(1/0); no finite value
            print $(sqrt(-1)); sqrt(-1.0)
            print $(1+); Expected a value
            print $(pe); only after a run
            print "open; must be closed
            variable a equal 1+|print $a; 'a' cannot be evaluated: Expected a value
            variable a index 1|variable a equal 2; exists already, with style index
            variable a index one|print $(v_a); holds 'one', which is not a number
            variable a equal 1|next a; has no next value
            variable a loop 2|variable b index x|next a b; same style
            variable a loop 3 2; has no values
            variable a file absent; Cannot read absent
            variable a atom x|print $a; a value for each atom
            variable a vector [1,2]|print $(v_a[3]); the index 3 is out of range
            variable a vector [1,2]|variable b vector [1,2,3]|variable c vector v_a+v_b|print $c; vectors of 2 and 3
            print $(gmask(all)); needs an atom-style variable
            print $(x[3]); no atom with id 3
            mass * 1|print $(xcm(all,w)); direction 'w'
            print $(charge(all)); no charges
            if 1 print; needs 'then'
            if a>b then clear; can only compare the word 'a'
            variable a index 'if 1 then "$a"'|$a; at most 64 levels
            jump SELF nowhere; no label 'nowhere'
            run 5 stop 4; must enclose the run
            reset_timestep 9|run 5 upto; The last step must be from 9
            mass * 1|run 2 every 1 "timestep -1"; must be positive
            labelmap atom 1 C 2 C; belongs to atom type 1
            processors * * * part 1 2 multiple; keyword 'part'
            variable a equal v_a|print $a; depends on itself
            variable a index '$a'|print $a; refers to itself
            create_atoms 1 random 99999999999 1 NULL; too many
            lattice sc 1e12|create_atoms 1 box; more than memory holds
            mass 1 1|run 0; mass of atom type 2 is not set
            mass * 1|pair_style lj/cut 2.5|pair_coeff 1 1 1 1|run 0; atom types 2 2 are not set
            mass * 1|group one id 1|fix 1 all nve|fix 2 one nve|run 1; more than one integrator
            mass * 1|dump 1 all atom 1 no/such/folder/out|run 0; Cannot write no/such/folder/out
            """)
    void errorsNameFileLineAndCause(String commands, String cause) {
        String script = PAIR_OF_ATOMS + commands.replace('|', '\n');
        assertThatThrownBy(() -> Scripts.run(script))
                .isInstanceOf(WhirlException.class)
                .hasMessageStartingWith("test.in:" + script.lines().count() + ": ")
                .hasMessageContaining(cause);
    }

    @Test
    void motionOutOfThePlaneIsRefusedOrRemoved() {
        String flat =
                "dimension 2\nlattice sq 0.5\nregion r block 0 3 0 3 -1 1\ncreate_box 1 r\ncreate_atoms 1 box\nmass 1 1\nfix 1 all nve\n";
        assertThatThrownBy(() -> Scripts.run(flat + "set atom 2 z 0.1\nrun 1")).hasMessageContaining("same z");
        assertThatThrownBy(() -> Scripts.run(flat + "set atom 2 vz 1\nrun 1")).hasMessageContaining("enforce2d");
        assertThat(Scripts.run(flat + "set atom 2 vz 1\nfix 2 all enforce2d\nrun 1\nprint $(ke)"))
                .endsWith("0");
    }
}
