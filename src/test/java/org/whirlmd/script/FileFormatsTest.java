package org.whirlmd.script;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Corners of the file formats. The numbers and the YAML are what LAMMPS 22 Jul 2025 gave. */
class FileFormatsTest {
    private static final String TRIANGLE = """
            units metal
            region box block 0 19 0 19 0 19
            create_box 1 box
            mass * 1
            create_atoms 1 single 1 1 1
            create_atoms 1 single 3 1 1
            create_atoms 1 single 1 3.1 1
            """,
            TABLE = "pair_style table spline 2000\npair_coeff * * @ PAIR\n",
            ENERGY = "run 0\nprint \"E $(pe:%.6g)\"\n";

    private final Path file;

    FileFormatsTest(@TempDir Path folder) {
        file = folder.resolve("input");
    }

    private List<String> run(String contents, String script) throws IOException {
        Files.writeString(file, contents);
        return Scripts.run(script.replace("@", file.toString()));
    }

    /** A bar stands for a line end. */
    @ParameterizedTest
    @CsvSource(delimiter = ';', textBlock = """
            -2 -2||; -2 -2|index r energy force|
            PAIR|; SHORT|N 3||1 1 1 1||PAIR|
            PAIR|; LONG|N 2 X||1 1 1 1|2 2 2 2|3 3 3 3||PAIR and a remark|
            """)
    void aTableMayHaveACaptionAndBrokenNeighbours(String plain, String odd) throws IOException {
        String table = Scripts.resource("files/springs.table");
        assertThat(table).contains(plain.replace('|', '\n'));
        assertThat(run(table.replace(plain.replace('|', '\n'), odd.replace('|', '\n')), TRIANGLE + TABLE + ENERGY))
                .contains("E 1.82")
                .noneMatch(line -> line.contains("is listed at"));
    }

    @Test
    void distancesThatContradictTheirRuleGetAWarning() throws IOException {
        assertThat(run(Scripts.resource("files/springs.table").replace("R 1 3", "R 1 4"), TRIANGLE + TABLE))
                .contains(
                        "WARNING: Point 2 of the table PAIR of input is listed at 1.5, but its parameter R puts it at 1.75");
    }

    @Test
    void theUnitsStandOnTheFirstLineThatIsNotBlank() throws IOException {
        assertThat(run(
                        "\n" + Scripts.resource("files/silicon.sw").replace("metal", "real"),
                        TRIANGLE + "pair_style sw\npair_coeff * * @ Si\n" + ENERGY))
                .contains("E -0.115106");
    }

    @Test
    void inTwoDimensionsARoundedZBecomesZero() throws IOException {
        assertThat(run(
                        "\n2 atoms\n1 atom types\n0 10 xlo xhi\n0 10 ylo yhi\nAtoms\n\n1 1 1 1 0\n2 1 2.2 1 1e-13\n",
                        "dimension 2\nread_data @\nmass 1 1\npair_style lj/cut 3\npair_coeff * * 1 1\n" + ENERGY))
                .contains("E -0.445483");
    }

    @Test
    void yamlDump() throws IOException {
        run("", TRIANGLE + """
                change_box all triclinic xy final 1.5 boundary p p f
                compute at all property/atom x y
                dump frames all yaml 1 @ id element c_at[2]
                dump_modify frames time yes units yes element Si
                run 0
                """);
        assertThat(file).hasContent("""
                ---
                creator: LAMMPS
                timestep: 0
                units: metal
                time: 0
                natoms: 3
                boundary: [ p, p, p, p, f, f, ]
                box:
                  - [ 0, 20.5 ]
                  - [ 0, 19 ]
                  - [ 0, 19 ]
                  - [ 1.5, 0, 0 ]
                keywords: [ id, element, 'c_at[2]',  ]
                data:
                  - [ 1 , Si , 1, ]
                  - [ 2 , Si , 1, ]
                  - [ 3 , Si , 3.1, ]
                ...
                """);
    }
}
