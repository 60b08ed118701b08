package org.whirlmd.neighbor;

/**
 * Where kernels find the numbers that may change without recompiling them: in {@code double[] frame} and in
 * {@code int[] grid}. {@link Geometry} fills both.
 *
 * <p>Every axis is periodic here. The <i>supercell</i> is the box, repeated along axes too thin to hold two list radii
 * and padded with a gap along open ones. A position becomes a fixed-point fraction of the supercell, so that integer
 * wrap-around picks the nearest image:
 *
 * <ul>
 *   <li>an <i>anchor</i> is the 32-bit fraction at the last list build;
 *   <li>a <i>site</i> is the current fraction, as wide as the pair arithmetic. In a very large box it drops its leading
 *       bits, which neighbours share, and so keeps the same resolution in any box.
 * </ul>
 */
public final class Frame {
    /** Offsets within an upper-triangular matrix. */
    public static final int XX = 0, YY = 1, ZZ = 2, XY = 3, XZ = 4, YZ = 5;

    // Offsets in frame.
    public static final int CORNER = 0;
    /** Matrix from a position, relative to the corner, to fractions of the supercell. */
    public static final int TO_FRACTIONS = 3;
    /** Matrices from a difference of anchors, and of sites, to a separation. */
    public static final int FROM_ANCHORS = 9, FROM_SITES = 15;
    /** For each axis, the fractions between which an atom must stay. */
    public static final int LOWEST = 21, HIGHEST = 24;
    /** Squares of the list radius, of the move that makes lists stale, and of the speed that means a blow-up. */
    public static final int RADIUS2 = 27, STALE_MOVE2 = 28, TOP_SPEED2 = 29;

    public static final int CUTOFF = 30, SKIN = 31;
    /** The matrix whose columns are the box's edges, its inverse, and that inverse when the anchors were dropped. */
    public static final int EDGES = 32, INVERSE = 38, LISTED_INVERSE = 44;
    /** The factors, element by element, that turn the inverse and the edges into the first three matrices. */
    public static final int FRACTION_SCALES = 50, ANCHOR_SCALES = 56, SITE_SCALES = 62;
    /** For each axis, one over the squared width of the box for which the frame was laid out. */
    public static final int FIRST_THINNESS = 68;
    /** The fractions of the edges along x and along y beyond which a tilt makes the box flip. */
    public static final int FLIP_AT = 71;

    /** The step of the instructions that are running, and the first step in a program's tables. */
    public static final int STEP = 73, TABLE_STEP = 74;
    /** The first fault, or 0: a program's message or, if negative, an addend's code. Then the atom, or -1, and the step. */
    public static final int FAULT = 75, FAULT_ATOM = 76, FAULT_STEP = 77;
    /** The 16 sums over atoms that the last stage left. */
    public static final int SUMS = 78;
    /** The charge that one unit of a badge stands for; see {@link BadgesMixed}. */
    public static final int CHARGE_UNIT = 94;
    /**
     * Two values for each type: its mass, and its change of velocity per force in half a step. A program's own numbers
     * follow them.
     */
    public static final int BY_TYPE = 96, MASS = 0, HALF_KICK = 1;

    // Offsets in grid; the first five have a value for each axis.
    public static final int CELLS = 0;
    /** A sparse box is folded 2^FOLD times onto the stored cells, so that their number follows the atoms'. */
    public static final int FOLD = 3;
    /** How many cells the list radius spans. */
    public static final int STENCIL = 6;
    /** The supercell holds 2^COPY_BITS copies of the box. */
    public static final int COPY_BITS = 9;
    /** How far a 64-bit fraction is shifted right to give a site. */
    public static final int SITE_SHIFT = 12;

    public static final int ATOMS = 15, TYPES = 16;
    /** How many words a list row can hold. */
    public static final int ROW_CAPACITY = 17;

    /** How many three-body bonds of an atom can be stored. */
    public static final int BOND_ROOM = 18;

    /** Where the badges begin among the sites, and the bits of a badge that hold the type. */
    public static final int BADGES = 19, TYPE_MASK = 20;

    /** How many atoms the whole job has, of which a device may hold only one process's. */
    public static final int ORIGINS = 21;

    public static final int GRID_SIZE = 22;

    /**
     * Bits of a kernel's {@code features}; {@code force.Kernels} has those that are free here. They are constants on a
     * device, so a clear bit costs nothing there.
     */
    public static final int TILTED = 1, THIN = 2, MANY_TYPES = 4, MEASURED = 8;

    /** Atoms can be found by their origins; lists obey {@link Omissions}; pair forces depend on charges. */
    public static final int LINKED = 16, OMITS = 32, CHARGED = 64;
    /** The sites lie in clusters of four, as the host's SIMD kernels want them. */
    public static final int CLUSTERED = 128;

    /** On a device, some atoms are other processes', and in no group. */
    public static final int GHOSTS = 1 << 15;

    /** On a device, the pair forces of a brick's interior may be computed apart from the others. */
    public static final int OVERLAPS = 1 << 17;

    private Frame() {}

    /** Stops the run for an addend's fault. The code is positive, and means something to that addend alone. */
    public static void fail(int code, int origin, long step, double[] frame) {
        record(-code, origin, step, frame);
    }

    /** Records the first fault, and makes every atom look too fast, which stalls the back end. */
    public static void record(int fault, int origin, long step, double[] frame) {
        if (frame[FAULT] == 0) {
            frame[FAULT] = fault;
            frame[FAULT_ATOM] = origin;
            frame[FAULT_STEP] = (double) step;
        }
        frame[TOP_SPEED2] = 0;
    }
}
