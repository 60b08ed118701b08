package org.whirlmd.force.bonded;

/**
 * The closed forms that the kernels know, to which {@link Law} reduces every style. A set of them has a bit for each, and
 * is a constant on a device, whose kernels so hold only the forms in use.
 */
final class Forms {
    static final int NONE = 0;
    static final int SPRING = 1, FENE = 2, MORSE = 3, LENGTH_TABLE = 4;
    static final int BEND = 5, BRACED_BEND = 6, COSINE = 7, ANGLE_TABLE = 8;
    static final int SERIES = 9, SERIES_WITH_ENDS = 10, TWIST = 11, UMBRELLA = 12, TORSION_TABLE = 13;

    /** The sets of forms for two, three and four atoms. */
    static final int OF_TWO = 0xF << SPRING, OF_THREE = 0xF << BEND, OF_FOUR = 0x1F << SERIES;

    /** The low bits of a term's code hold its form, and the others where its values begin. */
    static final int BITS = 4;

    private Forms() {}

    /** 1 if a code has this form, else 0. It is a constant if the forms in use lack that one, or have no other. */
    static int is(int form, int code, int used) {
        int same = (code & ((1 << BITS) - 1)) == form ? 1 : 0;
        return (used >> form) & (same | (used == 1 << form ? 1 : 0));
    }
}
