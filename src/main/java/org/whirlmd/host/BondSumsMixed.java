package org.whirlmd.host;

import static org.whirlmd.neighbor.Columns.ENERGY;
import static org.whirlmd.neighbor.Columns.FORCES;

import java.util.Arrays;
import org.whirlmd.force.AtomBondsMixed;
import org.whirlmd.neighbor.Frame;

/**
 * The three-body forces of one thread's atoms, added straight to their neighbours. That needs no notes, and no second
 * pass to fetch them. What falls on another thread's atoms is <i>spilled</i>, for that thread to collect.
 */
final class BondSumsMixed {
    /** Slots, and for each its force columns. */
    private static final class Spill {
        int[] slots = {};
        float[] values = {};
        int size;
    }

    private final HostStateMixed state;
    private final Team team;
    private final AtomBondsMixed bonds;
    /** For each part. */
    private final Spill[] spills;

    private int columns;

    BondSumsMixed(HostStateMixed state, Team team, int packing) {
        this.state = state;
        this.team = team;
        bonds = new AtomBondsMixed(state.atoms, state.sites, state.frame, state.grid, state.coefficients, packing);
        spills = new Spill[team.parts()];
        Arrays.setAll(spills, _ -> new Spill());
    }

    /** Adds to the force columns of the thread's range of slots, and spills the rest. */
    void add(int from, int to, long[] words, int[] lengths, int features) {
        columns = (features & Frame.MEASURED) == 0 ? ENERGY : FORCES;
        for (Spill spill : spills) {
            spill.size = 0;
        }
        for (int slot = from; slot < to; slot++) {
            distribute(slot, bonds.evaluate(slot, words, lengths, features), from, to);
        }
    }

    /** Adds what was spilled onto a part's atoms. */
    void collect(int part) {
        Spill spill = spills[part];
        for (int index = 0; index < spill.size; index++) {
            for (int column = 0; column < columns; column++) {
                state.forces[column * state.atoms.stride + spill.slots[index]] +=
                        spill.values[columns * index + column];
            }
        }
    }

    private void distribute(int atom, int count, int from, int to) {
        float[] forces = state.forces;
        int stride = state.atoms.stride;
        for (int bond = 0; bond <= count; bond++) {
            int slot = bond == 0 ? atom : bonds.neighbor(bond);
            if (slot < from || slot >= to) {
                spill(bond, slot);
                continue;
            }
            forces[slot] += bonds.value(bond, 0);
            forces[stride + slot] += bonds.value(bond, 1);
            forces[2 * stride + slot] += bonds.value(bond, 2);
            for (int column = ENERGY; column < columns; column++) {
                forces[column * stride + slot] += bonds.value(bond, column);
            }
        }
    }

    private void spill(int bond, int slot) {
        Spill spill = spills[team.partOf(slot, state.atoms.slots())];
        if (spill.size == spill.slots.length) {
            spill.slots = Arrays.copyOf(spill.slots, 2 * spill.size + 64);
            spill.values = Arrays.copyOf(spill.values, FORCES * spill.slots.length);
        }
        for (int column = 0; column < columns; column++) {
            spill.values[columns * spill.size + column] = bonds.value(bond, column);
        }
        spill.slots[spill.size++] = slot;
    }
}
