package org.whirlmd.host;

import org.whirlmd.engine.Level;
import org.whirlmd.engine.Setup;
import org.whirlmd.force.LennardJonesMixed;
import org.whirlmd.force.ReciprocalMixed;
import org.whirlmd.neighbor.Frame;
import org.whirlmd.neighbor.Rows;
import org.whirlmd.neighbor.SortedAtoms;

/** Pair forces from the per-atom kernel bodies that devices run. Serves any box, and needs no Vector API. */
final class RowPathMixed implements PairPath {
    private final HostStateMixed state;
    private final Team team;
    private final int perWord;
    private final int[] lengths;
    private long[] words = {};

    RowPathMixed(HostStateMixed state, Team team, Setup setup) {
        this.state = state;
        this.team = team;
        perWord = Rows.entriesPerWord(
                (long) state.atoms.stride << setup.geometry().copyBits());
        lengths = new int[state.atoms.stride];
        reserve(setup.rowCapacity(1, perWord));
    }

    @Override
    public void build(int part) {
        SortedAtoms atoms = state.atoms;
        for (int slot = team.begin(part, atoms.slots()), end = team.begin(part + 1, atoms.slots());
                slot < end;
                slot++) {
            lengths[slot] = !atoms.owns(slot)
                    ? 0
                    : Rows.build(
                            slot,
                            Rows.start(slot, state.grid),
                            atoms.anchors,
                            atoms.starts,
                            state.frame,
                            state.grid,
                            words,
                            atoms.stride,
                            0,
                            perWord,
                            state.features);
        }
    }

    @Override
    public boolean growIfNeeded() {
        int longest = Rows.longest(lengths, state.atoms.slots());
        boolean overflowed = longest > state.grid[Frame.ROW_CAPACITY];
        if (overflowed) {
            reserve(Rows.grown(longest));
        }
        return overflowed;
    }

    @Override
    public void compute(int part, Level level) {
        SortedAtoms atoms = state.atoms;
        int features = state.features | (level == Level.NONE ? 0 : Frame.MEASURED);
        for (int slot = team.begin(part, atoms.slots()), end = team.begin(part + 1, atoms.slots());
                slot < end;
                slot++) {
            LennardJonesMixed.force(
                    slot,
                    slot,
                    1,
                    state.sites,
                    0,
                    atoms.tags(),
                    words,
                    lengths,
                    state.frame,
                    state.grid,
                    state.coefficients,
                    state.forces,
                    slot,
                    atoms.stride,
                    atoms.stride,
                    perWord,
                    features,
                    ReciprocalMixed.DIVISION);
        }
    }

    @Override
    public void collect(int part, Level level) {
        // A full list leaves nothing to collect: each atom's forces come from its own row.
    }

    @Override
    public long bytes() {
        return 8L * words.length + 4L * lengths.length;
    }

    private void reserve(int capacity) {
        words = new long[Rows.words(state.atoms.stride, capacity)];
        state.grid[Frame.ROW_CAPACITY] = capacity;
    }
}
