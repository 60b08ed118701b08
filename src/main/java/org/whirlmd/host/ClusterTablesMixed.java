package org.whirlmd.host;

import static org.whirlmd.host.HostStateMixed.CLUSTER;
import static org.whirlmd.host.HostStateMixed.CLUSTER_VALUES;
import static org.whirlmd.host.KeptMixed.KEPT;
import static org.whirlmd.host.KeptMixed.PUSH;
import static org.whirlmd.host.KeptMixed.VALUE;
import static org.whirlmd.host.LanesMixed.LANES;
import static org.whirlmd.host.LanesMixed.OTHER_ATOM;
import static org.whirlmd.host.LanesMixed.OWN_ATOM;
import static org.whirlmd.host.LanesMixed.REAL;
import static org.whirlmd.neighbor.Columns.FORCES;
import static org.whirlmd.neighbor.Frame.FROM_SITES;

import jdk.incubator.vector.FloatVector;
import jdk.incubator.vector.IntVector;
import jdk.incubator.vector.VectorMask;
import jdk.incubator.vector.VectorOperators;
import org.whirlmd.force.CurvesMixed;
import org.whirlmd.force.EmbeddingMixed;
import org.whirlmd.force.Kernels;
import org.whirlmd.neighbor.Columns;
import org.whirlmd.neighbor.Fixed;
import org.whirlmd.neighbor.Frame;

/**
 * Tabulated and embedding forces between clusters. Distances and sums are found in SIMD lanes. Tables are read one pair
 * at a time, and only for the quarter or so of the lanes that are within the cutoff, which beats gathering for all.
 */
final class ClusterTablesMixed implements SliceKernel {
    private final HostStateMixed state;
    private final ClusterListMixed list;
    private final ClusterRingMixed ring;
    private final KeptMixed keeps;
    private final boolean manyTypes;

    /** A value for each lane of each of the slice's partners. The last three are valid only within the cutoff. */
    private float[] squares = {}, coordinates = {}, results = {}, here = {}, there = {};
    /** A bit for each of those lanes that is within the cutoff. */
    private long[] near = {};

    ClusterTablesMixed(HostStateMixed state, ClusterListMixed list, ClusterRingMixed ring, KeptMixed keeps) {
        this.state = state;
        this.list = list;
        this.ring = ring;
        this.keeps = keeps;
        manyTypes = (state.features & Frame.MANY_TYPES) != 0;
    }

    @Override
    public void interact(int cluster, int atom, int from, int to, boolean measured) {
        int slot = CLUSTER * cluster + atom;
        locate(cluster, atom, from, to);
        read(0, CurvesMixed.SLOPE, false, slot, from, to, results);
        for (int term = 0; term < Kernels.embeddings(state.features); term++) {
            readDensities(term, CurvesMixed.SLOPE, slot, from, to);
            addEmbedding(EmbeddingMixed.slopes(term, state.atoms.stride), slot, from, to);
        }
        push(cluster, from, to);
        if (measured) {
            read(0, CurvesMixed.VALUE, false, slot, from, to, results);
            keepEnergies(to - from);
        }
    }

    /** The kernel that sums an embedding term's densities. */
    SliceKernel densities(int term) {
        return (cluster, atom, from, to, _) -> {
            locate(cluster, atom, from, to);
            readDensities(term, CurvesMixed.VALUE, CLUSTER * cluster + atom, from, to);
            addDensities(cluster, from, to);
        };
    }

    private void locate(int cluster, int atom, int from, int to) {
        int lanes = (to - from) * LANES;
        if (squares.length < lanes) {
            squares = new float[2 * lanes];
            coordinates = new float[2 * lanes];
            results = new float[2 * lanes];
            here = new float[2 * lanes];
            there = manyTypes ? new float[2 * lanes] : here;
            near = new long[2 * lanes / Long.SIZE + 1];
        }
        keeps.fit(to - from);
        separate(cluster, atom, from, to);
        findCoordinates(lanes);
    }

