package org.whirlmd.force;

import static org.whirlmd.force.CurvesMixed.SLOPE;
import static org.whirlmd.force.CurvesMixed.VALUE;
import static org.whirlmd.neighbor.Columns.TYPE;
import static org.whirlmd.neighbor.Frame.MANY_TYPES;
import static org.whirlmd.neighbor.Frame.MEASURED;
import static org.whirlmd.neighbor.Frame.TYPES;

import org.whirlmd.model.WhirlException;
import org.whirlmd.neighbor.BadgesMixed;
import org.whirlmd.neighbor.Columns;
import org.whirlmd.neighbor.Fixed;
import org.whirlmd.neighbor.Frame;
import org.whirlmd.neighbor.Rows;

/**
 * The kernel bodies for {@link Terms} over a full list. Many-body terms take two passes over the atoms, and the first
 * leaves its results in {@code work}: two columns for each embedding term, then the {@link BondsMixed bonds}.
 */
public final class TermsMixed {
    /** Far above any material's. A three-body potential's work grows with the square of this. */
    private static final int MOST_BONDS = 4096;

    private TermsMixed() {}

    /** How long {@code work} must be for this many workers, if an atom can have this many bonds. */
    public static int workSize(int stride, int workers, int bondRoom, int features) {
        if (bondRoom > BondsMixed.grown(MOST_BONDS)) {
            throw new WhirlException("An atom would have more than " + MOST_BONDS
                    + " neighbours within the three-body cutoff: check the potential's lengths and units");
        }
        long size = EmbeddingMixed.COLUMNS * (long) Kernels.embeddings(features) * stride
                + ((features & Kernels.BONDS) == 0 ? 0 : BondsMixed.size(stride, workers, bondRoom));
        if (size > Integer.MAX_VALUE - 8) {
            throw new WhirlException("This many-body potential needs " + ((size * Float.BYTES) >> 30)
                    + " GiB for its bonds, more than one array holds: use fewer atoms");
        }
        return Math.max(1, (int) size);
    }

    /** The same for a kernel in which each atom is a worker, if the stride is a multiple of 32. */
    public static int workEnd(int[] grid, int stride, int features) {
        int end = EmbeddingMixed.slopes(Kernels.embeddings(features), stride);
        if ((features & Kernels.BONDS) != 0) {
            end = BondsMixed.records(stride, grid[Frame.BOND_ROOM], stride, features);
        }
        return end;
    }

    /**
     * The first pass, for one atom and all its list rows.
     *
     * @param worker a number that no other atom has at the same time; those within 32 share cache lines
     * @param half where the current sites begin
     * @return how many bonds the atom has; if that exceeds the room for them, the results are invalid
     */
    public static int prepare(
            int atom,
            int worker,
            int firstRow,
            int rowCount,
            @Fixed int[] sites,
            int half,
            int[] tags,
            long[] words,
            int[] lengths,
            double[] frame,
            int[] grid,
            float[] table,
            float[] work,
            int stride,
            int packing,
            int features,
            ArithmeticMixed math) {
        int types = types(grid, features), ownType = type(tags, atom, stride, features), count = 0;
        for (int term = 0; term < Kernels.embeddings(features); term++) {
            float density = density(
                    atom, term, firstRow, rowCount, sites, half, tags, words, lengths, frame, grid, table, stride,
                    packing, features, math);
            EmbeddingMixed.embed(density, term, ownType, types, table, work, atom, stride);
        }
        if ((features & Kernels.BONDS) != 0) {
            int room = grid[Frame.BOND_ROOM], bonds = BondsMixed.records(worker, room, stride, features);
            count = findBonds(
                    atom, firstRow, rowCount, sites, half, tags, words, lengths, frame, grid, table, work, bonds, room,
                    stride, packing, features, math);
            BondsMixed.evaluate(work, bonds, Math.min(count, room), ownType, types, table, features, math);
            BondsMixed.publish(work, bonds, Math.min(count, room), atom, room, stride, features);
        }
        return count;
    }

