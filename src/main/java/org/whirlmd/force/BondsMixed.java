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
 * <p>An atom has a record for itself and then one for each bond. Those of 32 atoms lie side by side, value by value.
 */
public final class BondsMixed {
    /** Offsets in a record, after the force columns. The direction is a unit vector towards the neighbour. */
    static final int DIRECTION = FORCES * LINE,
            DISTANCE = DIRECTION + 3 * LINE,
            INVERSE = DISTANCE + LINE,
            TYPE = INVERSE + LINE;
    /** Two values that a term may use as it likes. */
    static final int SPARE = TYPE + LINE, OTHER_SPARE = SPARE + LINE;
    /** The list entry, in two halves that are exact in single precision. The atom's own record has its count there. */
    private static final int HIGH = OTHER_SPARE + LINE, LOW = HIGH + LINE, COUNT = LOW;
    /** From one record of an atom to its next. */
    static final int PITCH = LOW + LINE;

    private BondsMixed() {}

    /** The room to grow to once an atom has this many bonds. */
    public static int grown(int needed) {
        return needed + needed / 4 + 4;
    }

    static long size(int stride, int room) {
        return (long) Math.ceilDiv(stride, LINE) * (room + 1) * PITCH;
    }

    /** Where an atom's own record is. */
    static int start(int atom, int room, int stride, int features) {
        return EmbeddingMixed.slopes(Kernels.embeddings(features), stride)
                + (atom & -LINE) * ((room + 1) * (PITCH / LINE))
                + (atom & (LINE - 1));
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

    /** Runs every three-body term over an atom's bonds. */
    static void evaluate(
            float[] work, int own, int count, int type, int types, float[] table, int features, ArithmeticMixed math) {
        work[own + COUNT] = (float) count;
        int end = own + PITCH * (count + 1);
        for (int bond = own; bond < end; bond += PITCH) {
            for (int column = 0; column < columns(features); column++) {
                work[bond + column * LINE] = 0;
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
        int count = (int) table[term + TableLayout.ELEMENT_COUNT], i = (int) table[term + ELEMENTS + type];
        int j = (int) table[term + ELEMENTS + (int) work[first + TYPE]],
                k = (int) table[term + ELEMENTS + (int) work[second + TYPE]];
        return term + ELEMENTS + types + types * types + size * ((i * count + j) * count + k);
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

    /** Adds to force columns the reactions to an atom's own notes, and what its neighbours noted for it. */
    static void gather(int atom, int[] grid, float[] work, float[] forces, int stride, int features) {
        int room = grid[Frame.BOND_ROOM];
        int own = start(atom, room, stride, features),
                end = own + PITCH * ((int) work[own + COUNT] + 1),
                copyBits = Rows.copyBits(grid, features);
        for (int column = ENERGY; column < columns(features); column++) {
            forces[column * stride + atom] += work[own + column * LINE];
        }
        float fx = 0, fy = 0, fz = 0;
        for (int bond = own + PITCH; bond < end; bond += PITCH) {
            int entry = ((int) work[bond + HIGH] << 16) + (int) work[bond + LOW], reverse = atom << copyBits;
            if ((features & Frame.THIN) != 0) {
                reverse += oppositeCopy(entry, grid);
            }
            int theirs = start(entry >> copyBits, room, stride, features),
                    theirEnd = theirs + PITCH * ((int) work[theirs + COUNT] + 1);
            float high = (float) (reverse >> 16), low = (float) (reverse & 0xFFFF);
            // Should rounding have dropped the bond at its other end, this stays at the own record, which holds no
            // force.
            int note = theirs;
            for (int candidate = theirs + PITCH; candidate < theirEnd; candidate += PITCH) {
                note += (Math.abs(work[candidate + HIGH] - high) + Math.abs(work[candidate + LOW] - low) < 0.5f ? 1 : 0)
                        * (candidate - theirs);
            }
            fx += work[note] - work[bond];
            fy += work[note + LINE] - work[bond + LINE];
            fz += work[note + 2 * LINE] - work[bond + 2 * LINE];
            for (int column = ENERGY; column < columns(features); column++) {
                forces[column * stride + atom] += (float) Math.min(1, note - theirs) * work[note + column * LINE];
            }
        }
        forces[atom] += fx;
        forces[stride + atom] += fy;
        forces[2 * stride + atom] += fz;
    }

    private static int term(float[] table, int terms, int index) {
        return CurvesMixed.address(table, CurvesMixed.address(table, terms + 1) + index);
    }

    private static int columns(int features) {
        return (features & MEASURED) == 0 ? ENERGY : FORCES;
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
