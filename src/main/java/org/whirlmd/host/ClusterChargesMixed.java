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

import java.util.Arrays;
import jdk.incubator.vector.FloatVector;
import jdk.incubator.vector.IntVector;
import org.whirlmd.force.Kernels;
import org.whirlmd.force.LennardJonesMixed;
import org.whirlmd.force.ScreenedCoulomb;
import org.whirlmd.neighbor.Fixed;
import org.whirlmd.neighbor.Frame;

/** Lennard-Jones and {@link ScreenedCoulomb} forces between clusters, in loops small enough for the JIT compiler. */
final class ClusterChargesMixed extends ClusterSeparationsMixed implements SliceKernel {
    /** A polynomial takes one loop for so many coefficients, which stay in registers. */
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
        if (state.kinds.length > 0 && !measured) {
            coefficients.arrangeByLane(slot);
        } else {
            coefficients.spread(slot, partners, 0, count, measured);
        }
        evaluate(forcePolynomial);
        findPushes(slot, measured);
        push(cluster, atom, measured); if (measured) {
            coefficients.findEnergies(keeps.values, count);
            evaluate(energyPolynomial);
            findCoulombEnergies();
        }
    }

    private static float[] padded(float[] table, int first, int terms) {
        float[] polynomial = new float[Math.ceilDiv(terms, STRIDE) * STRIDE];
        System.arraycopy(table, first, polynomial, polynomial.length - terms, terms);
        return polynomial;
    }

    private void evaluate(float[] polynomial) {
        if (polynomial.length == 0) {
            Arrays.fill(pushes, 0, count * LANES, 0);
        }
        for (int first = 0; first < polynomial.length; first += STRIDE) {
            horner(polynomial, first);
        }
    }

    
    private void horner(float[] polynomial, int first) {
        float[] in = squares, sums = pushes; int[] where = places;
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
        FloatVector factor = FloatVector.broadcast(REAL, scale), shift = FloatVector.broadcast(REAL, -1f);
        for (int index = 0, end = count; index < end; index++) { int lane = index * LANES; FloatVector u = FloatVector.fromArray(REAL, in, where[index]).fma(factor, shift), sum = c0;
            if (first > 0) {
                sum = FloatVector.fromArray(REAL, sums, lane).fma(u, c0);
            }
            sum = sum.fma(u, c1).fma(u, c2).fma(u, c3).fma(u, c4).fma(u, c5).fma(u, c6);
            sum.fma(u, c7).fma(u, c8).fma(u, c9).fma(u, c10).fma(u, c11).intoArray(sums, lane);
        }
    }

    /** Turns the polynomial's values into F / r. In place of the two energies this keeps s^3 and the product of the charges. */
    private void findPushes(int slot, boolean measured) {
        float[] in = squares, out = pushes, kept = keeps.values, charges = state.charges, kinds = state.kinds;
        float[] table = kinds.length > 0 ? coefficients.byType : coefficients.values;
        int[] others = partners;
        int pitch = kinds.length > 0 ? 0 : coefficients.pitch;
        FloatVector own = LanesMixed.own(charges, slot).mul(strength), zero = FloatVector.zero(REAL);
        FloatVector one = FloatVector.broadcast(REAL, 1f), reach = FloatVector.broadcast(REAL, reach2);
        FloatVector row = LanesMixed.OWN_ATOM.mul((float) CLUSTER);
        for (int index = 0, end = count; index < end; index++) {
            int pair = index * pitch;
            FloatVector distance2 = FloatVector.fromArray(REAL, in, places[index]);
            FloatVector cutoff2 = FloatVector.fromArray(REAL, table, pair + CUTOFF2 * LANES);
            FloatVector sigma2 = FloatVector.fromArray(REAL, table, pair + SIGMA2 * LANES),
                    stiffness = FloatVector.fromArray(REAL, table, pair + STRENGTH * LANES);
            if (kinds.length > 0) {
                // The divider bounds this loop, so selecting costs less here than in a loop of its own.
                FloatVector lane =
                        LanesMixed.other(kinds, CLUSTER * others[index]).add(row);
                cutoff2 = lane.selectFrom(cutoff2);
                sigma2 = lane.selectFrom(sigma2);
                stiffness = lane.selectFrom(stiffness);
            }
            FloatVector inverse = one.div(distance2);
            FloatVector s = zero.blend(sigma2.mul(inverse), distance2.lt(cutoff2));
            FloatVector s2 = s.mul(s), s3 = s2.mul(s);
            FloatVector product =
                    LanesMixed.other(charges, CLUSTER * others[index]).mul(own).blend(zero, cutoff2.lt(zero));
            FloatVector coulomb = product.mul(inverse.sqrt())
                    .mul(inverse)
                    .sub(product.mul(FloatVector.fromArray(REAL, out, index * LANES)));
            FloatVector push = s2.mul(s2).fma(s3.sub(0.5f).mul(stiffness), zero.blend(coulomb, distance2.lt(reach)));
            push.intoArray(out, index * LANES);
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
