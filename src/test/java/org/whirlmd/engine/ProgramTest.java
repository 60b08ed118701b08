package org.whirlmd.engine;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.AfterParameterizedClassInvocation;
import org.junit.jupiter.params.BeforeParameterizedClassInvocation;
import org.junit.jupiter.params.Parameter;
import org.junit.jupiter.params.ParameterizedClass;
import org.junit.jupiter.params.provider.MethodSource;
import org.whirlmd.dynamics.Verlet;
import org.whirlmd.dynamics.program.Cell;
import org.whirlmd.dynamics.program.Column;
import org.whirlmd.dynamics.program.Fix;
import org.whirlmd.dynamics.program.Moment;
import org.whirlmd.dynamics.program.Noise;
import org.whirlmd.dynamics.program.Plan;
import org.whirlmd.dynamics.program.Scalar;
import org.whirlmd.dynamics.program.Triangle;
import org.whirlmd.dynamics.program.Value;
import org.whirlmd.dynamics.program.Vector;
import org.whirlmd.model.Atoms;
import org.whirlmd.model.Box;
import org.whirlmd.model.Group;
import org.whirlmd.model.Vec3;
import org.whirlmd.model.WhirlException;

/** What fixes can rely on, on every back end. */
@ParameterizedClass(name = "{0}")
@MethodSource("org.whirlmd.engine.Target#all")
@SuppressWarnings("NullAway.Init")
class ProgramTest {
    private static final Fix NEWTON = new Verlet(Group.ALL);
    private static Engine engine;

    @Parameter
    Target target;

    /** Its fixed columns make every test's kernels alike, so that a device compiles them once. */
    private record Custom(Consumer<Plan> planner) implements Fix {
        @Override
        public Group group() {
            return Group.ALL;
        }

        @Override
        public void plan(Plan plan) {
            planner.accept(plan);
            plan.deform();
            for (Column column = plan.scratch(); column.index < 10; ) {
                column = plan.scratch();
            }
        }
    }

    @BeforeParameterizedClassInvocation
    static void open(Target target) {
        engine = target.open();
    }

    @AfterParameterizedClassInvocation
    static void close() {
        engine.close();
    }

    @Test
    void formulasSumsAndColumnsGiveWhatJavaDoes() {
        double[] results = new double[4];
        List<Column> path = new ArrayList<>();
        Job job = job(plan -> {
            List<Cell> cells = plan.keep(results);
            path.add(plan.scratch());
            plan.on(
                    Moment.MOVED,
                    code -> code.forEach(
                            Group.ALL,
                            atom -> atom.set(
                                    path.getFirst(),
                                    atom.get(path.getFirst())
                                            .plus(atom.velocity().x().times(plan.timestep())))));
            plan.on(
                    Moment.END,
                    code -> code.set(cells, code.over(Group.ALL, atom -> {
                        Scalar all = atom.sum(atom.unwrapped().y().times(atom.mass()));
                        atom.onlyIf(atom.wrapped().z().below(Scalar.of(3)));
                        Scalar speed = atom.velocity().dot(atom.velocity()).sqrt();
                        return List.of(
                                all,
                                atom.sum(Scalar.ONE),
                                atom.greatest(speed.negate()),
                                atom.sum(speed.negate().exp().over(speed.plus(1))));
                    })));
        });
        Atoms atoms = job.atoms();
        double[] start = atoms.positions().clone();
        Run run = engine.start(job);
        run.advance(60, _ -> {});
        assertThat(run.finish().rebuilds()).isGreaterThan(3);

        double[] expected = {0, 0, -Double.MAX_VALUE, 0};
        for (int atom = 0; atom < atoms.count(); atom++) {
            Vec3 unwrapped = unwrapped(job.box(), atoms, atom);
            assertThat(path.getFirst().values()[atom]).isCloseTo(unwrapped.x() - start[3 * atom], within(1e-12));
            expected[0] += unwrapped.y();
            double speed = Vec3.at(atoms.velocities(), atom).norm();
            if (atoms.positions()[3 * atom + 2] < 3) {
                expected[1]++;
                expected[2] = Math.max(expected[2], -speed);
                expected[3] += Math.exp(-speed) / (speed + 1);
            }
        }
        assertThat(results).containsExactly(expected, within(1e-10));
    }

