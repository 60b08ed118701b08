package org.whirlmd.host;

import static org.whirlmd.force.LennardJonesMixed.CUTOFF2;
import static org.whirlmd.force.LennardJonesMixed.SIGMA2;
import static org.whirlmd.force.LennardJonesMixed.STRENGTH;
import static org.whirlmd.host.HostStateMixed.CLUSTER;
import static org.whirlmd.host.KeptMixed.KEPT;
import static org.whirlmd.host.KeptMixed.VALUE;
import static org.whirlmd.host.LanesMixed.LANES;
import static org.whirlmd.host.LanesMixed.REAL;

import jdk.incubator.vector.FloatVector;
import jdk.incubator.vector.IntVector;
import org.whirlmd.force.Kernels;
import org.whirlmd.force.LennardJonesMixed;
import org.whirlmd.force.ScreenedCoulomb;
import org.whirlmd.neighbor.Fixed;

/** Lennard-Jones and {@link ScreenedCoulomb} forces between clusters, in loops small enough for the JIT compiler. */
final class ClusterChargesMixed extends ClusterSeparationsMixed implements SliceKernel {
    /** The loop for forces keeps so many coefficients in registers. A longer polynomial begins in a loop of its own. */
    private static final int STRIDE = 12;

    private final ClusterCoefficientsMixed coefficients;
    private final float strength, reach2, scale;
    /** Led by zeros up to a whole number of strides. */
    private final float[] forcePolynomial, energyPolynomial;

    ClusterChargesMixed(HostStateMixed state, ClusterListMixed list, ClusterRingMixed ring, KeptMixed keeps) {
        super(state, list, ring, keeps);
        coefficients = new ClusterCoefficientsMixed(state);
        int at = LennardJonesMixed.coulombAt(state.grid), terms = Kernels.screeningTerms(state.features, Float.SIZE);
        strength = state.coefficients[at + ScreenedCoulomb.STRENGTH];
        reach2 = state.coefficients[at + ScreenedCoulomb.CUTOFF2];
        scale = state.coefficients[at + ScreenedCoulomb.SCALE];
        forcePolynomial = padded(state.coefficients, at + ScreenedCoulomb.POLYNOMIALS, terms);
        energyPolynomial = padded(state.coefficients, at + ScreenedCoulomb.POLYNOMIALS + terms, terms);
    }

    @Override
    public void interact(int cluster, int atom, int from, int to, boolean measured) {
        int slot = CLUSTER * cluster + atom;
        separate(cluster, atom, from, to);
        if (state.hasFewKinds() && !measured) {
            coefficients.arrangeByLane(slot);
        } else {
            coefficients.spread(slot, partners, 0, count, measured);
        }
        evaluate(forcePolynomial, forcePolynomial.length - STRIDE);
        findPushes(slot, measured);
        push(cluster, atom, measured);
        if (measured) {
            coefficients.findEnergies(keeps.values, count);
            evaluate(energyPolynomial, energyPolynomial.length);
            findCoulombEnergies();
        }
    }

    private static float[] padded(float[] table, int first, int terms) {
        float[] polynomial = new float[Math.max(1, Math.ceilDiv(terms, STRIDE)) * STRIDE];
        System.arraycopy(table, first, polynomial, polynomial.length - terms, terms);
        return polynomial;
    }

    /** Evaluates so many leading terms of a polynomial. */
    private void evaluate(float[] polynomial, int terms) {
        for (int first = 0; first < terms; first += STRIDE) {
            horner(polynomial, first);
        }
    }

    private void horner(float[] polynomial, int first) {
        float[] in = squares, sums = pushes;
        int[] where = places;
        FloatVector factor = FloatVector.broadcast(REAL, scale), shift = FloatVector.broadcast(REAL, -1f);
        for (int index = 0, end = count; index < end; index++) {
            FloatVector u = FloatVector.fromArray(REAL, in, where[index]).fma(factor, shift),
                    sum = FloatVector.broadcast(REAL, polynomial[first]);
            if (first > 0) {
                sum = FloatVector.fromArray(REAL, sums, index * LANES).fma(u, sum);
            }
            for (int term = 1; term < STRIDE; term++) {
                sum = sum.fma(u, FloatVector.broadcast(REAL, polynomial[first + term]));
            }
            sum.intoArray(sums, index * LANES);
        }
    }

