package org.whirlmd.neighbor;

import java.util.Arrays;
import org.whirlmd.model.Atoms;

/**
 * The pairs that neighbour lists leave out, such as bonded ones, as ranges of ids for each atom. They must be symmetric.
 *
 * <p>The table begins with two values for each atom, in the model's order: where its ranges begin, and its id. A range has
 * its first id, its last, and 1 if all periodic images are left out or 0 if only the nearest is.
 */
public final class Omissions {
    public static final Omissions NONE = new Omissions(new int[1]);
    private static final int HEADER = 2, RANGE = 3;

    private final int[] table;

    private Omissions(int[] table) {
        this.table = table;
    }

    /** Takes the ranges of one atom after another. */
    public static final class Builder {
        private final int atoms;
        private int[] table;
        private int size, current;

        public Builder(Atoms all) {
            atoms = all.count();
            size = HEADER * atoms + 1;
            table = new int[size + RANGE];
            table[0] = size;
            for (int atom = 0; atom < atoms; atom++) {
                table[HEADER * atom + 1] = all.ids()[atom];
            }
        }

        /**
         * Leaves a range of ids out of an atom's list. Atoms must come in rising order, and ranges that do too are merged.
         * A range for the nearest image may hold the atom's own id, which so joins the ranges on either side.
         */
        public Builder omit(int atom, int firstId, int lastId, boolean allImages) {
            if (atom < current) {
                throw new IllegalArgumentException("Atoms must come in rising order");
            }
            advanceTo(atom);
            int last = size - RANGE, images = allImages ? 1 : 0, own = table[HEADER * atom + 1];
            boolean follows = last >= table[HEADER * atom]
                    && table[last + 2] == images
                    && (table[last + 1] == firstId - 1
                            || (!allImages && table[last + 1] == own - 1 && firstId - 1 == own));
            if (follows) {
                table[last + 1] = lastId;
                return this;
            }
            if (size + RANGE > table.length) {
                table = Arrays.copyOf(table, Math.addExact(size, size / 2 + RANGE));
            }
            table[size++] = firstId;
            table[size++] = lastId;
            table[size++] = images;
            return this;
        }

        public Omissions build() {
            Omissions all = buildTable();
            return all.omitsAny() ? all : NONE;
        }

        /** With a table even if no pair is left out. */
        public Omissions buildTable() {
            advanceTo(atoms);
            return new Omissions(Arrays.copyOf(table, size));
        }

        private void advanceTo(int atom) {
            while (current < atom) {
                table[HEADER * ++current] = size;
            }
        }
    }

    /** Whether there is no table. */
    public boolean isEmpty() {
        return equals(NONE);
    }

    public boolean omitsAny() {
        return table.length > Math.max(1, table[0]);
    }

    /** What the kernel bodies below read. */
    public int[] table() {
        return table;
    }

    public static int id(int[] table, int origin) {
        return table[HEADER * origin + 1];
    }

    /** No id below this one is left out of an atom's list. */
    public static int lowest(int[] table, int origin) {
        int lowest = Integer.MAX_VALUE;
        for (int at = table[HEADER * origin]; at < table[HEADER * origin + HEADER]; at += RANGE) {
            lowest = Math.min(lowest, table[at]);
        }
        return lowest;
    }

    /** Whether an atom has several ranges, so that some ids between its lowest and its highest may be listed. */
    public static boolean hasGaps(int[] table, int origin) {
        return table[HEADER * origin + HEADER] - table[HEADER * origin] > RANGE;
    }

    /** No id above this one is left out of an atom's list. */
    public static int highest(int[] table, int origin) {
        int highest = 0;
        for (int at = table[HEADER * origin]; at < table[HEADER * origin + HEADER]; at += RANGE) {
            highest = Math.max(highest, table[at + 1]);
        }
        return highest;
    }

    /**
     * 1 if an image of the atom with an id is left out of an atom's list, else 0.
     *
     * @param nearest 1 for the nearest image, else 0
     */
    public static int omits(int[] table, int origin, int id, int nearest) {
        int omits = 0;
        for (int at = table[HEADER * origin]; at < table[HEADER * origin + HEADER]; at += RANGE) {
            omits |= (((id - table[at]) | (table[at + 1] - id)) < 0 ? 0 : 1) & (nearest | table[at + 2]);
        }
        return omits;
    }

    /** Writes the tags that follow from a freshly sorted atom's origin. */
    public static void link(int slot, int[] tags, int[] table, int stride, int features) {
        int origin = tags[Columns.ORIGIN * stride + slot];
        if ((features & Frame.LINKED) != 0) {
            tags[Columns.SLOT_OF * stride + origin] = slot;
        }
        if ((features & Frame.OMITS) != 0) {
            tags[Columns.ID * stride + slot] = id(table, origin);
        }
    }
}
