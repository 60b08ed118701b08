package org.whirlmd.force;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import java.util.List;
import java.util.function.DoubleUnaryOperator;
import java.util.stream.Stream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.DoubleRange;
import net.jqwik.api.constraints.Scale;
import org.junit.jupiter.api.Test;
import org.whirlmd.model.EamTables;
import org.whirlmd.model.Samples;
import org.whirlmd.model.Units;

/** Tables against the formulas that they stand for. */
class TabulationTest {
    /** A pole at zero, a pole at 0.4, a jump at 1.3, a change of form at 1, and no singularity at all. */
    private static final List<Terms> POTENTIALS = Stream.of(
                    List.of(new Born(2.5).set(1, 1, 2, 0.2, 1, 2, 1.5)),
                    List.of(new ExpandedLennardJones(2.1).set(1, 1, 1, 0.6, 0.4)),
                    List.of(new Yukawa(1, 2.5).set(1, 1, 3), new LennardJones(1.3).set(1, 1, 1, 1)),
                    List.of(new Zbl(1, 2.5).set(1, 1, 14, 29)),
                    List.of(new Morse(2.5).set(1, 1, 1, 4, 1.1)))
            .map(parts -> parts.stream()
                    .map(part -> part.terms(1, Units.METAL, TypePairs.ALL))
                    .reduce(Terms::plus)
                    .orElseThrow())
            .toList();

    private static final List<float[]> SINGLE =
            POTENTIALS.stream().map(CurvesMixed::coefficients).toList();
    private static final List<double[]> DOUBLE =
            POTENTIALS.stream().map(CurvesDouble::coefficients).toList();
    private static final int ENTRY = CurvesMixed.entry(0, 0, 0, 1);

    @Property(seed = "5", tries = 3000)
    void theBoundHoldsAtOrdinaryDistances(@ForAll @DoubleRange(min = 0.01, max = 2.6) @Scale(9) double distance) {
        assertBounded(distance);
    }

    @Test
    void theBoundHoldsDownToTheResolutionOfPositionsAndBesideAPole() {
        for (double small = 0.3; small > 1e-15; small *= 0.93) {
            assertBounded(small);
            assertBounded(0.4 + Math.max(small, 1e-12));
            assertBounded(0.4 - Math.max(small, 1e-12));
        }
    }

    /** Files often cap their repulsion, and the slope there is only rounding noise. */
    @Test
    void aHighPlateauIsTabulated() {
        Samples none = new Samples(1, new double[9]),
                pair = Samples.of(r -> r * 6.6e5 * Math.pow(0.5 / Math.max(r, 0.5), 9), 0.01, 501);
        EamTables tables = new EamTables(List.of("X"), List.of(1.0), 5, 8, List.of(none), List.of(none), List.of(pair));
        double[] table =
                CurvesDouble.coefficients(EmbeddedAtom.alloy().set(tables, "X").interactions(1, Units.METAL));
        assertThat(CurvesDouble.read(table, ENTRY, CurvesDouble.VALUE, 0.015, 0.015 * 0.015))
                .isCloseTo(6.6e5, within(1e-6));
    }

    @Test
    void anUnchangedPotentialIsEqualAndAChangedOneIsNot() {
        AnalyticPotential morse = new Morse(2.5).set(1, 1, 1, 4, 1.1);
        Interactions first = morse.interactions(1, Units.LJ);
        assertThat(morse.interactions(1, Units.LJ)).isEqualTo(first);
        assertThat(morse.set(1, 1, 1, 4, 1.2).interactions(1, Units.LJ)).isNotEqualTo(first);
        assertThat(morse.set(1, 1, 1, 4, 1.1).setShifted(true).interactions(1, Units.LJ))
                .isNotEqualTo(first);
    }

    private static void assertBounded(double distance) {
        for (int index = 0; index < POTENTIALS.size(); index++) {
            Curve curve = POTENTIALS.get(index).curve(1, 1);
            for (int part : List.of(CurvesMixed.VALUE, CurvesMixed.SLOPE)) {
                assertClose(
                        CurvesDouble.read(DOUBLE.get(index), ENTRY, part, distance, distance * distance),
                        curve,
                        part,
                        distance,
                        1e-11,
                        2e-15);
                float rounded = (float) distance;
                if (distance > 1e-9 && Math.abs(curve.at(distance).slope()) < 1e33) {
                    assertClose(
                            CurvesMixed.read(SINGLE.get(index), ENTRY, part, rounded, rounded * rounded),
                            curve,
                            part,
                            distance,
                            5e-6,
                            3e-7);
                }
            }
        }
    }

    /** The bound is relative to the function, or to 1, and allows for the rounding of the distance. */
    private static void assertClose(
            double found, Curve curve, int part, double distance, double tolerance, double rounding) {
        DoubleUnaryOperator function = r ->
                part == CurvesMixed.VALUE ? curve.at(r).value() : curve.at(r).slope();
        double expected = function.applyAsDouble(distance);
        double blur = Math.abs(
                function.applyAsDouble(distance * (1 + rounding)) - function.applyAsDouble(distance * (1 - rounding)));
        assertThat(found)
                .as("part %d at %s", part, distance)
                .isCloseTo(expected, within(tolerance * Math.max(1, Math.abs(expected)) + blur));
    }
}
