package org.whirlmd.script;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;
import static org.whirlmd.script.Scripts.resource;

import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.apache.commons.math3.util.FastMath;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvFileSource;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;
import org.whirlmd.model.WhirlException;

/** Thermostats, barostats and deformation in scripts. Semicolons stand for the ends of lines. */
class DynamicsAgreementTest {
    private static final String HALF = "run 100 start 0 stop 200";

    @ParameterizedTest(name = "{0}: {1}")
    @CsvFileSource(resources = "dynamics/cases.csv")
    void followsTheTrajectoryOfLammps(String shape, String commands, String expected) {
        assertThat(result(setup(shape) + commands)).as(commands).containsExactly(numbers(expected), within(1e-9));
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "fix 1 all nvt temp 1 2 0.2",
                "fix 1 all npt temp 1 1 0.2 x 1 2 1 y 3 3 1 xy 0.2 0.2 1",
                "fix 1 all nph iso 1 1 1",
                "fix 1 all nve; fix 2 all langevin 1 2 0.3 5 scale 2 2 zero yes tally yes",
                "fix 1 all nve; fix 2 part temp/csvr 1 2 0.3 5; fix 3 rest temp/berendsen 1 1 0.3",
                "fix 1 all nve; fix 2 all temp/rescale 7 1 2 0 1"
            })
    void aRestartGoesOnAsIfUnbroken(String fixes, @TempDir Path folder) {
        assertRestartEquals("run 200", fixes, folder);
    }

    /** Any new run computes its first forces in the box as the last step left it, which an unbroken one does not. */
    @Test
    void aDeformationGoesOnFromARestartAsInASecondRun(@TempDir Path folder) {
        assertRestartEquals(
                HALF + "; " + HALF, "fix 1 all nve; fix 2 all deform 3 x trate 0.1 y volume xy erate 0.4", folder);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            cube | fix 1 all npt temp 1 1 1 iso 0 0 1; fix 2 all deform 1 y erate 1 | More than one fix changes the y of the box
            cube | fix 1 all nvt temp 1 1 1; fix 2 part nve | more than one integrator
            cube | fix 1 all nvt temp 0 1 1 | The first temperature must be positive
            cube | fix 1 all nvt temp 1 1 1 iso 0 0 1 | Fix nvt does not take a target pressure
            cube | fix 1 all npt iso 0 0 1 | Fix npt needs the keyword temp
            cube | fix 1 all nvt temp 1 1 1 update dipole | keyword 'update'
            cube | fix 1 all nvt temp 1 1 1 tchain 1000000000 | The length of a chain must be from 0 to 100
            cube | fix 1 all nph tri 0 0 1 | cannot change xy, since the box is not triclinic
            cube | fix 1 all nph x 0 0 1 y 1 1 1 couple xy | Coupled axes must all have a target pressure, and the same one
            cube | change_box all boundary p p f; fix 1 all nph iso 0 0 1 | not periodic along z
            flat | fix 1 all nph z 0 0 1 | the box is 2-D
            cube | velocity all set 0 0 0; fix 1 all nph iso 0 0 1 | use ptemp
            cube | velocity all set 0 0 0; fix 1 all temp/berendsen 1 1 1 | from a temperature of zero (step 1)
            cube | variable t equal 1-step/10; fix 1 all langevin v_t 0 1 5 | is negative (step 11)
            cube | variable t atom x; fix 1 all langevin v_t 0 1 5 | must be a number or an equal-style variable
            cube | fix 1 all langevin 1 1 1 5 gjf vhalf | keyword 'gjf'
            cube | fix 1 all langevin 1 1 0.001 5 | must exceed half the time step
            cube | fix 1 all press/berendsen iso 1e6 1e6 1 | twofold in one step
            cube | fix 1 all deform 1 x volume | a length for any style 'volume' to follow
            cube | fix 1 all deform 1 x erate -10 | no length along x
            upright | fix 1 all deform 1 xy trate 1 | A tilt of zero cannot grow
            cube | compute 1_temp all temp; fix 1 all nph iso 0 0 1 | The compute '1_temp' exists already
            cube | fix 1 all heat 1 -1e9 | takes more kinetic energy than its atoms have (step 1)
            cube | group none empty; fix 1 none ehex 1 1 | no atoms with thermal motion
            cube | fix 1 all ehex 1 1 constrain com | needs fix shake or fix rattle
            cube | fix 1 all nvt/sllod temp 1 1 1 | needs a fix deform
            upright | fix 1 all nvt/sllod temp 1 1 1; fix 2 all deform 1 xy erate 1 | 'remap v'
            cube | fix 1 all viscosity 1 x y 4 vtarget 0 | target speed must be positive
            cube | variable t equal 1; fix 1 all controller 1 1 1 0 0 c_thermo_temp 1 t | does not have style internal
            cube | fix 1 all nph iso 0 0 1; unfix 1; thermo_style custom c_1_press | 1_press
            """)
    void badInputGetsOneClearError(String shape, String commands, String message) {
        assertThatThrownBy(() -> result(setup(shape) + commands))
                .isInstanceOf(WhirlException.class)
                .hasMessageContaining("test.in")
                .hasMessageContaining(message);
    }

    @Test
    void presetStylesShowTheVolumeOnlyWhileAFixChangesIt() {
        assertThat(lines(setup("cube") + "thermo_style one; fix 1 all nph iso 0 0 1; run 0; unfix 1; run 0"))
                .filteredOn(line -> line.contains("TotEng"))
                .extracting(line -> line.contains("Volume"))
                .containsExactly(true, false);
    }

    private static void assertRestartEquals(String runs, String fixes, Path folder) {
        String measure = "; " + resource("dynamics/measure.in").replace("run 100", ""),
                file = folder.resolve("half").toString();
        lines(setup("prism") + fixes + "; " + HALF + "; write_restart " + file);
        assertThat(result(lines("read_restart " + file + "; variable extra equal 0; variable coupled equal ecouple; "
                        + fixes + "; " + HALF + measure)))
                .containsExactly(result(lines(setup("prism") + fixes + "; " + runs + measure)), within(1e-9));
    }

    private static String setup(String shape) {
        return "variable shape index " + shape + "\n" + resource("dynamics/setup.in");
    }

    private static List<String> lines(String script) {
        return Scripts.run(script.replace("; ", "\n"));
    }

    private static double[] result(String script) {
        return result(lines(script + "\n" + resource("dynamics/measure.in")));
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
