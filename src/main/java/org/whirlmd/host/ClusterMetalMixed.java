package org.whirlmd.host;

import static org.whirlmd.host.HostStateMixed.CLUSTER;
import static org.whirlmd.host.HostStateMixed.CLUSTER_VALUES;
import static org.whirlmd.host.LanesMixed.LANES;
import static org.whirlmd.host.LanesMixed.REAL;
import static org.whirlmd.neighbor.Columns.FORCES;
import static org.whirlmd.neighbor.Frame.FROM_SITES;

import java.util.Arrays;
import jdk.incubator.vector.FloatVector;
import jdk.incubator.vector.IntVector;
import jdk.incubator.vector.VectorMask;
import org.whirlmd.force.CurvesMixed;
import org.whirlmd.force.EmbeddingMixed;
import org.whirlmd.force.Kernels;
import org.whirlmd.neighbor.Fixed;
import org.whirlmd.neighbor.Frame;

/**
 * The embedded-atom forces of one element, with one visit to the tables. The pass for densities also reads both slopes of
 * each near pair, and leaves them packed for the pass for forces, which then spreads them over lanes again.
 */
final class ClusterMetalMixed implements SliceKernel {
    private final HostStateMixed state;
    private final ClusterListMixed list;
    private final ClusterRingMixed ring;
    private final ClusterTablesMixed tables;

    /** For each slice in turn its number of near partners, then each of those and the mask of its near lanes. */
    private int[] notes = {};
    /** For each near pair in turn, phi' and rho'. */
    private float[] pairSlopes = {}, densitySlopes = {};
    /** The force in each lane of the current slice's near partners. */
    private float[] pushes = {};

    private int noted, pairs;

    ClusterMetalMixed(HostStateMixed state, ClusterListMixed list, ClusterRingMixed ring, ClusterTablesMixed tables) {
        this.state = state;
        this.list = list;
        this.ring = ring;
        this.tables = tables;
    }

    /** With fewer lanes, processors have no instruction that spreads values. */
    static boolean suits(int features) {
        return Kernels.embeddings(features) == 1 && (features & Frame.MANY_TYPES) == 0 && REAL.vectorBitSize() >= 256;
    }

    /** The kernel that sums the densities. */
    SliceKernel densities() {
        return (cluster, atom, from, to, _) -> {
            rewindAt(cluster, atom);
            tables.locate(cluster, atom, from, to, false, false);
            note(tables.count);
            readAll();
            tables.addDensities(cluster);
        };
    }

    @Override
    public void interact(int cluster, int atom, int from, int to, boolean measured) {
        if (measured) {
            tables.interact(cluster, atom, from, to, true);
            return;
        }
        rewindAt(cluster, atom);
        int first = noted + 1, end = first + 2 * notes[noted];
        noted = end;
        spread(CLUSTER * cluster + atom, first, end);
        push(cluster, atom, first, end);
    }

    private void rewindAt(int cluster, int atom) {
        if (cluster == list.from && atom == 0) {
            noted = 0;
            pairs = 0;
        }
    }

    private void note(int count) {
        if (noted + 1 + 2 * count > notes.length) {
            notes = Arrays.copyOf(notes, noted + noted / 4 + 64 * (count + 1));
        }
        if (pairs + (count + 1) * LANES > pairSlopes.length) {
            pairSlopes = Arrays.copyOf(pairSlopes, pairs + pairs / 4 + 16 * (count + 1) * LANES);
            densitySlopes = Arrays.copyOf(densitySlopes, pairSlopes.length);
        }
        if (pushes.length < count * LANES) {
            pushes = new float[2 * count * LANES];
        }
        notes[noted++] = count;
        for (int index = 0; index < count; index++) {
            notes[noted + 2 * index] = tables.partners[index];
            notes[noted + 2 * index + 1] =
                    (int) (tables.near[(index * LANES) >> 6] >>> (index * LANES)) & ((1 << LANES) - 1);
        }
        noted += 2 * count;
    }

