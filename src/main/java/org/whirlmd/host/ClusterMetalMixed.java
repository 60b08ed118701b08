package org.whirlmd.host;

import static org.whirlmd.host.HostStateMixed.CLUSTER;
import static org.whirlmd.host.HostStateMixed.CLUSTER_VALUES;
import static org.whirlmd.host.LanesMixed.LANES;
import static org.whirlmd.host.LanesMixed.REAL;
import static org.whirlmd.neighbor.Frame.FROM_SITES;

import java.util.Arrays;
import jdk.incubator.vector.FloatVector;
import jdk.incubator.vector.IntVector;
import jdk.incubator.vector.VectorMask;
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
    private final KeptMixed keeps;
    private final MetalTableMixed table;
    private final float[] functions = new float[MetalTableMixed.FUNCTIONS];

    /** For each slice in turn its number of near partners, then each of those and the mask of its near lanes. */
    private int[] notes = {};
    /** For each near pair in turn, phi' and rho', and phi if the forces will be measured. */
    private float[] pairSlopes = {}, densitySlopes = {}, pairEnergies = {};
    /** The force in each lane of the current slice's near partners. */
    private float[] pushes = {};

    private int noted, pairs;
    private boolean measuring;

    ClusterMetalMixed(
            HostStateMixed state,
            ClusterListMixed list,
            ClusterRingMixed ring,
            ClusterTablesMixed tables,
            KeptMixed keeps) {
        this.keeps = keeps;
        table = new MetalTableMixed(state.coefficients);
        this.state = state;
        this.list = list;
        this.ring = ring;
        this.tables = tables;
    }

    /** With fewer lanes, processors have no instruction that spreads values. */
    static boolean suits(HostStateMixed state) {
        return Kernels.embeddings(state.features) == 1
                && (state.features & (Frame.MANY_TYPES | Frame.CHARGED)) == 0
                && REAL.vectorBitSize() >= 256
                && MetalTableMixed.suits(state.coefficients);
    }

    /** The kernel that sums the densities. */
    SliceKernel densities() {
        return (cluster, atom, from, to, measured) -> {
            measuring = measured;
            rewindAt(cluster, atom);
            tables.locate(cluster, atom, from, to, false, false);
            note(tables.count);
            readAll();
            tables.addDensities(cluster);
        };
    }

    @Override
    public void interact(int cluster, int atom, int from, int to, boolean measured) {

        rewindAt(cluster, atom);
        int first = noted + 1, end = first + 2 * notes[noted];
        noted = end;
        if (measured) {
            keepEnergies(first, end);
        }
        spread(CLUSTER * cluster + atom, first, end);
        push(cluster, atom, first, end, measured);
    }

    private void rewindAt(int cluster, int atom) {
        if (cluster == list.cluster(0) && atom == 0) {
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
        if (measuring && pairEnergies.length < pairSlopes.length) {
            pairEnergies = Arrays.copyOf(pairEnergies, pairSlopes.length);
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
        float[] densities = tables.here, squares = tables.squares, fractions = tables.fractions, four = functions;
        float[] energies = pairEnergies, ofPair = pairSlopes, ofDensity = densitySlopes;
        int next = pairs;
        for (int word = 0; word * Long.SIZE < tables.count * LANES; word++) {
            for (long bits = tables.near[word]; bits != 0; bits &= bits - 1, next++) {
                int lane = word * Long.SIZE + Long.numberOfTrailingZeros(bits);
                table.read(tables.row(lane), fractions[lane], squares[lane], four, 0);
                densities[lane] = four[MetalTableMixed.DENSITY];
                ofPair[next] = four[MetalTableMixed.ENERGY_SLOPE];
                ofDensity[next] = four[MetalTableMixed.DENSITY_SLOPE];
                if (measuring) {
                    energies[next] = four[MetalTableMixed.ENERGY];
                }
            }
        }
        pairs = next;
    }

    /** Gives the tally the slice's near partners and their energies. */
    private void keepEnergies(int first, int end) {
        keeps.fit((end - first) / 2);
        keeps.partners = tables.partners;
        keeps.from = 0;
        keeps.to = (end - first) / 2;
        for (int index = 0, next = pairs; index < keeps.to; index++) {
            int near = notes[first + 2 * index + 1];
            keeps.partners[index] = notes[first + 2 * index];
            FloatVector.fromArray(REAL, pairEnergies, next)
                    .expand(VectorMask.fromLong(REAL, near))
                    .intoArray(keeps.values, index * KeptMixed.KEPT + KeptMixed.VALUE);
            next += Integer.bitCount(near);
        }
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

    private void push(int cluster, int atom, int first, int end, boolean measured) {
        @Fixed int[] sites = state.sites;
        double[] frame = state.frame;
        float[] reactions = ring.values, kept = keeps.values;
        boolean tilted = (state.features & Frame.TILTED) != 0;
        int site = CLUSTER_VALUES * cluster + atom, clusters = ring.period, mask = ring.mask, room = ring.pitch;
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
                    at = ((partner + ((partner - cluster) >> 31 & clusters)) & mask) * room;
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
            if (measured) {
                int keep = (note - first) / 2 * KeptMixed.KEPT;
                dx.intoArray(kept, keep);
                dy.intoArray(kept, keep + LANES);
                dz.intoArray(kept, keep + 2 * LANES);
                push.intoArray(kept, keep + KeptMixed.PUSH);
            }
        }
        fx.neg().intoArray(ring.own, 0);
        fy.neg().intoArray(ring.own, LANES);
        fz.neg().intoArray(ring.own, 2 * LANES);
    }
}
