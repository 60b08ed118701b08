package org.whirlmd.host;

import static org.whirlmd.force.CurvesMixed.SLOPE;
import static org.whirlmd.force.CurvesMixed.VALUE;
import static org.whirlmd.host.HostStateMixed.CLUSTER;
import static org.whirlmd.host.KeptMixed.KEPT;
import static org.whirlmd.host.LanesMixed.LANES;
import static org.whirlmd.host.LanesMixed.REAL;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import jdk.incubator.vector.FloatVector;
import jdk.incubator.vector.IntVector;
import org.whirlmd.force.CurvesMixed;
import org.whirlmd.force.EmbeddingMixed;
import org.whirlmd.force.Kernels;
import org.whirlmd.host.QuartetMixed.Member;
import org.whirlmd.neighbor.Fixed;
import org.whirlmd.neighbor.Frame;

/**
 * Tabulated and embedding forces between clusters. Distances and sums are found in SIMD lanes. Tables are read one pair
 * at a time, and only for the quarter or so of the lanes that are within the cutoff, which beats gathering for all.
 */
final class ClusterTablesMixed extends ClusterSeparationsMixed implements SliceKernel {
    private final boolean charged;

    /**
     * The functions for forces, which come in twos: slope and value of the pair energy, then of unit charges if there are any, then
     * each density's slope at the slice's atom and at the other.
     */
    private final QuartetMixed[] quartets;

    /** For each lane of each partner. */
    private float[] pushes = {}, distances = {}, coordinates = {}, here = {}, there = {};
    /** Likewise the number of the lane's ordered pair of types. */
    private @Fixed int[] pairKinds = {};
    /** What was last read from a quartet; zero beyond the cutoff. */
    private float[] functions = {};
    /** A bit for each lane that is within the cutoff. */
    private long[] near = {};

    ClusterTablesMixed(HostStateMixed state, ClusterListMixed list, ClusterRingMixed ring, KeptMixed keeps) {
        super(state, list, ring, keeps);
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
        locate(cluster, atom, from, to);
        read(quartets[0]);
        copy(0, pushes);
        if (charged) {
            addCharged(slot, 2, pushes);
        }
        if (measured) {
            keepEnergies(slot);
        }
        for (int term = 0, member = charged ? 4 : 2; term < Kernels.embeddings(state.features); term++, member += 2) {
            if (member % QuartetMixed.FUNCTIONS == 0) {
                read(quartets[member / QuartetMixed.FUNCTIONS]);
            }
            copy(member % QuartetMixed.FUNCTIONS, here);
            copy(member % QuartetMixed.FUNCTIONS + 1, there);
            addEmbedding(EmbeddingMixed.slopes(term, state.atoms.stride), slot);
        }
        divide();
        push(cluster, atom, pushes, measured);
    }

    /** The kernel that sums an embedding term's densities. */
    SliceKernel densities(int term) {
        QuartetMixed densities = state.quartet(bothWays(term, VALUE));
        return (cluster, atom, from, to, _) -> {
            locate(cluster, atom, from, to);
            read(densities);
            copy(0, here);
            copy(1, there);
            addDensities(cluster);
        };
    }

    private static List<Member> bothWays(int term, int part) {
        return List.of(new Member(1 + term, part, false), new Member(1 + term, part, true));
    }

    /** Finds the slice's near lanes, their places in the mesh and their types. */
    private void locate(int cluster, int atom, int from, int to) {
        separate(atom, from, to);
        if (distances.length < squares.length) {
            int room = squares.length;
            pushes = new float[room];
            distances = new float[room];
            coordinates = new float[room];
            here = new float[room];
            there = new float[room];
            pairKinds = new @Fixed int[room];
            functions = QuartetMixed.functionsOf(room);
            near = new long[room / Long.SIZE + 1];
        }
        findCoordinates();
        if (state.kinds.length > 0) {
            findKinds(CLUSTER * cluster + atom);
        }
    }

    /** Also closes the gaps between the squares. */
    private void findCoordinates() {
        float[] table = state.coefficients, in = squares, roots = distances, out = coordinates;
        long bits = 0;
        for (int index = 0, lane = 0, end = count; index < end; index++, lane += LANES) {
            FloatVector distance2 = FloatVector.fromArray(REAL, in, places[index]), distance = distance2.sqrt();
            QuartetMixed.coordinates(table, distance).intoArray(out, lane);
            distance2.intoArray(in, lane);
            distance.intoArray(roots, lane);
            bits = (bits & (-(lane & (Long.SIZE - 1)) >> 31)) | ((long) lanes[index] << lane);
            near[lane >> 6] = bits;
        }
    }

