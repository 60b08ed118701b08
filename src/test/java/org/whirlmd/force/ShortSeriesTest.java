package org.whirlmd.force;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.function.DoubleUnaryOperator;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class ShortSeriesTest {
    private static final int POINTS = 100_003;

    @Test
    void areRightToSinglePrecision() {
        assertThat(worst(ShortSeries::exp, Math::exp, t -> 200 * t - 100)).isLessThan(0x1p-24);
        assertThat(worst(ShortSeries::log, Math::log, t -> Math.exp(200 * t - 100)))
                .isLessThan(0x1p-24);
        assertThat(worst(ShortSeries::log, Math::log, t -> 1 + 1e-3 * t)).isLessThan(0x1p-24);
        assertThat(worst(ShortSeries::sin, Math::sin, t -> Math.PI * t)).isLessThan(0x1p-24);
        assertThat(worst(ShortSeries::sin, Math::sin, t -> 1e-12 * t)).isLessThan(0x1p-24);
    }

    @Test
    void passExtremesOn() {
        assertThat(ShortSeries.exp(-1e30)).isZero();
        assertThat(ShortSeries.exp(1e30)).isInfinite();
        assertThat(ShortSeries.exp(Double.NaN)).isNaN();
        assertThat(ShortSeries.log(0)).isEqualTo(Double.NEGATIVE_INFINITY);
        assertThat(ShortSeries.log(-1)).isNaN();
    }

    /** The greatest relative error at arguments that run from 0 to 1 through a map. */
    private static double worst(DoubleUnaryOperator series, DoubleUnaryOperator exact, DoubleUnaryOperator map) {
        return IntStream.range(1, POINTS)
                .mapToDouble(point -> map.applyAsDouble((double) point / POINTS))
                .map(x -> Math.abs(series.applyAsDouble(x) / exact.applyAsDouble(x) - 1))
                .max()
                .orElseThrow();
    }
}