    private void separate(int cluster, int atom, int from, int to) {
        @Fixed int[] sites = state.sites;
        double[] frame = state.frame;
        float[] kept = keeps.values, out = squares;
        int[] partners = list.partners;
        boolean tilted = (state.features & Frame.TILTED) != 0;
        int site = CLUSTER_VALUES * cluster + atom;
        float xx = (float) frame[FROM_SITES + Frame.XX], xy = (float) frame[FROM_SITES + Frame.XY];
        float yy = (float) frame[FROM_SITES + Frame.YY], xz = (float) frame[FROM_SITES + Frame.XZ];
        float zz = (float) frame[FROM_SITES + Frame.ZZ], yz = (float) frame[FROM_SITES + Frame.YZ];
        IntVector ownX = LanesMixed.own(sites, site, 0);
        IntVector ownY = LanesMixed.own(sites, site, 1);
        IntVector ownZ = LanesMixed.own(sites, site, 2);
        // The least addition keeps 1 / r finite where atoms coincide.
        FloatVector ownRemoteness =
                LanesMixed.own(sites, site, 3).reinterpretAsFloats().add(Float.MIN_NORMAL);
        for (int index = from, keep = 0; index < to; index++, keep += KEPT) {
            int other = CLUSTER_VALUES * partners[index];
            FloatVector b = LanesMixed.stepY(sites, other, ownY), c = LanesMixed.stepZ(sites, other, ownZ);
            FloatVector dx = LanesMixed.stepX(sites, other, ownX).mul(xx), dy = b.mul(yy), dz = c.mul(zz);
            if (tilted) {
                dx = dx.add(b.mul(xy)).add(c.mul(xz));
                dy = dy.add(c.mul(yz));
            }
            dx.fma(dx, dy.fma(dy, dz.fma(dz, LanesMixed.remoteness(sites, other).add(ownRemoteness))))
                    .intoArray(out, (index - from) * LANES);
            dx.intoArray(kept, keep);
            dy.intoArray(kept, keep + LANES);
            dz.intoArray(kept, keep + 2 * LANES);
        }
        // The first partner is the slice's own cluster, in which each pair counts once.
        FloatVector.fromArray(REAL, out, 0)
                .blend(Float.MAX_VALUE / 2, OTHER_ATOM.compare(VectorOperators.LE, OWN_ATOM.add((float) atom)))
                .intoArray(out, 0);
    }

    /** Also keeps r in place of F / r. */
    private void findCoordinates(int lanes) {
        float[] table = state.coefficients, in = squares, out = coordinates, kept = keeps.values;
        float linear = CurvesMixed.linear(table),
                quadratic = CurvesMixed.quadratic(table),
                offset = CurvesMixed.offset(table),
                cutoff2 = state.cutoff2;
        long bits = 0;
        for (int lane = 0, keep = 0; lane < lanes; lane += LANES, keep += KEPT) {
            FloatVector distance2 = FloatVector.fromArray(REAL, in, lane), distance = distance2.sqrt();
            distance.mul(quadratic).add(linear).mul(distance).add(offset).intoArray(out, lane);
            distance.intoArray(kept, keep + PUSH);
            bits = ((lane & (Long.SIZE - 1)) == 0 ? 0 : bits)
                    | (distance2.lt(cutoff2).toLong() << lane);
            near[lane / Long.SIZE] = bits;
        }
    }

    private void readDensities(int term, int part, int slot, int from, int to) {
        read(1 + term, part, false, slot, from, to, here);
        if (manyTypes) {
            read(1 + term, part, true, slot, from, to, there);
        }
    }

    /** Reads a function for each near pair, with the slice's atom first or, if reversed, second. */
    private void read(int function, int part, boolean reversed, int slot, int from, int to, float[] out) {
        int words = Math.ceilDiv((to - from) * LANES, Long.SIZE), types = state.grid[Frame.TYPES];
        int first = CurvesMixed.entry(function, 0, 0, types);
        if (manyTypes) {
            int across = CurvesMixed.entry(function, 1, 0, types) - first,
                    along = CurvesMixed.entry(function, 0, 1, types) - first;
            readByTypes(first, reversed ? along : across, reversed ? across : along, part, slot, from, words, out);
        } else {
            readOne(first, part, words, out);
        }
    }

    private void readOne(int entry, int part, int words, float[] out) {
        float[] table = state.coefficients, squared = squares, mesh = coordinates;
        float cutoff2 = CurvesMixed.cutoff2(table, entry);
        int curve = CurvesMixed.curve(table, entry);
        for (int word = 0; word < words; word++) {
            for (long bits = near[word]; bits != 0; bits &= bits - 1) {
                int lane = word * Long.SIZE + Long.numberOfTrailingZeros(bits);
                float distance2 = squared[lane];
                out[lane] = distance2 < cutoff2
                        ? CurvesMixed.at(table, curve, part, mesh[lane], (float) Math.sqrt(distance2))
                        : 0;
            }
        }
    }

