package org.whirlmd.script;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.whirlmd.script.Scripts.resource;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.whirlmd.io.RestartFile;
import org.whirlmd.model.AtomSystem;
import org.whirlmd.model.SpecialBonds;

class MoleculesTest {
    private static final String ONE_MOLECULE = """
            atom_style full
            region cell block 0 12 0 12 0 12
            create_box 2 cell bond/types 2 angle/types 1 dihedral/types 1 improper/types 1
            mass * 1
            pair_style lj/cut 2.5
            pair_coeff * * 1 1
            molecule m branched.mol
            create_atoms 0 single 0.5 6 6 mol m 1
            """;
    private static final String LABELLED = """
            LAMMPS data file written by Whirl, timestep = 0, units = lj

            3 atoms
            1 atom types
            2 bonds
            2 bond types

            0 9 xlo xhi
            0 9 ylo yhi
            0 9 zlo zhi

            Atom Type Labels

            1 C

            Bond Type Labels

            1 stiff
            2 soft

            Bond Coeffs # hybrid

            1 harmonic 3.0e2 1.10
            2 zero

            Atoms # bond

            2 7 C 1 1 1 0 0 0
            5 7 C 2 1 1 0 0 0
            9 0 C 3 1 1 0 -1 0

            Velocities

            2 0 0 0
            5 0 0.5 0
            9 0 0 0

            Bonds

            1 soft 5 2
            2 stiff 5 9
            """;

    @SuppressWarnings("NullAway.Init")
    @TempDir
    Path folder;

    @BeforeEach
    void provideTemplate() throws IOException {
        Files.writeString(folder.resolve("branched.mol"), resource("molecules/branched.mol"));
    }

    private List<String> run(String script) {
        return Scripts.run("shell cd " + folder + "\n" + script);
    }

    /** The expected lines are those of LAMMPS (22 Jul 2025), each file after a line with its name. */
    @Test
    void buildingAndEditingAgreeWithLammpsToTenDigits() throws IOException {
        List<String> actual = new ArrayList<>(run(resource("molecules/build.in")).stream()
                .filter(line -> line.startsWith("="))
                .toList());
        for (String name : List.of("1.data", "1.dump", "2.data", "3.data", "4.data")) {
            actual.add("File " + name);
            actual.addAll(Files.readAllLines(folder.resolve(name)));
        }
        List<String> found = canonical(actual);
        List<String> expected =
                canonical(resource("molecules/build.out").lines().toList());
        for (int line = 0; line < Math.min(found.size(), expected.size()); line++) {
            LanguageAgreementTest.compare(found.get(line), expected.get(line), line + 1);
        }
        assertThat(found).hasSameSizeAs(expected);
    }

    /** Without titles and velocities, and with atoms and terms in an order that does not depend on storage. */
    private static List<String> canonical(List<String> lines) {
        List<String> result = new ArrayList<>();
        String section = "";
        int start = 0;
        for (String line : lines) {
            if (line.matches("[A-Z].*")) {
                section = line;
                result.add(line.startsWith("LAMMPS") ? "" : line);
                start = result.size();
            } else if (section.matches("Bonds|Angles|Dihedrals|Impropers") && !line.isEmpty()) {
                result.add(line.substring(line.indexOf(' ')));
                result.subList(start, result.size()).sort(Comparator.naturalOrder());
            } else if (!line.isEmpty() && !section.equals("Velocities")) {
                result.add(line);
                if (section.startsWith("Atoms")) {
                    result.subList(start, result.size())
                            .sort(Comparator.comparing(row -> row.substring(0, row.indexOf(' '))));
                }
            }
        }
        return result;
    }

    @Test
    void dataAndRestartFilesLoseNothing() throws IOException {
        Files.writeString(folder.resolve("in.data"), LABELLED);
        run("""
                atom_style bond
                special_bonds amber dihedral yes
                read_data in.data
                dielectric 4
                write_restart state
                clear
                read_restart state
                write_data out.data types labels
                write_restart again
                """);
        assertThat(folder.resolve("out.data")).hasContent(LABELLED);
        AtomSystem system = RestartFile.read(folder.resolve("again")).system();
        assertThat(system.dielectric()).isEqualTo(4);
        assertThat(system.topology().specialBonds())
                .isEqualTo(new SpecialBonds(List.of(0.0, 0.0, 0.5), List.of(0.0, 0.0, 5.0 / 6), false, true));
    }

    @Test
    void restartsKeepChargesAndEveryKindOfTerm() {
        run(ONE_MOLECULE + "write_data a.data\nwrite_restart state\nclear\nread_restart state\nwrite_data b.data");
        assertThat(folder.resolve("b.data")).hasSameTextualContentAs(folder.resolve("a.data"));
    }

