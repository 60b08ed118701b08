package org.whirlmd.force;

import static org.whirlmd.force.TableLayout.ELEMENTS;
import static org.whirlmd.force.TableLayout.LINE;
import static org.whirlmd.neighbor.Columns.ENERGY;
import static org.whirlmd.neighbor.Columns.FORCES;
import static org.whirlmd.neighbor.Columns.VIRIAL;
import static org.whirlmd.neighbor.Frame.COPY_BITS;
import static org.whirlmd.neighbor.Frame.MEASURED;

import org.whirlmd.neighbor.Frame;
import org.whirlmd.neighbor.Rows;

/**
 * Three-body forces without atomics. In the first pass each atom lists its <i>bonds</i>, the neighbours within reach, and
 * notes beside each what its own energy does to that neighbour: a force, and a share of energy and virial. In the second
 * pass each atom fetches those notes from its neighbours.
 *
 * <p>While it works, an atom has a <i>record</i> for itself and then one for each bond. Those of 32 atoms lie side by
 * side, value by value, as suits a device; a host thread reuses one atom's, which then stay in cache. What the second pass
 * needs is copied to the compact <i>notes</i> and <i>shares</i>. The work array has all notes, all shares, all records.
 */
public final class BondsMixed {
    /** Offsets in a record, after the force columns. The direction is a unit vector towards the neighbour. */
    static final int DIRECTION = FORCES * LINE,
            DISTANCE = DIRECTION + 3 * LINE,
            INVERSE = DISTANCE + LINE,
            TYPE = INVERSE + LINE;
    /** Two values that a term may use as it likes. */
    static final int SPARE = TYPE + LINE, OTHER_SPARE = SPARE + LINE;
    /** The list entry, in two halves that are exact in single precision. */
    private static final int HIGH = OTHER_SPARE + LINE, LOW = HIGH + LINE;
    /** From one record of an atom to its next. */
    static final int PITCH = LOW + LINE;
    /** A note is a force and a list entry. An atom's first has the force on itself, and the number of its bonds. */
    private static final int NOTED_HIGH = 3, NOTED_LOW = 4, COUNT = 4, NOTE = 5, SHARE = FORCES - ENERGY;

    private BondsMixed() {}

    /** The room to grow to once an atom has this many bonds. */
    public static int grown(int needed) {
        return needed + needed / 4 + 4;
    }

    /** The room for this many atoms, of which some work at the same time. */
    static long size(int stride, int workers, int room) {
        return (room + 1L) * ((long) (NOTE + SHARE) * stride + (long) Math.ceilDiv(workers, LINE) * PITCH);
    }

    /** Where a worker's first record is. */
    static int records(int worker, int room, int stride, int features) {
        return shares(stride, room, stride, features)
                + (worker & -LINE) * ((room + 1) * (PITCH / LINE))
                + (worker & (LINE - 1));
    }

    private static int notes(int atom, int room, int stride, int features) {
        return EmbeddingMixed.slopes(Kernels.embeddings(features), stride) + NOTE * (room + 1) * atom;
    }

    private static int shares(int atom, int room, int stride, int features) {
        return notes(stride, room, stride, features) + SHARE * (room + 1) * atom;
    }

    static void record(
            float[] work,
            int bond,
            int entry,
            int type,
            float dx,
            float dy,
            float dz,
            float distance2,
            ArithmeticMixed math) {
        float inverse = math.reciprocalRoot(distance2);
        work[bond + DIRECTION] = dx * inverse;
        work[bond + DIRECTION + LINE] = dy * inverse;
        work[bond + DIRECTION + 2 * LINE] = dz * inverse;
        work[bond + DISTANCE] = distance2 * inverse;
        work[bond + INVERSE] = inverse;
        work[bond + TYPE] = (float) type;
        work[bond + HIGH] = (float) (entry >> 16);
        work[bond + LOW] = (float) (entry & 0xFFFF);
    }

    /** The list entry in a bond's record. */
    static int entry(float[] work, int bond) {
        return ((int) work[bond + HIGH] << 16) + (int) work[bond + LOW];
    }

