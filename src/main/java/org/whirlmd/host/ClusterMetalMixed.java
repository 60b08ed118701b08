package org.whirlmd.host;

import static org.whirlmd.force.CurvesMixed.SLOPE;
import static org.whirlmd.force.CurvesMixed.VALUE;
import static org.whirlmd.host.HostStateMixed.CLUSTER;
import static org.whirlmd.host.LanesMixed.LANES;

import java.util.Arrays;
import java.util.List;
import jdk.incubator.vector.FloatVector;
import org.whirlmd.force.EmbeddingMixed;
import org.whirlmd.force.Kernels;
import org.whirlmd.host.QuartetMixed.Member;
import org.whirlmd.neighbor.Frame;

/**
 * The embedded-atom forces of one element, with one visit to the tables. The pass for densities packs the near pairs, a
 * quarter or so of the lanes, and reads both slopes of each as well. It leaves them packed for the pass for forces.
 */
final class ClusterMetalMixed extends ClusterSeparationsMixed implements SliceKernel {
    /** The order of the functions: phi, phi', rho and rho'. */
    private static final int ENERGY = 0, ENERGY_SLOPE = 1, DENSITY = 2, DENSITY_SLOPE = 3;

    private final QuartetMixed quartet;
    private final PackedPairsMixed table;

    /** For each slice in turn its number of near partners, then those, and then their near lanes. */
    private int[] notes = {};
    /** For each near pair in turn, -phi' / r and -rho' / r, and phi if the forces will be measured. */
    private float[] pairPushes = {}, densityPushes = {}, pairEnergies = {};

    private int noted, pairs;

    ClusterMetalMixed(HostStateMixed state, ClusterListMixed list, ClusterRingMixed ring, KeptMixed keeps) {
        super(state, list, ring, keeps);
        table = new PackedPairsMixed(state, this);
        quartet = state.quartet(List.of(
                new Member(0, VALUE, false),
                new Member(0, SLOPE, false),
                new Member(1, VALUE, false),
                new Member(1, SLOPE, false)));
    }

    static boolean suits(HostStateMixed state) {
        return Kernels.embeddings(state.features) == 1 && (state.features & (Frame.MANY_TYPES | Frame.CHARGED)) == 0;
    }

    /** The kernel that sums the densities. */
    SliceKernel densities() {
        return (cluster, atom, from, to, measured) -> {
            separate(atom, from, to);
            int packed = table.pack(CLUSTER * cluster + atom);
            note(to, packed, measured);
            table.read(quartet);
            table.copyPushes(ENERGY_SLOPE, pairPushes, pairs);
            table.copyPushes(DENSITY_SLOPE, densityPushes, pairs);
            if (measured) {
                table.copy(ENERGY, pairEnergies, pairs);
            }
            pairs += packed;
            table.copy(DENSITY, squares, 0);
            addDensities(cluster, squares, squares);
        };
    }

    @Override
    public void interact(int cluster, int atom, int from, int to, boolean measured) {
        count = notes[noted];
        System.arraycopy(notes, noted + 1, partners, 0, count);
        System.arraycopy(notes, noted + 1 + count, lanes, 0, count);
        noted += 1 + 2 * count;
        if (measured) {
            spread(pairEnergies, pairs, keeps.values, KeptMixed.VALUE, KeptMixed.KEPT);
        }
        findPushes(CLUSTER * cluster + atom);
        push(cluster, atom, squares, measured);
    }

    @Override
    public void rewind() {
        noted = 0;
        pairs = 0;
    }

    /** Notes the slice whose partners in the list end at {@code listed}, and makes room for its pairs. */
    private void note(int listed, int packed, boolean measured) {
        if (noted + 1 + 2 * count > notes.length) {
            notes = Arrays.copyOf(notes, grown(noted + 1 + 2 * count, listed));
        }
        if (pairs + packed + LANES > pairPushes.length) {
            pairPushes = Arrays.copyOf(pairPushes, grown(pairs + packed + LANES, listed));
            densityPushes = Arrays.copyOf(densityPushes, pairPushes.length);
        }
        if (measured && pairEnergies.length < pairPushes.length) {
            pairEnergies = Arrays.copyOf(pairEnergies, pairPushes.length);
        }
        notes[noted] = count;
        System.arraycopy(partners, 0, notes, noted + 1, count);
        System.arraycopy(lanes, 0, notes, noted + 1 + count, count);
        noted += 1 + 2 * count;
    }

    private int grown(int needed, int listed) {
        return ClusterListMixed.grown(needed, (listed + 1.0) / (list.length() + 1));
    }

    /** Puts F / r in place of the squares. */
    private void findPushes(int slot) {
        float[] work = state.work, ofPairs = pairPushes, ofDensities = densityPushes, out = squares;
        int[] others = partners, near = lanes;
        int column = EmbeddingMixed.slopes(0, state.atoms.stride), next = pairs;
        FloatVector own = LanesMixed.own(work, column + slot);
        for (int index = 0, end = count; index < end; index++) {
            int bits = near[index];
            own.add(LanesMixed.other(work, column + CLUSTER * others[index]))
                    .fma(PackingMixed.spread(ofDensities, next, bits), PackingMixed.spread(ofPairs, next, bits))
                    .intoArray(out, index * LANES);
            next += Integer.bitCount(bits);
        }
        pairs = next;
    }
}
