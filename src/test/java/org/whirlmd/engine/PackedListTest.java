package org.whirlmd.engine;

import static org.assertj.core.api.Assertions.assertThat;

import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.IntRange;
import org.whirlmd.neighbor.PackedList;
import org.whirlmd.neighbor.Rows;

class PackedListTest {
    @Property(tries = 60, seed = "2")
    void chunksOfAnySizeRepackToTheRowsThatABuildGives(
            @ForAll Systems.Kind kind,
            @ForAll long seed,
            @ForAll @IntRange(max = 5) int rowBits,
            @ForAll @IntRange(min = 300, max = 100_000) int bufferSize,
            @ForAll boolean relative) {
        int packing = relative ? Rows.RELATIVE : Rows.WIDE;
        Listing listing = new Listing(Systems.random(kind, Systems.ARGON, seed), rowBits, packing);
        PackedList list = new PackedList();
        list.build(
                listing.atoms,
                listing.count,
                listing.setup.job().field().omissions().table(),
                listing.frame,
                listing.grid,
                listing.setup.features());

        long[] words = new long[listing.words.length];
        int[] buffer = new int[bufferSize], lengths = new int[listing.lengths.length];
        for (int first = 0, atoms; first < listing.count; first += atoms) {
            atoms = list.writeChunk(first, buffer);
            assertThat(atoms).isPositive();
            for (int thread = 0; thread < atoms << rowBits; thread++) {
                int index = thread >> rowBits,
                        row = (buffer[index] << rowBits) + thread % (1 << rowBits),
                        from = buffer[2 * atoms + index];
                lengths[row] = Rows.repack(
                        row,
                        buffer,
                        from,
                        from + buffer[atoms + index],
                        listing.grid,
                        words,
                        rowBits,
                        packing,
                        listing.setup.features());
            }
        }
        for (int row = 0; row < listing.count << rowBits; row++) {
            assertThat(listing.entries(row, words, lengths))
                    .isEqualTo(listing.entries(row, listing.words, listing.lengths));
        }
    }
}
