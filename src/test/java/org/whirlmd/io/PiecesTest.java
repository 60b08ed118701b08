package org.whirlmd.io;

import static java.lang.foreign.ValueLayout.JAVA_BYTE;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.ByteArrayOutputStream;
import java.lang.foreign.MemorySegment;
import java.nio.ByteBuffer;
import java.util.Arrays;
import java.util.Random;
import org.junit.jupiter.api.Test;
import org.whirlmd.cli.Jobs;
import org.whirlmd.model.Ranks;

class PiecesTest {
    @Test
    void unevenSharesTravelInBoundedPieces() {
        int[] starts = {0, 5, 5, 2_500_001, 2_600_000};
        byte[] file = new byte[starts[4]];
        new Random(1).nextBytes(file);
        Jobs.together(4, world -> {
            Ranks ranks = world.ranks();
            int from = starts[ranks.rank()], to = starts[ranks.rank() + 1];
            MemorySegment share = Pieces.allocate(to - from);
            ByteBuffer source = ByteBuffer.wrap(file);
            Pieces.scatter(ranks, share, count -> {
                assertThat(count).isLessThanOrEqualTo(1 << 20);
                byte[] piece = new byte[count];
                source.get(piece);
                return piece;
            });
            assertThat(Arrays.mismatch(share.toArray(JAVA_BYTE), Arrays.copyOfRange(file, from, to)))
                    .isEqualTo(-1);
            ByteArrayOutputStream copy = new ByteArrayOutputStream();
            Pieces.gather(ranks, share, piece -> {
                assertThat(piece.length).isLessThanOrEqualTo(1 << 20);
                copy.writeBytes(piece);
            });
            assertThat(Arrays.mismatch(copy.toByteArray(), ranks.rank() == 0 ? file : new byte[0]))
                    .isEqualTo(-1);
        });
    }
}
