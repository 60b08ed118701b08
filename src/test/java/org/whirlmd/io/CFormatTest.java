package org.whirlmd.io;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.math.BigDecimal;
import java.math.MathContext;
import java.math.RoundingMode;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.IntRange;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;
import org.whirlmd.model.WhirlException;

class CFormatTest {
    @ParameterizedTest
    @CsvSource(textBlock = """
            %g, 100000, 100000
            %g, 999999.5, 1e+06
            %g, 0.0001, 0.0001
            %g, 0.00001234, 1.234e-05
            %g, -0.0, -0
            %.17g, 0.1, 0.10000000000000001
            %.3g, 4.9e-324, 4.94e-324
            %#.4g, 2, 2.000
            %.0f, 2.5, 2
            %.2f, 1.005, 1.00
            %.2f, 0.125, 0.12
            %+08.2f, 3.14159, +0003.14
            %.3E, 12345.678, 1.235E+04
            %e, 0, 0.000000e+00
            '% -8.3g', 1.5, ' 1.5    '
            %5ld, -42, '  -42'
            %.4d, 7, 0007
            %6f, NaN, '   nan'
            """)
    void printsAsCDoes(String format, double value, String expected) {
        assertThat(CFormat.format(format, value)).isEqualTo(expected);
    }

    @ParameterizedTest
    @ValueSource(strings = {"%s", "%n", "%g %g", "plain", "%99999f"})
    void refusesOtherFormats(String format) {
        assertThatThrownBy(() -> new CFormat(format)).isInstanceOf(WhirlException.class);
    }

    @Property(seed = "1", tries = 5000)
    void roundsTheExactValueHalfToEven(
            @ForAll long mantissa,
            @ForAll @IntRange(min = -130, max = 40) int exponent,
            @ForAll @IntRange(min = 1, max = 20) int digits) {
        double value = Math.scalb((double) mantissa, exponent);
        BigDecimal exact = new BigDecimal(value);
        assertThat(new BigDecimal(CFormat.format("%." + digits + "g", value)))
                .isEqualByComparingTo(exact.round(new MathContext(digits, RoundingMode.HALF_EVEN)));
        assertThat(new BigDecimal(CFormat.format("%." + digits + "f", value)))
                .isEqualTo(exact.setScale(digits, RoundingMode.HALF_EVEN));
    }
}
