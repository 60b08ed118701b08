package org.whirlmd.host;

import java.util.function.IntConsumer;
import org.whirlmd.engine.Level;
import org.whirlmd.engine.Setup;
import org.whirlmd.force.ArithmeticMixed;
import org.whirlmd.force.BondsMixed;
import org.whirlmd.force.Kernels;
import org.whirlmd.force.LennardJonesMixed;
import org.whirlmd.force.TermsMixed;
import org.whirlmd.neighbor.Frame;
import org.whirlmd.neighbor.Rows;
import org.whirlmd.neighbor.SortedAtoms;

/** Pair forces from the per-atom kernel bodies that devices run. Serves any box, and needs no Vector API. */
final class RowPathMixed implements PairPath {
    /** Keeps the records of different threads in different cache lines. */
    private static final int WORKER_GAP = 32;

    private final HostStateMixed state;
    private final Team team;
    private final int perWord;
    private final int[] lengths;
    /** The most bonds that an atom of each part had. */
    private final int[] bonds;
    /** Made once, so that a step allocates nothing. */
    private final IntConsumer firstPass = this::firstPass;

    private long[] words = {};
    private Level level = Level.NONE;

    RowPathMixed(HostStateMixed state, Team team, Setup setup) {
        this.state = state;
        this.team = team;
        perWord = Rows.entriesPerWord(
                (long) state.atoms.stride << setup.geometry().copyBits());
        lengths = new int[state.atoms.stride];
        bonds = new int[team.parts()];
        state.reserveWork(WORKER_GAP * team.parts(), setup.bondRoom());
        reserve(setup.rowCapacity(1, perWord));
    }

    @Override
    public void build(int part) {
        SortedAtoms atoms = state.atoms;
        for (int slot = team.begin(part, atoms.slots()), end = team.begin(part + 1, atoms.slots());
                slot < end;
                slot++) {
            lengths[slot] = !atoms.owns(slot) && !state.listsHalo()
                    ? 0
                    : Rows.build(
                            slot,
                            Rows.start(slot, state.grid),
                            atoms.anchors,
                            atoms.starts,
                            atoms.tags(),
                            state.omissions,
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
    public void prepare(Level wanted) {
        level = wanted;
        while (Kernels.isManyBody(state.features)) {
            team.run(firstPass);
            int most = Rows.longest(bonds, bonds.length);
            if (most <= state.grid[Frame.BOND_ROOM]) {
                for (int term = 0; term < Kernels.embeddings(state.features); term++) {
                    state.forwardSlopes(term);
                }
                return;
            }
            state.reserveWork(WORKER_GAP * team.parts(), BondsMixed.grown(most));
        }
    }

    @Override
    public void compute(int part, Level wanted) {
        SortedAtoms atoms = state.atoms;
        int features = features(wanted), stride = atoms.stride;
        for (int slot = team.begin(part, atoms.slots()), end = team.begin(part + 1, atoms.slots());
                slot < end;
                slot++) {
            if ((features & Kernels.TABULATED) == 0) {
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
                        stride,
                        stride,
                        perWord,
                        features,
                        ArithmeticMixed.JAVA);
            } else if (atoms.owns(slot)) {
                TermsMixed.force(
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
                        state.work,
                        state.forces,
                        slot,
                        stride,
                        stride,
                        perWord,
                        features,
                        ArithmeticMixed.JAVA);
                TermsMixed.complete(slot, state.grid, state.work, state.forces, stride, features);
            }
        }
    }

    @Override
    public void collect(int part, Level wanted) {
        // A full list leaves nothing to collect: each atom's forces come from its own row.
    }

    @Override
    public long bytes() {
        return 8L * words.length + 4L * lengths.length;
    }

    private void firstPass(int part) {
        SortedAtoms atoms = state.atoms;
        int most = 0;
        for (int slot = team.begin(part, atoms.slots()), end = team.begin(part + 1, atoms.slots());
                slot < end;
                slot++) {
            most = Math.max(
                    most,
                    TermsMixed.prepare(
                            slot,
                            WORKER_GAP * part,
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
                            state.work,
                            atoms.stride,
                            perWord,
                            features(level),
                            ArithmeticMixed.JAVA));
        }
        bonds[part] = most;
    }

    private int features(Level wanted) {
        return state.features | (wanted == Level.NONE ? 0 : Frame.MEASURED);
    }

    private void reserve(int capacity) {
        words = new long[Rows.words(state.atoms.stride, capacity)];
        state.grid[Frame.ROW_CAPACITY] = capacity;
    }
}
