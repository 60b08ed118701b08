package org.whirlmd.script;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.whirlmd.script.Scripts.resource;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.whirlmd.model.WhirlException;

class BondedCommandsTest {
    /** Four atoms in a chain, the last close to a fixed face. */
    private static final String CHAIN = """
            atom_style molecular
            boundary p p f
            region cell block 0 6 0 6 0 6
            create_box 1 cell bond/types 2 angle/types 1 dihedral/types 1 improper/types 1
            mass 1 1
            create_atoms 1 single 1 1 4
            create_atoms 1 single 2 1 4
            create_atoms 1 single 2 2 4.5
            create_atoms 1 single 2.5 2 5.5
            create_bonds single/bond 1 1 2
            create_bonds single/bond 1 2 3
            create_bonds single/bond 2 3 4
            create_bonds single/dihedral 1 1 2 3 4
            bond_style harmonic
            bond_coeff * 1e-6 1
            fix move all nve
            group last id 4
            """;

    @SuppressWarnings("NullAway.Init")
    @TempDir
    Path folder;

    private List<String> run(String script) {
        return Scripts.run("shell cd " + folder + "\n" + script.replace(";", "\n"));
    }

    @ParameterizedTest
    @CsvSource(delimiter = ';', quoteCharacter = '"', textBlock = """
            compute p all property/local batom1 aatom1; one kind of term
            compute b all bond/local dist dx| dump 1 all local 1 unwritten c_b; needs a column index
            compute b all bond/local dist| dump 1 all local 1 unwritten c_b c_thermo_pe; has no local values
            compute m all chunk/atom molecule| compute p all property/chunk m id; compress yes
            compute m all chunk/atom molecule| compute p all property/chunk m coord1; 0 coordinates
            compute c all com/chunk thermo_pe; style chunk/atom
            compute d all dipole; no attribute 'q'
            compute m all chunk/atom molecule| compute d all msd/chunk m| run 0| set atom 1 mol 99| print $(c_d[1][1]); constant number
            """)
    void analysisOfMoleculesNamesWhatIsWrong(String commands, String cause) {
        assertThatThrownBy(() -> run(CHAIN + commands.replace('|', ';'))).hasMessageContaining(cause);
    }

    @Test
    void crossTermsAreRefusedUnlessCoefficientsAreSkipped() throws IOException {
        run(CHAIN + "write_data chain nocoeff");
        Files.writeString(folder.resolve("chain"), "\nBondBond Coeffs\n\n1 3 1.5 1.5\n", StandardOpenOption.APPEND);
        String read = "atom_style molecular; boundary p p f; read_data chain";
        assertThatThrownBy(() -> run(read)).hasMessageContaining("cross terms of 'BondBond Coeffs'");
        assertThat(run(read + " nocoeff; print 'found $(bonds)'")).contains("found 3");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            dihedral | N 2; ; 1 -180 0 0; 2 180 0 0 | less than a full turn
            bond | N 2 NOF; ; 1 0 0; 2 3 1 | needs forces
            """)
    void unsuitableTablesAreRefused(String kind, String table, String cause) throws IOException {
        Files.writeString(folder.resolve("table"), "T\n" + table.replace(';', '\n') + "\n");
        assertThatThrownBy(() -> run(CHAIN + kind + "_style table spline 9; " + kind + "_coeff 1 table T"))
                .hasMessageContaining(cause);
    }

    /** The expected lines are those of LAMMPS (22 Jul 2025). */
    @Test
    void energiesAndPressuresAgreeWithLammpsThroughEveryEdit() throws IOException {
        for (String name : List.of("hexane.mol", "terms.table", "report.in")) {
            Files.writeString(folder.resolve(name), resource("molecules/" + name));
        }
        List<String> actual = run(resource("molecules/forces.in")).stream()
                .filter(line -> line.startsWith("="))
                .toList();
        List<String> expected = resource("molecules/forces.out").lines().toList();
        assertThat(actual).hasSameSizeAs(expected);
        for (int line = 0; line < expected.size(); line++) {
            LanguageAgreementTest.compare(actual.get(line), expected.get(line), line + 1);
        }
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            bond_style morse; bond_coeff 1 1 1 1; run 0 | The coefficients of bond type 2 are not set
            bond_coeff 1 5 | needs 2 coefficients (K r0), not 1
            bond_coeff 3 5 1 | must be from 1 to 2, not 3
            bond_coeff C-C 5 1 | No bond type has the label
            angle_coeff 1 5 1 | needs angle_style before it
            bond_style harmonic 2 | after the bond style harmonic
            bond_style hybrid fene fene | the style fene twice
            bond_style hybrid fene; bond_coeff 1 morse 1 1 1 | must begin with none or one of
            dihedral_style harmonic; dihedral_coeff 1 1 1 2.5 | must be an integer, not 2.5
            dihedral_style harmonic; dihedral_coeff 1 1 0 2 | must be 1 or -1
            dihedral_style fourier; dihedral_coeff 1 2 1 1 0 | needs 7 coefficients
            dihedral_style charmm; dihedral_coeff 1 1 1 0 1; run 0 | needs a lj/charmm pair style
            bond_style fene; bond_coeff * 30 2 1 1; bond_coeff 2 30 1.1 1 1; run 0 | The FENE bond between atoms 3 and 4 has reached
            bond_style fene; bond_coeff * 30 2 1 1; bond_coeff 2 30 1.1 1 1; minimize 0 0 5 5 | The FENE bond between atoms 3 and 4 has reached
            velocity last set 2 0 0; run 1000 | The bond between atoms 3 and 4 spans half the box
            velocity last set 0 0 2; thermo_modify lost ignore; run 200 | The bond of atoms 3, 4 has lost atom 4
            create_bonds single/bond 1 1 9 | names atom 9, which does not exist
            create_bonds single/angle 1 1 2 1 | names an atom twice
            write_data a; clear; atom_style molecular; boundary p p f; read_data a; run 0 | while there was no bond style
            """)
    void mistakesAreNamed(String commands, String message) {
        assertThatThrownBy(() -> run(CHAIN + commands))
                .isInstanceOf(WhirlException.class)
                .hasMessageContaining(message);
    }

