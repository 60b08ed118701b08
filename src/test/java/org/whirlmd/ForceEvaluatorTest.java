package org.whirlmd;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.Parameter;
import org.junit.jupiter.params.ParameterizedClass;
import org.junit.jupiter.params.provider.MethodSource;
import org.whirlmd.engine.BruteForce;
import org.whirlmd.engine.Job;
import org.whirlmd.engine.Systems;
import org.whirlmd.engine.Target;
import org.whirlmd.execution.Backend;
import org.whirlmd.execution.Execution;
import org.whirlmd.force.LennardJones;
import org.whirlmd.force.PairPotential;
import org.whirlmd.force.bonded.BondedPotential;
import org.whirlmd.force.bonded.ExpressionTerms;
import org.whirlmd.force.bonded.FeneBond;
import org.whirlmd.host.PathRule;
import org.whirlmd.model.AtomStyle;
import org.whirlmd.model.AtomSystem;
import org.whirlmd.model.Atoms;
import org.whirlmd.model.Box;
import org.whirlmd.model.SpecialBonds;
import org.whirlmd.model.TermKind;
import org.whirlmd.model.Terms;
import org.whirlmd.model.Topology;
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

    /** A simulation is the judge here: its own tests check these forces against their formulas. */
    @Test
    void moleculesEqualASimulationAndABrokenBondIsNamed() {
        assumeTrue(target.execution().backend() != Backend.DEVICE, "A split runs the same kernels");
        Job job = Systems.crystal(4, 1);
        int atoms = job.atoms().count();
        Topology topology = new Topology(AtomStyle.FULL);
        Terms bonds = topology.define(TermKind.BOND, 1), angles = topology.define(TermKind.ANGLE, 1);
        for (int id = 1; id < atoms; id += 4) {
            bonds.add(1, id, id + 1);
            bonds.add(1, id + 1, id + 2);
            angles.add(1, id, id + 1, id + 2);
        }
        topology.setSpecialBonds(new SpecialBonds(List.of(0.0, 0.5, 1.0), List.of(0.0, 0.0, 0.0), false, false));
        BondedPotential[] bonded = {
            new FeneBond().set(1, 3, 2, 1, 1), new ExpressionTerms(TermKind.ANGLE, true).set(1, 100, "theta^4")
        };
        Meddler meddler = new Meddler(Arrays.copyOf(job.atoms().positions(), 3 * atoms), job.box(), 1);
        try (ForceEvaluator evaluator = ForceEvaluator.of(ARGON, Units.LJ, atoms)
                        .molecules(topology, bonded)
                        .execution(target.execution())
                        .open();
                Simulation judge = new Simulation(Units.LJ, Execution.defaults().withBackend(Backend.HOST))) {
            judge.adopt(new AtomSystem(Units.LJ, job.box(), 1, new Atoms(AtomStyle.FULL), () -> {}))
                    .setMass(1, 1)
                    .setTopology(topology);
            IntStream.rangeClosed(1, atoms).forEach(id -> judge.system().atoms().add(id, 1, Vec3.ZERO));
            judge.setPairPotential(ARGON);
            Stream.of(bonded).forEach(judge::setBondedPotential);
            double[] forces = new double[3 * atoms];
            for (int call = 0; call < 4; call++) {
                meddler.shake(0.06);
                meddler.wrapSome();
                meddler.strain(0.004);
                judge.system().setBox(meddler.box);
                judge.setPositions(meddler.positions);
                judge.run(0);
                ForceEvaluator.Result result = evaluator.compute(meddler.positions, meddler.box, forces);
                double tolerance = target.tolerance(2e-5, 1e-9);
                assertThat(result.energy()).isCloseTo(judge.thermo().potentialEnergy(), within(tolerance * atoms));
                assertThat(result.virial().trace())
                        .isCloseTo(judge.thermo().virial().trace(), within(10 * tolerance * atoms));
                assertThat(forces)
                        .containsExactly(
                                judge.forces(),
                                within(tolerance * Arrays.stream(forces).max().orElseThrow()));
                double[] broken = meddler.positions.clone();
                Vec3.at(broken, 1).plus(new Vec3(0, 0, 2.3)).store(broken, 0);
                if (call == 2) {
                    assertThatThrownBy(() -> evaluator.compute(broken, meddler.box))
                            .hasMessageContaining("bond between atoms 1 and 2");
                }
            }
        }
        assertThatThrownBy(() -> ForceEvaluator.of(ARGON, Units.LJ, atoms).molecules(topology, bonded[0]))
                .hasMessageContaining("angle potentials");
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
