package org.whirlmd.engine;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.AfterParameterizedClassInvocation;
import org.junit.jupiter.params.BeforeParameterizedClassInvocation;
import org.junit.jupiter.params.Parameter;
import org.junit.jupiter.params.ParameterizedClass;
import org.junit.jupiter.params.provider.MethodSource;
import org.whirlmd.dynamics.Verlet;
import org.whirlmd.engine.Systems.Kind;
import org.whirlmd.execution.Backend;
import org.whirlmd.force.Field;
import org.whirlmd.force.LennardJonesTable;
import org.whirlmd.force.LennardJonesTable.Pair;
import org.whirlmd.model.Atoms;
import org.whirlmd.model.Boundary;
import org.whirlmd.model.Box;
import org.whirlmd.model.Contribution;
import org.whirlmd.model.Group;
import org.whirlmd.model.Shares;
import org.whirlmd.model.Tensor;
import org.whirlmd.model.Vec3;
import org.whirlmd.model.WhirlException;

/** What must hold on every back end. One engine serves all of a target's tests, so stale state would show too. */
@ParameterizedClass(name = "{0}")
@MethodSource("org.whirlmd.engine.Target#all")
@SuppressWarnings("NullAway.Init")
class PhysicsTest {
    private static Engine engine;

    @Parameter
    Target target;

    @BeforeParameterizedClassInvocation
    static void open(Target target) {
        engine = target.open();
    }

    @AfterParameterizedClassInvocation
    static void close() {
        engine.close();
    }

    @Test
    void forcesEqualBruteForceInEveryKindOfBoxBeforeAndAfterSteps() {
        for (Kind kind : Kind.values()) {
            for (int seed = 1; seed <= 3; seed++) {
                // Every new combination of types and box is compiled anew on a device.
                boolean mixture = kind.compareTo(Kind.TILTED) >= 0 || kind == Kind.ORDINARY;
                Job job = Systems.random(
                        kind,
                        mixture ? Systems.MIXTURE : Systems.ARGON,
                        100L * kind.name().hashCode() + seed);
                Run run = engine.start(job);
                assertMatchesBruteForce(run, job, kind + " " + seed + " at the start");
                run.advance(20 + 19 * seed, _ -> {});
                assertMatchesBruteForce(run, job, kind + " " + seed + " after steps");
            }
        }
    }

    /** In a vast box, sites and cells repeat after a half, a quarter and so on of each edge. */
    @Test
    void clumpsThatShareTheirSitesIgnoreEachOther() {
        for (int axis = 0; axis < 3; axis++) {
            Job job = Systems.random(Kind.SPARSE, Systems.ARGON, axis);
            Atoms atoms = job.atoms();
            Vec3 shift = job.box().edge(axis).times(0.5).plus(new Vec3(0.3, 0.2, 0.1));
            for (int atom = atoms.count() - 1; atom >= 0; atom--) {
                atoms.add(
                        atoms.ids()[atom] + 1,
                        1,
                        Vec3.at(atoms.positions(), atom).plus(shift));
            }
            Run run = engine.start(job);
            run.advance(30, _ -> {});
            assertMatchesBruteForce(run, job, "half an edge apart along axis " + axis);
        }
    }

    /** The host's vectors hold the coefficients of up to four types. */
    @Test
    void manyTypesEqualBruteForce() {
        int types = 7;
        List<Pair> pairs = new ArrayList<>();
        for (int first = 0; first < types; first++) {
            for (int second = 0; second < types; second++) {
                pairs.add(new Pair(0.5 + 0.1 * (first + second), 0.8 + 0.005 * first * second, 2.5));
            }
        }
        LennardJonesTable plain = new LennardJonesTable(types, pairs, true),
                charged = plain.withCoulomb(2, 1.1, 2.6).orElseThrow();
        List<Job> jobs = new ArrayList<>(List.of(Systems.random(Kind.ORDINARY, plain, 8)));
        if (target.execution().backend() == Backend.HOST) {
            jobs.add(Systems.charged(Systems.random(Kind.ORDINARY, charged, 9), charged));
        }
        for (Job job : jobs) {
            Run run = engine.start(job);
            run.advance(20, _ -> {});
            assertMatchesBruteForce(run, job, "seven types");
        }
    }

    @Test
    void chargesAndOmittedPairsEqualBruteForce() {
        LennardJonesTable screened = Systems.MIXTURE.withCoulomb(2, 1.1, 2.6).orElseThrow();
        LennardJonesTable bare = Systems.ARGON.withCoulomb(2, 0, 2.5).orElseThrow();
        boolean onHost = target.execution().backend() == Backend.HOST;
        for (Kind kind : onHost ? List.of(Kind.values()) : List.of(Kind.TILTED, Kind.SLAB)) {
            LennardJonesTable pairs = kind == Kind.SLAB ? bare : screened;
            Job job = Systems.charged(Systems.random(kind, pairs, 5), pairs);
            Run run = engine.start(job);
            run.advance(40, _ -> {});
            assertMatchesBruteForce(run, job, kind.name());
        }
    }