    @Test
    void termsGoWithTheirLostAtoms() {
        String report = "; thermo_modify norm no; run 400; print '$(atoms) $(bonds) $(dihedrals) $(ebond*1e6:%.4f)'";
        assertThat(run(CHAIN + "velocity last set 0 0 2; thermo_modify lost ignore lost/bond ignore" + report)
                        .getLast())
                .isEqualTo("3 2 0 0.0139");
        assertThat(run(CHAIN
                                + "delete_bonds last multi any remove special; velocity last set 0 0 2; thermo_modify lost ignore"
                                + report)
                        .getLast())
                .isEqualTo("3 2 0 0.0139");
    }

    @Test
    void filesKeepHybridsAndRestartsKeepWhatIsOff() {
        String report = "run 0; print '= $(ebond) $(edihed)';";
        List<String> lines = run(CHAIN
                        + "bond_style hybrid morse harmonic; bond_coeff 1 morse 3 2 0.9; bond_coeff 2 none;"
                        + "dihedral_style fourier; dihedral_coeff 1 2 1 1 30 2 3 0;" + report + "write_data a;"
                        + "delete_bonds all dihedral 1;" + report + "write_restart b; clear; read_restart b;" + report
                        + "clear; atom_style molecular; boundary p p f; bond_style hybrid morse harmonic; dihedral_style fourier; read_data a;"
                        + report)
                .stream()
                .filter(line -> line.startsWith("="))
                .toList();
        assertThat(lines.get(0)).doesNotEndWith(" 0").doesNotStartWith("= 0 ").isEqualTo(lines.get(3));
        assertThat(lines.get(1)).endsWith(" 0").isEqualTo(lines.get(2));
    }

    @Test
    void idleTermsAndTornCopiesAreWarnedOf() {
        assertThat(run(CHAIN + "run 0; set atom 1 image 1 0 0; replicate 1 2 1; replicate 2 1 1"))
                .filteredOn(line -> line.startsWith("WARNING"))
                .satisfiesExactly(
                        line -> assertThat(line).contains("dihedrals but no dihedral_style"),
                        line -> assertThat(line).contains("2 bonds are longer than half the box"));
    }

    /** LAMMPS gives 2.64 over a run ten times as long. A rod has 5.6, and an ideal chain 1.8. */
    @Test
    void theExampleChainSwells() {
        String last = Scripts.run("variable steps index 20000\ninclude examples/polymer.in")
                .getLast();
        assertThat(Double.parseDouble(last.replaceAll(".* of | sigma", ""))).isBetween(2.2, 3.1);
    }
}
