package org.whirlmd.analysis;

import java.util.Arrays;
import java.util.function.IntPredicate;
import org.whirlmd.model.Atoms;
import org.whirlmd.model.Group;
import org.whirlmd.model.Require;
import org.whirlmd.model.Vec3;

/**
 * Common neighbour analysis: each atom's crystal structure, told from the bonds among the neighbours that it shares with
 * each of its neighbours. Two atoms within the cutoff are bonded. The values are 1 for fcc, 2 for hcp, 3 for bcc, 4 for
 * icosahedral and 5 for any other.
 */
public record CommonNeighbors(Group group, double cutoff) implements Quantity {
    private static final int FCC = 1, HCP = 2, BCC = 3, ICOSAHEDRAL = 4, OTHER = 5;
    private static final int CLOSE_PACKED_NEIGHBORS = 12, BCC_NEIGHBORS = 14;
    /** Signatures, as hexadecimal digits: shared neighbours, their bonds, and the most and least bonds of one. */
    private static final int TWO_APART = 0x4211,
            TWO_JOINED = 0x4220,
            SQUARE = 0x4422,
            PENTAGON = 0x5522,
            HEXAGON = 0x6622;

    public CommonNeighbors {
        Require.positive(cutoff, "The cutoff");
    }

    @Override
    public Layout layout() {
        return Layout.ATOM_VECTOR;
    }

    @Override
    public double[][] perAtom(Snapshot now) {
        Vicinity near = new Vicinity(now, Atoms.ALL, cutoff);
        IntPredicate wanted = near.own(group);
        double[] structures = new double[near.atoms.count()];
        near.grid.parts().forEach(search -> {
            double[] arms = new double[3 * BCC_NEIGHBORS];
            int[] bonds = new int[BCC_NEIGHBORS], signatures = new int[BCC_NEIGHBORS];
            while (search.next()) {
                if (wanted.test(search.atom())) {
                    structures[search.atom()] = structure(search, arms, bonds, signatures);
                }
            }
        });
        return near.sendHome(new double[][] {structures});
    }

    /** Bit j of {@code bonds[i]} joins neighbours i and j. */
    private int structure(NeighborSearch search, double[] arms, int[] bonds, int[] signatures) {
        int neighbors = search.findAll(cutoff);
        if (neighbors != CLOSE_PACKED_NEIGHBORS && neighbors != BCC_NEIGHBORS) {
            return OTHER;
        }
        for (int i = 0; i < neighbors; i++) {
            search.separation(i).store(arms, i);
            bonds[i] = 0;
            for (int j = 0; j < i; j++) {
                Vec3 between = Vec3.at(arms, i).minus(Vec3.at(arms, j));
                int bonded = between.dot(between) < cutoff * cutoff ? 1 : 0;
                bonds[i] |= bonded << j;
                bonds[j] |= bonded << i;
            }
        }
        Arrays.setAll(signatures, i -> i < neighbors ? signature(bonds, bonds[i]) : 0);
        if (neighbors == BCC_NEIGHBORS) {
            return count(signatures, SQUARE) == 6 && count(signatures, HEXAGON) == 8 ? BCC : OTHER;
        }
        int apart = count(signatures, TWO_APART);
        if (apart == 6 && count(signatures, TWO_JOINED) == 6) {
            return HCP;
        }
        return apart == neighbors ? FCC : count(signatures, PENTAGON) == neighbors ? ICOSAHEDRAL : OTHER;
    }

    private static int signature(int[] bonds, int shared) {
        int ends = 0, most = 0, least = 0xf;
        for (int left = shared; left != 0; left &= left - 1) {
            int own = Integer.bitCount(bonds[Integer.numberOfTrailingZeros(left)] & shared);
            ends += own;
            most = Math.max(most, own);
            least = Math.min(least, own);
        }
        return Integer.bitCount(shared) << 12 | Math.min(0xf, ends / 2) << 8 | most << 4 | least;
    }

    private static int count(int[] signatures, int wanted) {
        int count = 0;
        for (int signature : signatures) {
            count += signature == wanted ? 1 : 0;
        }
        return count;
    }
}