    private void readByTypes(
            int first, int perOwnType, int perOtherType, int part, int slot, int from, int words, float[] out) {
        float[] table = state.coefficients, squared = squares, mesh = coordinates;
        int[] tags = state.atoms.tags(), partners = list.partners;
        int types = Columns.TYPE * state.atoms.stride;
        for (int word = 0; word < words; word++) {
            for (long bits = near[word]; bits != 0; bits &= bits - 1) {
                int lane = word * Long.SIZE + Long.numberOfTrailingZeros(bits);
                int own = slot + (lane & (LANES - 1)) / CLUSTER,
                        other = CLUSTER * partners[from + lane / LANES] + (lane & (CLUSTER - 1));
                int entry = first + perOwnType * tags[types + own] + perOtherType * tags[types + other];
                float distance2 = squared[lane], inside = distance2 < CurvesMixed.cutoff2(table, entry) ? 1 : 0;
                out[lane] = CurvesMixed.at(table, CurvesMixed.curve(table, entry), part, inside * mesh[lane], (float)
                        Math.sqrt(distance2));
            }
        }
    }

    /** Adds F_i' rho_ij' + F_j' rho_ji' to the slopes, given where the column of F' begins. */
    private void addEmbedding(int column, int slot, int from, int to) {
        float[] work = state.work, slopes = results;
        int[] partners = list.partners;
        FloatVector own = LanesMixed.own(work, column + slot);
        for (int index = from, lane = 0; index < to; index++, lane += LANES) {
            FloatVector other = LanesMixed.other(work, column + CLUSTER * partners[index]);
            own.fma(
                            FloatVector.fromArray(REAL, here, lane),
                            other.fma(
                                    FloatVector.fromArray(REAL, there, lane),
                                    FloatVector.fromArray(REAL, slopes, lane)))
                    .intoArray(slopes, lane);
        }
    }

    private void push(int cluster, int from, int to) {
        float[] kept = keeps.values, reactions = ring.values;
        int[] partners = list.partners;
        int clusters = state.atoms.slots() / CLUSTER, mask = ring.mask;
        float cutoff2 = state.cutoff2;
        FloatVector fx = FloatVector.zero(REAL), fy = fx, fz = fx;
        for (int index = from, lane = 0, keep = 0; index < to; index++, lane += LANES, keep += KEPT) {
            int partner = partners[index],
                    at = ((partner + ((partner - cluster) >> 31 & clusters)) & mask) * (FORCES * LANES);
            FloatVector push = FloatVector.zero(REAL)
                    .blend(
                            FloatVector.fromArray(REAL, results, lane)
                                    .neg()
                                    .div(FloatVector.fromArray(REAL, kept, keep + PUSH)),
                            FloatVector.fromArray(REAL, squares, lane).lt(cutoff2));
            push.intoArray(kept, keep + PUSH);
            FloatVector dx = FloatVector.fromArray(REAL, kept, keep),
                    dy = FloatVector.fromArray(REAL, kept, keep + LANES),
                    dz = FloatVector.fromArray(REAL, kept, keep + 2 * LANES);
            fx = dx.fma(push, fx);
            fy = dy.fma(push, fy);
            fz = dz.fma(push, fz);
            dx.fma(push, FloatVector.fromArray(REAL, reactions, at)).intoArray(reactions, at);
            dy.fma(push, FloatVector.fromArray(REAL, reactions, at + LANES)).intoArray(reactions, at + LANES);
            dz.fma(push, FloatVector.fromArray(REAL, reactions, at + 2 * LANES)).intoArray(reactions, at + 2 * LANES);
        }
        fx.neg().intoArray(ring.own, 0);
        fy.neg().intoArray(ring.own, LANES);
        fz.neg().intoArray(ring.own, 2 * LANES);
    }

    private void keepEnergies(int partners) {
        for (int index = 0; index < partners; index++) {
            FloatVector.zero(REAL)
                    .blend(
                            FloatVector.fromArray(REAL, results, index * LANES),
                            FloatVector.fromArray(REAL, squares, index * LANES).lt(state.cutoff2))
                    .intoArray(keeps.values, index * KEPT + VALUE);
        }
    }

    private void addDensities(int cluster, int from, int to) {
        float[] sums = ring.values;
        int[] partners = list.partners;
        int clusters = state.atoms.slots() / CLUSTER, mask = ring.mask;
        float cutoff2 = state.cutoff2;
        FloatVector own = FloatVector.zero(REAL);
        for (int index = from, lane = 0; index < to; index++, lane += LANES) {
            int partner = partners[index],
                    at = ((partner + ((partner - cluster) >> 31 & clusters)) & mask) * (FORCES * LANES);
            VectorMask<Float> inside =
                    FloatVector.fromArray(REAL, squares, lane).lt(cutoff2);
            own = own.add(FloatVector.fromArray(REAL, here, lane), inside);
            FloatVector.fromArray(REAL, sums, at)
                    .add(FloatVector.fromArray(REAL, there, lane), inside)
                    .intoArray(sums, at);
        }
        own.intoArray(ring.own, 0);
    }
}
