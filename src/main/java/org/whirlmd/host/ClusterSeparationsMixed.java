package org.whirlmd.host;

import static org.whirlmd.host.HostStateMixed.CLUSTER_VALUES;
import static org.whirlmd.host.KeptMixed.KEPT;
import static org.whirlmd.host.LanesMixed.LANES;
import static org.whirlmd.host.LanesMixed.REAL;
import static org.whirlmd.neighbor.Frame.FROM_SITES;

import jdk.incubator.vector.FloatVector;
import jdk.incubator.vector.IntVector;
import jdk.incubator.vector.VectorMask;
import org.whirlmd.neighbor.Fixed;
import org.whirlmd.neighbor.Frame;

/**
 * The first and the last loop of a kernel that has several. One finds a slice's distances, and drops the partners that are
 * out of reach. The other applies the forces that the loops in between have found.
 */
class ClusterSeparationsMixed {
    final HostStateMixed state;
    final ClusterListMixed list;
    final ClusterRingMixed ring;
    final KeptMixed keeps;

    /** The slice's partners that were not dropped, the lanes of each that are within the cutoff, and where its squares are. */
    int[] partners = {}, lanes = {}, places = {};

    int count;
    /** The squared distance in each lane, or the squared cutoff where there is no pair. */
    float[] squares = {};
    /** The lanes within the cutoff for every listed partner. */
    private char[] near = {};

    ClusterSeparationsMixed(HostStateMixed state, ClusterListMixed list, ClusterRingMixed ring, KeptMixed keeps) {
        this.state = state;
        this.list = list;
        this.ring = ring;
        this.keeps = keeps;
    }

    /** Finds the near partners among a range of the list. */
    final void separate(int atom, int from, int to) {
        if (partners.length <= to - from) {
            partners = new int[2 * (to - from + 1)];
            lanes = new int[partners.length];
            places = new int[partners.length];
            near = new char[partners.length];
            squares = new float[LANES * partners.length];
            keeps.fit(partners.length);
        }
        measure(atom, from, to);
        keepNear(from, to);
    }

    /**
     * Applies F / r for each lane of each partner. Finding the separations again costs less than keeping them, which
     * would overflow the first-level cache.
     */
    final void push(int cluster, int atom, float[] pushes, boolean measured) {
        @Fixed int[] sites = state.sites;
        double[] frame = state.frame;
        boolean tilted = (state.features & Frame.TILTED) != 0;
        int site = list.viewpoint.site + atom;
        float xx = (float) frame[FROM_SITES + Frame.XX], xy = (float) frame[FROM_SITES + Frame.XY];
        float yy = (float) frame[FROM_SITES + Frame.YY], xz = (float) frame[FROM_SITES + Frame.XZ];
        float zz = (float) frame[FROM_SITES + Frame.ZZ], yz = (float) frame[FROM_SITES + Frame.YZ];
        IntVector ownX = LanesMixed.own(list.viewpoint.sites, site, 0),
                ownY = LanesMixed.own(list.viewpoint.sites, site, 1),
                ownZ = LanesMixed.own(list.viewpoint.sites, site, 2);
        float[] reactions = ring.values, kept = keeps.values;
        int[] others = partners;
        int clusters = ring.period, mask = ring.mask, room = ring.pitch;
        FloatVector fx = FloatVector.zero(REAL), fy = fx, fz = fx;
        for (int index = 0, end = count; index < end; index++) {
            int partner = others[index], other = CLUSTER_VALUES * partner;
            FloatVector b = LanesMixed.stepY(sites, other, ownY), c = LanesMixed.stepZ(sites, other, ownZ);
            FloatVector dx = LanesMixed.stepX(sites, other, ownX).mul(xx), dy = b.mul(yy), dz = c.mul(zz);
            if (tilted) {
                dx = dx.add(b.mul(xy)).add(c.mul(xz));
                dy = dy.add(c.mul(yz));
            }
            FloatVector push = FloatVector.fromArray(REAL, pushes, index * LANES);
            int at = ((partner + ((partner - cluster) >> 31 & clusters)) & mask) * room;
            FloatVector sumX = FloatVector.fromArray(REAL, reactions, at),
                    sumY = FloatVector.fromArray(REAL, reactions, at + LANES),
                    sumZ = FloatVector.fromArray(REAL, reactions, at + 2 * LANES);
            fx = dx.fma(push, fx);
            fy = dy.fma(push, fy);
            fz = dz.fma(push, fz);
            dx.fma(push, sumX).intoArray(reactions, at);
            dy.fma(push, sumY).intoArray(reactions, at + LANES);
            dz.fma(push, sumZ).intoArray(reactions, at + 2 * LANES);
            if (measured) {
                dx.intoArray(kept, index * KEPT);
                dy.intoArray(kept, index * KEPT + LANES);
                dz.intoArray(kept, index * KEPT + 2 * LANES);
                push.intoArray(kept, index * KEPT + KeptMixed.PUSH);
            }
        }
        fx.neg().intoArray(ring.own, 0);
        fy.neg().intoArray(ring.own, LANES);
        fz.neg().intoArray(ring.own, 2 * LANES);
        if (measured) {
            keeps.partners = others;
            keeps.from = 0;
            keeps.to = count;
        }
    }