    /** Runs every three-body term over an atom's bonds. */
    static void evaluate(
            float[] work, int own, int count, int type, int types, float[] table, int features, ArithmeticMixed math) {
        int end = own + PITCH * (count + 1);
        for (int bond = own; bond < end; bond += PITCH) {
            work[bond] = 0;
            work[bond + LINE] = 0;
            work[bond + 2 * LINE] = 0;
            if ((features & MEASURED) != 0) {
                for (int column = ENERGY; column < FORCES; column++) {
                    work[bond + column * LINE] = 0;
                }
            }
        }
        if ((features & Kernels.PAIRS_IN_BONDS) != 0) {
            for (int bond = own + PITCH; bond < end; bond += PITCH) {
                int pair = CurvesMixed.entry(0, type, (int) work[bond + TYPE], types);
                float distance = work[bond + DISTANCE], energy = 0;
                if ((features & MEASURED) != 0) {
                    energy = CurvesMixed.read(table, pair, CurvesMixed.VALUE, distance, distance * distance);
                }
                notePair(
                        work,
                        own,
                        bond,
                        0.5f * energy,
                        0.5f * CurvesMixed.read(table, pair, CurvesMixed.SLOPE, distance, distance * distance),
                        features);
            }
        }
        if ((features & Kernels.STILLINGER_WEBER) != 0) {
            for (int index = 0; index < (int) table[TableLayout.STILLINGER_WEBER_TERMS]; index++) {
                StillingerWeberMixed.evaluate(
                        work,
                        own,
                        end,
                        type,
                        types,
                        table,
                        term(table, TableLayout.STILLINGER_WEBER_TERMS, index),
                        features,
                        math);
            }
        }
        if ((features & Kernels.TERSOFF) != 0) {
            for (int index = 0; index < (int) table[TableLayout.TERSOFF_TERMS]; index++) {
                TersoffMixed.evaluate(
                        work,
                        own,
                        end,
                        type,
                        types,
                        table,
                        term(table, TableLayout.TERSOFF_TERMS, index),
                        features,
                        math);
            }
        }
    }

    /** Whether a bond is within a term's reach, as 1 or 0. */
    static int counts(float[] work, int bond, int type, int types, float[] table, int term) {
        return work[bond + DISTANCE] < table[term + ELEMENTS + types + type * types + (int) work[bond + TYPE]] ? 1 : 0;
    }

    /** Where the parameters of an atom of a type and two of its bonds begin, if each triplet has {@code size}. */
    static int parameters(float[] work, int first, int second, int type, int types, float[] table, int term, int size) {
        int triplet = 0;
        if (types > 1) {
            int count = (int) table[term + TableLayout.ELEMENT_COUNT], i = (int) table[term + ELEMENTS + type];
            int j = (int) table[term + ELEMENTS + (int) work[first + TYPE]],
                    k = (int) table[term + ELEMENTS + (int) work[second + TYPE]];
            triplet = (i * count + j) * count + k;
        }
        return term + ELEMENTS + types + types * types + size * triplet;
    }

    static float cosine(float[] work, int first, int second) {
        return work[first + DIRECTION] * work[second + DIRECTION]
                + work[first + DIRECTION + LINE] * work[second + DIRECTION + LINE]
                + work[first + DIRECTION + 2 * LINE] * work[second + DIRECTION + 2 * LINE];
    }

    /** Notes an energy in one bond's length, and its derivative. Each atom gets half of energy and virial. */
    static void notePair(float[] work, int own, int bond, float energy, float slope, int features) {
        float x = work[bond + DIRECTION], y = work[bond + DIRECTION + LINE], z = work[bond + DIRECTION + 2 * LINE];
        push(work, bond, -slope * x, -slope * y, -slope * z);
        if ((features & MEASURED) != 0) {
            float w = -0.5f * slope * work[bond + DISTANCE];
            share(work, own, 0.5f * energy, w * x * x, w * y * y, w * z * z, w * x * y, w * x * z, w * y * z);
            share(work, bond, 0.5f * energy, w * x * x, w * y * y, w * z * z, w * x * y, w * x * z, w * y * z);
        }
    }

    /**
     * Notes an energy in two bonds, and its derivatives by their lengths and by the cosine of their angle. Each atom gets
     * a third of energy and virial.
     */
    static void noteTriplet(
            float[] work,
            int own,
            int j,
            int k,
            float cosine,
            float energy,
            float byJ,
            float byK,
            float byCosine,
            int features) {
        float jx = work[j + DIRECTION], jy = work[j + DIRECTION + LINE], jz = work[j + DIRECTION + 2 * LINE];
        float kx = work[k + DIRECTION], ky = work[k + DIRECTION + LINE], kz = work[k + DIRECTION + 2 * LINE];
        float acrossJ = -byCosine * work[j + INVERSE], alongJ = -byJ - cosine * acrossJ;
        float acrossK = -byCosine * work[k + INVERSE], alongK = -byK - cosine * acrossK;
        float fjx = alongJ * jx + acrossJ * kx, fjy = alongJ * jy + acrossJ * ky, fjz = alongJ * jz + acrossJ * kz;
        float fkx = alongK * kx + acrossK * jx, fky = alongK * ky + acrossK * jy, fkz = alongK * kz + acrossK * jz;
        push(work, j, fjx, fjy, fjz);
        push(work, k, fkx, fky, fkz);
        if ((features & MEASURED) != 0) {
            float rj = work[j + DISTANCE] / 3, rk = work[k + DISTANCE] / 3, third = energy / 3;
            float xx = rj * jx * fjx + rk * kx * fkx,
                    yy = rj * jy * fjy + rk * ky * fky,
                    zz = rj * jz * fjz + rk * kz * fkz;
            float xy = rj * jx * fjy + rk * kx * fky,
                    xz = rj * jx * fjz + rk * kx * fkz,
                    yz = rj * jy * fjz + rk * ky * fkz;
            share(work, own, third, xx, yy, zz, xy, xz, yz);
            share(work, j, third, xx, yy, zz, xy, xz, yz);
            share(work, k, third, xx, yy, zz, xy, xz, yz);
        }
    }

