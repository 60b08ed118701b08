package org.whirlmd.script;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;
import static org.assertj.core.api.Assertions.withinPercentage;
import static org.junit.jupiter.api.Assumptions.assumeTrue;
import static org.whirlmd.script.Scripts.resource;

import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Objects;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvFileSource;
import org.junit.jupiter.params.provider.CsvSource;
import org.whirlmd.model.WhirlException;

/** The pair commands and potential files. In scripts here, a bar ends a line. */
@SuppressWarnings("NullAway.Init")
class PairStylesTest {
    private static final String MEASURE = resource("potentials/measure.in");

    @TempDir
    static Path folder;

    @BeforeAll
    static void writeFiles() throws IOException {
        PotentialFiles.writeAll(folder);
        for (String name : List.of("Cu.eam", "MoW.eam.fs", "Si.sw", "morse.table")) {
            List<String> lines = Files.readAllLines(folder.resolve(name));
            Files.write(folder.resolve("cut-" + name), lines.subList(0, lines.size() - 1));
        }
        Files.writeString(
                folder.resolve("reduced.sw"),
                Files.readString(folder.resolve("Si.sw")).replace("metal", "lj"));
        Files.writeString(
                folder.resolve("odd.tersoff"),
                Files.readString(folder.resolve("SiC.tersoff")).replace("Si Si C 3.0", "Si Si C 2.0"));
        Files.write(
                folder.resolve("partial.tersoff"),
                Files.readAllLines(folder.resolve("SiC.tersoff")).subList(0, 8));
    }

    /** The expected values are what LAMMPS (22 Jul 2025) printed. The last three weigh each atom's values differently. */
    @ParameterizedTest(name = "{2}")
    @CsvFileSource(resources = "potentials/expected.csv", delimiter = ';')
    void totalsAndPerAtomValuesAgreeWithLammps(String units, String lattice, String commands, String expected) {
        assertAgree(run(system(units, lattice) + commands + "|" + MEASURE), expected, 1e-9);
    }

    @ParameterizedTest(name = "{1}")
    @CsvSource(delimiter = ';', textBlock = """
            diamond 5.431; pair_style sw|pair_coeff * * Si.sw Si; -4.33659999504; 1e-11
            diamond 5.432; pair_style tersoff|pair_coeff * * SiC.tersoff Si; -4.63; 5e-3
            bcc 3.1652; pair_style eam/fs|pair_coeff * * MoW.eam.fs W; -8.90; 5e-3
            bcc 3.1472; pair_style eam/alloy|pair_coeff * * MoW.eam.alloy Mo; -6.82; 5e-3
            """)
    void oneCellAndManyHaveThePublishedEnergy(String lattice, String commands, double published, double digits) {
        assertThat(energyPerAtom(lattice, 1, commands))
                .isCloseTo(published, within(digits))
                .isCloseTo(energyPerAtom(lattice, 4, commands), within(1e-11));
    }

    @Test
    void oneCellAndManyOfFoilesCopperHaveOneEnergy() {
        Path file = Path.of(Objects.requireNonNullElse(System.getenv("LAMMPS_POTENTIALS"), "."), "Cu_u3.eam")
                .toAbsolutePath();
        assumeTrue(Files.exists(file), "LAMMPS_POTENTIALS does not lead to Cu_u3.eam");
        for (int cells : List.of(1, 4)) {
            assertThat(energyPerAtom("fcc 3.615", cells, "pair_style eam|pair_coeff 1 1 " + file))
                    .isCloseTo(-3.54000000228, within(1e-11));
        }
    }

    @Test
    void aSubStyleWhoseTypesHaveNoAtomsChangesNothing() {
        String system = system("metal", "fcc 3.6") + "set group third type 1|";
        String alone = run(system + "pair_style eam|pair_coeff * * Cu.eam|" + MEASURE);
        assertAgree(
                run(system
                        + "pair_style hybrid eam lj/cut 7 sw|pair_coeff 1*2 3 lj/cut 1 3|pair_coeff 1*2 1*2 eam Cu.eam|"
                        + "pair_coeff * * sw Si.sw NULL NULL Si|" + MEASURE),
                alone,
                1e-10);
    }