    private void findKinds(int slot) {
        @Fixed int[] kinds = state.kinds, out = pairKinds;
        IntVector own = LanesMixed.own(kinds, slot, 0).mul(state.grid[Frame.TYPES]);
        for (int index = 0, end = count; index < end; index++) {
            LanesMixed.other(kinds, CLUSTER * partners[index]).add(own).intoArray(out, index * LANES);
        }
    }

    @SuppressWarnings("cast") // The cast narrows in double precision.
    private void read(QuartetMixed quartet) {
        float[] at = coordinates, in = squares, out = functions;
        @Fixed int[] kinds = pairKinds;
        Arrays.fill(out, 0, QuartetMixed.FUNCTIONS * count * LANES, 0);
        for (int first = 0, end = count * LANES; first < end; first += Long.SIZE) {
            for (long bits = near[first / Long.SIZE]; bits != 0; bits &= bits - 1) {
                int lane = first + Long.numberOfTrailingZeros(bits);
                quartet.read(lane, (int) kinds[lane], at[lane], in, out);
            }
        }
    }

    private void copy(int function, float[] out) {
        QuartetMixed.copy(functions, function, count * LANES, out, 0, LANES);
    }

    private void keepEnergies(int slot) {
        copy(1, here);
        keepAs(KeptMixed.VALUE);
        if (charged) {
            Arrays.fill(here, 0, count * LANES, 0);
            addCharged(slot, 3, here);
            keepAs(KeptMixed.COULOMB);
        }
    }

    /** Keeps the energies that are in {@link #here} for the tally. */
    private void keepAs(int offset) {
        float[] in = here, out = keeps.values;
        for (int index = 0, end = count; index < end; index++) {
            FloatVector.fromArray(REAL, in, index * LANES).intoArray(out, offset + index * KEPT);
        }
    }

    /** Adds a function of unit charges, times the pairs' charges, to some sums. */
    private void addCharged(int slot, int function, float[] sums) {
        copy(function, there);
        float[] charges = state.charges, unit = there;
        FloatVector own = LanesMixed.own(charges, slot);
        for (int index = 0, lane = 0, end = count; index < end; index++, lane += LANES) {
            own.fma(
                            LanesMixed.other(charges, CLUSTER * partners[index])
                                    .mul(FloatVector.fromArray(REAL, unit, lane)),
                            FloatVector.fromArray(REAL, sums, lane))
                    .intoArray(sums, lane);
        }
    }

    /** Adds F_i' rho_ij' + F_j' rho_ji' to the slopes, given where the column of F' begins. */
    private void addEmbedding(int column, int slot) {
        float[] work = state.work, slopes = pushes;
        FloatVector own = LanesMixed.own(work, column + slot);
        for (int index = 0, lane = 0, end = count; index < end; index++, lane += LANES) {
            FloatVector other = LanesMixed.other(work, column + CLUSTER * partners[index]);
            own.fma(
                            FloatVector.fromArray(REAL, here, lane),
                            other.fma(
                                    FloatVector.fromArray(REAL, there, lane),
                                    FloatVector.fromArray(REAL, slopes, lane)))
                    .intoArray(slopes, lane);
        }
    }

    /** Turns the slopes into F / r. */
    private void divide() {
        float[] slopes = pushes, roots = distances;
        for (int lane = 0, end = count * LANES; lane < end; lane += LANES) {
            FloatVector.fromArray(REAL, slopes, lane)
                    .neg()
                    .div(FloatVector.fromArray(REAL, roots, lane))
                    .intoArray(slopes, lane);
        }
    }

    private void addDensities(int cluster) {
        float[] sums = ring.values;
        int clusters = ring.period, mask = ring.mask, room = ring.pitch;
        FloatVector own = FloatVector.zero(REAL);
        for (int index = 0, lane = 0, end = count; index < end; index++, lane += LANES) {
            int partner = partners[index], at = ((partner + ((partner - cluster) >> 31 & clusters)) & mask) * room;
            own = own.add(FloatVector.fromArray(REAL, here, lane));
            FloatVector.fromArray(REAL, sums, at)
                    .add(FloatVector.fromArray(REAL, there, lane))
                    .intoArray(sums, at);
        }
        own.intoArray(ring.own, 0);
    }
}