    private void readAll() {
        float[] table = state.coefficients,
                densities = tables.here,
                squares = tables.squares,
                fractions = tables.fractions;
        float[] ofPair = pairSlopes, ofDensity = densitySlopes;
        int pair = CurvesMixed.entry(0, 0, 0, 1), density = CurvesMixed.entry(1, 0, 0, 1), next = pairs;
        float pairCutoff2 = CurvesMixed.cutoff2(table, pair), densityCutoff2 = CurvesMixed.cutoff2(table, density);
        int pairCurve = CurvesMixed.curve(table, pair), densityCurve = CurvesMixed.curve(table, density);
        for (int word = 0; word * Long.SIZE < tables.count * LANES; word++) {
            for (long bits = tables.near[word]; bits != 0; bits &= bits - 1, next++) {
                int lane = word * Long.SIZE + Long.numberOfTrailingZeros(bits), row = tables.row(lane);
                float distance2 = squares[lane], distance = (float) Math.sqrt(distance2), t = fractions[lane];
                float
                        slope =
                                distance2 < pairCutoff2
                                        ? CurvesMixed.at(table, pairCurve, CurvesMixed.SLOPE, row, t, distance)
                                        : 0,
                        value = 0,
                        rise = 0;
                if (distance2 < densityCutoff2) {
                    value = CurvesMixed.at(table, densityCurve, CurvesMixed.VALUE, row, t, distance);
                    rise = CurvesMixed.at(table, densityCurve, CurvesMixed.SLOPE, row, t, distance);
                }
                densities[lane] = value;
                ofPair[next] = slope;
                ofDensity[next] = rise;
            }
        }
        pairs = next;
    }

    private void spread(int slot, int first, int end) {
        float[] work = state.work;
        int column = EmbeddingMixed.slopes(0, state.atoms.stride), next = pairs;
        FloatVector own = LanesMixed.own(work, column + slot);
        for (int at = first, lane = 0; at < end; at += 2, lane += LANES) {
            VectorMask<Float> near = VectorMask.fromLong(REAL, notes[at + 1]);
            own.add(LanesMixed.other(work, column + CLUSTER * notes[at]))
                    .fma(
                            FloatVector.fromArray(REAL, densitySlopes, next).expand(near),
                            FloatVector.fromArray(REAL, pairSlopes, next).expand(near))
                    .neg()
                    .intoArray(pushes, lane);
            next += Integer.bitCount(notes[at + 1]);
        }
        pairs = next;
    }

    private void push(int cluster, int atom, int first, int end) {
        @Fixed int[] sites = state.sites;
        double[] frame = state.frame;
        float[] reactions = ring.values;
        boolean tilted = (state.features & Frame.TILTED) != 0;
        int site = CLUSTER_VALUES * cluster + atom, clusters = state.atoms.slots() / CLUSTER, mask = ring.mask;
        float xx = (float) frame[FROM_SITES + Frame.XX], xy = (float) frame[FROM_SITES + Frame.XY];
        float yy = (float) frame[FROM_SITES + Frame.YY], xz = (float) frame[FROM_SITES + Frame.XZ];
        float zz = (float) frame[FROM_SITES + Frame.ZZ], yz = (float) frame[FROM_SITES + Frame.YZ];
        IntVector ownX = LanesMixed.own(sites, site, 0),
                ownY = LanesMixed.own(sites, site, 1),
                ownZ = LanesMixed.own(sites, site, 2);
        FloatVector fx = FloatVector.zero(REAL), fy = fx, fz = fx, least = fx.add(Float.MIN_NORMAL);
        for (int note = first, lane = 0; note < end; note += 2, lane += LANES) {
            int partner = notes[note],
                    other = CLUSTER_VALUES * partner,
                    at = ((partner + ((partner - cluster) >> 31 & clusters)) & mask) * (FORCES * LANES);
            FloatVector b = LanesMixed.stepY(sites, other, ownY), c = LanesMixed.stepZ(sites, other, ownZ);
            FloatVector dx = LanesMixed.stepX(sites, other, ownX).mul(xx), dy = b.mul(yy), dz = c.mul(zz);
            if (tilted) {
                dx = dx.add(b.mul(xy)).add(c.mul(xz));
                dy = dy.add(c.mul(yz));
            }
            FloatVector push = FloatVector.fromArray(REAL, pushes, lane)
                    .div(dx.fma(dx, dy.fma(dy, dz.fma(dz, least))).sqrt());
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
}