    @ParameterizedTest
    @CsvSource({
        "3000 r, spline 3000, 1e-8",
        "9000 rsq, linear 9000, 1e-4",
        "14 bitmap, bitmap 14, 1e-4",
        "3000 r, bitmap 14, 1e-4"
    })
    void aWrittenTableGivesThePotentialBack(String points, String style, double tolerance) {
        String system = system("metal", "fcc 3.6"), file = style.replace(' ', '-') + points.replace(' ', '-');
        String direct = run(system + "pair_style lj/sf 5|pair_coeff * * 0.1 2.3|pair_write 1 2 5 r 1 2 " + file
                + " OTHER|pair_write 1 2 " + points + " 1.5 5 " + file + " SF|" + MEASURE);
        assertAgree(
                run(system + "pair_style table " + style + "|pair_coeff * * " + file + " SF|" + MEASURE),
                direct,
                tolerance);
    }

    @ParameterizedTest
    @CsvSource(delimiter = ';', textBlock = """
            pair_style yukawa 0.9 6|pair_coeff 1 1 10|pair_coeff 2*3 2*3 14 5|pair_modify shift yes mix arithmetic; ''
            pair_style hybrid/overlay zbl 2 3 lj/cut 4 lj/cut 6|pair_coeff * * zbl 9 9|pair_coeff 1 * lj/cut 1 0.1 2|pair_coeff 1 2 lj/cut 2 0.2 2|pair_coeff 2 3 none|pair_modify pair lj/cut 2 tail yes; ''
            pair_style hybrid morse 5 tersoff shift 0.1|pair_coeff * * morse 0.3 1.4 2.8; pair_coeff * * tersoff SiC.tersoff Si NULL C
            pair_style table spline 90; pair_coeff * * morse.table EVEN
            """)
    void aRestartFileKeepsAllButPotentialFiles(String stored, String again) {
        String direct =
                run(system("metal", "fcc 3.6") + stored + "|" + again + "|write_restart pairs.restart|" + MEASURE);
        assertAgree(run("read_restart pairs.restart|" + again + "|" + MEASURE), direct, 1e-12);
    }

    @ParameterizedTest
    @CsvSource(delimiter = ';', textBlock = """
            born 6; pair_coeff * * 6 0.32 2.4 24 11|pair_coeff 1 2 5 0.31 2.3 20 9 5.5; ij
            zbl 2.5 4; pair_coeff * * 13 13|pair_coeff 1 2 13 29; ij
            soft 3.5; pair_coeff 1 1 1|pair_coeff 2 2 2|pair_coeff 3 3 3; ii
            """)
    void aDataFileKeepsCoefficients(String style, String coefficients, String pairs) {
        String direct = run(system("metal", "fcc 3.6") + "pair_style " + style + "|" + coefficients
                + "|write_data pairs.data pair " + pairs + "|" + MEASURE);
        assertAgree(run("units metal|pair_style " + style + "|read_data pairs.data|" + MEASURE), direct, 1e-12);
    }

    @Test
    void aDataFileCanNameSubStyles() throws IOException {
        String style = "pair_style hybrid soft 3 lj/cut 4 lj/cut 5|";
        String direct = run(system("metal", "fcc 3.6") + style
                + "pair_coeff 1 * soft 2|pair_coeff 2 2 lj/cut 2 0.1 2|pair_coeff 2 3 none|pair_coeff 3 3 lj/cut 1 0.2 2|write_data named.data|"
                + MEASURE);
        Files.writeString(
                folder.resolve("named.data"),
                Files.readString(folder.resolve("named.data"))
                        + "|PairIJ Coeffs||1 1 soft 2|1 2 soft 2|1 3 soft 2|2 2 lj/cut 2 0.1 2|2 3 none|3 3 lj/cut 1 0.2 2|"
                                .replace('|', '\n'));
        assertAgree(run("units metal|" + style + "read_data named.data|" + MEASURE), direct, 1e-12);
    }

    @Test
    void filesAreFoundThroughLammpsPotentials() {
        List<String> screen = Scripts.run(("shell putenv LAMMPS_POTENTIALS=nowhere" + File.pathSeparator + folder + "|"
                        + system("metal", "fcc 3.6")
                        + "pair_style eam/opt|pair_coeff * * ../potentials/Ni.eam|print $(mass(all)/atoms:%.2f)")
                .replace('|', '\n'));
        assertThat(screen).last().isEqualTo("58.69");
    }

