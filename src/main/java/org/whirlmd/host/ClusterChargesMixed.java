package org.whirlmd.host;

import static org.whirlmd.force.LennardJonesMixed.CUTOFF2;
import static org.whirlmd.force.LennardJonesMixed.SIGMA2;
import static org.whirlmd.force.LennardJonesMixed.STRENGTH;
import static org.whirlmd.host.HostStateMixed.CLUSTER;
import static org.whirlmd.host.KeptMixed.KEPT;
import static org.whirlmd.host.KeptMixed.VALUE;
import static org.whirlmd.host.LanesMixed.LANES;
import static org.whirlmd.host.LanesMixed.REAL;

import java.util.Arrays;
import java.util.stream.IntStream;
import jdk.incubator.vector.FloatVector;
import jdk.incubator.vector.IntVector;
import org.whirlmd.force.Kernels;
import org.whirlmd.force.LennardJonesMixed;
import org.whirlmd.force.ScreenedCoulomb;
import org.whirlmd.neighbor.Fixed;
import org.whirlmd.neighbor.Frame;

/** Lennard-Jones and {@link ScreenedCoulomb} forces between clusters, in loops whose vectors fit the registers. */
final class ClusterChargesMixed extends ClusterSeparationsMixed implements SliceKernel {
    /** How many low-order terms of the forces' polynomial are unrolled. In single precision it seldom has more. */
    private static final int TAIL = 12;

    private final ClusterCoefficientsMixed coefficients;
    private final float strength, reach2, scale;
    /** The polynomials, highest power first. That of forces is negated, and led by zeros so that both parts have even lengths. */
    private final float[] forceHead, forceTail, energyPolynomial;
    /** Whether some pair of types does not interact at all, which a negative cutoff says. */
    private final boolean excludesTypes;

    ClusterChargesMixed(HostStateMixed state, ClusterListMixed list, ClusterRingMixed ring, KeptMixed keeps) {
        super(state, list, ring, keeps);
        coefficients = new ClusterCoefficientsMixed(state);
        float[] table = state.coefficients;
        int at = LennardJonesMixed.coulombAt(state.grid),
                terms = Kernels.screeningTerms(state.features, Float.SIZE),
                first = at + ScreenedCoulomb.POLYNOMIALS;
        strength = table[at + ScreenedCoulomb.STRENGTH];
        reach2 = table[at + ScreenedCoulomb.CUTOFF2];
        scale = table[at + ScreenedCoulomb.SCALE];
        float[] padded = new float[Math.max(TAIL, terms + terms % 2)];
        for (int term = 0; term < terms; term++) {
            padded[padded.length - terms + term] = -table[first + term];
        }
        forceHead = Arrays.copyOf(padded, padded.length - TAIL);
        forceTail = Arrays.copyOfRange(padded, forceHead.length, padded.length);
        energyPolynomial = Arrays.copyOfRange(table, first + terms, first + 2 * terms);
        int types = state.grid[Frame.TYPES];
        excludesTypes = IntStream.range(0, types * types)
                .anyMatch(pair -> table[pair * LennardJonesMixed.PER_PAIR + CUTOFF2] < 0);
    }

    @Override
    public void interact(int cluster, int atom, int from, int to, boolean measured) {
        int slot = CLUSTER * cluster + atom;
        separate(atom, from, to);
        if (state.hasFewKinds() && !measured) {
            coefficients.arrangeByLane(slot);
        } else {
            coefficients.spread(slot, partners, 0, count, measured);
        }
        findPushes(slot, measured);
        push(cluster, atom, squares, measured);
        if (measured) {
            coefficients.findEnergies(keeps.values, count);
            findCoulombEnergies();
        }
    }

