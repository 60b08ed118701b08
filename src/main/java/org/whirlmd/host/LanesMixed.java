package org.whirlmd.host;

import static org.whirlmd.host.HostStateMixed.CLUSTER;

import java.util.function.IntUnaryOperator;
import jdk.incubator.vector.FloatVector;
import jdk.incubator.vector.IntVector;
import jdk.incubator.vector.VectorMask;
import jdk.incubator.vector.VectorOperators;
import jdk.incubator.vector.VectorShape;
import jdk.incubator.vector.VectorShuffle;
import jdk.incubator.vector.VectorSpecies;
import org.whirlmd.neighbor.Fixed;

/**
 * How atom pairs map to SIMD lanes. A vector pairs a <i>slice</i> of one cluster, {@code LANES / 4} atoms, with all four
 * atoms of another: lane k holds the slice's atom {@code k / 4} and the other's atom {@code k % 4}. That is 4x4 pairs
 * in 16 lanes, 2x4 in 8 and 1x4 in 4.
 */
final class LanesMixed {
    static final VectorSpecies<Float> REAL =
            FloatVector.SPECIES_PREFERRED.length() > 16 ? FloatVector.SPECIES_512 : FloatVector.SPECIES_PREFERRED;
    static final VectorSpecies<Float> FOUR = FloatVector.SPECIES_128.withShape(VectorShape.forBitSize(4 * Float.SIZE));
    static final int LANES = REAL.length();
    static final int SLICE = LANES / CLUSTER;
    /** Which atom of the slice, and which of the other cluster, each lane holds. */
    static final FloatVector OWN_ATOM = numbered(lane -> lane / CLUSTER), OTHER_ATOM = numbered(lane -> lane % CLUSTER);

    static final VectorSpecies<@Fixed Integer> FIXED = IntVector.SPECIES_PREFERRED.withShape(REAL.vectorShape());
    private static final VectorShuffle<@Fixed Integer> OWN = VectorShuffle.fromOp(FIXED, lane -> lane / CLUSTER);
    private static final VectorShuffle<@Fixed Integer> X = component(0),
            Y = component(1),
            Z = component(2),
            W = component(3);
    private static final VectorShuffle<Float> OWN_VALUES = VectorShuffle.fromOp(REAL, lane -> lane / CLUSTER),
            OTHER_VALUES = VectorShuffle.fromOp(REAL, lane -> lane % CLUSTER);

    private static final IntVector BITS = IntVector.broadcast(FIXED, 1)
            .lanewise(VectorOperators.LSHL, IntVector.zero(FIXED).addIndex(1));

    private LanesMixed() {}

    /** For each lane, four times the number of the slice's atom. */
    static final IntVector ROWS = IntVector.zero(FIXED).addIndex(1).and(-CLUSTER);

    /** The bits of a vector of numbers. Selecting among those is cheaper, as the indices are integers. */
    static IntVector bits(float[] values, int at) {
        return FloatVector.fromArray(REAL, values, at).reinterpretAsInts();
    }

    /** The lanes whose bits are set. Only processors with the widest vectors have an instruction for that. */
    static VectorMask<Float> mask(int bits) {
        return REAL.vectorBitSize() == 512
                ? VectorMask.fromLong(REAL, bits)
                : BITS.and(bits).eq(BITS).cast(REAL);
    }

    /** One component of the slice whose first x value is at {@code site}. */
    static IntVector own(@Fixed int[] sites, int site, int component) {
        return IntVector.fromArray(FIXED, sites, site + CLUSTER * component).rearrange(OWN);
    }

    /** The other cluster's x less the slice's, in units of sites. Wrap-around gives the nearest image. */
    static FloatVector stepX(@Fixed int[] sites, int site, IntVector own) {
        return real(IntVector.fromArray(FIXED, sites, site).rearrange(X).sub(own));
    }

    static FloatVector stepY(@Fixed int[] sites, int site, IntVector own) {
        return real(IntVector.fromArray(FIXED, sites, site + (CLUSTER & -LANES))
                .rearrange(Y)
                .sub(own));
    }

    static FloatVector stepZ(@Fixed int[] sites, int site, IntVector own) {
        return real(IntVector.fromArray(FIXED, sites, site + (2 * CLUSTER & -LANES))
                .rearrange(Z)
                .sub(own));
    }

    /** What keeps the other cluster's empty slots out of reach. */
    static FloatVector remoteness(@Fixed int[] sites, int site) {
        return IntVector.fromArray(FIXED, sites, site + (3 * CLUSTER & -LANES))
                .rearrange(W)
                .reinterpretAsFloats();
    }

    /** The values in a column of the slice that begins at an index. The column needs {@code LANES} of padding. */
    static FloatVector own(float[] column, int at) {
        return FloatVector.fromArray(REAL, column, at).rearrange(OWN_VALUES);
    }

    /** The same for the other cluster. */
    static FloatVector other(float[] column, int at) {
        return FloatVector.fromArray(REAL, column, at).rearrange(OTHER_VALUES);
    }

    static IntVector other(@Fixed int[] column, int at) {
        return IntVector.fromArray(FIXED, column, at).rearrange(X);
    }

    private static FloatVector numbered(IntUnaryOperator number) {
        return FloatVector.zero(REAL).addIndex(1).rearrange(VectorShuffle.fromOp(REAL, number));
    }

    private static FloatVector real(IntVector fixed) {
        return (FloatVector) fixed.convert(VectorOperators.I2F, 0);
    }

    private static VectorShuffle<@Fixed Integer> component(int component) {
        return VectorShuffle.fromOp(FIXED, lane -> (CLUSTER * component + lane % CLUSTER) % LANES);
    }
}
