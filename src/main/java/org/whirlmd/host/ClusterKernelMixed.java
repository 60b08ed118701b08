package org.whirlmd.host;

import static org.whirlmd.force.LennardJonesMixed.CUTOFF2;
import static org.whirlmd.force.LennardJonesMixed.DEPTH;
import static org.whirlmd.force.LennardJonesMixed.SHIFT;
import static org.whirlmd.force.LennardJonesMixed.SIGMA2;
import static org.whirlmd.force.LennardJonesMixed.STRENGTH;
import static org.whirlmd.host.HostStateMixed.CLUSTER;
import static org.whirlmd.host.HostStateMixed.CLUSTER_VALUES;
import static org.whirlmd.host.LanesMixed.LANES;
import static org.whirlmd.host.LanesMixed.OTHER_ATOM;
import static org.whirlmd.host.LanesMixed.OWN_ATOM;
import static org.whirlmd.host.LanesMixed.REAL;
import static org.whirlmd.host.LanesMixed.SLICE;
import static org.whirlmd.neighbor.Columns.ENERGY;
import static org.whirlmd.neighbor.Columns.FORCES;
import static org.whirlmd.neighbor.Frame.FROM_SITES;

import jdk.incubator.vector.FloatVector;
import jdk.incubator.vector.IntVector;
import jdk.incubator.vector.VectorOperators;
import org.whirlmd.engine.Level;
import org.whirlmd.neighbor.Fixed;
import org.whirlmd.neighbor.Frame;

/**
 * Lennard-Jones forces over one thread's half list of clusters; {@code LennardJonesMixed} gives the formula.
 *
 * <p>The JIT compiler boxes vectors, at a fifth of the speed, once a method has too many operations. So coefficients
 * and energies have passes of their own, and reach the main loop through arrays.
 */
final class ClusterKernelMixed {
    /** What the main loop keeps of a partner for the energy pass: dx, dy, dz, F / r, and s^3, later the energy. */
    private static final int PUSH = 3 * LANES, CUBE = 4 * LANES, KEPT = 5 * LANES;
    /** The two separations in each virial component. */
    private static final int[] FIRST_AXIS = {0, 1, 2, 0, 0, 1}, SECOND_AXIS = {0, 1, 2, 1, 2, 2};

    private final HostStateMixed state;
    private final ClusterListMixed list;
    private final ClusterCoefficientsMixed coefficients;
    private final ClusterRingMixed ring = new ClusterRingMixed();
    private float[] kept = {};

    /** Force columns, each {@code spillSlots} long, for the list's partners beyond its range. */
    float[] spill = {};

    int spillSlots;

    ClusterKernelMixed(HostStateMixed state, ClusterListMixed list) {
        this.state = state;
        this.list = list;
        coefficients = new ClusterCoefficientsMixed(state);
    }

    /** Makes room for a new list. */
    void fit() {
        ring.fit(list.lookahead);
        spillSlots = CLUSTER * list.beyondCount;
        if (spill.length < FORCES * spillSlots) {
            spill = new float[FORCES * (spillSlots + spillSlots / 4)];
        }
    }

    long bytes() {
        return (long) Float.BYTES * (ring.values.length + spill.length);
    }

    void compute(Level level) {
        int columns = level == Level.NONE ? ENERGY : FORCES;
        for (int cluster = list.from; cluster < list.to; cluster++) {
            for (int atom = 0; atom < CLUSTER; atom += SLICE) {
                computeSlice(cluster, atom, level);
                ring.addOwn(cluster, atom, columns);
            }
            ring.finish(cluster, columns, state.forces, CLUSTER * cluster, state.atoms.stride);
        }
        for (int index = 0; index < list.beyondCount; index++) {
            ring.finish(list.to + list.beyond[index], columns, spill, CLUSTER * index, spillSlots);
        }
    }

    private void computeSlice(int cluster, int atom, Level level) {
        int slice = ((cluster - list.from) * CLUSTER + atom) / SLICE,
                from = list.firsts[slice],
                to = list.firsts[slice + 1];
        boolean measured = level != Level.NONE;
        coefficients.spread(CLUSTER * cluster + atom, list.partners, from, to, measured);
        if (measured && kept.length < (to - from) * KEPT) {
            kept = new float[2 * (to - from) * KEPT];
        }
        interact(cluster, atom, from, to, measured);
        if (measured) {
            findEnergies(to - from);
            for (int column = ENERGY; column < FORCES; column++) {
                tally(column, cluster, from, to, level == Level.PER_ATOM);
            }
        }
    }

