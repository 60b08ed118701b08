package org.whirlmd.force;

import static org.whirlmd.force.BondsMixed.PITCH;
import static org.whirlmd.force.TableLayout.LINE;
import static org.whirlmd.neighbor.Columns.ENERGY;

import org.whirlmd.neighbor.Fixed;
import org.whirlmd.neighbor.Rows;
import org.whirlmd.neighbor.SortedAtoms;

/** The {@link BondsMixed records} of one atom at a time, for a host thread that adds them to the neighbours itself. */
public final class AtomBondsMixed {
    private final SortedAtoms atoms;
    private final @Fixed int[] sites;
    private final double[] frame;
    private final int[] grid;
    private final float[] table;
    private final int packing;

    private float[] records = new float[PITCH];
    private int room, copyBits;

    public AtomBondsMixed(
            SortedAtoms atoms, @Fixed int[] sites, double[] frame, int[] grid, float[] table, int packing) {
        this.atoms = atoms;
        this.sites = sites;
        this.frame = frame;
        this.grid = grid;
        this.table = table;
        this.packing = packing;
    }

    /** Runs the three-body terms of an atom with one list row, and returns its number of bonds. */
    public int evaluate(int atom, long[] words, int[] lengths, int features) {
        int[] tags = atoms.tags();
        int count = TermsMixed.findBonds(
                atom,
                atom,
                1,
                sites,
                0,
                tags,
                words,
                lengths,
                frame,
                grid,
                table,
                records,
                0,
                room,
                atoms.stride,
                packing,
                features,
                ArithmeticMixed.JAVA);
        if (count > room) {
            room = BondsMixed.grown(count);
            records = new float[TermsMixed.workSize(0, 1, room, features)];
            return evaluate(atom, words, lengths, features);
        }
        int type = TermsMixed.type(tags, atom, atoms.stride, features);
        BondsMixed.evaluate(
                records, 0, count, type, TermsMixed.types(grid, features), table, features, ArithmeticMixed.JAVA);
        for (int axis = 0; axis < ENERGY; axis++) {
            float sum = 0;
            for (int bond = 1; bond <= count; bond++) {
                sum -= value(bond, axis);
            }
            records[LINE * axis] = sum;
        }
        copyBits = Rows.copyBits(grid, features);
        return count;
    }

    /** The slot at the far end of a bond. Bonds count from 1. */
    public int neighbor(int bond) {
        return BondsMixed.entry(records, PITCH * bond) >> copyBits;
    }

    /** What the atom's energy adds to a force column of that slot, or for bond 0 to its own. */
    public float value(int bond, int column) {
        return records[PITCH * bond + LINE * column];
    }
}
