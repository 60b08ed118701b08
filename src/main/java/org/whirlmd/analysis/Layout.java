package org.whirlmd.analysis;

/**
 * The forms in which a {@link Quantity} has values.
 *
 * @param vector whether there is a global vector
 * @param arrayColumns the columns of the global array; 0 if there is none
 * @param atomVector whether there is one value for each atom
 * @param atomColumns the columns of the per-atom array; 0 if there is none
 * @param termColumns the columns of the values for each bonded term, which LAMMPS calls local; 0 if there are none
 */
public record Layout(
        boolean scalar,
        boolean vector,
        int vectorLength,
        int arrayColumns,
        boolean atomVector,
        int atomColumns,
        int termColumns) {
    public static final Layout NONE = new Layout(false, false, 0, 0, false, 0, 0);
    public static final Layout SCALAR = NONE.withScalar();
    public static final Layout ATOM_VECTOR = NONE.withAtomValues(1);

    /** The length of a vector that changes from step to step. */
    public static final int VARIABLE = 0;

    /** A scalar for one number, and a vector for more. */
    static Layout ofNumbers(int count) {
        return count == 1 ? SCALAR : NONE.withVector(count);
    }

    public Layout withScalar() {
        return new Layout(true, vector, vectorLength, arrayColumns, atomVector, atomColumns, termColumns);
    }

    public Layout withVector(int length) {
        return new Layout(scalar, true, length, arrayColumns, atomVector, atomColumns, termColumns);
    }

    public Layout withArray(int columns) {
        return new Layout(scalar, vector, vectorLength, columns, atomVector, atomColumns, termColumns);
    }

    /** A per-atom vector for one value, and a per-atom array for more. */
    public Layout withAtomValues(int count) {
        return new Layout(scalar, vector, vectorLength, arrayColumns, count == 1, count == 1 ? 0 : count, termColumns);
    }

    public Layout withTermValues(int count) {
        return new Layout(scalar, vector, vectorLength, arrayColumns, atomVector, atomColumns, count);
    }

    public boolean isPerAtom() {
        return atomVector || atomColumns > 0;
    }
}