    private void interact(int cluster, int atom, int from, int to, boolean keeps) {
        @Fixed int[] sites = state.sites;
        double[] frame = state.frame;
        float[] reactions = ring.values, table = coefficients.values;
        int[] partners = list.partners;
        boolean tilted = (state.features & Frame.TILTED) != 0;
        int clusters = state.atoms.slots() / CLUSTER,
                site = CLUSTER_VALUES * cluster + atom,
                pitch = coefficients.pitch,
                mask = ring.mask;
        float xx = (float) frame[FROM_SITES + Frame.XX], xy = (float) frame[FROM_SITES + Frame.XY];
        float yy = (float) frame[FROM_SITES + Frame.YY], xz = (float) frame[FROM_SITES + Frame.XZ];
        float zz = (float) frame[FROM_SITES + Frame.ZZ], yz = (float) frame[FROM_SITES + Frame.YZ];
        IntVector ownX = LanesMixed.own(sites, site, 0);
        IntVector ownY = LanesMixed.own(sites, site, 1);
        IntVector ownZ = LanesMixed.own(sites, site, 2);
        FloatVector ownRemoteness = LanesMixed.own(sites, site, 3).reinterpretAsFloats();
        // The first partner is the slice's own cluster, in which each pair counts once.
        FloatVector excluded = ownRemoteness.blend(
                Float.MAX_VALUE / 2, OTHER_ATOM.compare(VectorOperators.LE, OWN_ATOM.add((float) atom)));
        FloatVector fx = FloatVector.zero(REAL), fy = fx, fz = fx;

        for (int index = from, pair = 0; index < to; index++, pair += pitch) {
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
            int at = ((partner + ((partner - cluster) >> 31 & clusters)) & mask) * (FORCES * LANES);
            dx.fma(push, FloatVector.fromArray(REAL, reactions, at)).intoArray(reactions, at);
            dy.fma(push, FloatVector.fromArray(REAL, reactions, at + LANES)).intoArray(reactions, at + LANES);
            dz.fma(push, FloatVector.fromArray(REAL, reactions, at + 2 * LANES)).intoArray(reactions, at + 2 * LANES);
            if (keeps) {
                int keep = (index - from) * KEPT;
                dx.intoArray(kept, keep);
                dy.intoArray(kept, keep + LANES);
                dz.intoArray(kept, keep + 2 * LANES);
                push.intoArray(kept, keep + PUSH);
                s3.intoArray(kept, keep + CUBE);
            }
        }
        fx.neg().intoArray(ring.own, 0);
        fy.neg().intoArray(ring.own, LANES);
        fz.neg().intoArray(ring.own, 2 * LANES);
    }

    private void findEnergies(int partners) {
        float[] table = coefficients.values;
        for (int index = 0; index < partners; index++) {
            FloatVector s3 = FloatVector.fromArray(REAL, kept, index * KEPT + CUBE);
            FloatVector.fromArray(REAL, table, index * coefficients.pitch + DEPTH * LANES)
                    .mul(s3)
                    .mul(s3.sub(1f))
                    .sub(FloatVector.fromArray(REAL, table, index * coefficients.pitch + SHIFT * LANES))
                    .blend(0f, s3.eq(0f))
                    .intoArray(kept, index * KEPT + CUBE);
        }
    }

    /** Books the energy or one virial component to the slice: all of it, or half, and the other half to its partners. */
    private void tally(int column, int cluster, int from, int to, boolean perAtom) {
        int clusters = state.atoms.slots() / CLUSTER, component = Math.max(0, column - ENERGY - 1);
        int first = FIRST_AXIS[component] * LANES, second = SECOND_AXIS[component] * LANES;
        FloatVector sum = FloatVector.zero(REAL);
        for (int index = from, keep = 0; index < to; index++, keep += KEPT) {
            FloatVector value = column == ENERGY
                    ? FloatVector.fromArray(REAL, kept, keep + CUBE)
                    : FloatVector.fromArray(REAL, kept, keep + PUSH)
                            .mul(FloatVector.fromArray(REAL, kept, keep + first))
                            .mul(FloatVector.fromArray(REAL, kept, keep + second));
            sum = sum.add(value);
            if (perAtom) {
                int partner = list.partners[index];
                int at = ring.placeOf(partner + ((partner - cluster) >> 31 & clusters)) + column * LANES;
                value.mul(0.5f)
                        .add(FloatVector.fromArray(REAL, ring.values, at))
                        .intoArray(ring.values, at);
            }
        }
        sum.mul(perAtom ? 0.5f : 1f).intoArray(ring.own, column * LANES);
    }
}
