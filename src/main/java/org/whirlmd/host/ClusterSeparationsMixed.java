package org.whirlmd.host;

import static org.whirlmd.host.HostStateMixed.CLUSTER_VALUES;
import static org.whirlmd.host.KeptMixed.KEPT;
import static org.whirlmd.host.LanesMixed.LANES;
import static org.whirlmd.host.LanesMixed.REAL;
import static org.whirlmd.neighbor.Frame.FROM_SITES;

import jdk.incubator.vector.FloatVector;
import jdk.incubator.vector.IntVector;
import jdk.incubator.vector.VectorOperators;
import org.whirlmd.neighbor.Fixed;
import org.whirlmd.neighbor.Frame;

/** The first loop of a kernel that has several: finds a slice's separations, and drops the partners that are out of reach. */
class ClusterSeparationsMixed {
    final HostStateMixed state;
    final ClusterListMixed list;
    final KeptMixed keeps;

    /** The slice's partners that were not dropped. */
    int[] partners = {};

    int count;
    /** The squared distance in each lane of each of those. */
    float[] squares = {};

    ClusterSeparationsMixed(HostStateMixed state, ClusterListMixed list, KeptMixed keeps) {
        this.state = state;
        this.list = list;
        this.keeps = keeps;
    }

    /** Finds the squared distances; for forces it also keeps the separations. */
    final void separate(int cluster, int atom, int from, int to, boolean forForces, boolean keepsAll) {
        if (partners.length < to - from) {
            partners = new int[2 * (to - from)];
            squares = new float[LANES * partners.length];
        }
        keeps.fit(to - from);
        // Not even an infinite distance is beyond NaN.
        keepWithin(
                cluster,
                atom,
                from,
                to,
                list.drawVeils(cluster, atom),
                forForces,
                keepsAll ? Float.NaN : state.cutoff2);
    }

    private void keepWithin(int cluster, int atom, int from, int to, int lastVeil, boolean forForces, float reach2) {
        @Fixed int[] sites = state.sites;
        double[] frame = state.frame;
        float[] kept = keeps.values, out = squares, veils = list.veils.values;
        int[] listed = list.partners, staying = partners;
        boolean tilted = (state.features & Frame.TILTED) != 0;
        int site = CLUSTER_VALUES * cluster + atom;
        float xx = (float) frame[FROM_SITES + Frame.XX], xy = (float) frame[FROM_SITES + Frame.XY];
        float yy = (float) frame[FROM_SITES + Frame.YY], xz = (float) frame[FROM_SITES + Frame.XZ];
        float zz = (float) frame[FROM_SITES + Frame.ZZ], yz = (float) frame[FROM_SITES + Frame.YZ];
        IntVector ownX = LanesMixed.own(sites, site, 0);
        IntVector ownY = LanesMixed.own(sites, site, 1);
        IntVector ownZ = LanesMixed.own(sites, site, 2);

        int size = 0;
        for (int index = from; index < to; index++) {
            int other = CLUSTER_VALUES * listed[index], keep = size * KEPT;
            FloatVector b = LanesMixed.stepY(sites, other, ownY), c = LanesMixed.stepZ(sites, other, ownZ);
            FloatVector dx = LanesMixed.stepX(sites, other, ownX).mul(xx), dy = b.mul(yy), dz = c.mul(zz);
            if (tilted) {
                dx = dx.add(b.mul(xy)).add(c.mul(xz));
                dy = dy.add(c.mul(yz));
            }
            FloatVector veil = FloatVector.fromArray(REAL, veils, Math.min((index - from) * LANES, lastVeil));
            FloatVector distance2 = dx.fma(
                    dx,
                    dy.fma(dy, dz.fma(dz, LanesMixed.remoteness(sites, other).add(veil))));
            distance2.intoArray(out, size * LANES);
            if (forForces) {
                dx.intoArray(kept, keep);
                dy.intoArray(kept, keep + LANES);
                dz.intoArray(kept, keep + 2 * LANES);
            }
            staying[size] = listed[index];
            size += (distance2.compare(VectorOperators.GE, reach2).trueCount() - LANES) >>> 31;
        }
        count = size;
    }
}
