package org.whirlmd.script;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.whirlmd.Observer;
import org.whirlmd.Simulation;
import org.whirlmd.execution.Backend;
import org.whirlmd.execution.Execution;
import org.whirlmd.model.Units;
import org.whirlmd.model.WhirlException;

/** What cannot be compared with LAMMPS: refusals, and cases in which it departs from its manual. */
class AnalysisTest {
    /** 27 atoms at whole coordinates from 0 to 2. */
    private static final String CUBE = """
            lattice sc 1
            region box block 0 3 0 3 0 3
            create_box 2 box
            create_atoms 1 box
            mass * 1
            pair_style lj/cut 1.3
            pair_coeff * * 1 0.9
            """;

    private static String last(String commands) {
        return Scripts.run(CUBE + commands.replace('|', '\n')).getLast();
    }

    @ParameterizedTest
    @CsvSource(delimiter = ';', quoteCharacter = '"', textBlock = """
            compute a all temp|compute a all ke; exists already
            compute a-b all temp; only letters, digits and underscores
            compute a all temp extra; keyword 'extra'
            compute a all pressure NULL; needs a temperature
            compute a all pressure thermo_pe; must compute a temperature
            compute a all pressure NULL pair/hybrid lj/cut; keyword 'pair/hybrid'
            group g id 1|compute a g pe; must be 'all'
            compute a all property/atom q; no attribute 'q'
            compute a all reduce sum x replace 1 1; another input
            compute a all reduce sum x y replace 1 2; Only a minimum or maximum
            compute a all reduce sum c_thermo_temp; no per-atom values
            compute a all heat/flux thermo_pe thermo_pe thermo_pe; must have style ke/atom
            compute a all rdf 2000000; from 1 to 1000000
            compute a all rdf 10 1; missing its surrounding type
            compute a all rdf 10 cutoff 1e9|print $(c_a[1][1]); periodic images
            compute a all centro/atom 7; must be even
            compute a all coord/atom orientorder b 0.5; method 'orientorder'
            compute a all group/group all kspace yes; a long-range solver adds
            compute a all chunk/atom molecule; no attribute 'mol'
            compute a all chunk/atom bin/2d x lower 1 x lower 1; different axis
            compute a all chunk/atom bin/1d x lower 1e-300; number of bins
            compute a all chunk/atom bin/1d x lower 1 bound x 2 1; must be below
            compute a all chunk/atom bin/sphere 1 1 1 0 2 2 pbc yes; at most half
            compute a all chunk/atom type discard mixed; Only spatial bins
            compute a all chunk/atom type ids once nchunk every; counted once
            compute a all pe/atom|compute s all reduce sum c_a|print $(c_s); need a run
            compute a all temp|compute_modify a extra/dof 100|print $(c_a); degrees of freedom
            compute a all temp|thermo_style custom c_a[7]; out of range
            compute a all temp|thermo_style custom c_a|uncompute a|run 0; no compute 'a'
            thermo_modify press thermo_temp; must compute a pressure
            thermo_modify colname pxx P; no column 'pxx'
            fix a all nve|fix_modify a energy yes; keyword 'energy' for fix style nve
            fix a all nve|print $(f_a); f_a
            fix a all ave/time 3 1 10 c_thermo_temp; multiple of Nevery
            fix a all ave/time 5 3 10 c_thermo_temp; must not exceed Nfreq
            fix a all ave/time 1 1 1 file x; value 'file'
            fix a all ave/time 1 1 1 c_thermo_temp overwrite; 'ave running'
            fix a all ave/time 1 1 1 c_thermo_temp off 2; from 1 to 1
            fix a all ave/time 1 1 4 c_thermo_temp|fix b all ave/time 2 1 2 f_a; only every 4 steps
            fix a all ave/time 1 1 4 c_thermo_temp|thermo_style custom f_a|thermo 3|run 8; needed at step 3
            compute g all rdf 3|fix a all ave/time 1 1 1 c_g[1] c_thermo_temp mode vector|run 0; one length
            fix a all ave/histo 1 1 1 0 1 5 vx; 'mode vector'
            fix a all ave/histo 1 1 1 0 1 5 vx c_thermo_temp mode vector; all global or all per-atom
            fix a all ave/correlate 1 2000000000 1 c_thermo_temp ave running; from 1 to 10000000
            fix a all ave/chunk 1 1 1 thermo_temp vx; must have style chunk/atom
            variable big atom 2e9|compute c all chunk/atom v_big|fix a all ave/chunk 1 1 1 c vx|run 0; number of chunks
            fix a all halt 1 bondmax > 1; attribute 'bondmax'
            fix a all halt 2 diskfree >= 0 error hard|run 9; met on step 2
            """)
    void badInputIsRefusedWithItsCause(String commands, String cause) {
        assertThatThrownBy(() -> last(commands))
                .isInstanceOf(WhirlException.class)
                .hasMessageMatching("(?s)test.in:\\d+: .*")
                .hasMessageContaining(cause);
    }

