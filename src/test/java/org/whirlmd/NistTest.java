package org.whirlmd;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import java.io.IOException;
import java.math.BigDecimal;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;
import org.whirlmd.analysis.Thermo;
import org.whirlmd.engine.Target;
import org.whirlmd.execution.Execution;
import org.whirlmd.execution.Precision;
import org.whirlmd.force.LennardJones;
import org.whirlmd.model.AtomSystem;
import org.whirlmd.model.Box;
import org.whirlmd.model.Units;
import org.whirlmd.model.Vec3;

/**
 * The Lennard-Jones configurations of NIST's Standard Reference Simulation Website, to every digit published. The files
 * are NIST's, so they are not part of Whirl: the property {@code whirl.nist} names their folder.
 */
class NistTest {
    private static final Path FOLDER = Path.of(System.getProperty("whirl.nist", "../shared/reference/nist/lj"));
    /** Configuration, cutoff, energy, virial and tail correction. */
    private static final String CUBIC = """
            1 3 -4351.5 -568.67 -198.49
            2 3 -690.00 -568.46 -24.230
            3 3 -1146.7 -1164.9 -49.622
            4 3 -16.790 -46.249 -0.54517
            1 4 -4467.5 -1263.9 -83.769
            2 4 -704.60 -655.99 -10.226
            3 4 -1175.4 -1337.1 -20.942
            4 4 -17.060 -47.869 -0.23008
            """;

    static List<Execution> executions() {
        return Target.all().stream()
                .map(Target::execution)
                .filter(execution -> execution.precision() == Precision.DOUBLE)
                .toList();
    }

    @ParameterizedTest
    @MethodSource("executions")
    void energiesAndVirialsAgreeInEveryDigit(Execution execution) throws IOException {
        assumeTrue(Files.isDirectory(FOLDER), "NIST's configurations are not at hand");
        try (Simulation simulation = new Simulation(Units.LJ, execution)) {
            for (String[] row : CUBIC.lines().map(line -> line.split(" ", -1)).toList()) {
                List<double[]> file = read("lj_sample_config_periodic" + row[0] + ".txt");
                Vec3 half = Vec3.at(file.getFirst(), 0).times(0.5);
                load(simulation, Box.periodic(half.times(-1), half), file);
                Thermo plain = measure(simulation, Double.parseDouble(row[1]), false);
                assertDigits(plain.potentialEnergy(), row[2]);
                assertDigits(3 * plain.pressure() * plain.box().volume(), row[3]);
                assertDigits(
                        measure(simulation, Double.parseDouble(row[1]), true).potentialEnergy()
                                - plain.potentialEnergy(),
                        row[4]);
            }
            List<double[]> file = read("lj_triclinic_sample_config_periodic3.xyz");
            double[] cell = file.get(1);
            load(
                    simulation,
                    Box.periodic(Vec3.ZERO, new Vec3(cell[1], cell[2], cell[3])).withTilt(cell[4], cell[5], cell[6]),
                    file);
            // These two are published with all the digits of a double, the last few of which depend on the order of the
            // sum.
            double energy = measure(simulation, 3, false).potentialEnergy();
            assertThat(energy).isCloseTo(-505.78567945268367, within(1e-11));
            assertThat(measure(simulation, 3, true).potentialEnergy() - energy)
                    .isCloseTo(-29.37186430697248, within(1e-11));
        }
    }

    private static void load(Simulation simulation, Box box, List<double[]> file) {
        simulation.clear();
        AtomSystem system = simulation.createBox(box, 1).setMass(1, 1);
        for (double[] row : file.subList(2, file.size())) {
            system.atoms().add(system.atomCount() + 1, 1, new Vec3(row[1], row[2], row[3]));
        }
    }

    private static Thermo measure(Simulation simulation, double cutoff, boolean tail) {
        simulation.setPairPotential(new LennardJones(cutoff).set(1, 1, 1, 1).setTailCorrected(tail));
        simulation.run(0);
        return simulation.thermo();
    }

    private static void assertDigits(double actual, String published) {
        BigDecimal expected = new BigDecimal(published);
        assertThat(actual)
                .isCloseTo(expected.doubleValue(), within(expected.ulp().doubleValue() / 2));
    }

    private static List<double[]> read(String name) throws IOException {
        return Files.readAllLines(FOLDER.resolve(name)).stream()
                .filter(line -> !line.isBlank())
                .map(line -> Arrays.stream(line.strip().split("\\s+", -1))
                        .mapToDouble(Double::parseDouble)
                        .toArray())
                .toList();
    }
}
