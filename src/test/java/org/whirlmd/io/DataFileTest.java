package org.whirlmd.io;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.IntRange;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.MethodSource;
import org.whirlmd.model.AtomSystem;
import org.whirlmd.model.PairParameters.Coefficients;
import org.whirlmd.model.Vec3;
import org.whirlmd.model.WhirlException;

class DataFileTest {
    private static final String CLEAN = """
            Two atoms

            2 atoms
            2 atom types
            0 bonds
            0.0 4.0 xlo xhi
            0.0 4.0 ylo yhi
            -2.0 2.0 zlo zhi

            Masses

            1 1.5
            2 2.5

            Pair Coeffs # lj/cut

            1 0.1 1.1
            2 0.2 1.2

            Atoms # atomic

            30 2 5.0 0.5 1.0 0 0 -1
            7 1 1.5 2.0 0.0 0 0 0

            Velocities

            7 0.25 0.0 0.0
            30 0.0 -0.75 0.0
            """;

    static Stream<String> spellings() {
        return Stream.of(
                CLEAN,
                "\uFEFF" + CLEAN.replace("\n", "\r\n"),
                CLEAN.replace(' ', '\t'),
                CLEAN.strip(),
                CLEAN.replace(' ', '\u00a0').replace("\n\n", "\n\u00a0\n"),
                CLEAN.replace("atomic\n\n", "atomic\nid type x y z\n")
                        .replace("Masses\n\n", "Masses\n------\n")
                        .replace("2 atoms", "2 atoms in all"),
                CLEAN.replace("\n", "# note\n\n"),
                CLEAN.replace("\n\n", "\n"),
                CLEAN.replace(" ", " ".repeat(300)),
                CLEAN.replace("1.5", "+15E-1").replace("0.25", ".25e+00"));
    }

    @ParameterizedTest(name = "spelling {index}")
    @MethodSource("spellings")
    void everySpellingGivesTheSameSystem(String text, @TempDir Path folder) throws IOException {
        DataFile data = DataFile.read(Files.writeString(folder.resolve("two.data"), text));
        assertThat(data.box().lo()).isEqualTo(new Vec3(0, 0, -2));
        assertThat(data.masses()).isEqualTo(Map.of(1, 1.5, 2, 2.5));
        assertThat(data.pairs().coefficients()).hasSize(2).contains(new Coefficients(2, 2, List.of(0.2, 1.2)));
        assertThat(data.atoms().ids()).containsExactly(30, 7);
        assertThat(data.atoms().types()).containsExactly(2, 1);
        assertThat(data.atoms().positions()).containsExactly(1, 0.5, 1, 1.5, 2, 0);
        assertThat(data.atoms().images()).containsExactly(1, 0, -1, 0, 0, 0);
        assertThat(data.atoms().velocities()).containsExactly(0, -0.75, 0, 0.25, 0, 0);
    }

    @ParameterizedTest
    @CsvSource(delimiter = ';', textBlock = """
            2 atoms; 2000000000 atoms; 3; cannot hold
            2 atoms; 3 atoms; 25; ends after 2 of its 3 lines
            2 atoms; 1 atoms; 23; more lines than the header counts
            0 bonds; 4 bonds; 5; 4 bonds
            0.0 4.0 xlo; 4.0 0.0 xlo; 10; positive length
            2 2.5; 1 2.5; 13; two masses
            Atoms # atomic; Atoms # full; 20; style 'full'
            30 2 5.0; 30 3 5.0; 22; from 1 to 2, not 3
            30 2 5.0; 30 2 nan; 22; Expected a number
            30 2 5.0; 30 2 0.4 5.0; 22; id type x y z
            30 2 5.0; 7 2 5.0; 23; id 7 twice
            7 0.25; 8 0.25; 27; Atom 8 is not in
            7 0.25; 30 0.25; 28; two velocities
            30 2 5.0; 30 Cu 5.0; 22; label 'Cu'
            0 bonds; 1 0 0 avec; 10; both by edge vectors and by bounds
            Velocities; Bonds; 25; section 'Bonds'
            """)
    void faultsAreNamedWithTheirLine(String good, String bad, int line, String cause, @TempDir Path folder)
            throws IOException {
        Path file = Files.writeString(folder.resolve("bad.data"), CLEAN.replace(good, bad));
        assertThatThrownBy(() -> DataFile.read(file))
                .isInstanceOf(WhirlException.class)
                .hasMessageStartingWith(file + ":" + line + ": ")
                .hasMessageContaining(cause);
    }

    @Test
    void ofManyFaultsInALongSectionTheFirstIsNamed(@TempDir Path folder) throws IOException {
        int count = 70_000;
        String atoms = IntStream.rangeClosed(1, count)
                .mapToObj(id -> id + " 1 0 0 " + (id > 66_000 ? "?" : "0"))
                .collect(Collectors.joining("\n"));
        Path file =
                Files.writeString(folder.resolve("long.data"), "\n" + count + " atoms\n1 atom types\nAtoms\n" + atoms);
        assertThatThrownBy(() -> DataFile.read(file)).hasMessageStartingWith(file + ":66005: ");
    }

    @ParameterizedTest
    @CsvSource({"1, small.data", "9001, large.data.gz"})
    void aWrittenFileReadsBackToTheSameBits(int count, String name, @TempDir Path folder) {
        AtomSystem system = RandomSystems.of(count, 5);
        new DataWriter(system).withLabelledAtoms(true).write(folder.resolve(name), 0);
        DataFile data = DataFile.read(folder.resolve(name));
        assertThat(data.box()).isEqualTo(system.box());
        assertThat(data.labels()).isEqualTo(Map.of(1, "Ar", 2, "Kr"));
        assertThat(RandomSystems.rowsById(data.atoms())).isEqualTo(RandomSystems.rowsById(system.atoms()));
    }

    @Property(seed = "4", tries = 2000)
    void shortestNumbersReadBack(@ForAll long bits, @ForAll @IntRange(min = -30, max = 70) int exponent) {
        double moderate = Math.scalb((double) bits, exponent - Long.SIZE);
        for (double value : new double[] {Double.longBitsToDouble(bits), moderate, Math.rint(moderate)}) {
            if (Double.isFinite(value)) {
                String text = Decimals.shortest(new StringBuilder("E "), value).substring(2);
                assertThat(Numbers.real(text)).isEqualTo(value);
                assertThat(text).matches("-?(0|[1-9]\\d*)(\\.\\d*[1-9])?(e[-+]\\d{2,3})?");
            }
        }
    }
}
