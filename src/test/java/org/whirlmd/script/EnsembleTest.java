package org.whirlmd.script;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import java.nio.file.Path;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.apache.commons.math3.stat.StatUtils;
import org.apache.commons.math3.stat.correlation.Covariance;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Short runs of what {@code bench/ensembles} measures. The bounds are about four standard errors. */
class EnsembleTest {
    private static final int ENERGY = 1, PRESSURE = 2, TEMPERATURE = 3, FREEDOM = 4, VOLUME = 5, CONSERVED = 6;
    private static final String SMALL_LIQUID = "model=shifted n=3 t=1 density=0.8 p=1.7 settle=1000 steps=20000";

    /** NIST's Standard Reference Simulation Website has these values for 500 atoms at T = 0.85 and density 0.86. */
    @ParameterizedTest
    @ValueSource(strings = {"nvt", "langevin"})
    void theEquationOfStateIsNists(String method) {
        List<double[]> rows = samples("method=" + method + " settle=1000 steps=3000");
        assertThat(StatUtils.mean(column(rows, ENERGY))).isCloseTo(-6.0305, within(0.04));
        assertThat(StatUtils.mean(column(rows, PRESSURE))).isCloseTo(1.2660, within(0.2));
    }

    @ParameterizedTest
    @ValueSource(strings = {"nvt", "langevin", "csvr", "npt"})
    void fluctuationsAreCanonicalAndEnergyIsConserved(String method) {
        List<double[]> rows = samples("method=" + method + " " + SMALL_LIQUID);
        double[] temperatures = column(rows, TEMPERATURE), conserved = column(rows, CONSERVED);
        assertThat(StatUtils.mean(temperatures)).isCloseTo(1, within(0.04));
        assertThat(StatUtils.variance(temperatures) * rows.getFirst()[FREEDOM] / 2)
                .isCloseTo(1, within(0.35));
        assertThat(StatUtils.max(conserved) - StatUtils.min(conserved)).isLessThan(0.02);
        if (method.equals("npt")) {
            // The isobaric distribution makes this -k T.
            assertThat(new Covariance().covariance(column(rows, PRESSURE), column(rows, VOLUME)))
                    .isCloseTo(-1, within(0.35));
        }
    }

    @Test
    void stochasticRescalingOfARegionHasTheRightFluctuations() {
        List<double[]> rows =
                rows(Scripts.run("variable shape index cube\n" + Scripts.resource("dynamics/setup.in") + """
                compute t all temp/region slab
                fix 1 all temp/csvr 2 2 0.001 7
                fix_modify 1 temp t
                thermo_style custom step c_t
                thermo 1
                run 2000
                """));
        double[] temperatures = column(rows.subList(1, rows.size()), 1);
        assertThat(StatUtils.mean(temperatures)).isCloseTo(2, within(0.02));
        // The slab holds 72 atoms.
        assertThat(StatUtils.variance(temperatures) * (3 * 72 - 3) / 2 / 4).isCloseTo(1, within(0.13));
    }

    /** The lines are those of LAMMPS (22 Jul 2025), for runs too short for rounding errors to grow. */
    @ParameterizedTest(name = "{0}")
    @CsvSource(delimiter = '|', textBlock = """
            tensile     | cells=3 settle=100 rate=0.1 final=0.06 | Stress at a strain of 0.060 = 1.9643 GPa
            melt-copper | cells=3 steps=500                      | At 922.2 K: 12.9263 cubic Angstrom and -3.1220 eV per atom
            """)
    void examplesPrintWhatLammpsDoes(String example, String settings, String line, @TempDir Path folder) {
        assertThat(run(settings + " potential=" + folder.resolve("copper"), "examples/" + example + ".in"))
                .contains(line);
    }

    private static List<double[]> samples(String settings) {
        return rows(run(settings, "bench/workloads/ensemble.in"));
    }

    private static List<String> run(String settings, String file) {
        return Scripts.run(Stream.of(settings.split(" ", -1))
                .map(setting -> "variable " + setting.replace("=", " index ") + "\n")
                .collect(Collectors.joining("", "", "include " + file)));
    }

    /** The rows of the last run. */
    private static List<double[]> rows(List<String> screen) {
        return screen.reversed().stream()
                .dropWhile(line -> !line.startsWith("Loop time"))
                .skip(1)
                .takeWhile(line -> !line.contains("Step"))
                .map(line -> Stream.of(line.strip().split(" +", -1))
                        .mapToDouble(Double::parseDouble)
                        .toArray())
                .toList()
                .reversed();
    }

    private static double[] column(List<double[]> rows, int index) {
        return rows.stream().mapToDouble(row -> row[index]).toArray();
    }
}
