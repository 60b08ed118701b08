package org.whirlmd.dynamics.program;

/**
 * The instruction set. Opcodes are single bits, since TornadoVM miscompiles a switch, and so that a set of them can be a
 * compile-time constant.
 *
 * <p>An <i>instruction</i> has {@link #WIDTH} ints. An operand is an index into the frame or, if negative, the
 * complement of the number of one of an atom's locals. A <i>pass</i> is something done to each atom of some groups: a
 * header, then operands or instructions.
 *
 * @hidden
 */
public final class Op {
    /** Offsets in an instruction; the opcode comes first. */
    public static final int TARGET = 1, A = 2, B = 3, C = 4, COLUMN = 5, WIDTH = 6;

    /** Arithmetic. With no bit set, the result is a b + c. */
    static final int FMA = 0, DIVIDE = 1, LESS = 1 << 1, CHOOSE = 1 << 2, FLOOR = 1 << 3, SQRT = 1 << 4, EXP = 1 << 5;
    /** Unless a is true, stops the run with message number {@code COLUMN}. */
    static final int REQUIRE = 1 << 6;
    /** Only for single numbers: reads the frame at {@code COLUMN} + a; brings the frame in line with the box. */
    static final int FETCH = 1 << 7, FIT = 1 << 8;
    /** Only for atoms. {@code GUARD} skips the rest of the pass unless a is true. */
    static final int READ_MOTION = 1 << 9,
            READ_FORCE = 1 << 10,
            READ_MASS = 1 << 11,
            READ_MEMBER = 1 << 12,
            WRITE_MOTION = 1 << 13,
            WRITE_FORCE = 1 << 14,
            ADD = 1 << 15,
            MAXIMIZE = 1 << 16,
            GUARD = 1 << 17;

    /**
     * Only in a formula with {@link #TABLES}. {@code ROW} turns the pass into one over {@code COLUMN} rows, and gives the
     * row. {@code FOLD} sums b numbers of the store from {@code COLUMN} + a; {@code STORE} writes a at {@code COLUMN} + b.
     * {@code NOISE} is number b of the draw for counter a, with the seed {@code COLUMN}.
     */
    static final int ROW = 1 << 18, FOLD = 1 << 19, STORE = 1 << 20, NOISE = 1 << 21;

    /** Offsets in a pass; the opcode comes first. {@code FIRST_SUM} is the place of its sums among the stage's. */
    static final int GROUPS = 1, LENGTH = 2, FIRST_SUM = 3, BODY = 4;

    /** Passes. All but {@code FORMULA} could be formulas, but run at nearly every step, and so have kernels. */
    public static final int VERLET = 1,
            LINEAR = 1 << 1,
            FRICTION = 1 << 2,
            KINETIC = 1 << 3,
            SHARES = 1 << 4,
            FORMULA = 1 << 5;
    /** Holds {@link Clusters}. Its stage has no other kind of pass. */
    public static final int CLUSTERS = 1 << 6;

    /** Joins {@link #FORMULA} in one that uses a {@link Table}. */
    public static final int TABLES = 1 << 7;

    /** The passes that need no memory of their own, and can share a kernel with the forces. */
    public static final int LIGHT = VERLET | LINEAR | FRICTION, ALL = 2 * TABLES - 1;

    /** The passes that a device compiles only for the programs that have them. */
    public static final int RARE = CLUSTERS | TABLES;

    private Op() {}
}
