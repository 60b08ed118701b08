package org.whirlmd.force.bonded;

import org.whirlmd.force.ArithmeticMixed;
import org.whirlmd.neighbor.Columns;
import org.whirlmd.neighbor.Fixed;
import org.whirlmd.neighbor.Frame;
import org.whirlmd.neighbor.LinksMixed;

/**
 * The kernel bodies of {@link BondedTerms}. Each atom computes every term that it is part of, and keeps its own force.
 *
 * <p>After each sort, {@link #link} copies the atoms' records from the table to the <i>links</i>, with slots in place of
 * origins, so that a step looks nothing up. With a {@code width}, word k of a slot's record is at {@code k * stride + slot},
 * which a GPU reads in whole lines. Where that would mostly be padding the width is 0, and the first {@code stride} words say
 * where each record begins.
 */
public final class BondedMixed {
    private BondedMixed() {}

    /** The values of the laws in this precision. */
    public static float[] values(BondedTerms terms) {
        float[] values = new float[terms.values().length];
        for (int at = 0; at < terms.values().length; at++) {
            values[at] = (float) terms.values()[at];
        }
        return values;
    }

    /** How many words the links take, for a table of this length. */
    public static int linkWords(int tableLength, int width, int stride) {
        return width > 0 ? Math.multiplyExact(width, stride) : Math.addExact(stride, tableLength);
    }

    public static void link(int slot, int[] tags, int[] table, int[] links, int stride, int width) {
        int origin = tags[Columns.ORIGIN * stride + slot], from = table[origin], length = table[origin + 1] - from;
        int first = slot, pitch = stride;
        if (width == 0) {
            first = stride + from;
            pitch = 1;
            links[slot] = first;
        }
        for (int at = 0; at < length; at++) {
            int word = table[from + at], linked = -1 - word;
            if (word >= 0) {
                linked = LinksMixed.slotOf(word, tags, stride);
            }
            links[first + at * pitch] = linked;
        }
    }

    /**
     * Adds the forces of its bonds on the atom in a slot.
     *
     * @param columns a byte for each {@link TermKind}: the column of its energy, or 0 if it has no terms
     * @param used the set of {@link Forms}
     */
    public static void stretch(
            int slot,
            int[] tags,
            int[] table,
            int[] links,
            float[] values,
            @Fixed int[] sites,
            int half,
            int[] anchors,
            double[] frame,
            int[] grid,
            float[] forces,
            long step,
            int stride,
            int width,
            int columns,
            int used,
            int features,
            ArithmeticMixed math) {
        int book = open(0, slot, forces, stride, columns, features);
        int fault = StretchMixed.add(
                slot,
                first(slot, links, width),
                width == 0 ? 1 : stride,
                links,
                values,
                sites,
                half,
                anchors,
                frame,
                grid,
                forces,
                book,
                stride,
                used & Forms.OF_TWO,
                features,
                math);
        if (fault != 0) {
            int partner = table[tags[Columns.ORIGIN * stride + slot]] + 2 * (fault >> BondedTerms.FAULT_BITS) + 2;
            Frame.fail(fault & ((1 << BondedTerms.FAULT_BITS) - 1), partner, step, frame);
        }
    }

    /** The same for terms of all kinds. */
    public static void force(
            int slot,
            int[] tags,
            int[] table,
            int[] links,
            float[] values,
            @Fixed int[] sites,
            int half,
            int[] anchors,
            double[] frame,
            int[] grid,
            float[] forces,
            long step,
            int stride,
            int width,
            int columns,
            int used,
            int features,
            ArithmeticMixed math) {
        int first = first(slot, links, width), pitch = width == 0 ? 1 : stride;
        if (column(0, columns) != 0) {
            stretch(
                    slot, tags, table, links, values, sites, half, anchors, frame, grid, forces, step, stride, width,
                    columns, used, features, math);
            first += (1 + 2 * links[first]) * pitch;
        }
        if (column(1, columns) != 0) {
            int book = open(1, slot, forces, stride, columns, features);
            BendMixed.add(
                    slot,
                    first,
                    pitch,
                    links,
                    values,
                    sites,
                    half,
                    anchors,
                    frame,
                    grid,
                    forces,
                    book,
                    stride,
                    used & Forms.OF_THREE,
                    features,
                    math);
            first += (1 + 4 * links[first]) * pitch;
        }
        if (column(2, columns) + column(3, columns) != 0) {
            for (int kind = 2; kind < 4; kind++) {
                if (column(kind, columns) != 0) {
                    int book = open(kind, slot, forces, stride, columns, features);
                    TwistMixed.add(
                            slot,
                            first,
                            pitch,
                            links,
                            values,
                            sites,
                            half,
                            anchors,
                            frame,
                            grid,
                            forces,
                            book,
                            stride,
                            used & Forms.OF_FOUR,
                            features,
                            math);
                    first += (1 + 5 * links[first]) * pitch;
                }
            }
        }
    }

    /** Whether these columns are those of bonds alone, for which {@link #stretch} is enough. */
    public static boolean onlyStretches(int columns) {
        return column(0, columns) == columns;
    }

    private static int first(int slot, int[] links, int width) {
        return width == 0 ? links[slot] : slot;
    }

    private static int column(int kind, int columns) {
        return (columns >> (Byte.SIZE * kind)) & 0xFF;
    }

    /** The index of a slot's energy for a kind. If measured, that and its virial are cleared. */
    private static int open(int kind, int slot, float[] forces, int stride, int columns, int features) {
        int book = column(kind, columns) * stride + slot;
        if ((features & Frame.MEASURED) != 0) {
            BooksMixed.open(book, forces, stride);
        }
        return book;
    }
}
