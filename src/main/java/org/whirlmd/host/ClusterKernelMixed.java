package org.whirlmd.host;

import static org.whirlmd.force.LennardJonesMixed.CUTOFF2;
import static org.whirlmd.force.LennardJonesMixed.DEPTH;
import static org.whirlmd.force.LennardJonesMixed.PER_PAIR;
import static org.whirlmd.force.LennardJonesMixed.SHIFT;
import static org.whirlmd.force.LennardJonesMixed.SIGMA2;
import static org.whirlmd.force.LennardJonesMixed.STRENGTH;
import static org.whirlmd.host.HostStateMixed.CLUSTER;
import static org.whirlmd.host.HostStateMixed.CLUSTER_VALUES;
import static org.whirlmd.host.LanesMixed.LANES;
import static org.whirlmd.host.LanesMixed.REAL;
import static org.whirlmd.host.LanesMixed.SLICE;
import static org.whirlmd.neighbor.Columns.ENERGY;
import static org.whirlmd.neighbor.Columns.FORCES;
import static org.whirlmd.neighbor.Columns.TYPE;
import static org.whirlmd.neighbor.Columns.VIRIAL;
import static org.whirlmd.neighbor.Frame.FROM_SITES;

import jdk.incubator.vector.FloatVector;
import jdk.incubator.vector.IntVector;
import jdk.incubator.vector.VectorMask;
import jdk.incubator.vector.VectorOperators;
import jdk.incubator.vector.VectorShuffle;
import org.whirlmd.engine.Level;
import org.whirlmd.neighbor.Fixed;
import org.whirlmd.neighbor.Frame;

/**
 * Lennard-Jones forces over one thread's half list of clusters; {@code LennardJonesMixed} gives the formula.
 *
 * <p>Reaction forces are added lane by lane, unreduced, to a ring of clusters that stays in cache. Partners lie only
 * ahead, so a cluster is finished once its own list is done: its lanes are then summed and its place is reused.
 */
final class ClusterKernelMixed {
    private static final FloatVector ZERO = FloatVector.zero(REAL);
    private static final FloatVector LANE = ZERO.addIndex(1);
    /** Which atom of the slice, and which of the other cluster, each lane holds. */
    private static final FloatVector OWN_ATOM = LANE.rearrange(VectorShuffle.fromOp(REAL, lane -> lane / CLUSTER));

    private static final FloatVector OTHER_ATOM = LANE.rearrange(VectorShuffle.fromOp(REAL, lane -> lane % CLUSTER));

    private static final VectorShuffle<Float> SWAP_1 = swap(1), SWAP_2 = swap(2), SWAP_4 = swap(4), SWAP_8 = swap(8);

    private final HostStateMixed state;
    private final ClusterListMixed list;
    /** The current slice's sums, one vector for each force column. */
    private final float[] own = new float[FORCES * LANES];
    /** For each type of partner, the current slice's coefficients as vectors. */
    private final float[] byType;

    /** Vectors on their way between methods, which as arguments the JIT compiler might box. */
    private final float[] pair = new float[5 * LANES];

    private float[] ring = {};
    private int ringMask;

    /** Force columns, each {@code spillSlots} long, for the slots that follow the range, cyclically. */
    float[] spill = {};

    int spillSlots;

    ClusterKernelMixed(HostStateMixed state, ClusterListMixed list) {
        this.state = state;
        this.list = list;
        byType = new float[state.grid[Frame.TYPES] * PER_PAIR * LANES];
    }

    /** Makes room for a new list. */
    void fit() {
        ringMask = Math.max(ringMask, 2 * Integer.highestOneBit(list.lookahead | 1) - 1);
        if (ring.length <= ringMask * FORCES * LANES) {
            ring = new float[Math.multiplyExact(ringMask + 1, FORCES * LANES)];
        }
        spillSlots = CLUSTER * list.lookahead;
        if (spill.length < FORCES * spillSlots) {
            spill = new float[FORCES * (spillSlots + spillSlots / 4)];
        }
    }

    long bytes() {
        return (long) Float.BYTES * (ring.length + spill.length);
    }

    void compute(Level level) {
        int columns = level == Level.NONE ? ENERGY : FORCES;
        for (int cluster = list.from; cluster < list.to; cluster++) {
            for (int atom = 0; atom < CLUSTER; atom += SLICE) {
                if ((state.features & Frame.MANY_TYPES) != 0) {
                    spreadCoefficients(CLUSTER * cluster + atom);
                }
                interact(cluster, atom, level);
                addOwn(cluster, atom, columns);
            }
            finish(cluster, columns, state.forces, CLUSTER * cluster, state.atoms.stride);
        }
        for (int ahead = 0; ahead < list.lookahead; ahead++) {
            finish(list.to + ahead, columns, spill, CLUSTER * ahead, spillSlots);
        }
    }

