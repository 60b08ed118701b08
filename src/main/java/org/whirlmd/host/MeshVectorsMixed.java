package org.whirlmd.host;

import static org.whirlmd.force.kspace.Kspace.MOST_ORDER;
import static org.whirlmd.force.kspace.MeshMixed.ROW;

import jdk.incubator.vector.FloatVector;
import jdk.incubator.vector.VectorSpecies;
import org.whirlmd.force.kspace.MeshLoopsMixed;

/**
 * The innermost loops of a mesh in SIMD. A vector holds a stencil's row along x, or neighbouring lines of a panel. Loops over
 * a stencil run to a constant bound, so that the compiler unrolls them.
 */
final class MeshVectorsMixed extends MeshLoopsMixed {
    private static final VectorSpecies<Float> WIDE = LanesMixed.REAL;
    private static final VectorSpecies<Float> NARROW = WIDE.length() > ROW ? FloatVector.SPECIES_256 : WIDE;
    private static final int WIDE_LANES = WIDE.length(), NARROW_LANES = NARROW.length();

    /** Through this, a caller that is loaded without the Vector API never names the class as a type. */
    static MeshLoopsMixed create() {
        return new MeshVectorsMixed();
    }

    @Override
    public void weigh(float[] table, int from, int order, float[] offsets, int first, float[] weights, int at) {
        FloatVector a = FloatVector.broadcast(NARROW, offsets[first]),
                b = FloatVector.broadcast(NARROW, offsets[first + 1]),
                c = FloatVector.broadcast(NARROW, offsets[first + 2]);
        for (int lane = 0; lane < ROW; lane += NARROW_LANES) {
            FloatVector x = FloatVector.fromArray(NARROW, table, from + lane), y = x, z = x;
            for (int row = 1; row < MOST_ORDER; row++) {
                if (row < order) {
                    FloatVector coefficients = FloatVector.fromArray(NARROW, table, from + ROW * row + lane);
                    x = x.fma(a, coefficients);
                    y = y.fma(b, coefficients);
                    z = z.fma(c, coefficients);
                }
            }
            x.intoArray(weights, at + lane);
            y.intoArray(weights, at + ROW + lane);
            z.intoArray(weights, at + 2 * ROW + lane);
        }
    }

    @Override
    public void deposit(float[] plane, int at, int pitch, int order, float[] weights, float factor) {
        for (int lane = 0; lane < ROW; lane += NARROW_LANES) {
            FloatVector row = FloatVector.fromArray(NARROW, weights, lane).mul(factor);
            for (int y = 0; y < MOST_ORDER; y++) {
                if (y < order) {
                    int index = at + y * pitch + lane;
                    row.fma(
                                    FloatVector.broadcast(NARROW, weights[ROW + y]),
                                    FloatVector.fromArray(NARROW, plane, index))
                            .intoArray(plane, index);
                }
            }
        }
    }

    @Override
    public void collect(
            float[] field,
            int at,
            int pitchY,
            int pitchZ,
            int order,
            int width,
            float[] weights,
            int alongY,
            int alongZ,
            float[] sums) {
        for (int lane = 0; lane < width; lane += WIDE_LANES) {
            FloatVector sum = FloatVector.zero(WIDE);
            for (int z = 0; z < order; z++) {
                FloatVector plane = FloatVector.zero(WIDE);
                for (int y = 0; y < MOST_ORDER; y++) {
                    if (y < order) {
                        plane = FloatVector.fromArray(WIDE, field, at + z * pitchZ + y * pitchY + lane)
                                .fma(FloatVector.broadcast(WIDE, weights[alongY + y]), plane);
                    }
                }
                sum = plane.fma(FloatVector.broadcast(WIDE, weights[alongZ + z]), sum);
            }
            sum.intoArray(sums, lane);
        }
    }

    @Override
    public void combine(float[] in, int from, int step, int radix, float[] factors, int at, float[] out, int to) {
        for (int lane = 0; lane < PANEL; lane += WIDE_LANES) {
            FloatVector real = FloatVector.fromArray(WIDE, in, from + lane);
            FloatVector imaginary = FloatVector.fromArray(WIDE, in, from + PANEL + lane);
            for (int term = 1; term < radix; term++) {
                FloatVector x = FloatVector.fromArray(WIDE, in, from + term * step + lane);
                FloatVector y = FloatVector.fromArray(WIDE, in, from + term * step + PANEL + lane);
                FloatVector cosine = FloatVector.broadcast(WIDE, factors[at + 2 * term]);
                FloatVector sine = FloatVector.broadcast(WIDE, factors[at + 2 * term + 1]);
                real = x.fma(cosine, real).sub(y.mul(sine));
                imaginary = x.fma(sine, y.fma(cosine, imaginary));
            }
            real.intoArray(out, to + lane);
            imaginary.intoArray(out, to + PANEL + lane);
        }
    }
}
