package org.whirlmd.script;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;
import static org.assertj.core.api.Assertions.withinPercentage;
import static org.whirlmd.script.Scripts.resource;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.apache.commons.math3.util.FastMath;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvFileSource;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;
import org.whirlmd.engine.Target;
import org.whirlmd.model.WhirlException;

/** Constrained bonds, rigid bodies and electric fields in scripts. Semicolons stand for the ends of lines. */
class ConstraintsTest {
    private Path folder = Path.of("");

    @BeforeEach
    void writeData(@TempDir Path temporary) throws IOException {
        folder = temporary;
        Files.writeString(folder.resolve("mixture.data"), resource("constraints/mixture.data"));
    }

    /** The wider tolerances are for methods that differ from LAMMPS's, and agree with them as the time step shrinks. */
    @ParameterizedTest(name = "{0}")
    @CsvFileSource(resources = "constraints/cases.csv", delimiter = '|')
    void followsTheTrajectoryOfLammps(String commands, double tolerance, String expected) {
        assertThat(result(Scripts.run(measured(commands)))).containsExactly(numbers(expected), within(tolerance));
    }

    /** The body is large enough to be summed in pieces. The numbers are LAMMPS's. */
    @ParameterizedTest
    @MethodSource("org.whirlmd.engine.Target#all")
    void everyBackEndHoldsClustersAndBodies(Target target) {
        String commands = "displace_atoms all move 1.7 1.7 1.7; group rest subtract all water; fix 1 rest nve; "
                + "fix 2 water rigid/nve single; fix_modify 2 virial no; fix 3 rest rattle 1e-12 200 0 b 1 2 a 2; "
                + "compute some2 rest reduce sum c_stress[4]; variable extra equal c_some2/vol; "
                + "thermo_style custom step temp pe pxy c_some[1] c_some2; run 10";
        assertThat(result(Scripts.run(measured(commands), target.execution())))
                .containsExactly(
                        numbers("320.4846544133 -8.972535909947 -1401.26249924 186.4809784245 5.27125625066 1481.544"),
                        within(target.tolerance(1e-3, 1e-8)));
    }

    /** Velocity Verlet's error in the energy falls fourfold as the step is halved, which no drift would. */
    @ParameterizedTest
    @ValueSource(
            strings = {
                "fix 1 all nve; fix 2 all shake 1e-10 50 0 b 1 2 a 1 2 3",
                "fix 1 all nvt temp 300 300 50; fix 2 all rattle 1e-10 50 0 b 1 2 a 1 2 3",
                "fix 1 lone nve; fix 2 bodies rigid molecule",
                "fix 2 all rigid/nve molecule",
                "fix 2 all rigid/nvt molecule temp 200 200 50"
            })
    void conservesEnergy(String fixes) {
        double coarse = energySpread(fixes, 1), fine = energySpread(fixes, 0.5);
        assertThat(coarse).as("kcal/mol, of a kinetic energy of about 50").isLessThan(0.1);
        assertThat(fine).isLessThan(coarse / 2);
    }

    /** Both hold the same shapes, so they have the same forces of constraint. */
    @Test
    void rigidWaterHasThePressureAndTemperatureOfConstrainedWater() {
        String start = "timestep 0.001; fix 2 water rattle 1e-10 50 0 b 1 2 a 1 3; run 0; unfix 2; ";
        assertThat(result(
                        Scripts.run(measured(start + "variable pressure equal pxx+2*pxy; fix 2 water rigid molecule"))))
                .containsExactly(
                        result(
                                Scripts.run(
                                        measured(
                                                start
                                                        + "variable pressure equal pxx+2*pxy; fix 1 water nve; fix 2 water rattle 1e-10 50 0 b 1 2 a 1 3"))),
                        within(1e-5));
    }