    /** Finds F / r. In place of the two energies this keeps s^3 and the product of the charges. */
    private void findPushes(int slot, boolean measured) {
        float[] in = squares, out = pushes, kept = keeps.values, charges = state.charges, polynomial = forcePolynomial;
        @Fixed int[] kinds = state.kinds;
        boolean few = state.hasFewKinds();
        float[] table = few ? coefficients.byType : coefficients.values;
        int[] others = partners, where = places;
        int pitch = coefficients.pitch, first = polynomial.length - STRIDE;
        FloatVector own = LanesMixed.own(charges, slot).mul(strength), zero = FloatVector.zero(REAL);
        IntVector sigmas = LanesMixed.bits(table, SIGMA2 * LANES),
                cutoffs = LanesMixed.bits(table, CUTOFF2 * LANES),
                strengths = LanesMixed.bits(table, STRENGTH * LANES);
        FloatVector one = FloatVector.broadcast(REAL, 1f), reach = FloatVector.broadcast(REAL, reach2);
        FloatVector factor = FloatVector.broadcast(REAL, scale), shift = FloatVector.broadcast(REAL, -1f);
        FloatVector c0 = FloatVector.broadcast(REAL, polynomial[first]),
                c1 = FloatVector.broadcast(REAL, polynomial[first + 1]);
        FloatVector c2 = FloatVector.broadcast(REAL, polynomial[first + 2]),
                c3 = FloatVector.broadcast(REAL, polynomial[first + 3]);
        FloatVector c4 = FloatVector.broadcast(REAL, polynomial[first + 4]),
                c5 = FloatVector.broadcast(REAL, polynomial[first + 5]);
        FloatVector c6 = FloatVector.broadcast(REAL, polynomial[first + 6]),
                c7 = FloatVector.broadcast(REAL, polynomial[first + 7]);
        FloatVector c8 = FloatVector.broadcast(REAL, polynomial[first + 8]),
                c9 = FloatVector.broadcast(REAL, polynomial[first + 9]);
        FloatVector c10 = FloatVector.broadcast(REAL, polynomial[first + 10]),
                c11 = FloatVector.broadcast(REAL, polynomial[first + 11]);
        for (int index = 0, end = count; index < end; index++) {
            int other = CLUSTER * others[index];
            FloatVector product = LanesMixed.other(charges, other).mul(own), sigma2, cutoff2, stiffness;
            if (few) {
                IntVector lane = LanesMixed.other(kinds, other).add(LanesMixed.ROWS);
                sigma2 = lane.selectFrom(sigmas).reinterpretAsFloats();
                cutoff2 = lane.selectFrom(cutoffs).reinterpretAsFloats();
                stiffness = lane.selectFrom(strengths).reinterpretAsFloats();
            } else {
                sigma2 = FloatVector.fromArray(REAL, table, index * pitch + SIGMA2 * LANES);
                cutoff2 = FloatVector.fromArray(REAL, table, index * pitch + CUTOFF2 * LANES);
                stiffness = FloatVector.fromArray(REAL, table, index * pitch + STRENGTH * LANES);
            }
            FloatVector distance2 = FloatVector.fromArray(REAL, in, where[index]), inverse = one.div(distance2);
            FloatVector u = distance2.fma(factor, shift), screen = c0;
            if (first > 0) {
                screen = FloatVector.fromArray(REAL, out, index * LANES).fma(u, c0);
            }
            // Even and odd powers apart make two short chains in place of a long one.
            FloatVector u2 = u.mul(u),
                    odd = screen.fma(u2, c2).fma(u2, c4).fma(u2, c6).fma(u2, c8).fma(u2, c10);
            screen = odd.fma(
                    u, c1.fma(u2, c3).fma(u2, c5).fma(u2, c7).fma(u2, c9).fma(u2, c11));
            FloatVector s = zero.blend(sigma2.mul(inverse), distance2.lt(cutoff2)), s2 = s.mul(s), s3 = s2.mul(s);
            product = zero.blend(product, distance2.lt(reach)).blend(zero, cutoff2.lt(zero));
            inverse.sqrt()
                    .mul(inverse)
                    .sub(screen)
                    .fma(product, s2.mul(s2).mul(stiffness).mul(s3.sub(0.5f)))
                    .intoArray(out, index * LANES);
            if (measured) {
                s3.intoArray(kept, index * KEPT + VALUE);
                product.intoArray(kept, index * KEPT + KeptMixed.COULOMB);
            }
        }
    }

    private void findCoulombEnergies() {
        float[] in = squares, screen = pushes, kept = keeps.values;
        FloatVector zero = FloatVector.zero(REAL),
                one = FloatVector.broadcast(REAL, 1f),
                reach = FloatVector.broadcast(REAL, reach2);
        for (int index = 0, end = count; index < end; index++) {
            int keep = index * KEPT + KeptMixed.COULOMB;
            FloatVector distance2 = FloatVector.fromArray(REAL, in, places[index]);
            FloatVector potential = one.div(distance2).sqrt().sub(FloatVector.fromArray(REAL, screen, index * LANES));
            zero.blend(potential.mul(FloatVector.fromArray(REAL, kept, keep)), distance2.lt(reach))
                    .intoArray(kept, keep);
        }
    }
}
