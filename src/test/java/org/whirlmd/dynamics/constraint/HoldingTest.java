package org.whirlmd.dynamics.constraint;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;

import java.util.Random;
import java.util.stream.IntStream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.IntRange;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;
import org.whirlmd.Simulation;
import org.whirlmd.dynamics.Verlet;
import org.whirlmd.execution.Backend;
import org.whirlmd.execution.Execution;
import org.whirlmd.execution.Precision;
import org.whirlmd.force.bonded.ZeroTerms;
import org.whirlmd.model.AtomStyle;
import org.whirlmd.model.AtomSystem;
import org.whirlmd.model.Atoms;
import org.whirlmd.model.Body;
import org.whirlmd.model.Boundary;
import org.whirlmd.model.Box;
import org.whirlmd.model.Group;
import org.whirlmd.model.TermKind;
import org.whirlmd.model.Terms;
import org.whirlmd.model.Units;
import org.whirlmd.model.Vec3;
import org.whirlmd.model.WhirlException;

/** Free clusters and bodies, through the Java API: they keep their shapes, their momenta and their energy. */
class HoldingTest {
    private static final Box TILTED =
            Box.periodic(Vec3.ZERO, new Vec3(9, 10, 11)).withTilt(2, -3, 1);

    @Property(tries = 40, seed = "6")
    void anyClusterKeepsItsLengthsAndMomenta(
            @ForAll long seed, @ForAll @IntRange(min = 1, max = 3) int bonds, @ForAll boolean closed) {
        Random random = new Random(seed);
        double[] lengths = random.doubles(3, 0.8, 1.5).toArray();
        double angle = random.nextDouble(0.6, 2.6);
        try (Simulation simulation = open()) {
            AtomSystem system = system(simulation, TILTED, random);
            Vec3[] directions = {new Vec3(1, 0, 0), new Vec3(Math.cos(angle), Math.sin(angle), 0), new Vec3(0, 0, -1)};
            add(system, Vec3.ZERO, random);
            for (int bond = 0; bond < bonds; bond++) {
                add(system, directions[bond].times(lengths[bond]).plus(draw(random, 0.02)), random);
                system.topology().of(TermKind.BOND).add(bond + 1, 1, bond + 2);
            }
            if (bonds == 2) {
                system.topology().of(TermKind.ANGLE).add(1, 3, 1, 2);
            }
            Shake shake =
                    new Shake(system, Group.ALL, (kind, type) -> kind == TermKind.BOND ? lengths[type - 1] : angle);
            simulation.addFix(shake.holdBonds(1, 2, 3)
                    .holdAngles(closed ? 1 : 2)
                    .setConvergence(1e-13, 100)
                    .setRattles(true));
            simulation.addFix(new Verlet(Group.ALL));
            assertMovesFreely(simulation, IntStream.rangeClosed(0, bonds).toArray());
            for (int bond = 0; bond < bonds; bond++) {
                Vec3 arm = apart(system, bond + 1, 0);
                assertThat(arm.norm()).isCloseTo(lengths[bond], within(1e-11));
                assertThat(arm.dot(velocity(system, bond + 1).minus(velocity(system, 0))))
                        .isCloseTo(0, within(1e-9));
            }
            boolean triangle = closed && bonds == 2;
            if (triangle) {
                assertThat(apart(system, 1, 0).dot(apart(system, 2, 0)))
                        .isCloseTo(lengths[0] * lengths[1] * Math.cos(angle), within(1e-11));
            }
            assertThat(system.removedFreedom(Group.ALL)).isEqualTo(triangle ? 3 : bonds);
        }
    }

    /** The largest body is wider than the box, and is summed in three levels. */
    @ParameterizedTest
    @CsvSource({"3, 1, 3", "3, 2, 5", "3, 3, 6", "3, 1500, 6", "2, 1, 2", "2, 2, 3", "2, 40, 3"})
    void aBodyKeepsItsShapeAndMomenta(int dimension, int atoms, int freedom) {
        for (Rotor rotor : Rotor.values()) {
            Random random = new Random(atoms);
            try (Simulation simulation = open()) {
                AtomSystem system = system(
                        simulation,
                        dimension == 3 ? TILTED : TILTED.withTilt(2, 0, 0).withDimension(2),
                        random);
                for (int atom = 0; atom < atoms; atom++) {
                    add(system, draw(random, Math.cbrt(atoms)), random);
                }
                double length = apart(system, 0, atoms - 1).norm();
                simulation.addFix(Rigid.single(system, Group.ALL).setRotor(rotor));
                assertMovesFreely(simulation, IntStream.range(0, atoms).toArray());
                assertThat(apart(system, 0, atoms - 1).norm()).isCloseTo(length, within(1e-11));
                assertThat(system.removedFreedom(Group.ALL)).isEqualTo(dimension * atoms - freedom);
            }
        }
    }