    /** Writes a vector for each partner, {@code pitch} after the last, from the packed values of the pairs. */
    final void spread(float[] packed, int firstPair, float[] out, int first, int pitch) {
        int[] bits = lanes;
        for (int index = 0, next = firstPair, end = count; index < end; index++) {
            PackingMixed.spread(packed, next, bits[index]).intoArray(out, first + index * pitch);
            next += Integer.bitCount(bits[index]);
        }
    }

    /** Adds the packed densities that the slice's atoms take from their pairs, and those that they give. */
    final void addDensities(int cluster, float[] taken, float[] given) {
        float[] sums = ring.values;
        int[] others = partners, pairs = lanes;
        int clusters = ring.period, mask = ring.mask, room = ring.pitch;
        FloatVector own = FloatVector.zero(REAL);
        for (int index = 0, next = 0, end = count; index < end; index++) {
            int partner = others[index], at = ((partner + ((partner - cluster) >> 31 & clusters)) & mask) * room;
            int bits = pairs[index];
            own = own.add(PackingMixed.spread(taken, next, bits));
            FloatVector.fromArray(REAL, sums, at)
                    .add(PackingMixed.spread(given, next, bits))
                    .intoArray(sums, at);
            next += Integer.bitCount(bits);
        }
        own.intoArray(ring.own, 0);
    }

    /** Finds the squares and the near lanes. Adding {@code least} keeps 1 / r finite where atoms coincide. */
    private void measure(int atom, int from, int to) {
        @Fixed int[] sites = state.sites;
        double[] frame = state.frame;
        boolean tilted = (state.features & Frame.TILTED) != 0;
        int site = list.viewpoint.site + atom;
        float xx = (float) frame[FROM_SITES + Frame.XX], xy = (float) frame[FROM_SITES + Frame.XY];
        float yy = (float) frame[FROM_SITES + Frame.YY], xz = (float) frame[FROM_SITES + Frame.XZ];
        float zz = (float) frame[FROM_SITES + Frame.ZZ], yz = (float) frame[FROM_SITES + Frame.YZ];
        IntVector ownX = LanesMixed.own(list.viewpoint.sites, site, 0),
                ownY = LanesMixed.own(list.viewpoint.sites, site, 1),
                ownZ = LanesMixed.own(list.viewpoint.sites, site, 2);
        float[] out = squares;
        int[] listed = list.partners;
        char[] pairs = list.lanes, bits = near;
        FloatVector least = FloatVector.broadcast(REAL, Float.MIN_NORMAL),
                reach2 = FloatVector.broadcast(REAL, state.cutoff2);
        for (int index = 0; index < to - from; index++) {
            int other = CLUSTER_VALUES * listed[from + index];
            int paired = pairs[from + index];
            FloatVector b = LanesMixed.stepY(sites, other, ownY), c = LanesMixed.stepZ(sites, other, ownZ);
            FloatVector dx = LanesMixed.stepX(sites, other, ownX).mul(xx), dy = b.mul(yy), dz = c.mul(zz);
            if (tilted) {
                dx = dx.add(b.mul(xy)).add(c.mul(xz));
                dy = dy.add(c.mul(yz));
            }
            FloatVector distance2 = dx.fma(dx, dy.fma(dy, dz.fma(dz, least)));
            VectorMask<Float> inside = distance2.lt(reach2).and(LanesMixed.mask(paired));
            char within = (char) inside.toLong();
            reach2.blend(distance2, inside).intoArray(out, index * LANES);
            bits[index] = within;
        }
    }

    private void keepNear(int from, int to) {
        char[] in = near;
        int[] listed = list.partners, staying = partners, bits = lanes, where = places;
        int size = 0;
        for (int index = 0; index < to - from; index++) {
            int within = in[index];
            staying[size] = listed[from + index];
            bits[size] = within;
            where[size] = index * LANES;
            size += -within >>> 31;
        }
        count = size;
    }
}