    @ParameterizedTest(name = "{0}")
    @CsvSource(delimiter = ';', quoteCharacter = '"', textBlock = """
            pair_style eam|pair_coeff * * cut-Cu.eam; cut-Cu.eam:182: The file ends after 295 of the 300 values of the density
            pair_style eam/fs|pair_coeff * * cut-MoW.eam.fs W W W; ends after 1995 of the 2000 values of the pair function of W and W
            pair_style sw|pair_coeff * * cut-Si.sw Si Si Si; cut-Si.sw:2: The file ends after 6 of the 11 values of the entry Si Si Si
            pair_style table linear 9|pair_coeff * * cut-morse.table UNEVEN; ends after 79 of the 80 points
            pair_style eam/alloy|pair_coeff * * Cu.eam Cu Cu Cu; Cu.eam:4: Expected an integer
            pair_style eam/fs|pair_coeff * * MoW.eam.alloy W W W; MoW.eam.alloy:
            pair_style eam/alloy|pair_coeff * * MoW.eam.fs W W W; MoW.eam.fs:
            pair_style eam/alloy|pair_coeff * * MoW.eam.alloy W Ta W; no element 'Ta'
            pair_style tersoff|pair_coeff * * SiC.tersoff Si Ge C; no element 'Ge'
            pair_style tersoff|pair_coeff * * partial.tersoff Si C C; no entry for the elements C C C
            pair_style tersoff|pair_coeff * * odd.tersoff Si C C; entry Si Si C: The exponent m must be 1 or 3
            pair_style sw|pair_coeff * * reduced.sw Si Si Si; in lj units, and the simulation in metal units
            pair_style sw|pair_coeff * * Si.sw Si Si; for each of the 3 atom types, not 2
            pair_style sw|pair_coeff 1 1 Si.sw Si Si Si; use pair_coeff * *
            pair_style sw|pair_coeff * * Si.sw Si NULL Si|run 0; atom types 2 2 are not set
            pair_style sw|pair_coeff * * Si.sw Si Si Si|pair_write 1 1 9 r 1 2 out X; cannot be written as a pair table
            pair_style eam|pair_coeff * * Au.eam; Cannot find the potential file
            pair_style eam|pair_coeff 1 2 Cu.eam; a file for each like pair
            pair_style eam|run 0; coefficients of eam are not set
            pair_style table linear 9|pair_coeff * * morse.table ODD; There is no table 'ODD'
            pair_style table linear 9|pair_coeff * * morse.table EVEN 5.1; The cutoff 5.1 is outside the table EVEN of morse.table
            pair_style table linear 9 pppm; keyword 'pppm'
            pair_style table linear 9|pair_coeff * * morse.table EVEN|change_box all x scale 0.2 remap|run 0; the table EVEN of morse.table starts at the distance 1.0
            pair_style morse 5|pair_coeff 1 1 1 1 2|pair_coeff 2*3 2*3 1 1 2|run 0; 1 2 are not set, and morse does not mix
            pair_style buck 5|pair_coeff * * 1 0 2; Rho must be positive
            pair_style yukawa 5; is missing an argument
            pair_style hybrid lj/cut 5 meam/c; style 'meam/c'
            pair_style hybrid lj/cut 5 soft 2|pair_coeff * * morse 1 1 1; 'morse' is not a sub-style
            pair_style hybrid lj/cut 5 soft 2|pair_coeff * * soft 1|run 0; sub-style lj/cut of hybrid has no pair
            pair_style hybrid lj/cut 5 soft 2|pair_coeff 1 1 soft 1|pair_coeff 2*3 2*3 lj/cut 1 1|run 0; atom types 1 2 are not set
            pair_style soft 2|pair_modify special lj 0 0 1; sub-style of a hybrid
            """)
    void errorsNameTheirCause(String commands, String cause) {
        assertThatThrownBy(() -> run(system("metal", "fcc 3.6") + commands))
                .isInstanceOf(WhirlException.class)
                .hasMessageContainingAll("test.in:", cause);
    }

    private static String system(String units, String lattice) {
        return resource("potentials/system.in").replace("${units}", units).replace("${lattice}", lattice);
    }

    /** Returns the last line on the screen. */
    private static String run(String script) {
        return Scripts.run(("shell cd " + folder + "|" + script).replace('|', '\n'))
                .getLast();
    }

    private static double energyPerAtom(String lattice, int cells, String commands) {
        return Double.parseDouble(run(
                "units metal|lattice %s|region cell block 0 %2$d 0 %2$d 0 %2$d|create_box 1 cell|create_atoms 1 box|mass 1 1|%3$s|run 0|print $(pe/atoms:%%.15g)"
                        .formatted(lattice, cells, commands)));
    }

    private static void assertAgree(String actual, String expected, double tolerance) {
        String[] found = actual.split(" ", -1), reference = expected.split(" ", -1);
        assertThat(found).hasSameSizeAs(reference);
        for (int index = 0; index < reference.length; index++) {
            assertThat(Double.parseDouble(found[index]))
                    .as("value %d", index)
                    .isCloseTo(Double.parseDouble(reference[index]), withinPercentage(100 * tolerance));
        }
    }
}