    private void interact(int cluster, int atom, Level level) {
        @Fixed int[] sites = state.sites;
        double[] frame = state.frame;
        float[] reactions = ring, coefficients = state.coefficients;
        int[] partners = list.partners;
        boolean tilted = (state.features & Frame.TILTED) != 0, manyTypes = (state.features & Frame.MANY_TYPES) != 0;
        int clusters = state.atoms.slots() / CLUSTER, mask = ringMask, site = CLUSTER_VALUES * cluster + atom;
        float xx = (float) frame[FROM_SITES + Frame.XX], xy = (float) frame[FROM_SITES + Frame.XY];
        float yy = (float) frame[FROM_SITES + Frame.YY], xz = (float) frame[FROM_SITES + Frame.XZ];
        float zz = (float) frame[FROM_SITES + Frame.ZZ], yz = (float) frame[FROM_SITES + Frame.YZ];
        float onlySigma2 = coefficients[SIGMA2],
                onlyCutoff2 = coefficients[CUTOFF2],
                onlyStrength = coefficients[STRENGTH];
        IntVector ownX = LanesMixed.own(sites, site, 0);
        IntVector ownY = LanesMixed.own(sites, site, 1);
        IntVector ownZ = LanesMixed.own(sites, site, 2);
        FloatVector ownRemoteness = LanesMixed.own(sites, site, 3).reinterpretAsFloats();
        // The first partner is the slice's own cluster, in which each pair counts once.
        FloatVector excluded = ownRemoteness.blend(
                Float.MAX_VALUE / 2, OTHER_ATOM.compare(VectorOperators.LE, OWN_ATOM.add((float) atom)));
        FloatVector fx = FloatVector.zero(REAL), fy = fx, fz = fx;

        int slice = ((cluster - list.from) * CLUSTER + atom) / SLICE;
        for (int index = list.firsts[slice], end = list.firsts[slice + 1]; index < end; index++) {
            int partner = partners[index], other = CLUSTER_VALUES * partner;
            FloatVector b = LanesMixed.stepY(sites, other, ownY), c = LanesMixed.stepZ(sites, other, ownZ);
            FloatVector dx = LanesMixed.stepX(sites, other, ownX).mul(xx), dy = b.mul(yy), dz = c.mul(zz);
            if (tilted) {
                dx = dx.add(b.mul(xy)).add(c.mul(xz));
                dy = dy.add(c.mul(yz));
            }
            FloatVector distance2 = dx.fma(
                    dx,
                    dy.fma(dy, dz.fma(dz, LanesMixed.remoteness(sites, other).add(excluded))));
            excluded = ownRemoteness;
            FloatVector sigma2, cutoff2, strength;
            if (manyTypes) {
                sigma2 = coefficient(SIGMA2, partner);
                cutoff2 = coefficient(CUTOFF2, partner);
                strength = coefficient(STRENGTH, partner);
            } else {
                sigma2 = FloatVector.broadcast(REAL, onlySigma2);
                cutoff2 = FloatVector.broadcast(REAL, onlyCutoff2);
                strength = FloatVector.broadcast(REAL, onlyStrength);
            }
            VectorMask<Float> inside = distance2.lt(cutoff2);
            FloatVector s = FloatVector.zero(REAL).blend(sigma2.div(distance2), inside),
                    s3 = s.mul(s).mul(s);
            FloatVector push = s.mul(strength).mul(s3).mul(s3.sub(0.5f));
            fx = dx.fma(push, fx);
            fy = dy.fma(push, fy);
            fz = dz.fma(push, fz);
            int at = ((partner + ((partner - cluster) >> 31 & clusters)) & mask) * (FORCES * LANES);
            dx.fma(push, FloatVector.fromArray(REAL, reactions, at)).intoArray(reactions, at);
            dy.fma(push, FloatVector.fromArray(REAL, reactions, at + LANES)).intoArray(reactions, at + LANES);
            dz.fma(push, FloatVector.fromArray(REAL, reactions, at + 2 * LANES)).intoArray(reactions, at + 2 * LANES);
            if (level != Level.NONE) {
                dx.intoArray(pair, 0);
                dy.intoArray(pair, LANES);
                dz.intoArray(pair, 2 * LANES);
                s3.intoArray(pair, 3 * LANES);
                push.intoArray(pair, 4 * LANES);
                tally(partner, level == Level.PER_ATOM ? at : -1, manyTypes);
            }
        }
        fx.neg().intoArray(own, 0);
        fy.neg().intoArray(own, LANES);
        fz.neg().intoArray(own, 2 * LANES);
    }