    /** Losing the first atom changes the indices of the others. */
    @ParameterizedTest
    @ValueSource(booleans = {false, true})
    void aFreeAtomMayBeLost(boolean asBody) {
        try (Simulation simulation = open()) {
            AtomSystem system = slab(simulation);
            Group pair = system.defineGroup("pair", atom -> atom > 0);
            system.topology().of(TermKind.BOND).add(1, 2, 3);
            simulation.addFix(new Verlet(asBody ? system.defineGroup("free", atom -> atom == 0) : Group.ALL));
            simulation.addFix(asBody ? Rigid.single(system, pair) : new Shake(system, pair, (_, _) -> 1).holdBonds(1));
            simulation.run(100);
            assertThat(system.atomCount()).isEqualTo(2);
            assertThat(apart(system, 0, 1).norm()).isCloseTo(1, within(1e-11));
        }
    }

    @Test
    void anAtomOfABodyMayNot() {
        try (Simulation simulation = open()) {
            AtomSystem system = slab(simulation);
            simulation.addFix(Rigid.single(system, system.defineGroup("free", atom -> atom == 0)));
            assertThatThrownBy(() -> simulation.run(100))
                    .isInstanceOf(WhirlException.class)
                    .hasMessageContaining("Atom 1 of a rigid body left the box");
        }
    }

    @ParameterizedTest
    @CsvSource({"1, Atom 1 has 4 constrained bonds", "4, both have further constrained bonds"})
    void aClusterMustBeASmallStar(int fifthsPartner, String message) {
        try (Simulation simulation = open()) {
            Random random = new Random(1);
            AtomSystem system = system(simulation, TILTED, random);
            IntStream.range(0, 5).forEach(_ -> add(system, draw(random, 1), random));
            Terms bonds = system.topology().of(TermKind.BOND);
            IntStream.rangeClosed(2, 5).forEach(id -> bonds.add(1, id < 5 ? 1 : fifthsPartner, id));
            simulation.addFix(new Shake(system, Group.ALL, (_, _) -> 1).holdBonds(1));
            assertThatThrownBy(() -> simulation.run(0))
                    .isInstanceOf(WhirlException.class)
                    .hasMessageContaining(message);
        }
    }

    private static void assertMovesFreely(Simulation simulation, int[] atoms) {
        simulation.run(0);
        Body body = new Body(simulation.system(), atoms);
        Vec3 goal = body.center().plus(body.velocity().times(100 * simulation.timestep()));
        Vec3 momentum = body.angularMomentum();
        double energy = body.kineticEnergy();
        simulation.run(100);
        body = new Body(simulation.system(), atoms);
        assertThat(body.center().minus(goal).norm()).isLessThan(1e-10);
        // A line strays from its plane by the error of the rotor, and atoms cannot show the momentum along it.
        assertThat(body.angularMomentum().minus(momentum).norm())
                .isLessThan((atoms.length == 2 ? 1e-6 : 1e-9) * (1 + momentum.norm()));
        assertThat(body.kineticEnergy()).isCloseTo(energy, within(1e-4 * energy));
    }

    /** An atom that is about to leave through a fixed face, and two that are 1 apart. */
    private static AtomSystem slab(Simulation simulation) {
        Random random = new Random(2);
        AtomSystem system =
                system(simulation, TILTED.withBoundaries(Boundary.PERIODIC, Boundary.PERIODIC, Boundary.FIXED), random);
        add(system, new Vec3(5, 5, 10.9), random);
        add(system, new Vec3(5, 5, 5), random);
        add(system, new Vec3(5, 6, 5), random);
        system.atoms().velocities()[2] = 5;
        simulation.setDropsLostAtoms(true);
        return system;
    }

    private static Simulation open() {
        return new Simulation(
                Units.LJ, Execution.defaults().withBackend(Backend.HOST).withPrecision(Precision.DOUBLE));
    }

    private static AtomSystem system(Simulation simulation, Box box, Random random) {
        AtomSystem system = simulation.adopt(new AtomSystem(Units.LJ, box, 4, new Atoms(AtomStyle.FULL), () -> {}));
        IntStream.rangeClosed(1, 4).forEach(type -> system.setMass(type, random.nextDouble(1, 16)));
        system.topology().define(TermKind.BOND, 3);
        system.topology().define(TermKind.ANGLE, 2);
        simulation.setBondedPotential(
                new ZeroTerms(TermKind.BOND, true).set(1).set(2).set(3));
        simulation.setBondedPotential(new ZeroTerms(TermKind.ANGLE, true).set(1).set(2));
        return system;
    }

    private static void add(AtomSystem system, Vec3 position, Random random) {
        Atoms atoms = system.atoms();
        Vec3 axes = new Vec3(1, 1, system.dimension() - 2);
        int atom = atoms.add(atoms.count() + 1, 1 + atoms.count() % 4, position.times(axes));
        draw(random, 1).times(axes).store(atoms.velocities(), atom);
    }

    private static Vec3 draw(Random random, double size) {
        return Vec3.at(random.doubles(3, -size, size).toArray(), 0);
    }

    private static Vec3 apart(AtomSystem system, int atom, int other) {
        return system.atoms().unwrapped(atom, system.box()).minus(system.atoms().unwrapped(other, system.box()));
    }

    private static Vec3 velocity(AtomSystem system, int atom) {
        return Vec3.at(system.atoms().velocities(), atom);
    }
}