    @ParameterizedTest
    @CsvSource(delimiter = ';', textBlock = """
            variable d atom x-1.25|compute a all reduce minabs v_d|print $(c_a); 0.25
            variable d atom x-1|compute a all reduce sumabs v_d y|print "$(c_a[1]) $(c_a[2])"; 18 27
            variable n atom 3*id|compute a all chunk/atom v_n limit 10 max compress yes|print $(c_a); 3
            variable n atom 3*id|compute a all chunk/atom v_n compress yes limit 10 max|print $(c_a); 10
            variable n atom 3*id|compute a all chunk/atom v_n limit 10 exact compress yes|print "$(c_a) $(C_a[3]) $(C_a[4])"; 10 3 0
            lattice none 2|compute a all chunk/atom bin/cylinder z lower 9 0.5 0.5 0 0.6 1 discard yes|compute n all reduce sum c_a|print $(c_n); 15
            run 4|timestep 0.01|run 2|reset_timestep 0|run 3|print $(time:%g); 0.03
            variable s equal step|fix a all ave/time 1 4 4 v_s|run 6|reset_timestep 100|run 4|print $(f_a); 102.5
            fix a all halt 3 tlimit >= 0 message no|run 9|run 9|timer timeout off|unfix a|run 1|print $(step); 4
            group g id 2:3|variable inverse atom 1/(id-1)|compute a g reduce sum v_inverse|print $(c_a); 1.5
            compute c all chunk/atom bin/1d x lower 1|fix a all ave/chunk 2 2 4 c vx|run 2|lattice none 1|create_atoms 2 single 0.5 0.5 0.5|run 2|print "$(c_c) $(f_a[1][2])"; 3 9.5
            thermo_style custom nbuild cpuuse timeremain|run 0|print "$(nbuild) $(timeremain)"; 0 0
            """)
    void followsTheManual(String commands, String printed) {
        assertThat(last(commands)).isEqualTo(printed);
    }

    @Test
    void chunksAssignedOnceOutlastARestart(@TempDir Path folder) {
        String chunks = "compute c all chunk/atom bin/1d x lower 1 ids once|";
        String restart = "shell cd \"" + folder + "\"|write_restart state|clear|read_restart state|";
        assertThat(last(chunks + "run 0|displace_atoms all move 1 0 0|" + restart + chunks
                        + "run 0|print \"$(x[1]) $(C_c[1])\""))
                .isEqualTo("1 1");
    }

    @Test
    void aFaultyFixLeavesItsFileAlone(@TempDir Path folder) throws IOException {
        Path file = Files.writeString(folder.resolve("kept"), "earlier results");
        assertThatThrownBy(() -> last("fix a all ave/time 1 1 1 c_thermo_temp[9] file \"" + file + "\""))
                .hasMessageContaining("out of range");
        assertThat(file).hasContent("earlier results");
    }

    @Test
    void totalsNeedNoCopyOfTheAtoms() {
        try (Simulation simulation =
                        new Simulation(Units.LJ, Execution.defaults().withBackend(Backend.HOST));
                Interpreter interpreter =
                        new Interpreter(simulation, new Log(text -> {}, text -> {}, Log.Echo.NONE), Progress.NONE)) {
            (CUBE + """
                    velocity all create 1 7
                    fix 1 all nve
                    compute k all ke
                    compute w all pressure NULL virial
                    fix mean all ave/time 1 2 2 c_k c_w[*] c_thermo_temp
                    fix acf all ave/correlate 1 2 2 c_thermo_press[4]
                    thermo_style custom step atoms temp etotal enthalpy econserve press pxy density vol f_mean[*]
                    thermo 2
                    """).lines().forEach(interpreter::command);
            double[] positions = simulation.system().atoms().positions();
            double before = positions[39];
            List<Double> seen = new ArrayList<>();
            simulation.addObserver(Observer.every(1, now -> seen.add(positions[39])));
            interpreter.command("run 6");
            assertThat(seen).hasSize(7).containsOnly(before);
            assertThat(positions[39]).isNotEqualTo(before);
        }
    }
}
