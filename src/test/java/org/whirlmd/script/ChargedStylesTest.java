package org.whirlmd.script;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;

/** The charged pair styles, special bonds and molecule exclusions in scripts. */
class ChargedStylesTest {
    private static final String ZERO_TERMS =
            "bond_style zero|bond_coeff 1 1.0|angle_style zero|angle_coeff 1 104.5|dihedral_style zero|dihedral_coeff 1|";
    private static final String REPORT =
            "|run 0|print '@ $(evdwl:%.17g) $(ecoul:%.17g) $(pxy:%.17g) $(fx[4]:%.17g) $(fz[12]:%.17g) $(v_between:%.17g)'";

    @TempDir
    static Path folder;

    @BeforeAll
    static void writeData() throws IOException {
        Files.writeString(folder.resolve("charged.data"), Scripts.resource("charged.data"));
    }

    static Stream<String> cases() {
        return Scripts.resource("charged-styles.txt").lines().filter(line -> !line.startsWith("#"));
    }

    @ParameterizedTest
    @MethodSource("cases")
    void agreesWithLammps(String line) {
        String[] halves = line.split("; ", -1);
        String between = line.endsWith(" 0") ? "0" : "c_g|group odd id 1:20:2|compute g odd group/group rest";
        double[] found = report(system() + halves[0] + "|variable between equal " + between),
                expected = numbers(halves[1]);
        // LAMMPS takes erfc from a fit that is good to 1.5e-7.
        boolean fitted = line.matches(".*/(long|dsf) .*");
        for (int at = 0; at < expected.length; at++) {
            assertThat(found[at])
                    .as("value %d", at)
                    .isCloseTo(
                            expected[at],
                            within(fitted ? 2e-4 * (at == 2 ? 20 : 1) : 1e-9 * (1 + Math.abs(expected[at]))));
        }
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "coul/debye 0.4 6|",
                "lj/cut/coul/cut 5 6|",
                "lj/charmm/coul/charmm",
                "lj/cut/coul/dsf",
                "tip4p/cut",
                "morse",
                "compute no"
            })
    void survivesRestartAndDataFiles(String mark) {
        String style = cases().filter(line -> line.contains(mark) && !line.contains("kspace"))
                .findFirst()
                .orElseThrow()
                .split(";", -1)[0];
        String start = "variable between equal 0|" + system() + style;
        double[] expected =
                report(start + "|write_restart " + folder + "/saved|write_data " + folder + "/written pair ij");
        assertThat(report("variable between equal 0|read_restart " + folder + "/saved"))
                .containsExactly(expected, within(1e-9));
        if (!style.contains("hybrid")) {
            String settings = style.replaceAll("\\|pair_coeff[^|]*", "");
            assertThat(report("variable between equal 0|"
                            + system().replace(
                                            "read_data",
                                            settings
                                                    + "|bond_style zero|angle_style zero|dihedral_style zero|read_data")
                                    .replace("charged.data", "written")))
                    .containsExactly(expected, within(1e-9));
        }
    }

    @Test
    void pairWriteTakesChargesAndTheDielectric() throws IOException {
        run(system() + "pair_style coul/cut 6|dielectric 4|pair_write 1 2 2 r 1 2 " + folder + "/table T 0.5 -2");
        assertThat(numbers(Files.readAllLines(folder.resolve("table")).getLast()))
                .containsExactly(new double[] {2, 2, -332.06371 / 8, -332.06371 / 16}, within(1e-9));
    }

    @Test
    void fourSiteWaterWithAMeshHasTheForcesAndSharesOfItsEnergy() {
        String start =
                system() + "pair_style tip4p/long 1 2 1 1 0.15 6|kspace_style pppm/tip4p 1e-6|kspace_modify diff ad"
                        + "|compute each all pe/atom|compute sum all reduce sum c_each|thermo_style custom pe c_sum|group one id 4|";
        double before = report(start + "variable between equal pe|displace_atoms one move -1e-4 0 0")[5];
        double after = report(start + "variable between equal pe|displace_atoms one move 1e-4 0 0")[5];
        double[] middle = report(start + "variable between equal c_sum");
        assertThat(middle[3]).isCloseTo((before - after) / 2e-4, within(1e-3));
        assertThat(middle[5]).isCloseTo((before + after) / 2, within(1e-5));
    }

    @Test
    void fourSiteWaterTakesLabelsThatComeLater() {
        String start = "variable between equal pe|" + system(), style = "pair_style lj/cut/tip4p/cut %s 0.15 6|";
        String rest = "labelmap atom 1 OW 2 HW 3 C|labelmap bond 1 OW-HW|labelmap angle 1 HW-OW-HW"
                + "|pair_coeff * * 0.1 2|pair_coeff 2 2 0 1";
        double[] expected = report(start + style.formatted("1 2 1 1") + rest);
        String labelled = start.replace("read_data", style.formatted("OW HW OW-HW HW-OW-HW") + "read_data") + rest;
        assertThat(report(labelled + "|write_restart " + folder + "/labelled")).containsExactly(expected);
        assertThat(report("variable between equal pe|read_restart " + folder + "/labelled"))
                .containsExactly(expected, within(1e-9));
    }

    /** The manual says so, though LAMMPS 22 Jul 2025 gives the pair its full energy. */
    @Test
    void aDihedralSpansItsSecondAndFourthAtoms() {
        String start = "variable between equal 0|" + system()
                + "pair_style coul/cut 6|set group all charge 0|set atom 16*18 charge 1|set atom 17 charge 0"
                + "|create_bonds single/dihedral 1 20 16 17 18|special_bonds coul 1 ";
        assertThat(report(start + "0.25 1 angle yes")[1]).isCloseTo(report(start + "1 1")[1] / 4, within(1e-9));
    }

    @Test
    void overlapsCountThePairsThatNoAngleSpans() {
        String overlap =
                "pair_style zero 6|pair_coeff * *|group ring molecule 5|delete_atoms overlap 2.8 ring ring bond yes|variable between equal atoms";
        assertThat(report(system() + "special_bonds charmm|" + overlap)[5]).isEqualTo(20);
        assertThat(report(system() + "special_bonds charmm angle yes dihedral yes|" + overlap)[5])
                .isLessThan(20);
    }

    @Test
    void structureLeavesOutSilencedPairs() {
        String count =
                "pair_style zero 6|pair_coeff * *|compute n all coord/atom cutoff 1.15|compute s all reduce sum c_n|variable between equal c_s";
        assertThat(report(system() + count)[5]).isEqualTo(12);
        assertThat(report(system() + "special_bonds charmm|" + count)[5]).isZero();
    }

    @ParameterizedTest
    @CsvSource(delimiter = ';', quoteCharacter = '"', textBlock = """
            pair_style coul/long 6|run 0; set a kspace_style
            pair_style lj/cut 6|pair_coeff * * 1 1|kspace_style ewald 1e-4|run 0; needs a long-range pair style
            clear|region r block 0 9 0 9 0 9|create_box 1 r|mass 1 1|pair_style coul/cut 3|run 0; atom style atomic has none
            clear|region r block 0 9 0 9 0 9|create_box 1 r|neigh_modify exclude molecule/intra all; has no molecules
            pair_style coul/long 6|pair_coeff * * 5; coul/long takes no coefficients
            pair_style lj/cut/coul/long 6|pair_coeff * * 1 1 5 6; have 4 coefficients
            pair_style lj/charmm/coul/long 6 5; outer cutoff
            pair_style lj/charmm/coul/charmm 4 5 6; missing an argument
            pair_style hybrid/overlay coul/long 5 coul/long 6|pair_coeff * * coul/long 1|pair_coeff * * coul/long 2|kspace_style ewald 1e-4|run 0; same Coulomb cutoff
            pair_style tip4p/cut 3 2 1 1 0.15 6|run 0; oxygen 10 needs a hydrogen of type 2 with the id 11
            pair_style tip4p/cut 1 2 1 1 0.9 6|run 0; must lie inside the molecule
            pair_style lj/cut/tip4p/cut 1 2 1 1 0.15 6|pair_coeff * * 1 1|run 0; atom type 2 must be 0
            pair_style tip4p/cut 1 2 OH 1 0.1 6|run 0; No bond type has the label 'OH'
            pair_style tip4p/cut 1.5 2 1 1 0.1 6; whole number
            pair_style tip4p/cut 1 2 1 1 0.15 6|angle_style none|run 0; no angle_style
            pair_style tip4p/cut 1 2 1 1 0.15 6|compute g some group/group rest|thermo_style custom c_g|run 0; no energy or force of a single pair
            neigh_modify exclude molecule/inter some|group some delete; some
            """)
    void errorsNameTheirCause(String commands, String cause) {
        assertThatThrownBy(() -> run(system() + commands)).hasMessageContaining(cause);
    }

    private static String system() {
        return "units real|atom_style full|special_bonds lj 0.1 0.3 0.6 coul 0 0.4 1|read_data " + folder
                + "/charged.data|" + ZERO_TERMS + "group some molecule 2 4|group rest subtract all some|";
    }

    private static List<String> run(String commands) {
        return Scripts.run(commands.replace('|', '\n'));
    }

    private static double[] report(String commands) {
        return numbers(run(commands + REPORT).stream()
                .filter(line -> line.startsWith("@ "))
                .findFirst()
                .orElseThrow()
                .substring(2));
    }

    private static double[] numbers(String words) {
        return Stream.of(words.strip().split(" +", -1))
                .mapToDouble(Double::parseDouble)
                .toArray();
    }
}