    /**
     * Writes F / r over the squares, which leaves room in the first-level cache. Each turn does the next partner's
     * division early, to hide its latency. In place of the two energies it keeps s^3 and the product of the charges.
     */
    private void findPushes(int slot, boolean measured) {
        @Fixed int[] kinds = state.kinds;
        float[] values = squares, kept = keeps.values, charges = state.charges, head = forceHead, tail = forceTail;
        boolean few = state.hasFewKinds();
        float[] table = few ? coefficients.byType : coefficients.values;
        int[] others = partners, where = places;
        int pitch = coefficients.pitch;
        FloatVector own = LanesMixed.own(charges, slot).mul(strength),
                zero = FloatVector.zero(REAL),
                one = FloatVector.broadcast(REAL, 1f);
        IntVector sigmas = LanesMixed.bits(table, SIGMA2 * LANES),
                cutoffs = LanesMixed.bits(table, CUTOFF2 * LANES),
                strengths = LanesMixed.bits(table, STRENGTH * LANES);
        FloatVector distance2 = FloatVector.fromArray(REAL, values, where[0]),
                inverse = one.div(distance2),
                u = distance2.fma(scale, -1f);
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
            FloatVector next2 = FloatVector.fromArray(REAL, values, where[index + 1]);

            // Even and odd powers apart make two short chains in place of a long one.
            FloatVector u2 = u.mul(u),
                    odd = FloatVector.broadcast(REAL, tail[0]),
                    even = FloatVector.broadcast(REAL, tail[1]);
            if (head.length > 0) {
                FloatVector higher = zero, lower = zero;
                for (int term = 0; term < head.length; term += 2) {
                    higher = higher.add(head[term]).mul(u2);
                    lower = lower.add(head[term + 1]).mul(u2);
                }
                odd = odd.add(higher);
                even = even.add(lower);
            }
            for (int term = 2; term < TAIL; term += 2) {
                odd = odd.fma(u2, FloatVector.broadcast(REAL, tail[term]));
                even = even.fma(u2, FloatVector.broadcast(REAL, tail[term + 1]));
            }
            FloatVector s = zero.blend(sigma2.mul(inverse), distance2.lt(cutoff2)), s2 = s.mul(s), s3 = s2.mul(s);
            product = zero.blend(product, distance2.lt(reach2));
            if (excludesTypes) {
                product = product.blend(zero, cutoff2.lt(zero));
            }
            inverse.sqrt()
                    .fma(inverse, odd.fma(u, even))
                    .fma(product, s2.mul(s2).mul(stiffness).mul(s3.sub(0.5f)))
                    .intoArray(values, index * LANES);
            if (measured) {
                s3.intoArray(kept, index * KEPT + VALUE);
                product.intoArray(kept, index * KEPT + KeptMixed.COULOMB);
            }
            distance2 = next2;
            inverse = one.div(next2);
            u = next2.fma(scale, -1f);
        }
    }

    /** Turns the products that are kept into their energies. */
    private void findCoulombEnergies() {
        float[] kept = keeps.values;
        FloatVector zero = FloatVector.zero(REAL),
                one = FloatVector.broadcast(REAL, 1f),
                least = FloatVector.broadcast(REAL, Float.MIN_NORMAL);
        for (int keep = 0; keep < count * KEPT; keep += KEPT) {
            FloatVector x = FloatVector.fromArray(REAL, kept, keep),
                    y = FloatVector.fromArray(REAL, kept, keep + LANES),
                    z = FloatVector.fromArray(REAL, kept, keep + 2 * LANES);
            FloatVector distance2 = x.fma(x, y.fma(y, z.fma(z, least))), u = distance2.fma(scale, -1f), screen = zero;
            for (float coefficient : energyPolynomial) {
                screen = screen.fma(u, FloatVector.broadcast(REAL, coefficient));
            }
            FloatVector product = FloatVector.fromArray(REAL, kept, keep + KeptMixed.COULOMB);
            one.div(distance2)
                    .sqrt()
                    .sub(screen)
                    .mul(product)
                    .blend(zero, product.eq(zero))
                    .intoArray(kept, keep + KeptMixed.COULOMB);
        }
    }
}
