package org.whirlmd.engine;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.Set;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;
import org.whirlmd.dynamics.AddForce;
import org.whirlmd.dynamics.AverageForce;
import org.whirlmd.dynamics.ExternalForce;
import org.whirlmd.dynamics.HeatExchange;
import org.whirlmd.dynamics.Indenter;
import org.whirlmd.dynamics.LimitedVerlet;
import org.whirlmd.dynamics.Motion;
import org.whirlmd.dynamics.Move;
import org.whirlmd.dynamics.PartialVector;
import org.whirlmd.dynamics.Recenter;
import org.whirlmd.dynamics.ReflectingWalls;
import org.whirlmd.dynamics.SelfSpring;
import org.whirlmd.dynamics.SetForce;
import org.whirlmd.dynamics.Side;
import org.whirlmd.dynamics.Spring;
import org.whirlmd.dynamics.Verlet;
import org.whirlmd.dynamics.Viscous;
import org.whirlmd.dynamics.WallLaw;
import org.whirlmd.dynamics.Walls;
import org.whirlmd.dynamics.ZeroMomentum;
import org.whirlmd.dynamics.program.Fix;
import org.whirlmd.dynamics.program.Value;
import org.whirlmd.execution.Precision;
import org.whirlmd.force.LennardJonesTable;
import org.whirlmd.model.Atoms;
import org.whirlmd.model.Boundary;
import org.whirlmd.model.Box;
import org.whirlmd.model.Contribution;
import org.whirlmd.model.Group;
import org.whirlmd.model.Origins;
import org.whirlmd.model.Region;
import org.whirlmd.model.Vec3;

/** The fixes that push and steer atoms, all at once. */
class ForceFixesTest {
    private static final Group ODD = new Group("odd", 2), EVEN = new Group("even", 4), LED = new Group("led", 8);
    private static final PartialVector POINT = PartialVector.of(new Vec3(0.3, 6, 2));
    private static final Value ONE = Value.of(1);

    @ParameterizedTest(name = "{0}")
    @MethodSource("org.whirlmd.engine.Target#all")
    void everyBackEndAgreesWithTheHost(Target target) {
        double[] expected = outcome(reference());
        assertThat(outcome(target)).containsExactly(expected, within(target.tolerance(2e-3, 1e-9)));
    }

    @Test
    void forceIsTheNegativeGradientOfEnergy() {
        Job job = job();
        Atoms atoms = job.atoms();
        List<ExternalForce> fixes = conservative(atoms);
        fixes.forEach(fix -> fix.setCountsEnergy(true));
        Job pushed = Systems.with(Systems.job(job.box(), atoms, LennardJonesTable.none(1)), fixes.toArray(Fix[]::new));
        try (Engine engine = reference().open()) {
            engine.start(pushed).finish();
            assertThat(fixes).allMatch(fix -> Math.abs(fix.energy()) > 0.01);
            double[] forces = atoms.forces().clone(), start = atoms.positions().clone();
            int[] images = atoms.images().clone();
            Random random = new Random(5);
            for (int trial = 0; trial < 5; trial++) {
                double[] direction = random.doubles(3L * atoms.count(), -1, 1).toArray();
                double[] energies = DoubleStream.of(-1e-6, 1e-6)
                        .map(distance -> {
                            System.arraycopy(images, 0, atoms.images(), 0, images.length);
                            IntStream.range(0, direction.length)
                                    .forEach(at -> atoms.positions()[at] = start[at] + distance * direction[at]);
                            return engine.start(pushed).totals().tally().energyOf(Set.of(Contribution.FIX));
                        })
                        .toArray();
                double power = IntStream.range(0, direction.length)
                        .mapToDouble(at -> forces[at] * direction[at])
                        .sum();
                assertThat((energies[0] - energies[1]) / 2e-6).isCloseTo(power, within(1e-6));
            }
        }
    }

    private static Target reference() {
        return Target.all().stream()
                .filter(target -> target.execution().precision() == Precision.DOUBLE)
                .findFirst()
                .orElseThrow();
    }

