package org.whirlmd;

import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.whirlmd.dynamics.program.Dynamics;
import org.whirlmd.engine.Engine;
import org.whirlmd.engine.Evaluator;
import org.whirlmd.engine.Job;
import org.whirlmd.execution.Execution;
import org.whirlmd.execution.Placement;
import org.whirlmd.force.Field;
import org.whirlmd.force.PairPotential;
import org.whirlmd.force.TailCorrection;
import org.whirlmd.force.bonded.BondedPotential;
import org.whirlmd.model.AtomStyle;
import org.whirlmd.model.AtomSystem;
import org.whirlmd.model.Atoms;
import org.whirlmd.model.Boundary;
import org.whirlmd.model.Box;
import org.whirlmd.model.Contribution;
import org.whirlmd.model.Kinds;
import org.whirlmd.model.Require;
import org.whirlmd.model.Tally;
import org.whirlmd.model.Tensor;
import org.whirlmd.model.Terms;
import org.whirlmd.model.Topology;
import org.whirlmd.model.Units;
import org.whirlmd.model.Vec3;
import org.whirlmd.model.WhirlException;

/**
 * Whirl's force kernels alone, for your own integrator or Monte Carlo code: positions and a box go in; forces, energy and
 * virial come out. They run on the host, on a device or on both, as the {@link Execution} says.
 *
 * <p>Positions and box may change in any way between calls. Neighbour lists are kept while they are valid, and rebuilt
 * when they are not, so no pair is ever missed. Atoms may lie outside the box, and an axis that is not periodic is unbounded.
 * All quantities are in the evaluator's {@link Units}. It is for one thread at a time, and stays usable after a {@link
 * WhirlException}.
 *
 * {@snippet :
 * PairPotential argon = new LennardJones(2.5).set(1, 1, 1.0, 1.0);
 * try (ForceEvaluator evaluator = ForceEvaluator.of(argon, Units.LJ, atoms).open()) {
 *     double energy = evaluator.compute(positions, box, forces).energy();
 * }
 * }
 */
public final class ForceEvaluator implements AutoCloseable {
    /**
     * Sums over all atoms, in energy units. They include the potential's tail correction, if it has one.
     *
     * @param virial the sum over pairs of separation times force; the pressure tensor is this plus the sum of m v v, over the volume
     */
    public record Result(double energy, Tensor virial) {}

    /** What an evaluator is opened with. */
    public static final class Builder {
        private final PairPotential potential;
        private final Units units;
        private final int[] types;
        private int typeCount;
        private double @Nullable [] charges;
        private Topology topology = new Topology(AtomStyle.FULL);
        private List<BondedPotential> bonded = List.of();
        private Execution execution = Execution.defaults();
        private long expectedCalls = 100_000;

        private Builder(PairPotential potential, Units units, int atoms) {
            this.potential = potential;
            this.units = Objects.requireNonNull(units, "units");
            types = new int[Require.roomForAtoms(Require.between(atoms, 0, Integer.MAX_VALUE, "The number of atoms"))];
            Arrays.fill(types, 1);
            typeCount = 1;
        }

        /** Gives each atom a type from 1 to {@code count}, the number that the potential is set for. By default there is one. */
        public Builder types(int count, int[] ofAtoms) {
            Require.between(count, 1, AtomSystem.MAX_TYPES, "The number of atom types");
            Require.length(ofAtoms.length, types.length, 1, "types");
            Arrays.stream(ofAtoms).forEach(type -> Require.between(type, 1, count, "An atom type"));
            System.arraycopy(ofAtoms, 0, types, 0, types.length);
            typeCount = count;
            return this;
        }

        /** Gives each atom a charge, in charge units, for a potential with a Coulomb term. */
        public Builder charges(double[] ofAtoms) {
            Require.length(ofAtoms.length, types.length, 1, "charges");
            if (!Arrays.stream(ofAtoms).allMatch(Double::isFinite)) {
                throw new WhirlException("Every charge must be a finite number");
            }
            charges = ofAtoms.clone();
            return this;
        }

        /**
         * Adds bonded forces, and the special weights of pairs. A split then leaves all work to the device.
         *
         * @param terms in which the atom with index i has the id i + 1
         * @param potentials one for each kind of term that there is
         */
        public Builder molecules(Topology terms, BondedPotential... potentials) {
            for (Terms listed : terms.all()) {
                long count = Stream.of(potentials)
                        .filter(each -> each.kind() == listed.kind())
                        .count();
                Require.between(
                        count,
                        Math.min(1, listed.count()),
                        1,
                        "The number of " + listed.kind().noun() + " potentials");
            }
            topology = terms;
            bonded = List.of(potentials);
            return this;
        }

        /** Chooses back end, precision, threads and skin. Tuning is for simulations only. */
        public Builder execution(Execution value) {
            if (value.tunes()) {
                throw new WhirlException(
                        "A force evaluator cannot be tuned, since it does not know how the atoms will move");
            }
            execution = value;
            return this;
        }

