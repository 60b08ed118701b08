package org.whirlmd.io;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.whirlmd.model.AtomSystem;
import org.whirlmd.model.Group;

class DumpTest {
    private static final int ATOMS = 2 * Table.BLOCK_ROWS + 7;

    /** The atoms change as soon as each call returns, while the frame is still being written. */
    @Test
    void framesOfManyBlocksHoldTheValuesOfTheirOwnStepInOrderOfId(@TempDir Path folder) throws IOException {
        AtomSystem system = RandomSystems.of(ATOMS, 1);
        List<DumpColumn> columns = DumpColumn.list("id z");
        try (Dump text = Dump.custom(folder + "/t", Group.ALL, columns);
                Dump binary = Dump.custom(folder + "/t.bin", Group.ALL, columns);
                Dump dcd = Dump.dcd(folder + "/t.dcd", Group.ALL, 1)) {
            text.set(DumpOption.HEADER, false);
            for (int step = 0; step < 3; step++) {
                int offset = step;
                Arrays.setAll(system.atoms().positions(), at -> at / 3 < ATOMS ? offset + ATOMS - at / 3 : 0);
                for (Dump dump : List.of(text, binary, dcd)) {
                    dump.write(new Moment(step, 0, 1), system);
                }
            }
            Arrays.fill(system.atoms().positions(), 0);
        }
        List<String> lines = Files.readAllLines(folder.resolve("t"));
        assertThat(lines).hasSize(3 * ATOMS);
        for (int line = 0; line < lines.size(); line++) {
            assertThat(lines.get(line)).isEqualTo(3 * (line % ATOMS + 1) + " " + (line / ATOMS + line % ATOMS + 1));
        }
        ByteBuffer doubles = bytes(folder.resolve("t.bin"));
        ByteBuffer floats = bytes(folder.resolve("t.dcd"));
        for (int fromEnd = 1; fromEnd <= ATOMS; fromEnd++) {
            assertThat(doubles.getDouble(doubles.limit() + 8 - 16 * fromEnd)).isEqualTo(ATOMS + 3 - fromEnd);
            assertThat(floats.getFloat(floats.limit() - 4 - 4 * fromEnd)).isEqualTo((float) (ATOMS + 3 - fromEnd));
        }
    }

    private static ByteBuffer bytes(Path file) throws IOException {
        return ByteBuffer.wrap(Files.readAllBytes(file)).order(ByteOrder.LITTLE_ENDIAN);
    }
}