    @Test
    void chargesAndMoleculeIdsStayWithTheirAtomsAndChangeNoRun() {
        String script = """
                atom_style %s
                lattice fcc 0.85
                region cell block 0 3 0 3 0 3
                create_box 1 cell
                create_atoms 1 box
                mass 1 1
                pair_style lj/cut 2.5
                pair_coeff 1 1 1 1
                velocity all create 2 5
                fix 1 all nve
                %s
                run 40
                print "$(pe) $(x[17])"
                """;
        String marks = """
                variable q atom 0.5*id
                variable m atom 1+(id-1)/4
                set group all charge v_q mol v_m
                compute own all property/atom q mol
                compute chunks all chunk/atom molecule
                compute sums all reduce sum c_own[1] c_own[2] c_chunks
                """;
        List<String> full =
                run(script.formatted("full", marks) + "print \"$(q[17]) $(c_sums[1]) $(c_sums[2]) $(c_sums[3])\"");
        assertThat(full).endsWith(run(script.formatted("atomic", "")).getLast(), "8.5 2943 1512 1512");
    }

    @ParameterizedTest
    @CsvSource({"lj/coul 0 0 0, 5 4", "lj 0 0 0 coul 1 0 0, 3 0"})
    void overlapsSpareThePairsThatBondsSilence(String weights, String left) {
        assertThat(run(ONE_MOLECULE + "special_bonds " + weights + "\ngroup inner type 2\n"
                        + "delete_atoms overlap 1.5 inner all bond yes\nprint \"$(atoms) $(bonds)\""))
                .endsWith(left);
    }

    @ParameterizedTest
    @CsvSource(delimiter = ';', textBlock = """
            2 stiff 5 9; 2 stiff 5 4; in.data:41: Atom 4 is not in the Atoms section
            2 stiff 5 9; 2 stiff 5 5; in.data:41: This bond names atom 5 twice
            2 stiff 5 9; 2 3 5 9; in.data:41: A bond type must be from 1 to 2
            2 stiff 5 9; 2 firm 5 9; in.data:41: No bond type has the label 'firm'
            2 bonds; 3 bonds; The Bonds section ends after 2 of its 3 lines
            2 bonds; 2000000000 bonds; in.data:5: In a file of this size
            2 bonds; 2 angles; in.data:5: Unknown or unsupported header line for atom style bond
            2 zero; 1 zero; in.data:24: Bond type 1 has two sets
            Atoms # bond; Atoms # full; in.data:26: The Atoms section has style 'full'
            2 7 C 1; 2 C 1; in.data:28: Expected 'id mol type x y z'
            """)
    void faultsInDataFilesAreNamed(String good, String bad, String message) throws IOException {
        Files.writeString(folder.resolve("in.data"), LABELLED.replace(good, bad));
        assertThatThrownBy(() -> run("atom_style bond\nread_data in.data")).hasMessageContaining(message);
    }

    @ParameterizedTest
    @CsvSource(delimiter = ';', textBlock = """
            4 1 2 5; 4 1 2 6; branched.mol:38: An atom id must be from 1 to 5
            4 1 2 5; 4 3 2 5; bond type 3, but the system has only 2
            5 0.5; 4 0.5; branched.mol:31: The Charges section has atom 4 twice
            Charges; Spins; branched.mol:25: Unknown or unsupported section 'Spins'
            5 atoms; 2000000000 atoms; branched.mol:3: The number of atoms
            """)
    void faultsInTemplatesAreNamed(String good, String bad, String message) throws IOException {
        Files.writeString(
                folder.resolve("branched.mol"),
                resource("molecules/branched.mol").replace(good, bad));
        assertThatThrownBy(() -> run(ONE_MOLECULE)).hasMessageContaining(message);
    }

    @Test
    void listedSpecialNeighboursMustFollowFromTheBonds() throws IOException {
        String listed = resource("molecules/branched.mol") + """
                Special Bond Counts
                1 1 2 1
                2 3 1 0
                3 2 2 0
                4 1 1 2
                5 1 2 1
                Special Bonds
                1 2 5 3 4
                2 1 3 5 4
                3 2 4 1 5
                4 3 2 1 5
                5 2 1 3 4
                """;
        Files.writeString(folder.resolve("branched.mol"), listed);
        assertThat(run(ONE_MOLECULE)).endsWith("Created 5 atoms");
        Files.writeString(folder.resolve("branched.mol"), listed.replace("4 3 2 1 5", "4 3 1 2 5"));
        assertThatThrownBy(() -> run(ONE_MOLECULE)).hasMessageContaining("special neighbours of atom 4 differ");
    }
}
