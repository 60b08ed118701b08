package org.whirlmd.host;

import static org.whirlmd.host.HostStateMixed.CLUSTER;
import static org.whirlmd.host.LanesMixed.LANES;
import static org.whirlmd.host.LanesMixed.REAL;

import java.util.Arrays;
import jdk.incubator.vector.FloatVector;
import jdk.incubator.vector.VectorMask;
import org.whirlmd.force.EmbeddingMixed;
import org.whirlmd.force.Kernels;
import org.whirlmd.neighbor.Frame;

/**
 * The embedded-atom forces of one element, with one visit to the tables. The pass for densities packs the near pairs, a
 * quarter or so of the lanes, and reads both slopes of each as well. It leaves them packed for the pass for forces.
 */
final class ClusterMetalMixed extends ClusterSeparationsMixed implements SliceKernel {
    private final MetalTableMixed table;

    /** For each slice in turn its number of near partners, then those, and then their near lanes. */
    private int[] notes = {};
    /** For each near pair in turn, -phi' / r and -rho' / r, and phi if the forces will be measured. */
    private float[] pairPushes = {}, densityPushes = {}, pairEnergies = {};

    private int noted, pairs;

    ClusterMetalMixed(HostStateMixed state, ClusterListMixed list, ClusterRingMixed ring, KeptMixed keeps) {
        super(state, list, ring, keeps);
        table = new MetalTableMixed(state);
    }

    /** With fewer lanes, processors have no instruction that spreads values. */
    static boolean suits(HostStateMixed state) {
        return Kernels.embeddings(state.features) == 1
                && (state.features & (Frame.MANY_TYPES | Frame.CHARGED)) == 0
                && REAL.vectorBitSize() >= 256;
    }

    /** The kernel that sums the densities. */
    SliceKernel densities() {
        return (cluster, atom, from, to, measured) -> {
            separate(atom, from, to);
            note(measured);
            int packed = pack();
            table.read(squares, packed);
            table.copyPushes(MetalTableMixed.ENERGY_SLOPE, pairPushes, pairs);
            table.copyPushes(MetalTableMixed.DENSITY_SLOPE, densityPushes, pairs);
            if (measured) {
                table.copy(MetalTableMixed.ENERGY, pairEnergies, pairs);
            }
            pairs += packed;
            table.copy(MetalTableMixed.DENSITY, squares, 0);
            addDensities(cluster);
        };
    }

    @Override
    public void interact(int cluster, int atom, int from, int to, boolean measured) {
        count = notes[noted];
        System.arraycopy(notes, noted + 1, partners, 0, count);
        int first = noted + 1 + count;
        noted = first + count;
        if (measured) {
            keepEnergies(first);
        }
        spread(CLUSTER * cluster + atom, first);
        push(cluster, atom, squares, measured);
    }

    @Override
    public void rewind() {
        noted = 0;
        pairs = 0;
    }

    private void note(boolean measured) {
        if (noted + 1 + 2 * count > notes.length) {
            notes = Arrays.copyOf(notes, noted + noted / 4 + 64 * (count + 1));
        }
        if (pairs + (count + 1) * LANES > pairPushes.length) {
            pairPushes = Arrays.copyOf(pairPushes, pairs + pairs / 4 + 16 * (count + 1) * LANES);
            densityPushes = Arrays.copyOf(densityPushes, pairPushes.length);
        }
        if (measured && pairEnergies.length < pairPushes.length) {
            pairEnergies = Arrays.copyOf(pairEnergies, pairPushes.length);
        }
        notes[noted] = count;
        System.arraycopy(partners, 0, notes, noted + 1, count);
        System.arraycopy(lanes, 0, notes, noted + 1 + count, count);
        noted += 1 + 2 * count;
    }

    /** Moves the squares of the near pairs together, and returns their number. */
    private int pack() {
        float[] values = squares;
        int[] near = lanes, where = places;
        int packed = 0;
        for (int index = 0, end = count; index < end; index++) {
            int bits = near[index];
            FloatVector.fromArray(REAL, values, where[index])
                    .compress(LanesMixed.mask(bits))
                    .intoArray(values, packed);
            packed += Integer.bitCount(bits);
        }
        return packed;
    }

    /** Adds the packed densities, which are in place of the squares, to both atoms of each pair. */
    private void addDensities(int cluster) {
        float[] in = squares, sums = ring.values;
        int[] others = partners, near = lanes;
        int clusters = ring.period, mask = ring.mask, room = ring.pitch;
        FloatVector own = FloatVector.zero(REAL);
        for (int index = 0, next = 0, end = count; index < end; index++) {
            int partner = others[index], at = ((partner + ((partner - cluster) >> 31 & clusters)) & mask) * room;
            FloatVector density = FloatVector.fromArray(REAL, in, next).expand(LanesMixed.mask(near[index]));
            own = own.add(density);
            FloatVector.fromArray(REAL, sums, at).add(density).intoArray(sums, at);
            next += Integer.bitCount(near[index]);
        }
        own.intoArray(ring.own, 0);
    }

    /** Gives the tally the energies of the slice whose lanes are noted from an index on. */
    private void keepEnergies(int first) {
        for (int index = 0, next = pairs; index < count; index++) {
            int near = notes[first + index];
            FloatVector.fromArray(REAL, pairEnergies, next)
                    .expand(LanesMixed.mask(near))
                    .intoArray(keeps.values, index * KeptMixed.KEPT + KeptMixed.VALUE);
            next += Integer.bitCount(near);
        }
    }

    private void spread(int slot, int first) {
        float[] work = state.work, ofPairs = pairPushes, ofDensities = densityPushes, out = squares;
        int[] others = partners, near = notes;
        int column = EmbeddingMixed.slopes(0, state.atoms.stride), next = pairs;
        FloatVector own = LanesMixed.own(work, column + slot);
        for (int index = 0, end = count; index < end; index++) {
            int bits = near[first + index];
            VectorMask<Float> inside = LanesMixed.mask(bits);
            own.add(LanesMixed.other(work, column + CLUSTER * others[index]))
                    .fma(
                            FloatVector.fromArray(REAL, ofDensities, next).expand(inside),
                            FloatVector.fromArray(REAL, ofPairs, next).expand(inside))
                    .intoArray(out, index * LANES);
            next += Integer.bitCount(bits);
        }
        pairs = next;
    }
}
