package org.whirlmd.engine;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.ArrayList;
import java.util.List;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.IntRange;
import org.whirlmd.neighbor.Columns;
import org.whirlmd.neighbor.Rows;
import org.whirlmd.neighbor.SortedAtoms;

class RowsTest {
    @Property(tries = 150, seed = "1")
    void listsHoldExactlyTheBruteForcePairs(
            @ForAll Systems.Kind kind,
            @ForAll long seed,
            @ForAll @IntRange(max = 5) int rowBits,
            @ForAll boolean relative) {
        int packing = relative ? Rows.RELATIVE : Rows.WIDE;
        Job job = Systems.random(kind, Systems.ARGON, seed);
        Listing listing = new Listing(job, rowBits, packing);
        Setup setup = listing.setup;
        SortedAtoms atoms = listing.atoms;
        int count = listing.count, copyBits = Rows.copyBits(listing.grid, setup.features());
        int[] surplus = new int[count * count];
        for (int row = 0; row < count << rowBits; row++) {
            for (int entry : listing.entries(row, listing.words, listing.lengths)) {
                surplus[count * origin(atoms, row >> rowBits) + origin(atoms, entry >> copyBits)]++;
            }
        }
        // Pairs within rounding of the list radius, which lies a little beyond 2.8, may fall either way.
        int[] optional = new int[count * count];
        for (var pair : BruteForce.neighbors(
                job.box(), job.atoms(), 2 * setup.geometry().radius() - 2.8)) {
            boolean needed = pair.separation().norm() < 2.8;
            surplus[count * pair.i() + pair.j()] -= needed ? 1 : 0;
            optional[count * pair.i() + pair.j()] += needed ? 0 : 1;
        }
        List<String> wrong = new ArrayList<>();
        for (int pair = 0; pair < surplus.length; pair++) {
            if (surplus[pair] < 0 || surplus[pair] > optional[pair]) {
                wrong.add(pair / count + "-" + pair % count);
            }
        }
        assertThat(wrong).isEmpty();
    }

    private static int origin(SortedAtoms atoms, int slot) {
        return atoms.tags()[Columns.ORIGIN * atoms.stride + slot];
    }
}