    @Test
    void oneCellOfACrystalHasTheEnergyPerAtomOfMany() {
        double one = engine.start(Systems.crystal(1, 0)).totals().pairEnergy() / 4;
        double many = engine.start(Systems.crystal(4, 0)).totals().pairEnergy() / 256;
        assertThat(one).isCloseTo(many, within(target.tolerance(1e-5, 1e-12))).isLessThan(-6);
    }

    @Test
    void stepsFollowVelocityVerletOverBruteForce() {
        Job job = Systems.crystal(4, 2), judge = Systems.crystal(4, 2);
        Run run = engine.start(job);
        for (int steps : new int[] {1, 2, 27}) {
            run.advance(steps, _ -> {});
            run.synchronize();
        }
        double[] x = judge.atoms().positions(), v = judge.atoms().velocities();
        List<Vec3> forces = BruteForce.of(judge).forces();
        for (int step = 0; step < 30; step++) {
            for (int index = 0; index < 3 * forces.size(); index++) {
                v[index] += judge.timestep() / 2 * forces.get(index / 3).get(index % 3);
                x[index] += judge.timestep() * v[index];
            }
            forces = BruteForce.of(judge).forces();
            for (int index = 0; index < 3 * forces.size(); index++) {
                v[index] += judge.timestep() / 2 * forces.get(index / 3).get(index % 3);
            }
        }
        double tolerance = target.tolerance(2e-3, 1e-11), kinetic = 0;
        for (int atom = 0; atom < forces.size(); atom++) {
            assertThat(unwrapped(job, atom).minus(Vec3.at(x, atom)).norm()).isLessThan(tolerance);
            assertThat(Vec3.at(job.atoms().velocities(), atom)
                            .minus(Vec3.at(v, atom))
                            .norm())
                    .isLessThan(tolerance);
            kinetic += v[3 * atom] * v[3 * atom + 1];
        }
        assertThat(run.totals().kinetic().xy()).isCloseTo(kinetic, within(10 * tolerance));
    }

    @Test
    void energyAndMomentumAreConserved() {
        Job job = Systems.crystal(6, 1.44);
        Run run = engine.start(job);
        Vec3 momentum = momentum(job.atoms());
        run.advance(100, _ -> {});
        double energy = energy(run);
        run.advance(500, _ -> {});
        assertThat(run.finish().rebuilds()).isGreaterThan(20);
        assertThat((energy(run) - energy) / job.atoms().count()).isCloseTo(0, within(2e-4));
        assertThat(momentum(job.atoms()).minus(momentum).norm()).isLessThan(target.tolerance(1e-3, 1e-11));
    }

    @Test
    void twoRunsGiveIdenticalBits() {
        Job first = Systems.crystal(7, 3), second = Systems.crystal(7, 3);
        Run outer = engine.start(first);
        Totals totals;
        // An engine that opens and closes meanwhile must not disturb the first.
        try (Engine fresh = target.open()) {
            totals = finished(fresh.start(second), 150);
        }
        assertThat(finished(outer, 150)).isEqualTo(totals);
        assertThat(second.atoms().positions()).isEqualTo(first.atoms().positions());
        assertThat(second.atoms().velocities()).isEqualTo(first.atoms().velocities());
    }

    @Test
    void verificationPassesAndChangesNoBit() {
        Job plain = Systems.crystal(4, 2), verified = Systems.crystal(4, 2);
        for (int stage = 0; stage < 2; stage++) {
            finished(engine.start(plain), 20);
            engine.setExecution(target.execution().withVerification(true));
            try {
                finished(engine.start(verified), 20);
            } finally {
                engine.setExecution(target.execution());
            }
        }
        assertThat(verified.atoms().velocities()).isEqualTo(plain.atoms().velocities());
    }

    @Test
    void atomsOutsideTheMovingGroupsStayPut() {
        Job job =
                Systems.with(Systems.crystal(4, 1), new Verlet(new Group("some", 2)), new Verlet(new Group("none", 8)));
        Atoms atoms = job.atoms();
        IntStream.range(0, 100).forEach(atom -> atoms.groups()[atom] |= 2);
        double[] positions = atoms.positions().clone(),
                velocities = atoms.velocities().clone();
        finished(engine.start(job), 50);
        for (int atom = 0; atom < atoms.count(); atom++) {
            assertThat(Vec3.at(atoms.positions(), atom).equals(Vec3.at(positions, atom)))
                    .isEqualTo(atom >= 100);
            assertThat(Vec3.at(atoms.velocities(), atom).equals(Vec3.at(velocities, atom)))
                    .isEqualTo(atom >= 100);
        }
    }

