package org.whirlmd.force;

/** The kernel body that turns an atom's density into its embedding energy F and the slope F'. */
public final class EmbeddingMixed {
    static final int COLUMNS = 2;

    private EmbeddingMixed() {}

    /** Where a term's column of slopes begins in the work array. */
    public static int slopes(int term, int stride) {
        return COLUMNS * term * stride;
    }

    static int energies(int term, int stride) {
        return slopes(term, stride) + stride;
    }

    public static void embed(
            float density, int term, int type, int types, float[] table, float[] work, int atom, int stride) {
        int function =
                CurvesMixed.address(table, CurvesMixed.address(table, TableLayout.FUNCTIONS) + term * types + type);
        float perDensity = table[function + TableLayout.PER_DENSITY], position = density * perDensity;
        // Clamped as an integer, which also keeps a NaN within the table.
        int interval = Math.max(
                0, Math.min((int) Math.min(position, 0x1p30f), (int) table[function + TableLayout.LAST_INTERVAL]));
        int at = function + TableLayout.CUBICS + 4 * interval;
        float t = Math.min(position - (float) interval, 1f),
                linear = table[at + 1],
                square = table[at + 2],
                cube = table[at + 3];
        float slope = (linear + t * (2 * square + t * 3 * cube)) * perDensity;
        float beyond = Math.max(0f, density - table[function + TableLayout.TOP_DENSITY]);
        work[slopes(term, stride) + atom] = slope;
        work[energies(term, stride) + atom] = table[at] + t * (linear + t * (square + t * cube)) + slope * beyond;
    }
}