    /** An embedding term's density at an atom, from {@code rowCount} of its list rows. */
    public static float density(
            int atom,
            int term,
            int firstRow,
            int rowCount,
            @Fixed int[] sites,
            int half,
            int[] tags,
            long[] words,
            int[] lengths,
            double[] frame,
            int[] grid,
            float[] table,
            int stride,
            int packing,
            int features,
            ArithmeticMixed math) {
        int curves = CurvesMixed.entry(1 + term, type(tags, atom, stride, features), 0, types(grid, features));
        float density = sumCurves(
                atom, firstRow, rowCount, sites, half, tags, words, lengths, frame, grid, table, curves, stride,
                packing, features, math, false);
        if (density > CurvesMixed.LINK / 2) {
            density = sumCurves(
                    atom, firstRow, rowCount, sites, half, tags, words, lengths, frame, grid, table, curves, stride,
                    packing, features, math, true);
        }
        return density;
    }

    /** The sum over an atom's neighbours of the curves whose directory entries, by type, begin at {@code curves}. */
    private static float sumCurves(
            int atom,
            int firstRow,
            int rowCount,
            @Fixed int[] sites,
            int half,
            int[] tags,
            long[] words,
            int[] lengths,
            double[] frame,
            int[] grid,
            float[] table,
            int curves,
            int stride,
            int packing,
            int features,
            ArithmeticMixed math,
            boolean followsLinks) {
        @Fixed int ownX = sites[half + atom];
        @Fixed int ownY = sites[half + stride + atom];
        @Fixed int ownZ = sites[half + 2 * stride + atom];
        int copyBits = Rows.copyBits(grid, features), self = atom << copyBits;
        float density = 0;
        for (int row = firstRow; row < firstRow + rowCount; row++) {
            int start = Rows.start(row, grid), end = start + Rows.PITCH * lengths[row];
            long ahead = words[start];
            for (int next = start + Rows.PITCH; next < end + Rows.PITCH; next += Rows.PITCH) {
                long word = ahead;
                ahead = words[next];
                for (int index = 0; index < CurvesMixed.entries(packing, next, followsLinks); index++) {
                    int entry = Rows.entry(word, index, self, packing), other = entry >> copyBits;
                    float a = SeparationsMixed.step(0, ownX, entry, other, sites, half, stride, grid, features);
                    float b = SeparationsMixed.step(1, ownY, entry, other, sites, half, stride, grid, features);
                    float c = SeparationsMixed.step(2, ownZ, entry, other, sites, half, stride, grid, features);
                    float distance2 = SeparationsMixed.squared(
                            SeparationsMixed.x(a, b, c, frame, features),
                            SeparationsMixed.y(b, c, frame, features),
                            SeparationsMixed.z(c, frame),
                            entry,
                            self);
                    int curve = curves + TableLayout.PER_CURVE * type(tags, other, stride, features);
                    density += CurvesMixed.read(
                            table, curve, VALUE, distance2 * math.reciprocalRoot(distance2), distance2, followsLinks);
                }
            }
        }
        return density;
    }

    /** Records an atom's neighbours within the three-body cutoff from {@code work[bonds]} on, and counts them. */
    static int findBonds(
            int atom,
            int firstRow,
            int rowCount,
            @Fixed int[] sites,
            int half,
            int[] tags,
            long[] words,
            int[] lengths,
            double[] frame,
            int[] grid,
            float[] table,
            float[] work,
            int bonds,
            int room,
            int stride,
            int packing,
            int features,
            ArithmeticMixed math) {
        @Fixed int ownX = sites[half + atom];
        @Fixed int ownY = sites[half + stride + atom];
        @Fixed int ownZ = sites[half + 2 * stride + atom];
        int copyBits = Rows.copyBits(grid, features), self = atom << copyBits, count = 0;
        int reaches = CurvesMixed.address(table, TableLayout.BOND_REACHES)
                + type(tags, atom, stride, features) * types(grid, features);
        for (int row = firstRow; row < firstRow + rowCount; row++) {
            int start = Rows.start(row, grid), end = start + Rows.PITCH * lengths[row];
            for (int next = start; next < end; next += Rows.PITCH) {
                long word = words[next];
                for (int index = 0; index < Rows.perWord(packing); index++) {
                    int entry = Rows.entry(word, index, self, packing), other = entry >> copyBits;
                    float a = SeparationsMixed.step(0, ownX, entry, other, sites, half, stride, grid, features);
                    float b = SeparationsMixed.step(1, ownY, entry, other, sites, half, stride, grid, features);
                    float c = SeparationsMixed.step(2, ownZ, entry, other, sites, half, stride, grid, features);
                    float dx = SeparationsMixed.x(a, b, c, frame, features),
                            dy = SeparationsMixed.y(b, c, frame, features),
                            dz = SeparationsMixed.z(c, frame);
                    float distance2 = SeparationsMixed.squared(dx, dy, dz, entry, self);
                    int type = type(tags, other, stride, features);
                    if (distance2 < table[reaches + type]) {
                        count++;
                        BondsMixed.record(
                                work,
                                bonds + BondsMixed.PITCH * Math.min(count, room),
                                entry,
                                type,
                                -dx,
                                -dy,
                                -dz,
                                distance2,
                                math);
                    }
                }
            }
        }
        return count;
    }

