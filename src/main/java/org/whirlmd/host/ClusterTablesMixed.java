package org.whirlmd.host;

import static org.whirlmd.host.HostStateMixed.CLUSTER;
import static org.whirlmd.host.KeptMixed.KEPT;
import static org.whirlmd.host.KeptMixed.VALUE;
import static org.whirlmd.host.LanesMixed.LANES;
import static org.whirlmd.host.LanesMixed.REAL;

import java.util.Arrays;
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
final class ClusterTablesMixed extends ClusterSeparationsMixed implements SliceKernel {

    private final boolean manyTypes, charged;

    /** A value for each lane of each partner. The last two are valid only within the cutoff. */
    private float[] distances = {}, fractions = {}, here = {}, there = {};
    /** For each lane, its row of the mesh, which the fraction is of. */
    private @Fixed int[] rows = {};
    /** A bit for each lane that is within the cutoff. */
    private long[] near = {};

    ClusterTablesMixed(HostStateMixed state, ClusterListMixed list, ClusterRingMixed ring, KeptMixed keeps) {
        super(state, list, ring, keeps);
        manyTypes = (state.features & Frame.MANY_TYPES) != 0;
        charged = (state.features & Frame.CHARGED) != 0;
    }

    @Override
    public void interact(int cluster, int atom, int from, int to, boolean measured) {
        int slot = CLUSTER * cluster + atom, terms = Kernels.embeddings(state.features);
        locate(cluster, atom, from, to);
        read(0, CurvesMixed.SLOPE, false, slot, pushes);
        for (int term = 0; term < terms; term++) {
            readDensities(term, CurvesMixed.SLOPE, slot);
            addEmbedding(EmbeddingMixed.slopes(term, state.atoms.stride), slot);
        }
        if (charged) {
            read(CurvesMixed.coulomb(state.features), CurvesMixed.SLOPE, false, slot, here);
            addCharged(slot, here, pushes);
        }
        divide();
        push(cluster, atom, measured);
        if (measured) {
            keepEnergies(slot);
        }
    }

    /** The kernel that sums an embedding term's densities. */
    SliceKernel densities(int term) {
        return (cluster, atom, from, to, _) -> {
            locate(cluster, atom, from, to);
            readDensities(term, CurvesMixed.VALUE, CLUSTER * cluster + atom);
            addDensities(cluster);
        };
    }

    /** Finds the slice's near lanes and their rows. */
    private void locate(int cluster, int atom, int from, int to) {
        separate(cluster, atom, from, to);
        if (fractions.length < squares.length) {
            int room = squares.length;
            fractions = new float[room];
            distances = new float[room];
            here = new float[room];
            there = manyTypes ? new float[room] : here;
            rows = new @Fixed int[room];
            near = new long[room / Long.SIZE + 1];
        }

        findRows();
    }

    /** Also closes the gaps between the squares. */
    private void findRows() {
        float[] table = state.coefficients, in = squares, out = fractions;
        float linear = CurvesMixed.linear(table),
                quadratic = CurvesMixed.quadratic(table),
                offset = CurvesMixed.offset(table);
        long bits = 0;
        for (int index = 0, lane = 0; index < count; index++, lane += LANES) {
            FloatVector distance2 = FloatVector.fromArray(REAL, in, places[index]), distance = distance2.sqrt();
            FloatVector coordinate =
                    distance.mul(quadratic).add(linear).mul(distance).add(offset);
            IntVector row = (IntVector) coordinate.convert(VectorOperators.F2I, 0);
            row.intoArray(rows, lane);
            coordinate.sub(row.convert(VectorOperators.I2F, 0)).intoArray(out, lane);
            distance2.intoArray(in, lane);
            distance.intoArray(distances, lane);
            bits = (bits & (-(lane & (Long.SIZE - 1)) >> 31)) | ((long) lanes[index] << lane);
            near[lane >> 6] = bits;
        }
    }

    private void readDensities(int term, int part, int slot) {
        read(1 + term, part, false, slot, here);
        if (manyTypes) {
            read(1 + term, part, true, slot, there);
        }
    }

    /** Reads a function for each near pair, with the slice's atom first or, if reversed, second. */
    private void read(int function, int part, boolean reversed, int slot, float[] out) {
        int types = state.grid[Frame.TYPES], first = CurvesMixed.entry(function, 0, 0, types);
        if (manyTypes) {
            int across = CurvesMixed.entry(function, 1, 0, types) - first,
                    along = CurvesMixed.entry(function, 0, 1, types) - first;
            readByTypes(first, reversed ? along : across, reversed ? across : along, part, slot, out);
        } else {
            readOne(first, part, out);
        }
    }