    /**
     * Gives half of the energy and virial of the vector in {@link #pair} to the slice, and half to its partner at a place in
     * the ring; or, with a negative place, all to the slice.
     */
    private void tally(int partner, int at, boolean manyTypes) {
        FloatVector dx = FloatVector.fromArray(REAL, pair, 0), dy = FloatVector.fromArray(REAL, pair, LANES);
        FloatVector dz = FloatVector.fromArray(REAL, pair, 2 * LANES),
                s3 = FloatVector.fromArray(REAL, pair, 3 * LANES);
        float weight = at < 0 ? 1f : 0.5f;
        FloatVector push = FloatVector.fromArray(REAL, pair, 4 * LANES).mul(weight);
        FloatVector depth =
                manyTypes ? coefficient(DEPTH, partner) : FloatVector.broadcast(REAL, state.coefficients[DEPTH]);
        FloatVector shift =
                manyTypes ? coefficient(SHIFT, partner) : FloatVector.broadcast(REAL, state.coefficients[SHIFT]);
        FloatVector energy =
                depth.mul(s3).mul(s3.sub(1f)).sub(shift).mul(weight).blend(0f, s3.eq(0f));
        share(energy, ENERGY, at);
        share(push.mul(dx).mul(dx), VIRIAL, at);
        share(push.mul(dy).mul(dy), VIRIAL + 1, at);
        share(push.mul(dz).mul(dz), VIRIAL + 2, at);
        share(push.mul(dx).mul(dy), VIRIAL + 3, at);
        share(push.mul(dx).mul(dz), VIRIAL + 4, at);
        share(push.mul(dy).mul(dz), VIRIAL + 5, at);
    }

    private void share(FloatVector value, int column, int at) {
        FloatVector.fromArray(REAL, own, column * LANES).add(value).intoArray(own, column * LANES);
        if (at >= 0) {
            FloatVector.fromArray(REAL, ring, at + column * LANES).add(value).intoArray(ring, at + column * LANES);
        }
    }

    /** One coefficient for each lane's pair of types. */
    private FloatVector coefficient(int which, int partner) {
        int[] tags = state.atoms.tags();
        int types = TYPE * state.atoms.stride + CLUSTER * partner;
        return ofType(tags[types], which)
                .blend(ofType(tags[types + 1], which), OTHER_ATOM.eq(1f))
                .blend(ofType(tags[types + 2], which), OTHER_ATOM.eq(2f))
                .blend(ofType(tags[types + 3], which), OTHER_ATOM.eq(3f));
    }

    private FloatVector ofType(int type, int which) {
        return FloatVector.fromArray(REAL, byType, (type * PER_PAIR + which) * LANES);
    }

    private void spreadCoefficients(int firstSlot) {
        int[] tags = state.atoms.tags();
        int perType = state.grid[Frame.TYPES] * PER_PAIR, types = TYPE * state.atoms.stride + firstSlot;
        for (int index = 0; index < perType; index++) {
            FloatVector values = FloatVector.broadcast(REAL, state.coefficients[tags[types] * perType + index]);
            for (int atom = 1; atom < SLICE; atom++) {
                values = values.blend(
                        state.coefficients[tags[types + atom] * perType + index], OWN_ATOM.eq((float) atom));
            }
            values.intoArray(byType, index * LANES);
        }
    }

    /** Moves the slice's sums into its cluster's place in the ring. */
    private void addOwn(int cluster, int atom, int columns) {
        int at = (cluster & ringMask) * (FORCES * LANES);
        for (int column = 0; column < columns * LANES; column += LANES) {
            FloatVector sum = FloatVector.fromArray(REAL, own, column);
            FloatVector.zero(REAL).intoArray(own, column);
            sum = sum.add(sum.rearrange(SWAP_1));
            sum = sum.add(sum.rearrange(SWAP_2));
            FloatVector.zero(REAL)
                    .blend(sum, OTHER_ATOM.eq(OWN_ATOM.add((float) atom)))
                    .add(FloatVector.fromArray(REAL, ring, at + column))
                    .intoArray(ring, at + column);
        }
    }

    /** Sums a cluster's lanes into four slots of force columns, and clears its place in the ring. */
    private void finish(int cluster, int columns, float[] out, int slot, int pitch) {
        int at = (cluster & ringMask) * (FORCES * LANES);
        for (int column = 0; column < columns; column++) {
            FloatVector sum = FloatVector.fromArray(REAL, ring, at + column * LANES);
            FloatVector.zero(REAL).intoArray(ring, at + column * LANES);
            if (LANES > 4) {
                sum = sum.add(sum.rearrange(SWAP_4));
            }
            if (LANES > 8) {
                sum = sum.add(sum.rearrange(SWAP_8));
            }
            sum.intoArray(pair, 0);
            for (int atom = 0; atom < CLUSTER; atom++) {
                out[column * pitch + slot + atom] = pair[atom];
            }
        }
    }

    private static VectorShuffle<Float> swap(int distance) {
        return VectorShuffle.fromOp(REAL, lane -> (lane ^ distance) % LANES);
    }
}
