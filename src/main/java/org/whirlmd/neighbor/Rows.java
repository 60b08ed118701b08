package org.whirlmd.neighbor;

import static org.whirlmd.neighbor.Frame.CELLS;
import static org.whirlmd.neighbor.Frame.COPY_BITS;
import static org.whirlmd.neighbor.Frame.FROM_ANCHORS;
import static org.whirlmd.neighbor.Frame.RADIUS2;
import static org.whirlmd.neighbor.Frame.ROW_CAPACITY;
import static org.whirlmd.neighbor.Frame.STENCIL;
import static org.whirlmd.neighbor.Frame.THIN;
import static org.whirlmd.neighbor.Frame.TILTED;
import static org.whirlmd.neighbor.Frame.XX;
import static org.whirlmd.neighbor.Frame.XY;
import static org.whirlmd.neighbor.Frame.XZ;
import static org.whirlmd.neighbor.Frame.YY;
import static org.whirlmd.neighbor.Frame.YZ;
import static org.whirlmd.neighbor.Frame.ZZ;

import org.whirlmd.model.Require;
import org.whirlmd.model.WhirlException;

/**
 * The full neighbour list, packed, and the kernel body that builds one row of it.
 *
 * <p>An <i>entry</i> is a neighbour's slot; in a thin box, the low bits say which copy of the box it is in. Three or
 * four entries fill a 64-bit word, first entry highest, and the atom's own entry pads any word. Rows lie side by
 * side in blocks of 32, so that adjacent device threads read adjacent words:
 *
 * <pre>
 * | row 0, word 0 | row 1, word 0 | ... | row 31, word 0 | row 0, word 1 | ... | row 32, word 0 | ...
 * </pre>
 *
 * An atom has one row for each thread that shares it, and row k holds the neighbours whose slot is k modulo that number.
 */
public final class Rows {
    /** The distance between successive words of a row. */
    public static final int PITCH = 32;
    /** Skips from TornadoVM's 16-byte array header to a 128-byte boundary. */
    private static final int LEAD = 14;

    /**
     * The packings, each named by the width of its fields: four entries of 15 bits; three of 21; or one of 30, and how
     * far three more lie above that. Such a distance is 0 for padding.
     */
    public static final int NARROW = 15, WIDE = 21, RELATIVE = 11;

    /** The length of the scratch array that a build needs. */
    public static final int NOTES = 32;

    /** How many candidates one note covers. */
    private static final int MASK_BITS = 28;

    /** How many candidates are tested at once, so that their loads overlap. */
    private static final int GROUP = 4;

    /** How far past the last slot a build may read anchors and ids. */
    public static final int OVERREAD = GROUP * PITCH;

    private Rows() {}

    /** The densest packing for so many different entries. None uses the sign bit, which spares an unsigned shift. */
    public static int packing(long differentEntries) {
        return differentEntries <= 1 << 15 ? NARROW : differentEntries <= 1 << 21 ? WIDE : RELATIVE;
    }

    /** How many entries a word has. */
    public static int perWord(int packing) {
        return packing == WIDE ? 3 : 4;
    }

    /** The length of the array for these rows, with room for a reader to fetch one word ahead. */
    public static int words(long rows, int capacity) {
        long words = LEAD + Math.ceilDiv(rows, PITCH) * PITCH * capacity + PITCH;
        if (words > Integer.MAX_VALUE - PITCH) {
            throw new WhirlException("The neighbour lists need " + (words >> 27)
                    + " GiB, and the limit is 16 GiB: use fewer atoms or a shorter cutoff");
        }
        Require.memory((double) Long.BYTES * words, 1, "The neighbour lists");
        return (int) words;
    }

    /** The most words that any of the first {@code rows} rows needs. */
    public static int longest(int[] lengths, int rows) {
        int longest = 0;
        for (int row = 0; row < rows; row++) {
            longest = Math.max(longest, lengths[row]);
        }
        return longest;
    }

    /** The capacity to grow to once a row needs this many words. */
    public static int grown(int needed) {
        return needed + needed / 4 + 1;
    }

    /** The index of a row's first word. */
    public static int start(int row, int[] grid) {
        return LEAD + (row & -PITCH) * grid[ROW_CAPACITY] + (row & (PITCH - 1));
    }

    /** Entry number {@code index} of a word of the row of the atom whose own entry is {@code self}. */
    public static int entry(long word, int index, int self, int packing) {
        int entry = (int) (word >> (packing * (perWord(packing) - 1 - index))) & ((1 << packing) - 1);
        if (packing == RELATIVE) {
            int first = (int) (word >> (3 * RELATIVE)) & ((1 << 30) - 1);
            entry = index == 0 ? first : entry == 0 ? self : first + entry;
        }
        return entry;
    }

    /** The field for an entry that follows a word's first; negative if it does not fit. */
    private static int field(int entry, int first, int packing) {
        return packing == RELATIVE ? (entry - first) | (((1 << RELATIVE) - 1 - (entry - first)) >> 31) : entry;
    }

    private static int padding(int self, int packing) {
        return packing == RELATIVE ? 0 : self;
    }