    private void readOne(int entry, int part, float[] out) {
        float[] table = state.coefficients;
        float cutoff2 = CurvesMixed.cutoff2(table, entry);
        int curve = CurvesMixed.curve(table, entry);
        for (int word = 0; word * Long.SIZE < count * LANES; word++) {
            for (long bits = near[word]; bits != 0; bits &= bits - 1) {
                int lane = word * Long.SIZE + Long.numberOfTrailingZeros(bits);
                out[lane] = readLane(table, curve, cutoff2, part, lane);
            }
        }
    }

    private void readByTypes(int first, int perOwnType, int perOtherType, int part, int slot, float[] out) {
        float[] table = state.coefficients;
        int[] tags = state.atoms.tags();
        int types = Columns.TYPE * state.atoms.stride;
        for (int word = 0; word * Long.SIZE < count * LANES; word++) {
            for (long bits = near[word]; bits != 0; bits &= bits - 1) {
                int lane = word * Long.SIZE + Long.numberOfTrailingZeros(bits);
                int own = slot + (lane & (LANES - 1)) / CLUSTER,
                        other = CLUSTER * partners[lane / LANES] + (lane & (CLUSTER - 1));
                int entry = first + perOwnType * tags[types + own] + perOtherType * tags[types + other];
                out[lane] =
                        readLane(table, CurvesMixed.curve(table, entry), CurvesMixed.cutoff2(table, entry), part, lane);
            }
        }
    }

    private float readLane(float[] table, int curve, float cutoff2, int part, int lane) {
        float distance2 = squares[lane];
        return distance2 < cutoff2
                ? CurvesMixed.at(table, curve, part, Math.toIntExact(rows[lane]), fractions[lane], distances[lane])
                : 0;
    }

    /** Adds F_i' rho_ij' + F_j' rho_ji' to the slopes, given where the column of F' begins. */
    private void addEmbedding(int column, int slot) {
        float[] work = state.work, slopes = pushes;
        FloatVector own = LanesMixed.own(work, column + slot);
        for (int index = 0, lane = 0; index < count; index++, lane += LANES) {
            FloatVector other = LanesMixed.other(work, column + CLUSTER * partners[index]);
            own.fma(
                            FloatVector.fromArray(REAL, here, lane),
                            other.fma(
                                    FloatVector.fromArray(REAL, there, lane),
                                    FloatVector.fromArray(REAL, slopes, lane)))
                    .intoArray(slopes, lane);
        }
    }

    /** Adds what was read for unit charges, times the pairs' charges, to some sums. */
    private void addCharged(int slot, float[] unit, float[] sums) {
        float[] charges = state.charges;
        FloatVector own = LanesMixed.own(charges, slot);
        for (int index = 0, lane = 0; index < count; index++, lane += LANES) {
            own.fma(
                            LanesMixed.other(charges, CLUSTER * partners[index])
                                    .mul(FloatVector.fromArray(REAL, unit, lane)),
                            FloatVector.fromArray(REAL, sums, lane))
                    .intoArray(sums, lane);
        }
    }

    /** Turns the slopes into F / r. */
    private void divide() {
        float[] slopes = pushes;
        float cutoff2 = state.cutoff2;
        for (int lane = 0; lane < count * LANES; lane += LANES) {
            FloatVector.zero(REAL)
                    .blend(
                            FloatVector.fromArray(REAL, slopes, lane)
                                    .neg()
                                    .div(FloatVector.fromArray(REAL, distances, lane)),
                            FloatVector.fromArray(REAL, squares, lane).lt(cutoff2))
                    .intoArray(slopes, lane);
        }
    }

    private void keepEnergies(int slot) {
        Arrays.fill(pushes, 0, count * LANES, 0);
        read(0, CurvesMixed.VALUE, false, slot, pushes);
        keepAs(VALUE);
        if (charged) {
            Arrays.fill(pushes, 0, count * LANES, 0);
            Arrays.fill(here, 0, count * LANES, 0);
            read(CurvesMixed.coulomb(state.features), CurvesMixed.VALUE, false, slot, here);
            addCharged(slot, here, pushes);
            keepAs(KeptMixed.COULOMB);
        }
    }

    private void keepAs(int offset) {
        for (int index = 0; index < count; index++) {
            System.arraycopy(pushes, index * LANES, keeps.values, index * KEPT + offset, LANES);
        }
    }

    private void addDensities(int cluster) {
        float[] sums = ring.values;
        int clusters = ring.period, mask = ring.mask, room = ring.pitch;
        float cutoff2 = state.cutoff2;
        FloatVector own = FloatVector.zero(REAL);
        for (int index = 0, lane = 0; index < count; index++, lane += LANES) {
            int partner = partners[index], at = ((partner + ((partner - cluster) >> 31 & clusters)) & mask) * room;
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