    @Test
    void listsGrowWhenAGasCollapses() {
        // 1000 atoms on a lattice of spacing 4 all fly at the centre, and shrink it to 1.4: 23 times the density.
        Atoms atoms = new Atoms();
        for (int atom = 0; atom < 1000; atom++) {
            int x = atom % 10, y = atom / 10 % 10, z = atom / 100;
            Vec3 position = new Vec3(x - 4.5, y - 4.5, z - 4.5).times(4);
            atoms.add(atom + 1, 1, position);
            for (int axis = 0; axis < 3; axis++) {
                atoms.velocities()[3 * atom + axis] = -1.625 * position.get(axis);
            }
        }
        Job job = Systems.job(Box.periodic(new Vec3(-20, -20, -20), new Vec3(20, 20, 20)), atoms, Systems.ARGON);
        Run run = engine.start(job);
        double energy = energy(run);
        run.advance(100, _ -> {});
        assertMatchesBruteForce(run, job, "collapsed");
        assertThat(run.finish().steps()).isEqualTo(100);
        assertThat(run.totals().pairEnergy()).isLessThan(-500);
        assertThat(energy(run)).isCloseTo(energy, within(1e-5 * energy));
        assertThat(atoms.positions()[0]).isCloseTo(-18 * 0.35, within(0.1));
    }

    @Test
    void fastAtomsCrossManyBoxesAndLeaveAShrinkWrappedOne() {
        Atoms atoms = new Atoms();
        atoms.add(1, 1, new Vec3(1, 1, 1));
        atoms.add(2, 1, new Vec3(1, 5, 1));
        atoms.velocities()[0] = 500;
        atoms.velocities()[5] = -100;
        Box box = Box.periodic(Vec3.ZERO, new Vec3(7, 8, 7))
                .withBoundaries(Boundary.PERIODIC, Boundary.PERIODIC, Boundary.SHRINK);
        Job job = Systems.job(box, atoms, Systems.ARGON);
        finished(engine.start(job), 500);
        assertThat(unwrapped(job, 0).minus(new Vec3(1001, 1, 1)).norm()).isLessThan(1e-9);
        assertThat(unwrapped(job, 1).minus(new Vec3(1, 5, -199)).norm()).isLessThan(1e-9);
    }

    @Test
    void anAtomThatCrossesAFixedFaceStopsTheRunOrIsDropped() {
        assertThatThrownBy(() -> engine.start(leaking(false)).advance(50, _ -> {}))
                .isInstanceOf(WhirlException.class)
                .hasMessageContainingAll("Lost atoms at step 17", "atom 22 ");
        Job job = leaking(true);
        finished(engine.start(job), 50);
        assertThat(Arrays.copyOf(job.atoms().ids(), job.atoms().count())).containsExactly(11);
        assertThat(job.atoms().positions()[1]).isCloseTo(1.2, within(1e-12));
    }

    @Test
    void aBlowUpNamesTheStepAndTheAtom() {
        Job close = Systems.crystal(4, 0);
        System.arraycopy(new double[] {0.3, 0, 0}, 0, close.atoms().positions(), 0, 3);
        assertThatThrownBy(() -> engine.start(close).advance(50, _ -> {}))
                .isInstanceOf(WhirlException.class)
                .hasMessageContainingAll("blew up at step 1:", "atom 1 ");
        Job coincident = Systems.crystal(4, 0);
        System.arraycopy(new double[3], 0, coincident.atoms().positions(), 0, 3);
        assertThatThrownBy(() -> engine.start(coincident))
                .isInstanceOf(WhirlException.class)
                .hasMessageContainingAll("blew up at step 0:", "atom 1 ");
    }

    @Test
    void aNaNThatArisesBetweenOutputsIsCaughtAtItsStep() {
        // Atom 2 lands exactly on atom 1 after four steps, from beyond the reach of any force.
        Atoms atoms = new Atoms();
        atoms.add(1, 1, new Vec3(8, 1, 1));
        atoms.add(2, 1, new Vec3(4, 1, 1));
        atoms.velocities()[3] = 4;
        var feeble = new LennardJonesTable(1, List.of(new LennardJonesTable.Pair(1e-30, 1, 2.5)), false);
        Job job = new Job(
                Box.periodic(Vec3.ZERO, new Vec3(16, 16, 16)),
                atoms,
                List.of(1.0),
                Field.of(feeble),
                (type, _) -> type,
                Systems.newtonian(0.25),
                0.3,
                false,
                0,
                1);
        assertThatThrownBy(() -> engine.start(job).advance(50, _ -> {}))
                .isInstanceOf(WhirlException.class)
                .hasMessageContainingAll("blew up at step 5:", "not a finite number");
    }

