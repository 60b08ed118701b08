package org.whirlmd.io;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.whirlmd.io.Restart.Owner;
import org.whirlmd.model.AtomSystem;
import org.whirlmd.model.Boundary;
import org.whirlmd.model.PairParameters;
import org.whirlmd.model.PairParameters.Coefficients;
import org.whirlmd.model.Units;
import org.whirlmd.model.Vec3;
import org.whirlmd.model.WhirlException;

class RestartFileTest {
    private Path file;

    /** The file of version 1 must stay as it is, whatever later versions write. */
    @BeforeEach
    void copyVersionOne(@TempDir Path folder) throws IOException {
        file = folder.resolve("state");
        try (InputStream stored = Objects.requireNonNull(getClass().getResourceAsStream("version1.restart"))) {
            Files.copy(stored, file);
        }
    }

    @Test
    void versionOneOpens() {
        Restart restart = RestartFile.read(file);
        AtomSystem system = restart.system();
        assertThat(List.of(restart.step(), restart.time(), restart.timestep()))
                .isEqualTo(List.of(5_000_000_000L, 12.5, 0.002));
        assertThat(system.units()).isEqualTo(Units.METAL);
        assertThat(system.box().tilt()).isEqualTo(new Vec3(1, 0, 0));
        assertThat(system.box().boundaries()).map(Boundary::letters).containsExactly("pp", "pp", "fm");
        assertThat(system.masses()).containsExactly(39.948, 83.798);
        assertThat(system.labels().type("Kr")).hasValue(2);
        assertThat(system.members(system.group("heavy"))).containsExactly(1);
        assertThat(system.atoms().positions()).containsExactly(2, 2, 2, 6, 4, 4);
        assertThat(system.atoms().velocities()).containsExactly(0, 0, 0, 0.5, 0, -1);
        assertThat(system.atoms().images()).containsExactly(0, 0, 0, -2, 1, 0);
        assertThat(restart.pairs().style()).isEqualTo("lj/cut");
        assertThat(restart.pairs().coefficients()).contains(new Coefficients(1, 2, List.of(0.01, 3.4, 8.0)));
    }

    @Test
    void everyChangedOrMissingByteIsNoticed() throws IOException {
        byte[] whole = Files.readAllBytes(file);
        for (int at = 0; at < whole.length; at++) {
            byte[] changed = whole.clone();
            changed[at] ^= (byte) (1 << (at % Byte.SIZE));
            for (byte[] damaged : List.of(changed, Arrays.copyOf(whole, at))) {
                Files.write(file, damaged);
                assertThatThrownBy(() -> RestartFile.read(file))
                        .isInstanceOf(WhirlException.class)
                        .hasMessageStartingWith(file + ": ");
            }
        }
    }

    @Test
    void atomsAndStatesKeepTheirBits() {
        AtomSystem system = RandomSystems.of(12_345, 2);
        system.defineGroup("odd", atom -> atom % 2 == 1);
        Owner owner = new Owner("1", "temp/csvr");
        double[] chain = {-0.0, Math.E, Double.MIN_VALUE};
        new RestartFile(new Restart(system, 1, 2, 3, PairParameters.NONE, Map.of(owner, Map.of("chain", chain))))
                .write(file);
        Restart read = RestartFile.read(file);
        assertThat(RandomSystems.rowsById(read.system().atoms())).isEqualTo(RandomSystems.rowsById(system.atoms()));
        assertThat(read.system().groups()).isEqualTo(system.groups());
        assertThat(read.pairs()).isEqualTo(PairParameters.NONE);
        assertThat(read.fixes())
                .hasEntrySatisfying(
                        owner, state -> assertThat(state.get("chain")).containsExactly(chain));
    }

    @Test
    void unknownSectionsAreRefusedUnlessTheyAreNotes() throws IOException {
        Sections sections = SectionFile.read(file, _ -> 0, read -> read);
        sections.putWords("note/author", List.of("someone"));
        SectionFile.write(sections, file);
        assertThat(RestartFile.read(file).system().atomCount()).isEqualTo(2);
        sections.putDoubles("atoms/unheard-of", 1, -1);
        SectionFile.write(sections, file);
        assertThatThrownBy(() -> RestartFile.read(file))
                .hasMessageContaining("'atoms/unheard-of' needs a newer version");
    }

    @Test
    void aFailedWriteLeavesTheOldFileAndNoOther() throws IOException {
        Sections sections = SectionFile.read(file, _ -> 0, read -> read);
        sections.putDoubles("x".repeat(5000), 1);
        assertThatThrownBy(() -> SectionFile.write(sections, file)).isInstanceOf(WhirlException.class);
        assertThat(RestartFile.read(file).system().atomCount()).isEqualTo(2);
        assertThat(file.resolveSibling(".").toFile().list()).containsExactly("state");
    }

    @Test
    void aFileOfLammpsIsRecognised() throws IOException {
        Files.writeString(file, "LammpS RestartT\0\1\0\0\0");
        assertThatThrownBy(() -> RestartFile.read(file)).hasMessageContaining("lmp -restart2data " + file);
    }
}