    /** How many low bits of an entry name the copy of the box. */
    public static int copyBits(int[] grid, int features) {
        return (features & THIN) == 0 ? 0 : grid[COPY_BITS] + grid[COPY_BITS + 1] + grid[COPY_BITS + 2];
    }

    /** How far, along an axis, an entry's copy of the box lies from the first, in units of 2^-64 of the supercell. */
    public static long copyOffset(int entry, int axis, int[] grid) {
        int below = (axis > 0 ? grid[COPY_BITS] : 0) + (axis > 1 ? grid[COPY_BITS + 1] : 0);
        return (long) (entry >> below) << (63 - grid[COPY_BITS + axis]) << 1;
    }

    /** A difference of anchors along an axis, rounded to whole copies of the box: zero for the nearest image. */
    public static int wholeBoxes(int apart, int axis, int[] grid) {
        int shift = 31 - grid[COPY_BITS + axis];
        return (apart + (1 << shift)) & (-2 << shift);
    }

    /**
     * Fills one row from atoms sorted by cell. It first <i>notes</i> each run of candidates, as its first entry and a bit for
     * each that is in range, and writes the entries afterwards.
     *
     * @param start where the row's first word goes
     * @param starts the first slot of each cell
     * @param rowBits an atom has 2^rowBits rows
     * @return how many words the row needs; if that exceeds the capacity, its contents are invalid
     */
    public static int build(
            int row,
            int start,
            int[] anchors,
            int[] starts,
            int[] tags,
            int[] omissions,
            double[] frame,
            int[] grid,
            long[] words,
            long[] notes,
            int stride,
            int rowBits,
            int packing,
            int features) {
        int atom = row >> rowBits, share = 1 << rowBits, copyBits = copyBits(grid, features);
        int cellsX = grid[CELLS], cellsY = grid[CELLS + 1], cellsZ = grid[CELLS + 2];
        int firstX = Cells.first(Cells.along(0, anchors[atom], grid), grid[STENCIL], cellsX);
        int firstY = Cells.first(Cells.along(1, anchors[stride + atom], grid), grid[STENCIL + 1], cellsY);
        int firstZ = Cells.first(Cells.along(2, anchors[2 * stride + atom], grid), grid[STENCIL + 2], cellsZ);
        int endX = firstX + Cells.spanned(grid[STENCIL], cellsX);
        int spanY = Cells.spanned(grid[STENCIL + 1], cellsY), spanZ = Cells.spanned(grid[STENCIL + 2], cellsZ);
        float xx = (float) frame[FROM_ANCHORS + XX], xy = (float) frame[FROM_ANCHORS + XY];
        float yy = (float) frame[FROM_ANCHORS + YY], xz = (float) frame[FROM_ANCHORS + XZ];
        float zz = (float) frame[FROM_ANCHORS + ZZ], yz = (float) frame[FROM_ANCHORS + YZ];
        float radius2 = (float) frame[RADIUS2];

        int self = atom << copyBits, last = grid[ROW_CAPACITY] - 1;
        int full = 0;
        int origin = 0, lowest = 0, highest = 0;
        if ((features & Frame.OMITS) != 0) {
            origin = tags[Columns.ORIGIN * stride + atom];
            lowest = Omissions.lowest(omissions, origin);
            highest = Omissions.highest(omissions, origin);
        }
        // The stretch along x comes in two pieces where it wraps around.
        int passes = (endX > cellsX ? 2 : 1) << copyBits, runs = passes * spanZ * spanY, noted = 0, waiting = 0;
        for (int pass = 0; pass < passes; pass++) {
            int copy = pass & ((1 << copyBits) - 1), piece = pass >> copyBits;
            int fromX = firstX * (1 - piece), toX = Math.min(endX - piece * cellsX, cellsX);
            int ownX = anchors[atom], ownY = anchors[stride + atom], ownZ = anchors[2 * stride + atom];
            if ((features & THIN) != 0) {
                ownX -= Cells.anchor(copyOffset(copy, 0, grid));
                ownY -= Cells.anchor(copyOffset(copy, 1, grid));
                ownZ -= Cells.anchor(copyOffset(copy, 2, grid));
            }
            for (int z = 0; z < spanZ; z++) {
                int plane = Cells.wrap(firstZ + z, cellsZ) * cellsY;
                for (int y = 0; y < spanY; y++) {
                    int cell = (plane + Cells.wrap(firstY + y, cellsY)) * cellsX;
                    int from = starts[cell + fromX], to = starts[cell + toX];
                    from += (row - from) & (share - 1);
                    runs--;
                    for (int first = from; first < Math.max(to, from + 1); first += MASK_BITS << rowBits) {
                        int end = Math.min(to, first + (MASK_BITS << rowBits)), mask = 0, suspects = 0;
                        int past = 1 << ((end - first + share - 1) >> rowBits);
                        // Counting in bits stops NVIDIA's compiler from unrolling: the remainders would diverge.
                        for (int bit = 1, group = first; bit < past; bit <<= GROUP, group += GROUP * share) {
                            int near = 0, kin = 0;
                            for (int member = 0; member < GROUP; member++) {
                                int other = group + member * share;
                                int apartX = ownX - anchors[other],
                                        apartY = ownY - anchors[stride + other],
                                        apartZ = ownZ - anchors[2 * stride + other];
                                float a = (float) apartX, b = (float) apartY, c = (float) apartZ;
                                float dx = xx * a, dy = yy * b, dz = zz * c;
                                if ((features & TILTED) != 0) {
                                    dx += xy * b + xz * c;
                                    dy += yz * c;
                                }
                                float distance2 = dx * dx + dy * dy + dz * dz;
                                if ((features & Frame.OMITS) != 0) {
                                    int id = tags[Columns.ID * stride + other];
                                    kin += ((id - lowest) | (highest - id)) < 0 ? 0 : 1 << member;
                                }
                                near += distance2 < radius2 ? 1 << member : 0;
                            }
                            mask += near * bit;
                            suspects += kin * bit;
                        }
                        mask &= past - 1;
                        for (int left = mask & suspects; 0 < left; left &= left - 1) {
                            int other = first + (Integer.bitCount(~left & (left - 1)) << rowBits);
                            int nearest = isNearest(
                                    ownX - anchors[other],
                                    ownY - anchors[stride + other],
                                    ownZ - anchors[2 * stride + other],
                                    grid,
                                    features);
                            mask -= (left & -left)
                                    * Omissions.omits(omissions, origin, tags[Columns.ID * stride + other], nearest);
                        }
                        if ((copy | ((atom - first) & (share - 1)) | (((atom - first) | (end - 1 - atom)) >> 31))
                                == 0) {
                            mask &= ~(1 << ((atom - first) >> rowBits));
                        }
                        if (mask != 0) {
                            notes[noted] = ((long) ((first << copyBits) + copy) << Integer.SIZE) | mask;
                            noted++;
                            waiting += Integer.bitCount(mask);
                        }
                        if (Math.min(NOTES - noted, runs + Math.max(0, to - end)) == 0) {
                            full = write(notes, waiting, full, self, words, start, last, rowBits + copyBits, packing);
                            noted = 0;
                            waiting = 0;
                        }
                    }
                }
            }
        }
        return full;
    }

