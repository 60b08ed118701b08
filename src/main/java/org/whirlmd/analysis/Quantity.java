package org.whirlmd.analysis;

import org.whirlmd.model.WhirlException;

/**
 * Something that can be measured: a compute, or the result of an average. Only the methods that its {@link #layout()}
 * names have values. Callers must not change the arrays that they get.
 */
public interface Quantity {
    Layout layout();

    default double scalar(Snapshot now) {
        throw lacks("global scalar");
    }

    default double[] vector(Snapshot now) {
        throw lacks("global vector");
    }

    /** The global array, as its columns. */
    default double[][] array(Snapshot now) {
        throw lacks("global array");
    }

    /** The per-atom columns, each in the order of the system's atoms. Atoms outside the group have 0. */
    default double[][] perAtom(Snapshot now) {
        throw lacks("per-atom values");
    }

    /** Whether the scalar (index 0) or an element of the vector (from 1) grows with the number of atoms. */
    default boolean isExtensive(int index) {
        return false;
    }

    default boolean isArrayExtensive() {
        return false;
    }

    /** The values are up to date only at steps that are multiples of this. */
    default long interval() {
        return 1;
    }

    /** Whether measuring it takes {@link Snapshot#shares()}. */
    default boolean needsShares() {
        return false;
    }

    /** Called before each run, when forces are not known yet. */
    default void runStarting(Snapshot now) {}

    /** Frees whatever it keeps with the atoms. It cannot be measured afterwards. */
    default void release() {}

    private WhirlException lacks(String what) {
        return new WhirlException(getClass().getSimpleName() + " has no " + what);
    }
}
