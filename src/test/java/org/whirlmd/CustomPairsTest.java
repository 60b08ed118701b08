package org.whirlmd;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;

import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;
import org.whirlmd.engine.BruteForce;
import org.whirlmd.engine.Job;
import org.whirlmd.engine.Systems;
import org.whirlmd.engine.Target;
import org.whirlmd.execution.Backend;
import org.whirlmd.execution.Execution;
import org.whirlmd.execution.Precision;
import org.whirlmd.force.CustomPairs;
import org.whirlmd.force.Formula;
import org.whirlmd.force.LennardJones;
import org.whirlmd.force.PairPotential;
import org.whirlmd.force.Parametric;
import org.whirlmd.force.bonded.CustomTerms;
import org.whirlmd.host.PathRule;
import org.whirlmd.io.RestartFile;
import org.whirlmd.model.AtomStyle;
import org.whirlmd.model.AtomSystem;
import org.whirlmd.model.Atoms;
import org.whirlmd.model.Box;
import org.whirlmd.model.TermKind;
import org.whirlmd.model.Units;
import org.whirlmd.model.Vec3;
import org.whirlmd.model.WhirlException;

class CustomPairsTest {
    private static final Formula LENNARD_JONES =
            r -> r.pow(-12).subtract(r.pow(-6)).multiply(4);
    private static final Execution HOST =
            Execution.defaults().withBackend(Backend.HOST).withPrecision(Precision.DOUBLE);
    private static final Box BOX = Box.periodic(Vec3.ZERO, new Vec3(9, 9, 9));

    /** A lambda ends as a table, and PotentialsTest runs those on a device. */
    static List<Target> targets() {
        return Target.all().stream()
                .filter(each -> each.execution().backend() == Backend.HOST)
                .toList();
    }

    @ParameterizedTest(allowZeroInvocations = true)
    @MethodSource("targets")
    void aLambdaEqualsBruteForce(Target target) {
        Job job = Systems.random(Systems.Kind.ORDINARY, Systems.ARGON, 4);
        int atoms = job.atoms().count();
        double[] forces = new double[3 * atoms];
        BruteForce expected = BruteForce.of(job);
        try (ForceEvaluator evaluator = ForceEvaluator.of(
                        new CustomPairs(2.5).set(1, 1, LENNARD_JONES).setShifted(true), Units.LJ, atoms)
                .execution(target.execution())
                .expectedCalls(target.rule() == PathRule.CLUSTERS ? 1_000_000 : 1)
                .open()) {
            double energy = evaluator
                    .compute(Arrays.copyOf(job.atoms().positions(), 3 * atoms), job.box(), forces)
                    .energy();
            assertThat(energy)
                    .isCloseTo(
                            expected.energy(),
                            within(target.tolerance(2e-6, 2e-12)
                                    * expected.energies().stream()
                                            .mapToDouble(Math::abs)
                                            .sum()));
        }
        double largest =
                expected.forces().stream().mapToDouble(Vec3::norm).max().orElseThrow();
        for (int atom = 0; atom < atoms; atom++) {
            assertThat(Vec3.at(forces, atom).minus(expected.forces().get(atom)).norm())
                    .isLessThan(target.tolerance(5e-6, 5e-12) * largest);
        }
    }

