package org.whirlmd.force;

/**
 * Where kernels find the parts of the one array that holds {@link Terms}. Integers are stored as floating-point numbers,
 * and an <i>address</i> counts lines of 32 values.
 *
 * <p>A curve is cut by the {@link Mesh} into <i>rows</i>, each with a short polynomial for the value and one for the
 * slope. Rows lie side by side in blocks of 32, coefficient by coefficient, so that a GPU's threads share cache lines.
 * Where short polynomials miss the error bound (at a jump, or close to a pole) the row links to <i>pieces</i> of any
 * width, which hold long Chebyshev series.
 */
final class TableLayout {
    static final int LINE = 32;
    /** Skips from TornadoVM's 16-byte array header to the start of a cache line. */
    static final int LEAD = 28;

    /** The mesh coordinate of a distance r is LINEAR r + QUADRATIC r^2 + OFFSET. */
    static final int LINEAR = 0, QUADRATIC = 1, OFFSET = 2;
    /** The address of the addresses of the embedding functions, by term and then type. */
    static final int FUNCTIONS = 3;
    /** The address of the squared bond lengths, by pair of types. */
    static final int BOND_REACHES = 4;
    /** For a three-body kernel, the number of its terms and then the address of their addresses. */
    static final int STILLINGER_WEBER_TERMS = 5, TERSOFF_TERMS = 7;
    /** The number of terms in a piece's series. */
    static final int SERIES_LENGTH = 9;
    /** A squared cutoff and an address for each pair of types: of pair energies, of each term's densities, of unit charges. */
    static final int DIRECTORY = 10, PER_CURVE = 2;

    /** Which of a curve's functions. */
    static final int VALUE = 0, SLOPE = 1;
    /** A curve begins with a line that holds the address of its pieces. */
    static final int ROWS = LINE;
    /** A piece: where it starts, its middle, one over half its width, then the two series. */
    static final int START = 0, MIDDLE = 1, SCALE = 2, SERIES = 3;
    /** An embedding function: one over its step, its last interval, its top density, then four coefficients each. */
    static final int PER_DENSITY = 0, LAST_INTERVAL = 1, TOP_DENSITY = 2, CUBICS = 4;
    /** A three-body term: its number of elements, each type's element, the reach of each pair of types, its parameters. */
    static final int ELEMENT_COUNT = 0, ELEMENTS = 1;

    private TableLayout() {}

    /** Where a row's first coefficient is, from the start of its curve, if polynomials have this many. */
    static int row(int row, int coefficients) {
        return ROWS + (row & -LINE) * 2 * coefficients + (row & (LINE - 1));
    }
}