    /** Copies an atom's records to its notes and shares. */
    static void publish(float[] work, int own, int count, int atom, int room, int stride, int features) {
        int notes = notes(atom, room, stride, features), shares = shares(atom, room, stride, features);
        float fx = 0, fy = 0, fz = 0;
        for (int index = 1; index < count + 1; index++) {
            int bond = own + PITCH * index, note = notes + NOTE * index;
            float x = work[bond],
                    y = work[bond + LINE],
                    z = work[bond + 2 * LINE],
                    high = work[bond + HIGH],
                    low = work[bond + LOW];
            work[note] = x;
            work[note + 1] = y;
            work[note + 2] = z;
            work[note + NOTED_HIGH] = high;
            work[note + NOTED_LOW] = low;
            fx -= x;
            fy -= y;
            fz -= z;
        }
        work[notes] = fx;
        work[notes + 1] = fy;
        work[notes + 2] = fz;
        work[notes + COUNT] = (float) count;
        if ((features & MEASURED) != 0) {
            for (int index = 0; index < count + 1; index++) {
                for (int column = 0; column < SHARE; column++) {
                    work[shares + SHARE * index + column] = work[own + PITCH * index + (ENERGY + column) * LINE];
                }
            }
        }
    }

    /** Adds to an atom's force columns what it noted for itself, and what its neighbours noted for it. */
    static void gather(int atom, int[] grid, float[] work, float[] forces, int stride, int features) {
        int room = grid[Frame.BOND_ROOM],
                own = notes(atom, room, stride, features),
                copyBits = Rows.copyBits(grid, features);
        int end = own + NOTE * ((int) work[own + COUNT] + 1);
        float fx = work[own], fy = work[own + 1], fz = work[own + 2];
        addShare(atom, 1, work, shares(atom, room, stride, features), forces, stride, features);
        for (int bond = own + NOTE; bond < end; bond += NOTE) {
            int entry = ((int) work[bond + NOTED_HIGH] << 16) + (int) work[bond + NOTED_LOW],
                    reverse = atom << copyBits;
            if ((features & Frame.THIN) != 0) {
                reverse += oppositeCopy(entry, grid);
            }
            int theirs = notes(entry >> copyBits, room, stride, features),
                    count = (int) work[theirs + COUNT],
                    match = 0;
            float high = (float) (reverse >> 16), low = (float) (reverse & 0xFFFF);
            for (int index = 1; index < count + 1; index++) {
                int note = theirs + NOTE * index;
                if (work[note + NOTED_LOW] == low) {
                    match += index * (work[note + NOTED_HIGH] == high ? 1 : 0);
                }
            }
            // Rounding may have dropped the bond at its other end.
            float found = (float) Math.min(1, match);
            fx += found * work[theirs + NOTE * match];
            fy += found * work[theirs + NOTE * match + 1];
            fz += found * work[theirs + NOTE * match + 2];
            addShare(
                    atom,
                    found,
                    work,
                    shares(entry >> copyBits, room, stride, features) + SHARE * match,
                    forces,
                    stride,
                    features);
        }
        forces[atom] += fx;
        forces[stride + atom] += fy;
        forces[2 * stride + atom] += fz;
    }

    private static void addShare(
            int atom, float weight, float[] work, int share, float[] forces, int stride, int features) {
        if ((features & MEASURED) != 0) {
            for (int column = 0; column < SHARE; column++) {
                forces[(ENERGY + column) * stride + atom] += weight * work[share + column];
            }
        }
    }

    private static int term(float[] table, int terms, int index) {
        return CurvesMixed.address(table, CurvesMixed.address(table, terms + 1) + index);
    }

    /** The low bits that name the copy of the box as far from the first as an entry's, but the other way. */
    private static int oppositeCopy(int entry, int[] grid) {
        int copy = 0, below = 0;
        for (int axis = 0; axis < 3; axis++) {
            int mask = ((1 << grid[COPY_BITS + axis]) - 1) << below;
            copy += -(entry & mask) & mask;
            below += grid[COPY_BITS + axis];
        }
        return copy;
    }

    private static void push(float[] work, int bond, float x, float y, float z) {
        work[bond] += x;
        work[bond + LINE] += y;
        work[bond + 2 * LINE] += z;
    }

    private static void share(
            float[] work, int bond, float energy, float xx, float yy, float zz, float xy, float xz, float yz) {
        work[bond + ENERGY * LINE] += energy;
        work[bond + VIRIAL * LINE] += xx;
        work[bond + (VIRIAL + 1) * LINE] += yy;
        work[bond + (VIRIAL + 2) * LINE] += zz;
        work[bond + (VIRIAL + 3) * LINE] += xy;
        work[bond + (VIRIAL + 4) * LINE] += xz;
        work[bond + (VIRIAL + 5) * LINE] += yz;
    }
}