    /** The mixture's 146 degrees of freedom give about 100 independent samples, and so an error of 1.2%. */
    @Test
    void aSolventBringsBodiesToItsTemperature() {
        double[] result = values(Scripts.run(script("fix 2 all rigid molecule langevin 500 500 40 77; run 200; "
                + "fix mean all ave/time 20 200 4200 c_thermo_temp; run 4000; print 'RESULT $(f_mean) $(f_2/temp)'")));
        assertThat(result[0]).isCloseTo(500 * 146 / 143.0, withinPercentage(4));
        assertThat(result[1]).isCloseTo(143 / 146.0, within(1e-12));
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "fix 1 all npt temp 300 300 50 iso 1 1 500; fix 2 all rattle 1e-12 200 0 b 1 2 a 1",
                "fix 1 all nve; fix 2 all shake 1e-12 200 0 b 1 2 a 1",
                "fix 2 all rigid/nvt molecule temp 300 300 30 tparam 3 2 3"
            })
    void aRestartGoesOnAsASecondRun(String fixes) {
        Path file = folder.resolve("half");
        double[] second = result(Scripts.run(measured(fixes + "; run 30; write_restart " + file)));
        String restarted = measured(fixes)
                .replace("read_data ${data}", "read_restart " + file)
                .replace("velocity all create", "# ");
        assertThat(result(Scripts.run(restarted))).containsExactly(second, within(1e-8));
    }

    @Test
    void wrongImageFlagsGetAWarning() {
        String warning = "WARNING: The image flags put the bonded atoms";
        assertThat(Scripts.run(script("fix 2 all rigid molecule"))).noneMatch(line -> line.startsWith(warning));
        assertThat(Scripts.run(script("set group all image 0 0 0; fix 2 all rigid molecule")))
                .anyMatch(line -> line.startsWith(warning));
    }

    /** LAMMPS starts from 164.152 kcal/mol, with a mesh of its own. */
    @Test
    void theWaterExampleBuildsTheBoxThatLammpsDoes() {
        List<String> screen = Scripts.run("variable cells index 6\nvariable steps index 40\ninclude examples/water.in");
        String first = screen.stream()
                .filter(line -> line.matches(" +0 +300 .*"))
                .findFirst()
                .orElseThrow();
        assertThat(Double.parseDouble(first.trim().split(" +", -1)[2])).isCloseTo(164.152, within(0.05));
        assertThat(screen.getLast()).startsWith("216 molecules have a density of ");
    }

    @Test
    void springsStandInForConstraintsInAMinimisation() {
        List<String> screen = Scripts.run(script("fix 2 water shake 1e-4 20 100000 b 1 a 1; minimize 0 1e-6 300 3000; "
                + "reset_timestep 0; minimize 0 0 0 0"));
        assertThat(screen.stream().filter(line -> line.startsWith("Angle:")).map(line -> line.split(" +", -1)[2]))
                .satisfiesExactly(
                        before -> assertThat(Double.parseDouble(before)).isNotCloseTo(109.47, within(0.01)),
                        after -> assertThat(Double.parseDouble(after)).isCloseTo(109.47, within(0.01)));
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            fix 2 all shake 1e-4 20 0 | missing its keyword
            fix 2 all shake 1e-4 20 0 b | missing its b value
            fix 2 all shake 1e-4 20 0 b 3 | must be from 1 to 2
            fix 2 all shake -1 20 0 b 1 | The tolerance of constraints
            fix 2 all shake 1e-4 20 0 b 1 mol none | molecule template 'none'
            angle_coeff 1 180; fix 2 all shake 1e-4 20 0 b 1 a 1 | Angle type 1 cannot be constrained
            bond_coeff 1 0; fix 2 all shake 1e-4 20 0 b 1 | Bond type 1 cannot be constrained
            fix 2 all shake 1e-4 20 0 b 1; fix 3 water rattle 1e-4 20 0 b 1 | Atom 1 is held by more than one
            fix 1 all nve; fix 2 all shake 1e-4 20 0 b 1 a 1; run 3; set atom 5 vx 3 vy 2 | atoms 4, 5, 6 cannot be met at step 3
            fix 1 all nve; fix 2 all shake 1e-4 20 0 b 1 2; set atom 56 vx 3 vy 2 | atoms 54, 55, 56, 57 cannot be met at step 0
            fix 2 all rigid custom i_body | need a per-atom variable
            fix 2 all rigid molecule infile bodies.txt | keyword 'infile'
            fix 2 all rigid molecule reinit no | reinit value 'no'
            fix 2 all rigid/npt molecule | style 'rigid/npt'
            fix 2 all rigid/nvt molecule | needs the keyword temp
            fix 2 all rigid molecule force 28 on on on | must be from 1 to 27
            fix 2 all rigid molecule langevin 300 300 0.2 5 | must exceed half the time step
            fix 2 all rigid group 2 water bodies | Atom 1 is in two rigid bodies
            fix 2 water rigid group 2 water lone | must have atoms of the fix's group
            fix 2 water rigid molecule; fix 1 all nve | more than one integrator
            fix 2 water rigid molecule; fix 3 all shake 1e-4 20 0 b 1 | held by more than one
            fix 2 all rigid molecule; fix 3 all deform 1 x erate 0.01 remap v | carry the atoms along
            fix 2 all efield 0 0 1 energy v_e | keyword 'energy'
            """)
    void badInputGetsOneClearError(String commands, String message) {
        assertThatThrownBy(() -> Scripts.run(measured(commands)))
                .isInstanceOf(WhirlException.class)
                .hasMessageContaining("test.in")
                .hasMessageContaining(message);
    }

    /** The root mean square change of the conserved energy over 200 fs. */
    private double energySpread(String fixes, double timestep) {
        int steps = (int) (200 / timestep);
        return values(Scripts.run(script(
                ("pair_style lj/smooth/linear 5; pair_coeff * * 0.05 1.2; pair_coeff 1 1 0.16 3.2; pair_coeff 3 3 0.16 3.2; "
                                + "%s; timestep %s; thermo_style custom econserve; run $(10/dt); reset_timestep 0; variable off equal (econserve-$(econserve))^2; "
                                + "fix mean all ave/time %d 20 %d v_off; run %d; print 'RESULT $(sqrt(f_mean))'")
                        .formatted(fixes, timestep, steps / 20, steps, steps))))[0];
    }

    private String script(String commands) {
        return "variable data index " + folder.resolve("mixture.data") + "\n" + resource("constraints/setup.in")
                + commands.replace("; ", "\n") + "\n";
    }

    private String measured(String commands) {
        return script(commands) + resource("constraints/measure.in");
    }

    private static double[] values(List<String> screen) {
        return Stream.of(screen.getLast().split(" ", -1))
                .skip(1)
                .mapToDouble(Double::parseDouble)
                .toArray();
    }

    private static double[] result(List<String> screen) {
        return numbers(screen.getLast().substring("RESULT ".length()));
    }

    /** The inverse hyperbolic sine makes a tolerance absolute for small numbers and relative for large ones. */
    private static double[] numbers(String words) {
        return Stream.of(words.trim().split(" +", -1))
                .mapToDouble(Double::parseDouble)
                .map(FastMath::asinh)
                .toArray();
    }
}
