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
            keeps.fit(to - from + 1);
        }
        push(cluster, atom, from, to, measured);
        if (measured) {
            coefficients.findEnergies(keeps.values, to - from);
        }
    }

    /**
     * Each turn works on three partners, at three stages. A processor cannot overlap such long chains by itself: on a Zen 5
     * a partner takes 18 cycles this way, and 26 in a plain loop. In place of the energy it keeps s^3.
     */
    private void push(int cluster, int atom, int from, int to, boolean measured) {
        @Fixed int[] sites = state.sites;
        double[] frame = state.frame;
        float[] kept = keeps.values, reactions = ring.values, table = coefficients.values;
        int[] partners = list.partners;
        char[] lanes = list.lanes;
        boolean tilted = (state.features & Frame.TILTED) != 0;
        int clusters = ring.period,
                site = list.viewpoint.site + atom,
                pitch = coefficients.pitch,
                mask = ring.mask,
                room = ring.pitch;
        float xx = (float) frame[FROM_SITES + Frame.XX], xy = (float) frame[FROM_SITES + Frame.XY];
        float yy = (float) frame[FROM_SITES + Frame.YY], xz = (float) frame[FROM_SITES + Frame.XZ];
        float zz = (float) frame[FROM_SITES + Frame.ZZ], yz = (float) frame[FROM_SITES + Frame.YZ];
        IntVector ownX = LanesMixed.own(list.viewpoint.sites, site, 0);
        IntVector ownY = LanesMixed.own(list.viewpoint.sites, site, 1);
        IntVector ownZ = LanesMixed.own(list.viewpoint.sites, site, 2);

        FloatVector zero = FloatVector.zero(REAL),
                fx = zero,
                fy = zero,
                fz = zero,
                least = FloatVector.broadcast(REAL, Float.MIN_NORMAL);
        FloatVector sigma2 = FloatVector.fromArray(REAL, table, SIGMA2 * LANES),
                cutoff2 = FloatVector.fromArray(REAL, table, CUTOFF2 * LANES),
                strength = FloatVector.fromArray(REAL, table, STRENGTH * LANES);

        FloatVector nextStrength = strength,
                nextX = zero,
                nextY = zero,
                nextZ = zero,
                dx = zero,
                dy = zero,
                dz = zero,
                s = zero;
        for (int index = from, paired = 0, nextAt = 0, at = 0; index < to + ClusterListMixed.OVERREAD; index++) {
            int partner = partners[index], other = CLUSTER_VALUES * partner;
            FloatVector b = LanesMixed.stepY(sites, other, ownY), c = LanesMixed.stepZ(sites, other, ownZ);
            FloatVector x = LanesMixed.stepX(sites, other, ownX).mul(xx), y = b.mul(yy), z = c.mul(zz);
            if (tilted) {
                x = x.add(b.mul(xy)).add(c.mul(xz));
                y = y.add(c.mul(yz));
            }

            // The previous partner gets its distances.
            if (pitch > 0) {
                int pair = Math.max(0, index - 1 - from) * pitch;
                sigma2 = FloatVector.fromArray(REAL, table, pair + SIGMA2 * LANES);
                cutoff2 = FloatVector.fromArray(REAL, table, pair + CUTOFF2 * LANES);
                nextStrength = FloatVector.fromArray(REAL, table, pair + STRENGTH * LANES);
            }
            FloatVector distance2 = nextX.fma(nextX, nextY.fma(nextY, nextZ.fma(nextZ, least)));
            FloatVector nextS =
                    zero.blend(sigma2.div(distance2), distance2.lt(cutoff2).and(LanesMixed.mask(paired)));

            // The one before that gets its forces.
            FloatVector sumX = FloatVector.fromArray(REAL, reactions, at),
                    sumY = FloatVector.fromArray(REAL, reactions, at + LANES),
                    sumZ = FloatVector.fromArray(REAL, reactions, at + 2 * LANES);
            FloatVector s2 = s.mul(s),
                    s3 = s2.mul(s),
                    push = s2.mul(s2).mul(strength).mul(s3.sub(0.5f));
            fx = dx.fma(push, fx);
            fy = dy.fma(push, fy);
            fz = dz.fma(push, fz);
            dx.fma(push, sumX).intoArray(reactions, at);
            dy.fma(push, sumY).intoArray(reactions, at + LANES);
            dz.fma(push, sumZ).intoArray(reactions, at + 2 * LANES);
            if (measured) {
                int keep = Math.max(0, index - 2 - from) * KEPT;
                dx.intoArray(kept, keep);
                dy.intoArray(kept, keep + LANES);
                dz.intoArray(kept, keep + 2 * LANES);
                push.intoArray(kept, keep + PUSH);
                s3.intoArray(kept, keep + VALUE);
            }

            s = nextS;
            strength = nextStrength;
            dx = nextX;
            dy = nextY;
            dz = nextZ;
            at = nextAt;

            nextX = x;
            nextY = y;
            nextZ = z;
            // ring.placeOf, with a lower partner counted on past the last cluster. So late in the method, the compiler
            // would not inline a call.
            nextAt = ((partner + ((partner - cluster) >> 31 & clusters)) & mask) * room;
            paired = lanes[index];
        }
        fx.neg().intoArray(ring.own, 0);
        fy.neg().intoArray(ring.own, LANES);
        fz.neg().intoArray(ring.own, 2 * LANES);
    }
}
