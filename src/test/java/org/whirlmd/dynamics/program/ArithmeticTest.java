package org.whirlmd.dynamics.program;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import java.util.stream.IntStream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.DoubleRange;
import net.jqwik.api.constraints.Scale;
import org.junit.jupiter.api.Test;

class ArithmeticTest {
    private static final int DRAWS = 200_000;

    @Property(seed = "1")
    void expAgreesWithJavas(@ForAll @DoubleRange(min = -100, max = 100) @Scale(8) double x) {
        assertThat(Arithmetic.exp(x) / Math.exp(x)).isCloseTo(1, within(3e-16 + 1e-15 * Math.abs(x)));
    }

    @Property(seed = "2")
    void floorAgreesWithJavas(@ForAll @DoubleRange(min = -1e9, max = 1e9) double x) {
        assertThat(Arithmetic.apply(Op.FLOOR, x, 0, 0)).isCloseTo(Math.floor(x), within(0.0));
    }

    @Test
    void noiseHasItsVarianceAndNoCorrelationAcrossAxesAtomsStepsOrSeeds() {
        assertThat(correlation(0, 0, 0, 0)).isCloseTo(1, within(0.01));
        for (int which = 0; which < 4; which++) {
            int bit = 1 << which;
            assertThat(correlation(bit & 1, bit >> 1 & 1, bit >> 2 & 1, bit >> 3))
                    .isCloseTo(0, within(4 / Math.sqrt(DRAWS)));
        }
    }

    private static double correlation(int axes, int atoms, int steps, int seeds) {
        return IntStream.range(0, DRAWS)
                        .mapToDouble(draw -> Noise.uniform(Noise.draw(Noise.key(5, draw / 500), draw % 500), 1)
                                * Noise.uniform(
                                        Noise.draw(Noise.key(5 + seeds, draw / 500 + steps), draw % 500 + atoms),
                                        1 + axes))
                        .sum()
                / (DRAWS * Noise.VARIANCE);
    }
}
