package org.whirlmd.script;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;

import java.nio.file.Path;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.whirlmd.model.WhirlException;

/** What comparisons with LAMMPS do not show of the fixes that push and steer atoms. */
class ForceCommandsTest {
    private static final String SLAB = """
            boundary p p f
            lattice fcc 0.9
            region box block 0 3 0 3 -1 3
            region slab block 0 3 0 3 0 2
            create_box 1 box
            create_atoms 1 region slab
            mass 1 1
            pair_style lj/cut 2.5
            pair_coeff * * 1 1
            velocity all create 0.5 3
            group led id 1:90:9
            group rest subtract all led
            variable w atom sin(id)*(x+vx+y+vy+z+vz)
            """;

    @Test
    void aRestartChangesNothing(@TempDir Path folder) {
        String fixes = """
                lattice fcc 0.9
                fix 1 rest nve
                fix 2 led move wiggle 0.1 NULL 0.05 0.7
                fix 3 rest spring/self 2 xy
                fix 4 rest addforce 0.1 0 0 every 3
                fix 5 rest momentum 7 angular
                fix 6 rest thermal/conductivity 9 x 4
                fix 7 rest recenter NULL INIT NULL
                compute sum all reduce sum v_w
                """;
        String report = "print \"$(c_sum) $(f_3) $(f_4) $(pe)\"", file = " \"" + folder.resolve("state") + "\"\n";
        double[] whole = numbers(SLAB + fixes + "run 200\n" + report);
        double[] parts = numbers(SLAB + fixes + "run 100\nwrite_restart" + file + "clear\nread_restart" + file + fixes
                + "run 100\n" + report);
        assertThat(parts).containsExactly(whole, within(1e-9));
    }

    @Test
    void ofEquallyColdAtomsTheFirstIsWarmed() {
        assertThat(numbers(SLAB + """
                change_box all x delta -0.1 -0.1
                pair_style zero 2.5
                pair_coeff * *
                velocity all set 0 0 0
                group first id 1
                velocity first set 0 3 0 units box
                fix swap all thermal/conductivity 1 x 6
                variable warm atom id*(vy>0)
                compute warm all reduce sum v_warm
                variable middle atom 1000-(1000-id)*(abs(x/xlat-1.5)<0.1)
                compute middle all reduce min v_middle
                run 1
                print "$(f_swap) $(c_warm-c_middle)"
                """)).containsExactly(4.5, 0);
    }

    @ParameterizedTest(name = "{0}")
    @CsvSource(delimiter = ';', quoteCharacter = '"', textBlock = """
            fix w all wall/lj93 zlo 0 1 1 2.5|run 0; on or behind the wall at zlo (step 0, atom
            variable z equal 2.055-0.01*step|group top id 74|fix w top wall/harmonic zhi v_z 1 1 2|run 9; on or behind the wall at zhi (step 6, atom 74)
            fix w all wall/lj126 xlo EDGE 1 1 2.5; xlo needs a boundary that is not periodic
            fix w all wall/reflect yhi EDGE; yhi needs a boundary that is not periodic
            fix w all wall/reflect zlo EDGE zlo 1; zlo is given twice
            fix w all wall/reflect units box; needs at least one wall
            fix w all wall/lj93 zlo EDGE 1 1 0; cutoff must be positive
            fix w all wall/lj93 zlo EDGE 1 1 2 fld yes; fld value 'yes'
            fix 1 all nve|fix 2 led move linear 0 0 0|run 1; Atom 1 of group 'led' is moved by more than one integrator
            fix 1 led nve/limit 0.1|fix 2 all nve|run 1; more than one integrator
            fix 1 led nve/limit 0; must be positive
            fix 1 led move rotate 0 0 0 0 0 0 1; rotation axis
            fix 1 led move wiggle 1 0 0 0; period of a motion
            fix 1 led move rotate 0 0 0 0 0 1 1 update dipole; keyword 'update'
            fix 1 led move linear 0.1 0 0|run 2|timestep 0.001|run 2; cannot be changed while the fix '1' moves atoms
            fix 1 led move linear 0.1 0 0|run 2|reset_timestep 0|run 2; cannot be changed while the fix '1' moves atoms
            fix 1 led move linear 0.1 0 0|run 2|group led id 2|run 2; Atom 2 joined the group 'led'
            fix 1 all setforce v_w 0 0|run 0; an equal-style variable, unlike v_w
            fix 1 all setforce 1 0 0|minimize 0 0 5 5; only to zero
            fix 1 all addforce 1 0 0 energy v_w; keyword 'energy'
            variable r equal step|region r sphere 0 0 0 v_r|fix 1 all setforce 0 0 0 region r; a region that moves
            fix 1 all setforce 0 0 0|fix_modify 1 energy yes; keyword 'energy' for fix style setforce
            fix 1 all spring/self 1|fix_modify 1 virial yes; keyword 'virial' for fix style spring/self
            fix 1 all spring/self -1; must be positive
            fix 1 all spring couple all 1 0 0 0 0; to itself
            fix 1 all indent 1 cone z 0 0 1 2 0 1; indenter 'cone'
            fix 1 all momentum 5 rescale; linear or angular
            fix 1 all thermal/conductivity 5 x 7; must be even
            group none empty|fix 1 none recenter 0 0 0|run 1; has no atoms
            group d dynamic all|fix 1 d spring/self 1; dynamic group 'd'
            variable late atom step>4|group d dynamic led var late|fix 1 all nve|fix 2 d nve|run 9; more than one integrator
            """)
    void badInputGetsOneClearError(String commands, String message) {
        assertThatThrownBy(() -> Scripts.run(SLAB + commands.replace('|', '\n')))
                .isInstanceOf(WhirlException.class)
                .hasMessageContainingAll("test.in:", message);
    }

    private static double[] numbers(String script) {
        return Stream.of(Scripts.run(script).getLast().split(" ", -1))
                .mapToDouble(Double::parseDouble)
                .toArray();
    }
}
