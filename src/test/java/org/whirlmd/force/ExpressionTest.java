package org.whirlmd.force;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;

import java.util.List;
import java.util.function.DoubleUnaryOperator;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.commons.math3.special.Erf;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.MethodSource;
import org.whirlmd.model.Units;
import org.whirlmd.model.WhirlException;

class ExpressionTest {
    private static final double R = 0.7;

    static Stream<Arguments> meanings() {
        return Stream.of(
                means("1 + 2*r - 3/r/2 - 1e-1 + .5E+1", r -> 1 + 2 * r - 3 / r / 2 - 0.1 + 5),
                means("-r^2 + 2^-r*3 - -r", r -> -r * r + Math.pow(2, -r) * 3 + r),
                means(
                        "r^2^3 + (r - 1)^3 + r^r + pow(r, 1.5)",
                        r -> Math.pow(r, 8) + Math.pow(r - 1, 3) + Math.pow(r, r) + Math.pow(r, 1.5)),
                means("a*b; a = b + v_k; b = r^2;", r -> (r * r + 3) * r * r),
                means("sqrt(r) + 2*exp(r) + 3*log(r)", r -> Math.sqrt(r) + 2 * Math.exp(r) + 3 * Math.log(r)),
                means("sin(r) + 2*cos(r) + 3*tan(r)", r -> Math.sin(r) + 2 * Math.cos(r) + 3 * Math.tan(r)),
                means("sec(r) + 2*csc(r) + 3*cot(r)", r -> 1 / Math.cos(r) + 2 / Math.sin(r) + 3 / Math.tan(r)),
                means(
                        "asin(r) + 2*acos(r) + 3*atan(r) + atan2(r, -2)",
                        r -> Math.asin(r) + 2 * Math.acos(r) + 3 * Math.atan(r) + Math.atan2(r, -2)),
                means("sinh(r) + 2*cosh(r) + 3*tanh(r)", r -> Math.sinh(r) + 2 * Math.cosh(r) + 3 * Math.tanh(r)),
                means("erf(r) + 3*erfc(2*r)", r -> Erf.erf(r) + 3 * Erf.erfc(2 * r)),
                means("square(r) + 2*cube(r) + 3*recip(r) + abs(r - 1)", r -> r * r + 2 * r * r * r + 3 / r + 1 - r),
                means("min(r, 1) + 2*max(r, 1) + 4*floor(-r) + 8*ceil(r)", r -> r + 2 - 4 + 8),
                means(
                        "step(0) + 2*step(-r) + 4*delta(0) + 8*delta(r) + select(0, 1, r) + select(r, r^2, 1)",
                        r -> 5 + r + r * r),
                means("r + sqrt(max(0, r - 1))", r -> r));
    }

    @ParameterizedTest(name = "{0}")
    @MethodSource
    void meanings(String text, DoubleUnaryOperator meaning) {
        double[] found = derivatives(text);
        assertThat(found[0]).isCloseTo(meaning.applyAsDouble(R), within(1e-13));
        assertThat(found[1])
                .isCloseTo((meaning.applyAsDouble(R + 1e-6) - meaning.applyAsDouble(R - 1e-6)) / 2e-6, within(1e-7));
    }

    @Test
    void zblIsTheStyleInsideItsSwitch() {
        double slope = new Zbl(3, 4)
                .set(1, 1, 29, 14)
                .interactions(1, Units.METAL)
                .curve(1, 1)
                .at(R)
                .slope();
        assertThat(derivatives("zbl(29, 14, r)")[1]).isEqualTo(slope);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '"', textBlock = """
            r+              | Expected a number, a name or '(' at character 3
            (r              | Expected ')'
            2r              | Expected an operator at character 2
            k*r             | The name 'k' is neither r nor defined
            a; b=1; a=b     | The name 'b'
            a; a=a          | The name 'a'
            r; 3            | Expected a name to define
            gamma(r)        | There is no function 'gamma'
            min(r)          | min takes 2 arguments, not 1
            zbl(r,1,r)      | must not depend on the distance
            """)
    void mistakesAreNamed(String text, String message) {
        assertThatThrownBy(() -> derivatives(text))
                .isInstanceOf(WhirlException.class)
                .hasMessageContaining(message);
    }

    @Test
    @Timeout(10)
    void sizeIsLimitedAndCostIsLinearBelowTheLimit() {
        assertThat(derivatives("(".repeat(99) + "r" + ")".repeat(99))[0]).isEqualTo(R);
        for (String deep :
                List.of("(".repeat(100) + "r" + ")".repeat(100), "-".repeat(5000) + "r", "r^".repeat(4000) + "r")) {
            assertThatThrownBy(() -> derivatives(deep)).hasMessageContaining("at most 100 levels");
        }
        assertThatThrownBy(() -> derivatives("r+".repeat(5000) + "r")).hasMessageContaining("from 1 to 10000");
        assertThat(derivatives("r+".repeat(4000) + "r")[1]).isEqualTo(4001);
        String doublings = IntStream.range(0, 200)
                .mapToObj(at -> ";a%s=a%s+a%2$s".formatted(at, at + 1))
                .collect(Collectors.joining());
        assertThat(derivatives("a0" + doublings + ";a200=r")[1]).isEqualTo(0x1p200);
    }

    private static double[] derivatives(String text) {
        Expression expression = Expression.ofPair(text);
        return expression.formula(expression.values(_ -> 3), Units.METAL).derivatives(R, 1);
    }

    private static Arguments means(String text, DoubleUnaryOperator meaning) {
        return Arguments.of(text, meaning);
    }
}
