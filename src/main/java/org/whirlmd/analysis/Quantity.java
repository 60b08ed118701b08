package org.whirlmd.analysis;

import java.util.Map;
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

    /** The columns of values for each of some bonded terms. */
    default double[][] perTerm(Snapshot now) {
        throw lacks("values for bonded terms");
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

    /** Called at the first step of each run, when forces are known. */
    default void runStarted(Snapshot now) {}

    /** What it remembers from earlier steps and needs after a restart, as named lists of numbers; empty if nothing. */
    default Map<String, double[]> save(Snapshot now) {
        return Map.of();
    }

    /** Goes on from what a quantity of the same kind has {@link #save saved}. */
    default void restore(Snapshot now, Map<String, double[]> saved) {}

    /** Frees whatever it keeps with the atoms. It cannot be measured afterwards. */
    default void release() {}

    private WhirlException lacks(String what) {
        return new WhirlException(getClass().getSimpleName() + " has no " + what);
    }
}
