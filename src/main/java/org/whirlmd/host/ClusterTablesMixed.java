package org.whirlmd.host;

import static org.whirlmd.force.CurvesMixed.SLOPE;
import static org.whirlmd.force.CurvesMixed.VALUE;
import static org.whirlmd.host.HostStateMixed.CLUSTER;
import static org.whirlmd.host.KeptMixed.KEPT;
import static org.whirlmd.host.LanesMixed.LANES;
import static org.whirlmd.host.LanesMixed.REAL;

import java.util.ArrayList;
import java.util.List;
import jdk.incubator.vector.FloatVector;
import org.whirlmd.force.CurvesMixed;
import org.whirlmd.force.EmbeddingMixed;
import org.whirlmd.force.Kernels;
import org.whirlmd.host.QuartetMixed.Member;
import org.whirlmd.neighbor.Frame;

/** Tabulated and embedding forces between clusters. Distances and sums are found in SIMD lanes. */
final class ClusterTablesMixed extends ClusterSeparationsMixed implements SliceKernel {
    private final boolean charged;

    /**
     * The functions for forces, which come in twos: slope and value of the pair energy, then of unit charges if there
     * are any, then each density's slope at the slice's atom and at the other.
     */
    private final QuartetMixed[] quartets;

    private final PackedPairsMixed pairs;

    /** F / r for each lane of each partner. */
    private float[] pushes = {};
    /** Two functions of the packed pairs. */
    private float[] here = {}, there = {};

    ClusterTablesMixed(HostStateMixed state, ClusterListMixed list, ClusterRingMixed ring, KeptMixed keeps) {
        super(state, list, ring, keeps);
        pairs = new PackedPairsMixed(state, this);
        charged = (state.features & Frame.CHARGED) != 0;
        List<Member> members = new ArrayList<>(List.of(new Member(0, SLOPE, false), new Member(0, VALUE, false)));
        if (charged) {
            int unit = CurvesMixed.coulomb(state.features);
            members.addAll(List.of(new Member(unit, SLOPE, false), new Member(unit, VALUE, false)));
        }
        for (int term = 0; term < Kernels.embeddings(state.features); term++) {
            members.addAll(bothWays(term, SLOPE));
        }
        quartets = new QuartetMixed[Math.ceilDiv(members.size(), QuartetMixed.FUNCTIONS)];
        for (int index = 0, first = 0; index < quartets.length; index++, first += QuartetMixed.FUNCTIONS) {
            quartets[index] =
                    state.quartet(members.subList(first, Math.min(members.size(), first + QuartetMixed.FUNCTIONS)));
        }
    }

    @Override
    public void interact(int cluster, int atom, int from, int to, boolean measured) {
        int slot = CLUSTER * cluster + atom;
        locate(slot, atom, from, to);
        pairs.read(quartets[0]);
        pairs.copyPushes(0, here, 0);
        spread(here, 0, pushes, 0, LANES);
        if (charged) {
            pairs.copyPushes(2, here, 0);
            addCharged(slot, pushes, 0, LANES);
        }
        if (measured) {
            keepEnergies(slot);
        }
        for (int term = 0, member = charged ? 4 : 2; term < Kernels.embeddings(state.features); term++, member += 2) {
            if (member % QuartetMixed.FUNCTIONS == 0) {
                pairs.read(quartets[member / QuartetMixed.FUNCTIONS]);
            }
            pairs.copyPushes(member % QuartetMixed.FUNCTIONS, here, 0);
            pairs.copyPushes(member % QuartetMixed.FUNCTIONS + 1, there, 0);
            addEmbedding(EmbeddingMixed.slopes(term, state.atoms.stride), slot);
        }
        push(cluster, atom, pushes, measured);
    }

    /** The kernel that sums an embedding term's densities. */
    SliceKernel densities(int term) {
        QuartetMixed densities = state.quartet(bothWays(term, VALUE));
        return (cluster, atom, from, to, _) -> {
            locate(CLUSTER * cluster + atom, atom, from, to);
            pairs.read(densities);
            pairs.copy(0, here, 0);
            pairs.copy(1, there, 0);
            addDensities(cluster, here, there);
        };
    }

    private static List<Member> bothWays(int term, int part) {
        return List.of(new Member(1 + term, part, false), new Member(1 + term, part, true));
    }

    private void locate(int slot, int atom, int from, int to) {
        separate(atom, from, to);
        if (pushes.length < squares.length) {
            pushes = new float[squares.length];
            here = new float[squares.length];
            there = new float[squares.length];
        }
        pairs.pack(slot);
    }

    private void keepEnergies(int slot) {
        pairs.copy(1, here, 0);
        spread(here, 0, keeps.values, KeptMixed.VALUE, KEPT);
        if (charged) {
            pairs.copy(3, here, 0);
            for (int at = KeptMixed.COULOMB; at < count * KEPT; at += KEPT) {
                FloatVector.zero(REAL).intoArray(keeps.values, at);
            }
            addCharged(slot, keeps.values, KeptMixed.COULOMB, KEPT);
        }
    }

    /** Adds the function of unit charges that is {@link #here}, times the pairs' charges, to a vector for each partner. */
    private void addCharged(int slot, float[] sums, int first, int pitch) {
        float[] charges = state.charges, unit = here;
        int[] others = partners, near = lanes;
        FloatVector own = LanesMixed.own(charges, slot);
        for (int index = 0, next = 0, end = count; index < end; index++) {
            int bits = near[index], at = first + index * pitch;
            FloatVector other = LanesMixed.other(charges, CLUSTER * others[index]);
            own.fma(other.mul(PackingMixed.spread(unit, next, bits)), FloatVector.fromArray(REAL, sums, at))
                    .intoArray(sums, at);
            next += Integer.bitCount(bits);
        }
    }

    /** Adds -(F_i' rho_ij' + F_j' rho_ji') / r to the pushes, given where the column of F' begins. */
    private void addEmbedding(int column, int slot) {
        float[] work = state.work, sums = pushes, taken = here, given = there;
        int[] others = partners, near = lanes;
        FloatVector own = LanesMixed.own(work, column + slot);
        for (int index = 0, next = 0, end = count; index < end; index++) {
            int bits = near[index];
            FloatVector sum = LanesMixed.other(work, column + CLUSTER * others[index])
                    .fma(PackingMixed.spread(given, next, bits), FloatVector.fromArray(REAL, sums, index * LANES));
            own.fma(PackingMixed.spread(taken, next, bits), sum).intoArray(sums, index * LANES);
            next += Integer.bitCount(bits);
        }
    }
}