    @Test
    void typesChargesAndTailsReachTheEvaluator() {
        PairPotential mixture = new CustomPairs(2)
                .set(1, 1, r -> r)
                .set(1, 2, r -> r.getValue() < 1 ? r.multiply(5) : r.multiply(7), 3)
                .set(2, 2, r -> r, 0);
        double[] line = {0, 0, 0, 0.9, 0, 0, 2.9, 0, 0};
        try (ForceEvaluator evaluator = ForceEvaluator.of(mixture, Units.LJ, 3)
                .types(2, new int[] {1, 2, 2})
                .execution(HOST)
                .open()) {
            assertThat(evaluator.compute(line, BOX).energy()).isCloseTo(5 * 0.9 + 7 * 2.9, within(1e-10));
        }
        PairPotential coulomb = PairStyles.create("coul/cut", List.of("2.5"));
        ((Parametric) coulomb).set(1, 1, List.of());
        try (ForceEvaluator evaluator = ForceEvaluator.of(coulomb, Units.LJ, 3)
                .charges(new double[] {1, -2, 3})
                .execution(HOST)
                .open()) {
            assertThat(evaluator.compute(line, BOX).energy()).isCloseTo(-2 / 0.9 - 6 / 2.0, within(1e-10));
        }
        try (ForceEvaluator evaluator = ForceEvaluator.of(
                        new LennardJones(2).set(1, 1, 1.0, 1.0).setTailCorrected(true), Units.LJ, 1)
                .execution(HOST)
                .open()) {
            assertThat(evaluator.compute(new double[3], BOX).energy())
                    .isCloseTo(8 * Math.PI / 3 * (1.0 / 3 / 512 - 1.0 / 8) / 729, within(1e-12));
        }
        assertThatThrownBy(() -> ForceEvaluator.of(mixture, Units.LJ, 3).types(2, new int[2]))
                .hasMessageContaining("types has length 2");
    }

    @Test
    @SuppressWarnings("NullAway")
    void nanNamesTheTypesAndTheDistance() {
        assertThatThrownBy(() -> energy(r -> r.multiply(Double.NaN), 1))
                .hasMessageContainingAll("types 1 1", "NaN", "every distance");
        assertThatThrownBy(() -> energy(r -> r.negate().add(2).sqrt(), 1))
                .hasMessageContainingAll("types 1 1", "NaN at the distance 2.00");
        assertThatThrownBy(() -> energy(r -> null, 1)).hasMessageContaining("returns null");
        Formula cored = r -> r.subtract(0.5).log();
        assertThat(energy(cored, 1.5)).isCloseTo(0, within(1e-11));
        assertThatThrownBy(() -> energy(cored, 0.4))
                .isInstanceOf(WhirlException.class)
                .hasMessageContainingAll("types 1 1 is NaN", "below about 0.50");
    }

    @Test
    void aRestartSaysWhatToDefineAgain(@TempDir Path folder) {
        Path file = folder.resolve("restart");
        try (Simulation first = new Simulation(Units.LJ, HOST);
                Simulation second = new Simulation(Units.LJ, HOST)) {
            AtomSystem system = first.adopt(new AtomSystem(Units.LJ, BOX, 1, new Atoms(AtomStyle.BOND), () -> {}))
                    .setMass(1, 1);
            system.atoms().add(1, 1, Vec3.ZERO);
            system.atoms().add(2, 1, new Vec3(1.5, 0, 0));
            system.atoms().add(3, 1, new Vec3(0, 0, 2.25));
            system.topology().define(TermKind.BOND, 1).add(1, 1, 2);
            first.setPairPotential(new CustomPairs(2.5).set(1, 1, r -> r));
            first.setBondedPotential(CustomTerms.bonds(1, 2).set(1, r -> r.pow(2)));
            Checkpoints.capture(first, Map.of()).write(file);

            assertThatThrownBy(() -> Checkpoints.restore(second, RestartFile.read(file)))
                    .hasMessageContainingAll("pair style custom", "before");
            second.clear();
            second.setPairPotential(first.pairPotential().orElseThrow());
            assertThatThrownBy(() -> Checkpoints.restore(second, RestartFile.read(file)))
                    .hasMessageContainingAll("bond style custom", "before");
            second.clear();
            second.setPairPotential(first.pairPotential().orElseThrow());
            second.setBondedPotential(first.bondedPotential(TermKind.BOND).orElseThrow());
            Checkpoints.restore(second, RestartFile.read(file));
            second.run(0);
            assertThat(second.thermo().potentialEnergy()).isCloseTo(2.25 + 1.5 * 1.5, within(1e-9));
        }
    }

    private static double energy(Formula formula, double distance) {
        try (ForceEvaluator evaluator = ForceEvaluator.of(new CustomPairs(2.5).set(1, 1, formula), Units.LJ, 2)
                .execution(HOST)
                .open()) {
            return evaluator
                    .compute(new double[] {0, 0, 0, distance, 0, 0}, BOX)
                    .energy();
        }
    }
}