        /** Roughly how many calls will follow, by default 100,000. It decides whether compiling GPU or SIMD kernels pays. */
        public Builder expectedCalls(long value) {
            expectedCalls =
                    Require.between(Math.min(value, Integer.MAX_VALUE), 1, Integer.MAX_VALUE, "The number of calls");
            return this;
        }

        /** Reads the potentials as they are now. The first call of the evaluator picks its back end and compiles. */
        public ForceEvaluator open() {
            return new ForceEvaluator(this);
        }
    }

    private final Engine engine;
    private final AtomSystem system;
    private final Field field;
    private final TailCorrection tail;
    private final long expectedCalls;
    private @Nullable Evaluator evaluator;
    private @Nullable Box given;
    private Box unbounded;
    private Optional<Placement> placement = Optional.empty();
    private boolean closed;

    private ForceEvaluator(Builder settings) {
        unbounded = Box.periodic(Vec3.ZERO, new Vec3(1, 1, 1));
        double[] charges = settings.charges;
        Atoms atoms = new Atoms(charges == null ? AtomStyle.MOLECULAR : AtomStyle.FULL);
        atoms.extend(settings.types.length);
        for (int atom = 0; atom < atoms.count(); atom++) {
            atoms.set(atom, atom + 1, settings.types[atom], Vec3.ZERO);
        }
        if (charges != null) {
            System.arraycopy(charges, 0, atoms.charges(), 0, charges.length);
        }
        system = new AtomSystem(settings.units, unbounded, settings.typeCount, atoms, () -> {});
        system.setTopology(settings.topology);
        ForceField potentials = new ForceField();
        settings.bonded.forEach(potential -> potentials.bonded.put(potential.kind(), potential));
        potentials.pairPotential = settings.potential;
        field = potentials.bind(system, new Kinds(system), List.of(), () -> {});
        tail = potentials.tail(system);
        expectedCalls = settings.expectedCalls;
        engine = new Engine(settings.execution);
    }

    /** Begins an evaluator for a fixed number of atoms, with the potential's coefficients in the given units. */
    public static Builder of(PairPotential potential, Units units, int atoms) {
        if (potential.longRangeCutoff().isPresent()) {
            throw new WhirlException(
                    "The pair style " + potential.style() + " needs a long-range solver, which only a Simulation has");
        }
        return new Builder(potential, units, atoms);
    }

    /**
     * Computes the forces, the energy and the virial.
     *
     * @param positions x, y and z of one atom after another, in length units; in a 2-D box z is ignored
     * @param forces is overwritten in the same order, in force units
     * @throws WhirlException if an array's length is wrong, or a position or a result is not finite
     */
    public Result compute(double[] positions, Box box, double[] forces) {
        requireOpen();
        Require.length(forces.length, system.atomCount(), 3, "forces");
        Result result = compute(positions, box);
        Objects.requireNonNull(evaluator).storeForces(forces);
        return result;
    }

    /** The same without copying the forces out. */
    public Result compute(double[] positions, Box box) {
        requireOpen();
        Require.length(positions.length, system.atomCount(), 3, "positions");
        if (!box.equals(given)) {
            if (box.dimension() == 2 && !tail.equals(TailCorrection.NONE)) {
                throw new WhirlException("Tail corrections need three dimensions");
            }
            unbounded = box.withBoundaries(open(box, 0), open(box, 1), open(box, 2));
            given = box;
        }
        if (evaluator == null) {
            evaluator = engine.evaluate(job(), positions);
        }
        Tally tally = evaluator.evaluate(positions, unbounded);
        if (placement.isEmpty()) {
            placement = Optional.of(evaluator.placement());
        }
        return new Result(
                tally.energyOf(Contribution.all()) + tail.energyIn(box),
                tally.virialOf(Contribution.all()).plus(tail.virialIn(box)));
    }

    /** Where the first call ran, and why; empty before it. */
    public Optional<Placement> placement() {
        return placement;
    }

    /** How often neighbour lists have been built. */
    public long rebuilds() {
        return evaluator == null ? 0 : evaluator.rebuilds();
    }

    /**
     * How often device kernels have been compiled: once, unless the atoms get much denser or sparser, or the box becomes
     * triclinic or thinner than two cutoffs plus skins.
     */
    public long compilations() {
        return evaluator == null ? 0 : evaluator.compilations();
    }

    /** Frees the threads and device memory. Closing twice is harmless. */
    @Override
    public void close() {
        closed = true;
        engine.close();
    }

    /** Nothing moves, so masses and time step are of no consequence. */
    private Job job() {
        Units units = system.units();
        return new Job(
                unbounded,
                system.atoms(),
                Collections.nCopies(system.types(), 1.0),
                field,
                (type, _) -> type,
                Dynamics.of(units, units.defaultTimestep()),
                units.defaultSkin(),
                false,
                0,
                expectedCalls);
    }

    private static Boundary open(Box box, int axis) {
        return box.isPeriodic(axis) ? Boundary.PERIODIC : Boundary.SHRINK;
    }

    private void requireOpen() {
        if (closed) {
            throw new WhirlException("The force evaluator is closed");
        }
    }
}
