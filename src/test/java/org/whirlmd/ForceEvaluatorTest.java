package org.whirlmd;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import java.util.Arrays;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.Parameter;
import org.junit.jupiter.params.ParameterizedClass;
import org.junit.jupiter.params.provider.MethodSource;
import org.whirlmd.engine.BruteForce;
import org.whirlmd.engine.Job;
import org.whirlmd.engine.Systems;
import org.whirlmd.engine.Target;
import org.whirlmd.execution.Backend;
import org.whirlmd.force.LennardJones;
import org.whirlmd.force.PairPotential;
import org.whirlmd.host.PathRule;
import org.whirlmd.model.Box;
import org.whirlmd.model.Units;
import org.whirlmd.model.Vec3;
import org.whirlmd.model.WhirlException;

@ParameterizedClass(name = "{0}")
@MethodSource("targets")
@SuppressWarnings("NullAway.Init")
class ForceEvaluatorTest {
    private static final PairPotential ARGON =
            new LennardJones(2.5).set(1, 1, 1.0, 1.0).setShifted(true);

    @Parameter
    Target target;

    /** Each evaluator compiles its own kernels, so a device takes one precision alone and the other in a split. */
    static List<Target> targets() {
        return Target.all().stream()
                .filter(each -> !each.toString().matches("device, DOUBLE|split, MIXED"))
                .toList();
    }

    @Test
    void followsWhateverTheCallerDoesAndSurvivesBadInput() {
        Job job = Systems.crystal(4, 9, 1);
        Box box = job.box().withTilt(1.1, -0.7, 0.4);
        double[] positions =
                Arrays.copyOf(job.atoms().positions(), 3 * job.atoms().count());
        Meddler.remap(positions, job.box(), box);
        Meddler meddler = new Meddler(positions, box, 11);
        ForceEvaluator evaluator = open(job.atoms().count());
        try (evaluator) {
            assertMatchesBruteForce(evaluator, meddler, "at first");
            long rebuilds = evaluator.rebuilds();
            for (int call = 0; call < 3; call++) {
                meddler.shake(0.01);
                meddler.wrapSome();
                meddler.strain(0.002);
                assertMatchesBruteForce(evaluator, meddler, "after small changes");
            }
            assertThat(evaluator.rebuilds()).isEqualTo(rebuilds);
            for (int call = 0; call < 30; call++) {
                assertMatchesBruteForce(evaluator, meddler, meddler.meddle());
            }
            assertThat(evaluator.rebuilds()).isGreaterThan(rebuilds);
            assertThat(evaluator.compilations()).isEqualTo(target.execution().backend() == Backend.HOST ? 0 : 1);
            assertRefusesBadInput(evaluator, meddler);
        }
        assertThatThrownBy(() -> evaluator.compute(positions, box))
                .isInstanceOf(WhirlException.class)
                .hasMessage("The force evaluator is closed");
    }

    @Test
    void servesEveryKindOfBox() {
        assumeTrue(target.execution().backend() == Backend.HOST, "Each kind is compiled anew on a device");
        for (Systems.Kind kind : Systems.Kind.values()) {
            Job job = Systems.random(kind, Systems.ARGON, 3);
            Meddler meddler = new Meddler(
                    Arrays.copyOf(job.atoms().positions(), 3 * job.atoms().count()), job.box(), 5);
            try (ForceEvaluator evaluator = open(job.atoms().count())) {
                for (int call = 0; call < 6; call++) {
                    assertMatchesBruteForce(evaluator, meddler, kind + ": " + (call == 0 ? "first" : meddler.meddle()));
                }
            }
        }
    }

    private void assertRefusesBadInput(ForceEvaluator evaluator, Meddler meddler) {
        double[] good = meddler.positions, bad = good.clone();
        Box box = meddler.box;
        assertThatThrownBy(() -> evaluator.compute(new double[7], box)).hasMessageContaining("positions has length 7");
        assertThatThrownBy(() -> evaluator.compute(good, box, new double[good.length + 1]))
                .hasMessageContaining("forces has length");
        bad[3 * 17 + 1] = Double.NaN;
        assertThatThrownBy(() -> evaluator.compute(bad, box))
                .isInstanceOf(WhirlException.class)
                .hasMessageContaining("index 17 is not a finite number");
        assertMatchesBruteForce(evaluator, meddler, "after NaN");
        System.arraycopy(good, 3 * 40, bad, 3 * 17, 3);
        assertThatThrownBy(() -> evaluator.compute(bad, box))
                .isInstanceOf(WhirlException.class)
                .hasMessageContainingAll("index 17", "overlap");
        assertMatchesBruteForce(evaluator, meddler, "after an overlap");
    }

    private ForceEvaluator open(int atoms) {
        return ForceEvaluator.of(ARGON, Units.LJ, atoms)
                .execution(target.execution())
                .expectedCalls(target.rule() == PathRule.CLUSTERS ? 1_000_000 : 1)
                .open();
    }

    private void assertMatchesBruteForce(ForceEvaluator evaluator, Meddler meddler, String when) {
        double[] forces = new double[meddler.positions.length], before = meddler.positions.clone();
        ForceEvaluator.Result result = evaluator.compute(meddler.positions, meddler.box, forces);
        assertThat(meddler.positions).isEqualTo(before);
        BruteForce expected = BruteForce.of(Systems.job(meddler.box, meddler.atoms(), Systems.ARGON));
        double error = 0, size = 0, tolerance = target.tolerance(2e-5, 1e-9);
        for (int atom = 0; atom < forces.length / 3; atom++) {
            Vec3 force = expected.forces().get(atom), miss = force.minus(Vec3.at(forces, atom));
            error += miss.dot(miss);
            size += force.dot(force) + 1;
        }
        assertThat(Math.sqrt(error)).as(when).isLessThanOrEqualTo(tolerance * Math.sqrt(size));
        double energies = expected.energies().stream().mapToDouble(Math::abs).sum();
        double virials = expected.virials().stream()
                .mapToDouble(each -> Math.abs(each.trace()) + 1)
                .sum();
        assertThat(result.energy()).as(when).isCloseTo(expected.energy(), within(tolerance * energies));
        assertThat(result.virial().trace()).as(when).isCloseTo(expected.virial().trace(), within(tolerance * virials));
        assertThat(result.virial().xy()).as(when).isCloseTo(expected.virial().xy(), within(tolerance * virials));
    }
}
