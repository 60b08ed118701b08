package org.whirlmd.host;

import static org.whirlmd.force.LennardJonesMixed.CUTOFF2;
import static org.whirlmd.force.LennardJonesMixed.SIGMA2;
import static org.whirlmd.force.LennardJonesMixed.STRENGTH;
import static org.whirlmd.host.HostStateMixed.CLUSTER;
import static org.whirlmd.host.HostStateMixed.CLUSTER_VALUES;
import static org.whirlmd.host.KeptMixed.KEPT;
import static org.whirlmd.host.KeptMixed.PUSH;
import static org.whirlmd.host.KeptMixed.VALUE;
import static org.whirlmd.host.LanesMixed.LANES;
import static org.whirlmd.host.LanesMixed.REAL;
import static org.whirlmd.neighbor.Frame.FROM_SITES;

import jdk.incubator.vector.FloatVector;
import jdk.incubator.vector.IntVector;
import org.whirlmd.neighbor.Fixed;
import org.whirlmd.neighbor.Frame;

/**
 * Lennard-Jones forces between clusters; {@code LennardJonesMixed} gives the formula.
 *
 * <p>The JIT compiler boxes vectors, at a fifth of the speed, once a method has too many operations. So coefficients
 * and energies have passes of their own, and reach the main loop through arrays.
 */
final class ClusterLennardJonesMixed implements SliceKernel {
    private final HostStateMixed state;
    private final ClusterListMixed list;
    private final ClusterRingMixed ring;
    private final KeptMixed keeps;
    private final ClusterCoefficientsMixed coefficients;

    ClusterLennardJonesMixed(HostStateMixed state, ClusterListMixed list, ClusterRingMixed ring, KeptMixed keeps) {
        this.state = state;
        this.list = list;
        this.ring = ring;
        this.keeps = keeps;
        coefficients = new ClusterCoefficientsMixed(state);
    }

    @Override
    public void interact(int cluster, int atom, int from, int to, boolean measured) {
        coefficients.spread(CLUSTER * cluster + atom, list.partners, from, to, measured);
        if (measured) {
            keeps.fit(to - from);
        }
        push(cluster, atom, from, to, list.drawVeils(cluster, atom), measured);
        if (measured) {
            coefficients.findEnergies(keeps.values, to - from);
        }
    }

    /** In place of the energy this keeps s^3. */
    private void push(int cluster, int atom, int from, int to, int lastVeil, boolean measured) {
        @Fixed int[] sites = state.sites;
        double[] frame = state.frame;
        float[] kept = keeps.values, reactions = ring.values, table = coefficients.values, veils = list.veils.values;
        int[] partners = list.partners;
        boolean tilted = (state.features & Frame.TILTED) != 0;
        int clusters = ring.period,
                site = CLUSTER_VALUES * cluster + atom,
                pitch = coefficients.pitch,
                mask = ring.mask,
                room = ring.pitch;
        float xx = (float) frame[FROM_SITES + Frame.XX], xy = (float) frame[FROM_SITES + Frame.XY];
        float yy = (float) frame[FROM_SITES + Frame.YY], xz = (float) frame[FROM_SITES + Frame.XZ];
        float zz = (float) frame[FROM_SITES + Frame.ZZ], yz = (float) frame[FROM_SITES + Frame.YZ];
        IntVector ownX = LanesMixed.own(sites, site, 0);
        IntVector ownY = LanesMixed.own(sites, site, 1);
        IntVector ownZ = LanesMixed.own(sites, site, 2);

        FloatVector fx = FloatVector.zero(REAL), fy = fx, fz = fx;

        for (int index = from, pair = 0; index < to; index++, pair += pitch) {
            int partner = partners[index], other = CLUSTER_VALUES * partner;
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
            FloatVector s = FloatVector.zero(REAL)
                    .blend(
                            FloatVector.fromArray(REAL, table, pair + SIGMA2 * LANES)
                                    .div(distance2),
                            distance2.lt(FloatVector.fromArray(REAL, table, pair + CUTOFF2 * LANES)));
            FloatVector s2 = s.mul(s), s3 = s2.mul(s);
            FloatVector push =
                    s2.mul(s2).mul(s3.sub(0.5f).mul(FloatVector.fromArray(REAL, table, pair + STRENGTH * LANES)));
            fx = dx.fma(push, fx);
            fy = dy.fma(push, fy);
            fz = dz.fma(push, fz);
            // This is ring.placeOf: so late in the method, the compiler would not inline a call.
            int at = ((partner + ((partner - cluster) >> 31 & clusters)) & mask) * room;
            dx.fma(push, FloatVector.fromArray(REAL, reactions, at)).intoArray(reactions, at);
            dy.fma(push, FloatVector.fromArray(REAL, reactions, at + LANES)).intoArray(reactions, at + LANES);
            dz.fma(push, FloatVector.fromArray(REAL, reactions, at + 2 * LANES)).intoArray(reactions, at + 2 * LANES);
            if (measured) {
                int keep = (index - from) * KEPT;
                dx.intoArray(kept, keep);
                dy.intoArray(kept, keep + LANES);
                dz.intoArray(kept, keep + 2 * LANES);
                push.intoArray(kept, keep + PUSH);
                s3.intoArray(kept, keep + VALUE);
            }
        }
        fx.neg().intoArray(ring.own, 0);
        fy.neg().intoArray(ring.own, LANES);
        fz.neg().intoArray(ring.own, 2 * LANES);
    }
}