    /**
     * Appends the words for the entries in some notes to a row that has {@code full} words, and returns its new length. Each
     * round writes one word, so that adjacent device threads write theirs at once.
     *
     * @param spacing the bits of a note are 2^spacing entries apart
     */
    private static int write(
            long[] notes,
            int entries,
            int full,
            int self,
            long[] words,
            int start,
            int last,
            int spacing,
            int packing) {
        int length = full, mask = 0, base = 0, next = 0;
        for (int written = 0; written < entries; length++) {
            long word = 0;
            int first = 0;
            for (int index = 0; index < perWord(packing); index++) {
                if ((mask | (written < entries ? 0 : 1)) == 0) {
                    long note = notes[next];
                    next++;
                    mask = (int) note;
                    base = (int) (note >> Integer.SIZE);
                }
                int entry = base + (Integer.bitCount(~mask & (mask - 1)) << spacing);
                first = index == 0 ? entry : first;
                int field = index == 0 ? entry : field(entry, first, packing);
                int taken = (mask == 0 ? 0 : 1) & (field < 0 ? 0 : 1);
                word = (word << packing) | (taken == 0 ? padding(self, packing) : field);
                mask &= mask - taken;
                written += taken;
            }
            words[start + PITCH * Math.min(length, last)] = word;
        }
        return length;
    }

    /**
     * Fills one row from a run of entries that the host listed for its atom, in the order that {@link #build} gives.
     *
     * @return how many words the row needs
     */
    public static int repack(
            int row,
            int[] entries,
            int from,
            int to,
            int[] grid,
            long[] words,
            int rowBits,
            int packing,
            int features) {
        int copyBits = copyBits(grid, features), start = start(row, grid), last = grid[ROW_CAPACITY] - 1;
        int self = (row >> rowBits) << copyBits, full = 0, room = 0, first = 0;
        long word = 0;
        for (int index = from; index < to; index++) {
            int entry = entries[index];
            if ((((entry >> copyBits) ^ row) & ((1 << rowBits) - 1)) == 0) {
                int field = field(entry, first, packing);
                if (((room - 1) | field) < 0) {
                    full++;
                    room = perWord(packing);
                    first = entry;
                    field = entry;
                    word = 0;
                }
                word = (word << packing) | field;
                room--;
                words[start + PITCH * Math.min(full - 1, last)] = padded(word, room, self, packing);
            }
        }
        return full;
    }

    private static int isNearest(int apartX, int apartY, int apartZ, int[] grid, int features) {
        int boxes = 0;
        if ((features & THIN) != 0) {
            boxes = wholeBoxes(apartX, 0, grid) | wholeBoxes(apartY, 1, grid) | wholeBoxes(apartZ, 2, grid);
        }
        return boxes == 0 ? 1 : 0;
    }

    private static long padded(long word, int room, int self, int packing) {
        long padded = word;
        for (int pad = 0; pad < room; pad++) {
            padded = (padded << packing) | padding(self, packing);
        }
        return padded;
    }
}