    @Test
    void atomsWithNoPairStyleFlyFreely() {
        Job crystal = Systems.crystal(3, 1);
        Job job = Systems.job(crystal.box(), crystal.atoms(), LennardJonesTable.none(1));
        Vec3 expected =
                unwrapped(job, 5).plus(Vec3.at(job.atoms().velocities(), 5).times(1000 * job.timestep()));
        assertThat(finished(engine.start(job), 1000).pairEnergy()).isZero();
        assertThat(unwrapped(job, 5).minus(expected).norm()).isLessThan(1e-11);
    }

    /** Missing one pair, even at the cutoff, changes two forces by a thousand times the bound for double. */
    private void assertMatchesBruteForce(Run run, Job job, String when) {
        run.synchronize();
        BruteForce judge = BruteForce.of(job);
        double error2 = 0, force2 = 0, worst = 0;
        for (int atom = 0; atom < job.atoms().count(); atom++) {
            Vec3 expected = judge.forces().get(atom),
                    error = Vec3.at(job.atoms().forces(), atom).minus(expected);
            error2 += error.dot(error);
            // In a crystal of one or two atoms the forces cancel, and only the size of their terms remains.
            force2 += Math.max(1, expected.dot(expected));
            worst = Math.max(worst, error.norm());
        }
        // Far from the origin, a double holds a position to fewer places.
        double inDouble = 1e-12 * Math.max(1, job.box().lo().norm() / 100),
                tolerance = target.tolerance(2e-5, inDouble);
        assertThat(Math.sqrt(error2))
                .as("RMS force error, %s", when)
                .isLessThanOrEqualTo(tolerance * Math.sqrt(force2));
        assertThat(worst).as("worst force error, %s", when).isLessThan(target.tolerance(2e-3, 1e-7));
        double scale = tolerance * (1 + job.atoms().count());
        assertThat(run.totals().pairEnergy()).as("energy, %s", when).isCloseTo(judge.energy(), within(scale));
        assertThat(apart(run.totals().virial(), judge.virial()))
                .as("virial, %s", when)
                .isLessThan(10 * scale);

        Shares shares = run.shares();
        double worstShare = 0;
        for (int atom = 0; atom < job.atoms().count(); atom++) {
            worstShare = Math.max(
                    worstShare,
                    Math.abs(shares.energiesOf(Contribution.all())[atom]
                            - judge.energies().get(atom)));
            worstShare = Math.max(
                    worstShare,
                    apart(
                            Tensor.at(shares.virialsOf(Contribution.all()), 6 * atom),
                            judge.virials().get(atom)));
        }
        assertThat(worstShare).as("per-atom energy and virial, %s", when).isLessThan(target.tolerance(1e-3, 1e-8));
    }

    private static double apart(Tensor one, Tensor other) {
        Tensor off = one.plus(other.times(-1));
        return DoubleStream.of(off.xx(), off.yy(), off.zz(), off.xy(), off.xz(), off.yz())
                .map(Math::abs)
                .max()
                .orElseThrow();
    }

    /** Atom 22 passes the upper x face by half the skin in its 17th step. */
    private static Job leaking(boolean dropsLostAtoms) {
        Atoms atoms = new Atoms();
        atoms.add(22, 1, new Vec3(9.5, 5, 5));
        atoms.add(11, 1, new Vec3(1, 1, 1));
        atoms.velocities()[0] = 10;
        atoms.velocities()[4] = 1;
        Box box = Box.periodic(Vec3.ZERO, new Vec3(10, 10, 10))
                .withBoundaries(Boundary.FIXED, Boundary.FIXED, Boundary.PERIODIC);
        return Systems.with(Systems.job(box, atoms, Systems.ARGON), Systems.newtonian(0.004), dropsLostAtoms);
    }

    private static Totals finished(Run run, int steps) {
        run.advance(steps, _ -> {});
        assertThat(run.finish().steps()).isEqualTo(steps);
        return run.totals();
    }

    private static double energy(Run run) {
        return run.totals().pairEnergy() + run.totals().kinetic().trace() / 2;
    }

    private static Vec3 momentum(Atoms atoms) {
        return IntStream.range(0, atoms.count())
                .mapToObj(atom -> Vec3.at(atoms.velocities(), atom))
                .reduce(Vec3.ZERO, Vec3::plus);
    }

    private static Vec3 unwrapped(Job job, int atom) {
        int[] images = job.atoms().images();
        Vec3 crossings = new Vec3(images[3 * atom], images[3 * atom + 1], images[3 * atom + 2]);
        return Vec3.at(job.atoms().positions(), atom).plus(job.box().span(crossings));
    }
}
