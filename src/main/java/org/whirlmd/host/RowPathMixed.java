package org.whirlmd.host;

import java.util.Arrays;
import java.util.Objects;
import java.util.function.IntConsumer;
import java.util.function.IntPredicate;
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

    /** How many slots are computed between two looks at the messages: a few microseconds' worth. */
    private static final int PIECE = 32;

    private final HostStateMixed state;
    private final Team team;

    /** Each part's scratch for {@link Rows#build}, with a gap that keeps their cache lines apart. */
    private final long[][] notes;

    private final int packing;
    private final int[] lengths;
    /** The most bonds that an atom of each part had. */
    private final int[] bonds;
    /** For each part, the slot before which it has computed the atoms that need no ghost. */
    private final int[] reached;

    /** For each part, given three-body forces and no halo. With a halo, their order would follow the clock. */
    private final BondSumsMixed[] bondSums;
    /** The three-body features that {@link #bondSums} compute in place of the kernel bodies, or 0. */
    private final int summedFeatures;

    // The phases are made once, so that a step allocates nothing.
    private final IntConsumer finish = this::finish;
    private final IntPredicate advance = this::advance;

    private long[] words = {};
    private int features;
    private boolean inFirstPass;

    RowPathMixed(HostStateMixed state, Team team, Setup setup) {
        this.state = state;
        this.team = team;
        packing = Rows.packing((long) state.atoms.stride << setup.geometry().copyBits());
        lengths = new int[state.atoms.stride];
        bonds = new int[WORKER_GAP * team.parts()];
        reached = new int[WORKER_GAP * team.parts()];
        notes = new long[team.parts()][2 * Rows.NOTES];
        summedFeatures = state.hasHalo ? 0 : state.features & Kernels.BONDS;
        bondSums = new BondSumsMixed[summedFeatures == 0 ? 0 : team.parts()];
        Arrays.setAll(bondSums, _ -> new BondSumsMixed(state, team, packing));
        state.reserveWork(WORKER_GAP * team.parts(), setup.bondRoom(), state.features & ~summedFeatures);
        reserve(setup.rowCapacity(1, packing));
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
                            notes[part],
                            atoms.stride,
                            0,
                            packing,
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
    public boolean compute(Level level) {
        features = (state.features & ~summedFeatures) | (level == Level.NONE ? 0 : Frame.MEASURED);
        for (inFirstPass = Kernels.isManyBody(features); inFirstPass; ) {
            Arrays.fill(bonds, 0);
            if (!runPass()) {
                return false;
            }
            int most = Rows.longest(bonds, bonds.length);
            inFirstPass = most > state.grid[Frame.BOND_ROOM];
            if (inFirstPass) {
                state.reserveWork(WORKER_GAP * team.parts(), BondsMixed.grown(most), features);
            }
        }
        for (int term = 0; term < Kernels.embeddings(features); term++) {
            state.forwardSlopes(term);
        }
        return runPass();
    }

    @Override
    public void collect(int part, Level wanted) {
        for (BondSumsMixed source : bondSums) {
            source.collect(part);
        }
    }

    @Override
    public long bytes() {
        return 8L * words.length + 4L * lengths.length;
    }

    /** In a brick, the atoms that need no ghost fill the time in which the ghosts come. */
    private boolean runPass() {
        for (int part = 0; part < team.parts(); part++) {
            reached[WORKER_GAP * part] = team.begin(part, state.atoms.slots());
        }
        boolean wanted = state.brick == null || state.brick.receive(advance);
        if (wanted) {
            team.run(finish);
        }
        return wanted;
    }

    private boolean advance(int part) {
        int from = reached[WORKER_GAP * part],
                end = team.begin(part + 1, state.atoms.slots()),
                to = Math.min(end, from + PIECE);
        computeSome(part, from, to, true);
        reached[WORKER_GAP * part] = to;
        return to < end;
    }

    private void finish(int part) {
        int slots = state.atoms.slots();
        computeSome(part, team.begin(part, slots), reached[WORKER_GAP * part], false);
        compute(part, reached[WORKER_GAP * part], team.begin(part + 1, slots));
        if (summedFeatures != 0 && !inFirstPass) {
            bondSums[part].add(
                    team.begin(part, slots), team.begin(part + 1, slots), words, lengths, features | summedFeatures);
        }
    }

    private void computeSome(int part, int from, int to, boolean interior) {
        for (int slot = from; slot < to; slot++) {
            if (Objects.requireNonNull(state.brick).isInterior(slot) == interior) {
                compute(part, slot, slot + 1);
            }
        }
    }

    private void compute(int part, int from, int to) {
        if (inFirstPass) {
            prepare(WORKER_GAP * part, from, to);
        } else {
            push(from, to);
        }
    }

    private void prepare(int worker, int from, int to) {
        SortedAtoms atoms = state.atoms;
        int most = bonds[worker];
        for (int slot = from; slot < to; slot++) {
            most = Math.max(
                    most,
                    TermsMixed.prepare(
                            slot,
                            worker,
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
                            packing,
                            features,
                            ArithmeticMixed.JAVA));
        }
        bonds[worker] = most;
    }

    private void push(int from, int to) {
        SortedAtoms atoms = state.atoms;
        int stride = atoms.stride;
        for (int slot = from; slot < to; slot++) {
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
                        packing,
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
                        packing,
                        features,
                        ArithmeticMixed.JAVA);
                TermsMixed.complete(slot, state.grid, state.work, state.forces, stride, features);
            }
        }
    }

    private void reserve(int capacity) {
        words = new long[Rows.words(state.atoms.stride, capacity)];
        state.grid[Frame.ROW_CAPACITY] = capacity;
    }
}