    /** What the fixes report after some steps, and the state of each atom. */
    private static double[] outcome(Target target) {
        Job job = job();
        Atoms atoms = job.atoms();
        List<ExternalForce> forces = new ArrayList<>(conservative(atoms));
        forces.add(new Viscous(ODD, 0.2, Map.of(1, 2.0)));
        forces.add(new AverageForce(EVEN, POINT.without(1), new Region.Sphere(new Vec3(3, 3, 3), 1.9)));
        forces.add(new SetForce(LED, POINT.without(0), Region.EVERYWHERE));
        forces.forEach(force -> force.setCountsVirial(true));
        LimitedVerlet limited = new LimitedVerlet(EVEN, 0.01);
        HeatExchange exchange = new HeatExchange(ODD, 6, 0, 4, 2);
        List<Fix> fixes = new ArrayList<>(forces);
        fixes.addAll(List.of(
                new Verlet(ODD),
                limited,
                new Move(
                        LED,
                        new Motion.Rotate(Vec3.ZERO, new Vec3(0, 1, 4), 300, new Vec3(0.2, 0, 0)),
                        origins(atoms, 0),
                        0),
                new Recenter(
                        ODD,
                        Group.ALL,
                        new Recenter.Goal.Initial(),
                        new Recenter.Goal.Free(),
                        new Recenter.Goal.Free()),
                new ReflectingWalls(EVEN, Map.of(Side.ZLO, Value.of(-0.06))),
                new ZeroMomentum(EVEN, 9, Set.of(0, 2), true, true),
                exchange));
        try (Engine engine = target.open()) {
            Run run = engine.start(Systems.with(job, fixes.toArray(Fix[]::new)));
            run.advance(36, _ -> {});
            double[] virials = run.shares().virialsOf(Set.of(Contribution.FIX));
            assertThat(run.finish().rebuilds()).isPositive();
            assertThat(limited.limitedCount()).isPositive();
            assertThat(IntStream.range(0, atoms.count())
                            .mapToDouble(atom -> virials[6 * atom + 2])
                            .sum())
                    .isCloseTo(
                            run.totals()
                                    .tally()
                                    .virialOf(Set.of(Contribution.FIX))
                                    .zz(),
                            within(1e-9));
            return Stream.of(
                            forces.stream().mapToDouble(ExternalForce::energy),
                            forces.stream().flatMapToDouble(force -> DoubleStream.of(force.forces())),
                            DoubleStream.of(limited.limitedCount(), exchange.transferredEnergy()),
                            DoubleStream.of(virials),
                            Arrays.stream(atoms.positions(), 0, 3 * atoms.count()),
                            Arrays.stream(atoms.velocities(), 0, 3 * atoms.count()))
                    .flatMapToDouble(values -> values)
                    .toArray();
        }
    }

    /** Each fix that has an energy. */
    private static List<ExternalForce> conservative(Atoms atoms) {
        Stream<ExternalForce> walls = Stream.of(
                        WallLaw.lj93(ONE, ONE),
                        WallLaw.lj126(ONE, ONE),
                        WallLaw.lj1043(Value.of(0.1), ONE),
                        WallLaw.harmonic(Value.of(0.3)),
                        WallLaw.morse(Value.of(0.2), Value.of(1.3), ONE))
                .map(law -> new Walls(
                        Group.ALL,
                        List.of(
                                new Walls.Wall(Side.ZLO, Value.of(-1.2), law, 2.5),
                                new Walls.Wall(Side.ZHI, Value.ofStep(step -> 7.2 - 0.002 * (double) step), law, 2.5)),
                        false));
        Stream<ExternalForce> others = Stream.of(
                new AddForce(ODD, PartialVector.of(new Vec3(0.1, -0.2, 0.05)), Region.EVERYWHERE, 1),
                Spring.tether(EVEN, 3, POINT.without(2), 1),
                Spring.couple(ODD, EVEN, 0.5, POINT, 2),
                new SelfSpring(ODD, POINT.without(1), origins(atoms, 0.2)),
                new Indenter(Group.ALL, 1, Indenter.round(POINT, Value.of(1.7), false)),
                new Indenter(ODD, 0.5, Indenter.round(POINT.without(0), Value.of(3.5), true)),
                new Indenter(EVEN, 0.5, Indenter.plane(Side.ZHI, Value.of(4.5))));
        return Stream.concat(walls, others).toList();
    }

    private static Origins origins(Atoms atoms, double offset) {
        return new Origins(
                atoms, Group.ALL, atom -> Vec3.at(atoms.positions(), atom).plus(new Vec3(offset, 0, -offset)));
    }

    /** A crystal with free faces along z, whose atoms are clear of the periodic faces. */
    private static Job job() {
        Job crystal = Systems.crystal(4, 1.5);
        Atoms atoms = crystal.atoms();
        Arrays.setAll(atoms.groups(), atom -> Atoms.ALL | (atom % 23 == 0 ? LED : atom % 2 == 0 ? EVEN : ODD).bit());
        Box box = crystal.box();
        return crystal.with(
                box.withBounds(new Vec3(-0.4, -0.4, -2), box.hi().plus(new Vec3(-0.4, -0.4, 2)))
                        .withBoundaries(Boundary.PERIODIC, Boundary.PERIODIC, Boundary.FIXED),
                atoms);
    }
}