    /**
     * Sums the pair and embedding forces on one atom from {@code rowCount} of its list rows, and writes the force columns
     * to {@code out[at]}, {@code out[at + pitch]} and so on: all of them if {@code MEASURED}, else the first three. Then
     * {@link #complete} must follow, once for the atom.
     */
    public static void force(
            int atom,
            int firstRow,
            int rowCount,
            @Fixed int[] sites,
            int half,
            int[] tags,
            long[] words,
            int[] lengths,
            double[] frame,
            int[] grid,
            float[] table,
            float[] work,
            float[] out,
            int at,
            int pitch,
            int stride,
            int packing,
            int features,
            ArithmeticMixed math) {
        if (sumPairs(
                        atom, firstRow, rowCount, sites, half, tags, words, lengths, frame, grid, table, work, out, at,
                        pitch, stride, packing, features, math, false)
                == CurvesMixed.LINK) {
            sumPairs(
                    atom, firstRow, rowCount, sites, half, tags, words, lengths, frame, grid, table, work, out, at,
                    pitch, stride, packing, features, math, true);
        }
    }

    /** Returns the greatest slope that it read, which shows whether there was a link. */
    private static float sumPairs(
            int atom,
            int firstRow,
            int rowCount,
            @Fixed int[] sites,
            int half,
            int[] tags,
            long[] words,
            int[] lengths,
            double[] frame,
            int[] grid,
            float[] table,
            float[] work,
            float[] out,
            int at,
            int pitch,
            int stride,
            int packing,
            int features,
            ArithmeticMixed math,
            boolean followsLinks) {
        @Fixed int ownX = sites[half + atom];
        @Fixed int ownY = sites[half + stride + atom];
        @Fixed int ownZ = sites[half + 2 * stride + atom];
        int copyBits = Rows.copyBits(grid, features), self = atom << copyBits;
        int types = types(grid, features), ownType = type(tags, atom, stride, features);

        float ownCharge = charge(atom, sites, frame, grid, features), coulomb = 0, greatest = 0;
        float fx = 0, fy = 0, fz = 0, energy = 0, wxx = 0, wyy = 0, wzz = 0, wxy = 0, wxz = 0, wyz = 0;
        int endRow = (features & Kernels.PAIRS_IN_BONDS) == 0 ? firstRow + rowCount : firstRow;
        for (int row = firstRow; row < endRow; row++) {
            int start = Rows.start(row, grid), end = start + Rows.PITCH * lengths[row];
            long ahead = words[start];
            for (int next = start + Rows.PITCH; next < end + Rows.PITCH; next += Rows.PITCH) {
                long word = ahead;
                ahead = words[next];
                for (int index = 0; index < CurvesMixed.entries(packing, next, followsLinks); index++) {
                    int entry = Rows.entry(word, index, self, packing), other = entry >> copyBits;
                    float a = SeparationsMixed.step(0, ownX, entry, other, sites, half, stride, grid, features);
                    float b = SeparationsMixed.step(1, ownY, entry, other, sites, half, stride, grid, features);
                    float c = SeparationsMixed.step(2, ownZ, entry, other, sites, half, stride, grid, features);
                    float dx = SeparationsMixed.x(a, b, c, frame, features),
                            dy = SeparationsMixed.y(b, c, frame, features),
                            dz = SeparationsMixed.z(c, frame);
                    float distance2 = SeparationsMixed.squared(dx, dy, dz, entry, self);
                    float inverse = math.reciprocalRoot(distance2), distance = distance2 * inverse;
                    int type = type(tags, other, stride, features), pair = CurvesMixed.entry(0, ownType, type, types);
                    float slope = CurvesMixed.read(table, pair, SLOPE, distance, distance2, followsLinks);
                    greatest = Math.max(greatest, slope);
                    if ((features & Frame.CHARGED) != 0) {
                        int unit = CurvesMixed.entry(CurvesMixed.coulomb(features), ownType, type, types);
                        float charge = charge(other, sites, frame, grid, features);
                        float unitSlope = CurvesMixed.read(table, unit, SLOPE, distance, distance2, followsLinks);
                        greatest = Math.max(greatest, unitSlope);
                        // One charge at a time, since their product may underflow in SI units.
                        slope += ownCharge * (charge * unitSlope);
                        if ((features & MEASURED) != 0) {
                            coulomb += charge * CurvesMixed.read(table, unit, VALUE, distance, distance2, followsLinks);
                        }
                    }
                    for (int term = 0; term < Kernels.embeddings(features); term++) {
                        int taken = CurvesMixed.entry(1 + term, ownType, type, types);
                        float here = CurvesMixed.read(table, taken, SLOPE, distance, distance2, followsLinks),
                                there = here;
                        greatest = Math.max(greatest, here);
                        if ((features & MANY_TYPES) != 0) {
                            int given = CurvesMixed.entry(1 + term, type, ownType, types);
                            there = CurvesMixed.read(table, given, SLOPE, distance, distance2, followsLinks);
                            greatest = Math.max(greatest, there);
                        }
                        int slopes = EmbeddingMixed.slopes(term, stride);
                        slope += work[slopes + atom] * here + work[slopes + other] * there;
                    }
                    // The direction comes first: between atoms that coincide it is zero, while 1 / r is huge.
                    float pushX = -slope * (dx * inverse),
                            pushY = -slope * (dy * inverse),
                            pushZ = -slope * (dz * inverse);
                    fx += pushX;
                    fy += pushY;
                    fz += pushZ;
                    if ((features & MEASURED) != 0) {
                        energy += CurvesMixed.read(table, pair, VALUE, distance, distance2, followsLinks);
                        wxx += pushX * dx;
                        wyy += pushY * dy;
                        wzz += pushZ * dz;
                        wxy += pushX * dy;
                        wxz += pushX * dz;
                        wyz += pushY * dz;
                    }
                }
            }
        }
        out[at] = fx;
        out[at + pitch] = fy;
        out[at + 2 * pitch] = fz;
        if ((features & MEASURED) != 0) {
            SeparationsMixed.storeHalves(out, at, pitch, energy, wxx, wyy, wzz, wxy, wxz, wyz);
            if ((features & Frame.CHARGED) != 0) {
                out[at + Columns.COULOMB * pitch] = 0.5f * ownCharge * coulomb;
            }
        }
        return greatest;
    }

    /** Adds an atom's three-body forces, and if {@code MEASURED} its embedding energies, to its force columns. */
    public static void complete(int atom, int[] grid, float[] work, float[] forces, int stride, int features) {
        if ((features & MEASURED) != 0) {
            for (int term = 0; term < Kernels.embeddings(features); term++) {
                forces[Columns.ENERGY * stride + atom] += work[EmbeddingMixed.energies(term, stride) + atom];
            }
        }
        if ((features & Kernels.BONDS) != 0) {
            BondsMixed.gather(atom, grid, work, forces, stride, features);
        }
    }

    public static int types(int[] grid, int features) {
        return (features & MANY_TYPES) == 0 ? 1 : grid[TYPES];
    }

    public static int type(int[] tags, int atom, int stride, int features) {
        return (features & MANY_TYPES) == 0 ? 0 : tags[TYPE * stride + atom];
    }

    private static float charge(int atom, @Fixed int[] sites, double[] frame, int[] grid, int features) {
        return (features & Frame.CHARGED) == 0 ? 0 : BadgesMixed.charge(BadgesMixed.at(atom, sites, grid), frame, grid);
    }
}