    @Test
    void valuesAndEndingsSeeTheirSteps() {
        double[] sums = new double[5];
        List<Long> asked = new ArrayList<>();
        Value squares = Value.ofStep(step -> (double) step * step);
        Consumer<Plan> counting = plan -> {
            List<Cell> cells = plan.keep(sums);
            plan.on(Moment.DEPART, code -> code.set(cells.get(0), cells.get(0).plus(squares.at(code))));
            plan.on(Moment.ARRIVE, code -> code.set(cells.get(1), cells.get(1).plus(squares.at(code))));
            plan.every(7, code -> code.set(cells.get(2), cells.get(2).plus(code.step())));
            plan.on(Moment.END, code -> code.set(cells.get(3), cells.get(3).plus(code.step())));
        };
        Run run = engine.start(job(counting));
        run.advance(14, _ -> {});
        run.advance(136, _ -> {});
        double sumOfSquares = 150.0 * 151 * 301 / 6;
        assertThat(sums).containsExactly(sumOfSquares, sumOfSquares, 7.0 * 21 * 22 / 2, 150.0 * 151 / 2, 0);

        Value live = Value.live("the step", () -> asked.getLast());
        run = engine.start(
                job(plan -> {
                    Cell sum = plan.keep(sums).get(4);
                    plan.on(Moment.FORCED, code -> code.set(sum, sum.plus(live.at(code))));
                }),
                paused -> asked.add(paused.totals().pairEnergy() < 0 ? paused.step() : -1));
        run.advance(10, _ -> {});
        assertThat(sums[4]).isEqualTo(55);
        assertThat(run.finish().liveValues()).containsExactly("the step");
    }

    @Test
    void noPairIsMissedWhileTheBoxShrinksShearsAndFlips() {
        Job job = job(plan -> {
            plan.flipBeyond(0.5);
            plan.on(Moment.MOVED, code -> {
                Triangle map = Triangle.of(index -> Scalar.of(new double[] {0.9995, 1, 0.999, 0.007, 0, 0}[index]));
                code.mapPositions(Group.ALL, map, Vector.ZERO);
                code.setBox(code.corner(), map.times(code.edges()));
            });
        });
        Run run = engine.start(job);
        for (int part = 0; part < 10; part++) {
            run.advance(9, _ -> {});
            run.synchronize();
            double expected =
                    BruteForce.of(job.with(run.box(), job.atoms())).virial().xy();
            assertThat(run.totals().virial().xy()).isCloseTo(expected, within(target.tolerance(0.02, 1e-9)));
        }
        assertThat(run.box().length(2)).isCloseTo(job.box().length(2) * Math.pow(0.999, 90), within(1e-12));
        assertThat(run.box().tilt().x() / run.box().length(0)).isBetween(-0.5, -0.2);
        // The map is linear and the forces cancel, so the centre of mass has a closed form but for its drift.
        double meanX = IntStream.range(0, job.atoms().count())
                .mapToDouble(atom -> unwrapped(run.box(), job.atoms(), atom).x())
                .average()
                .orElseThrow();
        assertThat(meanX).isCloseTo(job.box().length(0) * 7 / 16 * (0.956 + 0.616), within(0.1));
    }

    @Test
    void frictionDrawsByAtomAndStepAndStaysInTheForcesAfterShares() {
        Job plain = job(_ -> {});
        Job job = job(plan -> plan.on(
                Moment.FORCED,
                code -> code.addFriction(
                        Group.ALL,
                        Vector.of(new Vec3(2, 0, 0)),
                        Vector.of(new Vec3(0, 5, 7)),
                        Vector.of(new Vec3(1, 0, 0)),
                        99,
                        Optional.empty())));
        engine.start(plain).finish();
        Run run = engine.start(job);
        run.shares();
        run.finish();
        for (int atom = 0; atom < job.atoms().count(); atom++) {
            long bits = Noise.draw(Noise.key(99, 0), job.atoms().ids()[atom]);
            Vec3 expected = new Vec3(
                    2 * (1 - job.atoms().velocities()[3 * atom]),
                    5 * Noise.uniform(bits, 1),
                    7 * Noise.uniform(bits, 2));
            Vec3 added = Vec3.at(job.atoms().forces(), atom)
                    .minus(Vec3.at(plain.atoms().forces(), atom));
            assertThat(added.minus(expected).norm()).isLessThan(target.tolerance(1e-5, 1e-13));
        }
    }

    @Test
    void aRequirementThatFailsNamesItsStepAndAtom() {
        for (int id : new int[] {2, 256}) {
            Job job = job(plan -> plan.on(
                    Moment.FORCED,
                    code -> code.forEach(Group.ALL, atom -> {
                        atom.onlyIf(atom.get(plan.ids()).minus(id).abs().below(Scalar.ONE));
                        atom.require(code.step().below(Scalar.of(12)), "Too late");
                    })));
            assertThatThrownBy(() -> engine.start(job).advance(40, _ -> {}))
                    .isInstanceOf(WhirlException.class)
                    .hasMessage("Too late (step 12, atom " + id + ")");
        }
    }

    private static Job job(Consumer<Plan> planner) {
        Job crystal = Systems.crystal(4, 2);
        return Systems.with(
                crystal.with(crystal.box().withTilt(0, 0, 0), crystal.atoms()), NEWTON, new Custom(planner));
    }

    private static Vec3 unwrapped(Box box, Atoms atoms, int atom) {
        int[] images = atoms.images();
        return Vec3.at(atoms.positions(), atom)
                .plus(box.span(new Vec3(images[3 * atom], images[3 * atom + 1], images[3 * atom + 2])));
    }
}
