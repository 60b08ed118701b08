package org.whirlmd.force;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import net.jqwik.api.Example;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.DoubleRange;
import org.apache.commons.math3.special.Erf;

class ScreenedCoulombTest {
    private static final double CUTOFF = 10;

    @Property(tries = 100, seed = "4")
    void thePolynomialsHoldTheirBounds(
            @ForAll @DoubleRange(min = 0.05, max = 0.42) double alpha,
            @ForAll @DoubleRange(min = 1, max = CUTOFF) double r) {
        ScreenedCoulomb fit = ScreenedCoulomb.fit(1, alpha, CUTOFF).orElseThrow();
        double gauss = 2 * alpha / Math.sqrt(Math.PI), energy = Erf.erf(alpha * r) / r;
        double force = (energy - gauss * Math.exp(-alpha * alpha * r * r)) / (r * r),
                u = 2 * r * r / (CUTOFF * CUTOFF) - 1;
        for (int bits : new int[] {Float.SIZE, Double.SIZE}) {
            double[] coefficients = fit.coefficients(bits);
            int terms = (coefficients.length - ScreenedCoulomb.POLYNOMIALS) / 2;
            double g = 0, h = 0, tolerance = bits == Float.SIZE ? ScreenedCoulomb.TOLERANCE : 1e-12;
            for (int term = ScreenedCoulomb.POLYNOMIALS; term < ScreenedCoulomb.POLYNOMIALS + terms; term++) {
                g = g * u + coefficients[term];
                h = h * u + coefficients[terms + term];
            }
            assertThat(g).isCloseTo(force, within(tolerance * gauss * alpha * alpha * 2 / 3));
            assertThat(h).isCloseTo(energy, within(tolerance * gauss));
        }
    }

    @Example
    void aCutoffOfManyScreeningLengthsIsLeftToTables() {
        assertThat(ScreenedCoulomb.fit(1, 1, CUTOFF)).isEmpty();
    }
}
