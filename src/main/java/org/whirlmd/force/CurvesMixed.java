package org.whirlmd.force;

import static org.whirlmd.force.TableLayout.DIRECTORY;
import static org.whirlmd.force.TableLayout.LEAD;
import static org.whirlmd.force.TableLayout.LINE;
import static org.whirlmd.force.TableLayout.PER_CURVE;
import static org.whirlmd.force.TableLayout.SERIES;

import org.whirlmd.neighbor.Indices;
import org.whirlmd.neighbor.Rows;

/** The kernel bodies that read curves from a table; {@link TableLayout} describes it. */
public final class CurvesMixed {
    /** Which of a curve's functions. */
    public static final int VALUE = TableLayout.VALUE, SLOPE = TableLayout.SLOPE;

    public static final int COEFFICIENTS = 2 + Float.SIZE / 16, SERIES_LENGTH = Float.SIZE / 4;
    /** A power of two, so that no back end's printing of constants can spoil it. */
    public static final float LINK = 0x1p126f;

    /** A mesh coordinate that no table reaches. */
    private static final float BEYOND_ROWS = 0x1p30f;

    private static final int PIECE = SERIES + 2 * SERIES_LENGTH;

    private CurvesMixed() {}

    /** What the kernels read for a potential. */
    public static float[] coefficients(Interactions interactions) {
        return switch (interactions) {
            case LennardJonesTable closed -> LennardJonesMixed.coefficients(closed);
            case Terms terms -> rounded(terms.table(Float.SIZE));
        };
    }

    static float[] rounded(double[] exact) {
        float[] values = new float[exact.length];
        for (int at = 0; at < values.length; at++) {
            values[at] = (float) exact[at];
        }
        return values;
    }

    /** The function that is the energy of unit charges. */
    public static int coulomb(int features) {
        return 1 + Kernels.embeddings(features);
    }

    /**
     * The directory entry of a curve.
     *
     * @param function 0 for the pair energy, 1 plus the number of an embedding term for its density at the first type, or
     *     {@link #coulomb}
     */
    public static int entry(int function, int first, int second, int types) {
        return DIRECTORY + PER_CURVE * ((function * types + first) * types + second);
    }

    public static float cutoff2(float[] table, int entry) {
        return table[entry];
    }

    /** Where the curve of a directory entry begins. */
    public static int curve(float[] table, int entry) {
        return address(table, entry + 1);
    }

    /** The mesh coordinate is this times r, plus {@link #quadratic} times r^2, plus {@link #offset}. */
    public static float linear(float[] table) {
        return table[TableLayout.LINEAR];
    }

    public static float quadratic(float[] table) {
        return table[TableLayout.QUADRATIC];
    }

    public static float offset(float[] table) {
        return table[TableLayout.OFFSET];
    }

    /** The {@link #VALUE} or {@link #SLOPE} of a directory entry's curve. Beyond its cutoff this reads row 0, all zeros. */
    static float read(float[] table, int entry, int part, float distance, float distance2) {
        return read(table, entry, part, distance, distance2, true);
    }

    /**
     * The same, but unless it {@code followsLinks} a row that links to pieces gives {@link #LINK}. Without that branch a device
     * overlaps the loads of several pairs. Links are rare, so a loop first runs without them, and again if it met one.
     */
    static float read(float[] table, int entry, int part, float distance, float distance2, boolean followsLinks) {
        float coordinate =
                Math.min(distance * (linear(table) + distance * quadratic(table)) + offset(table), BEYOND_ROWS);
        int row = (int) coordinate, inside = distance2 < cutoff2(table, entry) ? -1 : 0;
        return at(table, curve(table, entry), part, row & inside, coordinate - (float) row, distance, followsLinks);
    }

    /** How many of a word's entries a loop takes. One that follows links gets a bound that no compiler can unroll. */
    static int entries(int packing, int words, boolean followsLinks) {
        return Rows.perWord(packing) + (followsLinks ? words >> 31 : 0);
    }

    /** A curve's {@link #VALUE} or {@link #SLOPE} at a distance that lies a fraction t through a row of the mesh. */
    public static float at(float[] table, int curve, int part, int row, float t, float distance) {
        return at(table, curve, part, row, t, distance, true);
    }

    private static float at(
            float[] table, int curve, int part, int row, float t, float distance, boolean followsLinks) {
        // A call for each coefficient would take the force tasks past the limit on inlining.
        long at = rowAt(curve, part, row);
        float first = table[(int) at], second = table[(int) (at + LINE)], third = table[(int) (at + 2 * LINE)];
        float rest = table[(int) (at + 3 * LINE)];
        if (COEFFICIENTS > 4) {
            rest += t * (table[(int) (at + 4 * LINE)] + t * table[(int) (at + 5 * LINE)]);
        }
        // A link swamps the other terms.
        float result = first + t * (second + t * (third + t * rest));
        if (followsLinks) {
            if (result == LINK) {
                result = inPieces(table, address(table, curve) + PIECE * (int) second, (int) third, part, distance);
            }
        }
        return result;
    }

    /** The index of a row's first coefficient. */
    private static long rowAt(int curve, int part, int row) {
        return Indices.sum(curve, TableLayout.row(row, COEFFICIENTS), part * COEFFICIENTS * LINE);
    }

    /**
     * Copies a curve's rows for a host, which wants each row's coefficients close together. Coefficient k of a row goes to
     * {@code out[first + pitch * (COEFFICIENTS * row + k)]}. A row that links to pieces gives {@link #LINK}.
     */
    public static void copyRows(float[] table, int curve, int part, int rows, float[] out, int first, int pitch) {
        for (int row = 0; row < rows; row++) {
            for (int k = 0; k < COEFFICIENTS; k++) {
                out[first + pitch * (COEFFICIENTS * row + k)] = table[(int) rowAt(curve, part, row) + k * LINE];
            }
        }
    }

    /** Where the values begin whose address is stored at an index. */
    static int address(float[] table, int index) {
        return LEAD + LINE * (int) table[index];
    }

    private static float inPieces(float[] table, int first, int count, int part, float distance) {
        int piece = first;
        for (int next = 1; next < count; next++) {
            piece += PIECE * (distance < table[first + PIECE * next + TableLayout.START] ? 0 : 1);
        }
        float u = Math.max(
                -1f, Math.min(1f, (distance - table[piece + TableLayout.MIDDLE]) * table[piece + TableLayout.SCALE]));
        int series = piece + SERIES + part * SERIES_LENGTH;
        // Clenshaw's recurrence. With a constant bound, a device's compiler would unroll it at every use.
        int length = (int) table[TableLayout.SERIES_LENGTH];
        float odd = table[series + length - 1], even = 0;
        // Two terms at a time, because TornadoVM miscompiles a loop in which one variable takes another's old value.
        for (int k = 2; k < length; k += 2) {
            even = table[series + length - k] + 2 * u * odd - even;
            odd = table[series + length - k - 1] + 2 * u * even - odd;
        }
        return table[series] + u * odd - even;
    }
}
