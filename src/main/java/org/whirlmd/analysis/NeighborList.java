package org.whirlmd.analysis;

import org.jspecify.annotations.Nullable;
import org.whirlmd.model.Box;
import org.whirlmd.model.Require;
import org.whirlmd.model.Vec3;
import org.whirlmd.model.WhirlException;

/**
 * The pairs of atoms within a cutoff, for your own code to iterate or pack. It needs no simulation, and works in any {@link Box}:
 * where that is thinner than two cutoffs, every periodic image counts, an atom's own included. Lengths are in any one unit.
 *
 * <p>It stores the pairs within the cutoff plus a skin, and builds them anew, on the common pool, only when atoms or box have changed
 * enough for a pair to be missing. What it reports is always exactly the pairs within the cutoff at the last positions.
 * Any number of threads may read it at once, but not while one changes it.
 *
 * {@snippet :
 * try (NeighborList list = new NeighborList(2.5, 0.3)) {
 *     list.update(positions, box);
 *     list.forEachPair((i, j, dx, dy, dz) -> histogram.add(Math.sqrt(dx * dx + dy * dy + dz * dz)));
 * }
 * }
 */
public final class NeighborList implements AutoCloseable {
    /** Hears of pairs of atoms, which are counted from 0. */
    @FunctionalInterface
    public interface Visitor {
        /** The separation points from atom {@code i} to the image of atom {@code j} that is within the cutoff. */
        void visit(int i, int j, double dx, double dy, double dz);
    }

    /**
     * Pairs in compressed rows. The arrays are the caller's to keep.
     *
     * @param offsets atom i has the entries from {@code offsets[i]} up to {@code offsets[i + 1]}
     * @param neighbors each entry's atom j
     * @param shifts three numbers for each entry: the separation is position j less position i, plus so many of each edge of the box
     */
    @SuppressWarnings("ArrayRecordComponent")
    public record Packed(int[] offsets, int[] neighbors, int[] shifts) {}

    private final double cutoff, skin;
    private @Nullable ListedPairs pairs;
    private long builds;
    private boolean closed;

    /**
     * An empty list.
     *
     * @param skin a wider one makes builds rarer and iteration slower; about a tenth of the cutoff suits a liquid
     */
    public NeighborList(double cutoff, double skin) {
        this.cutoff = Require.positive(cutoff, "The cutoff");
        this.skin = Require.notNegative(skin, "The skin");
    }

    /**
     * Copies in new positions and a new box. Both may have changed in any way, and so may the number of atoms.
     *
     * @param positions x, y and z of one atom after another, inside the box or not; in a 2-D box z is ignored
     * @return whether the list was built anew
     */
    public boolean update(double[] positions, Box box) {
        requireOpen();
        if (positions.length % 3 != 0) {
            throw new WhirlException(
                    "The array of positions has length " + positions.length + ", which is not a multiple of 3");
        }
        Require.positions(positions, box);
        return (pairs == null || !pairs.follow(positions, box)) && build(positions, box);
    }

    /**
     * Moves one atom. That takes constant time while it stays within half the skin of where it was at the last build.
     *
     * @return whether the list was built anew
     */
    public boolean move(int atom, Vec3 position) {
        ListedPairs current = pairs(atom);
        Require.position(position, atom, current.box());
        return !current.follow(atom, position) && build(current.positions(), current.box());
    }

    /** Visits each pair once, by rising {@code i}, with {@code i <= j}. */
    public void forEachPair(Visitor visitor) {
        ListedPairs current = pairs();
        for (int atom = 0; atom < current.atoms(); atom++) {
            current.visit(atom, true, visitor);
        }
    }

    /** Visits all neighbours of one atom, which is {@code i}. */
    public void forEachNeighbor(int atom, Visitor visitor) {
        pairs(atom).visit(atom, false, visitor);
    }

    /** Each pair once, under its lower atom. */
    public Packed packHalf() {
        return pairs().pack(true);
    }

    /** Each pair twice, under both its atoms. */
    public Packed packFull() {
        return pairs().pack(false);
    }

    /** How often the list has been built. */
    public long builds() {
        return builds;
    }

    /** Lets go of its memory. Closing twice is harmless. */
    @Override
    public void close() {
        closed = true;
        pairs = null;
    }

    private boolean build(double[] positions, Box box) {
        pairs = null; // Frees the old rows first, and leaves none that are stale if this fails.
        pairs = new ListedPairs(positions, box, cutoff, skin);
        builds++;
        return true;
    }

    private ListedPairs pairs(int atom) {
        Require.between(atom, 0, pairs().atoms() - 1, "The index of an atom");
        return pairs();
    }

    private ListedPairs pairs() {
        requireOpen();
        if (pairs == null) {
            throw new WhirlException("The neighbour list has no positions yet: call update first");
        }
        return pairs;
    }

    private void requireOpen() {
        if (closed) {
            throw new WhirlException("The neighbour list is closed");
        }
    }
}
