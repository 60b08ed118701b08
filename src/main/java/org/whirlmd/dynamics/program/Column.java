package org.whirlmd.dynamics.program;

import java.util.function.Function;
import org.whirlmd.model.Atoms;

/** A number for each atom that a fix needs. It travels with the atom through sorts, and between host and device. */
public final class Column {
    enum Kind {
        READ,
        WRITTEN,
        INDICES
    }

    /** Its place among the motion columns. */
    public final int index;
    /** Whether the program may write to it. */
    public final boolean changes;

    private final Kind kind;
    private final Function<Atoms, double[]> source;
    private double[] values = {};
    private int[] ids = {};

    Column(int index, Kind kind, Function<Atoms, double[]> source) {
        this.index = index;
        this.kind = kind;
        changes = kind == Kind.WRITTEN;
        this.source = source;
    }

    /** The values in the order of the atoms, as of the last time that those were brought up to date. */
    public double[] values() {
        return values;
    }

    /**
     * Whether it holds indices of atoms. On several processes those differ, so each has values of its own, for its excerpt.
     *
     * @hidden
     */
    public boolean holdsIndices() {
        return kind == Kind.INDICES;
    }

    /** Makes the values fit the atoms before these are loaded. Atoms may have been lost since the last time. */
    void refresh(Atoms atoms) {
        if (!changes || ids.length == 0) {
            values = source.apply(atoms);
        } else {
            for (int atom = 0, old = 0; atom < atoms.count(); old++) {
                if (ids[old] == atoms.ids()[atom]) {
                    values[atom++] = values[old];
                }
            }
        }
        ids = changes ? atoms.ids().clone() : ids;
    }
}
