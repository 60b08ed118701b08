package org.whirlmd.dynamics.constraint;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import java.util.function.IntPredicate;
import java.util.function.IntUnaryOperator;
import java.util.stream.Stream;
import org.whirlmd.dynamics.Chain;
import org.whirlmd.dynamics.Langevin;
import org.whirlmd.dynamics.Reservoir;
import org.whirlmd.dynamics.program.Fix;
import org.whirlmd.dynamics.program.Plan;
import org.whirlmd.dynamics.program.Value;
import org.whirlmd.model.AtomSystem;
import org.whirlmd.model.Atoms;
import org.whirlmd.model.Body;
import org.whirlmd.model.Constraint;
import org.whirlmd.model.Group;
import org.whirlmd.model.Require;
import org.whirlmd.model.Vec3;
import org.whirlmd.model.WhirlException;

/**
 * Moves sets of atoms as rigid bodies: {@code fix rigid} and its relatives in scripts. As each run starts, the bodies take
 * their shapes and motions from their atoms, with periodic crossings undone. A minimisation ignores them. Temperatures allow for the bodies from when the fix is added, so draw velocities before that.
 *
 * {@snippet :
 * simulation.addFix(Rigid.byMolecule(system, Group.ALL).setThermostat(Value.of(300), 100, 10, 1));
 * }
 */
public final class Rigid implements Fix, Constraint {
    record Solvent(Value temperature, double damping, int seed) {}

    private record Mask(IntPredicate bodies, Vec3 axes) {}

    Rotor rotor = Rotor.SPLITTING;
    Optional<Solvent> solvent = Optional.empty();
    Optional<Reservoir> translation = Optional.empty(), rotation = Optional.empty();
    boolean countsVirial = true;
    boolean sumsEarly;

    private final AtomSystem system;
    private final Group group;
    private final Function<Atoms, IntUnaryOperator> labels;
    private final List<Mask> forceMasks = new ArrayList<>(), torqueMasks = new ArrayList<>();

    private Rigid(AtomSystem system, Group group, Function<Atoms, IntUnaryOperator> labels) {
        this.system = system;
        this.group = group;
        this.labels = labels;
    }

    /** The whole group is one body. */
    public static Rigid single(AtomSystem system, Group group) {
        return new Rigid(system, group, _ -> _ -> 0);
    }

    /** The group's atoms of each molecule id, 0 included, are a body. Bodies are in the order of those ids. */
    public static Rigid byMolecule(AtomSystem system, Group group) {
        return new Rigid(system, group, atoms -> {
            int[] molecules = atoms.molecules();
            return atom -> molecules[atom];
        });
    }

    /** The group's atoms in each of the parts are a body. Its other atoms are left alone. */
    public static Rigid byGroups(AtomSystem system, Group group, List<Group> parts) {
        List<Group> kept = List.copyOf(parts);
        return new Rigid(system, group, atoms -> atom -> partOf(atom, atoms, kept));
    }

    /** The group's atoms with the same label are a body, and bodies are in the order of those. A negative label is for none. */
    public static Rigid byLabels(AtomSystem system, Group group, IntUnaryOperator labelOfAtom) {
        return new Rigid(system, group, _ -> labelOfAtom);
    }

    /** By default {@link Rotor#SPLITTING}. */
    public Rigid setRotor(Rotor value) {
        rotor = value;
        return this;
    }

    /** Adds friction and noise to each body's translation and rotation, as {@link org.whirlmd.dynamics.Langevin} does. */
    public Rigid setLangevin(Value temperature, double damping, int seed) {
        solvent = Optional.of(
                new Solvent(temperature, Require.positive(damping, "The damping time of a thermostat"), seed));
        return this;
    }

    /** Couples translation and rotation to a {@link Chain} each (Kamberaj, Low and Neal, J. Chem. Phys. 122, 224114, 2005). */
    public Rigid setThermostat(Value temperature, double damping, int links, int loops) {
        translation = Optional.of(new Reservoir(temperature, damping, new Chain(links, loops)));
        rotation = Optional.of(new Reservoir(temperature, damping, new Chain(links, loops)));
        return this;
    }

    /** Multiplies the force on the bodies whose index, from 0, passes the test by 1 or 0 along each axis. */
    public Rigid maskForce(IntPredicate bodies, Vec3 axes) {
        forceMasks.add(new Mask(bodies, axes));
        return this;
    }

    /** The same for the torque. */
    public Rigid maskTorque(IntPredicate bodies, Vec3 axes) {
        torqueMasks.add(new Mask(bodies, axes));
        return this;
    }

    /** Whether the forces that keep the bodies rigid count in the pressure and in each atom's stress, as by default. */
    public void setCountsVirial(boolean value) {
        countsVirial = value;
    }

    /** Whether bodies take the forces as they are at this fix's turn, and so do not feel those that later fixes add. */
    public void setSumsEarly(boolean value) {
        sumsEarly = value;
    }

    /** How many bodies there are now. */
    public int count() {
        return divide().count;
    }

    /** The bodies, as their atoms are now: ask again after a run. Each of several processes gets only some, and no two the same. */
    public List<Body> bodies() {
        Bodies bodies = divide();
        return Arrays.stream(bodies.answered).mapToObj(bodies.measure()::get).toList();
    }

    /**
     * So many columns with a row for each of the {@link #bodies} of all processes, in their order.
     *
     * @hidden
     */
    public double[][] tabulate(int columns, Function<Body, double[]> row) {
        Bodies bodies = divide();
        List<Body> measured = bodies.measure();
        double[][] table = new double[columns][bodies.count];
        for (int part : bodies.answered) {
            double[] values = row.apply(measured.get(part));
            for (int column = 0; column < columns; column++) {
                table[column][bodies.numbers[part]] = values[column];
            }
        }
        Arrays.stream(table).forEach(system.ranks()::sum);
        return table;
    }

    /** The temperature of the bodies' translation and rotation now, along the axes that are not masked. */
    public double temperature() {
        Bodies bodies = divide();
        List<Body> measured = bodies.measure();
        double kinetic = 0, freedom = 0;
        for (int part : bodies.answered) {
            Body body = measured.get(part);
            Vec3 moving = forceMask(bodies.numbers[part]),
                    turning = torqueMask(bodies.numbers[part]),
                    velocity = body.velocity();
            int rotations = bodies.rotations(body);
            kinetic += body.mass() * velocity.times(moving).dot(velocity)
                    + (rotations == 0 ? 0 : body.spin().times(turning).dot(body.angularMomentum()));
            freedom += moving.dot(moving) + Math.min(turning.dot(turning), rotations);
        }
        kinetic = system.ranks().sum(kinetic);
        freedom = system.ranks().sum(freedom);
        return freedom == 0
                ? 0
                : kinetic
                        * system.units().kineticEnergy()
                        / (freedom * system.units().boltzmann());
    }

    /** The energy that the chains have handed to the bath so far. With the system's own, that is conserved. */
    public double coupledEnergy() {
        return Stream.concat(translation.stream(), rotation.stream())
                .mapToDouble(Reservoir::energy)
                .sum();
    }

    @Override
    public Map<String, double[]> state() {
        Map<String, double[]> state = new HashMap<>();
        translation.ifPresent(own -> state.putAll(own.state("translation")));
        rotation.ifPresent(own -> state.putAll(own.state("rotation")));
        return state;
    }

    @Override
    public Group group() {
        return group;
    }

    @Override
    public boolean integrates() {
        return true;
    }

    /** Only the bodies that lie wholly in the group count. */
    @Override
    public int removedFreedom(Group measured) {
        Bodies bodies = divide();
        List<Body> whole = bodies.measure();
        return system.ranks()
                .sum(bodies.answeredWithin(measured)
                        .parallel()
                        .mapToObj(whole::get)
                        .mapToInt(body -> system.dimension() * (body.count() - 1) - bodies.rotations(body))
                        .sum());
    }

    @Override
    public BitSet heldAtoms() {
        BitSet held = new BitSet();
        Stream.of(divide().members).flatMapToInt(Arrays::stream).forEach(held::set);
        return held;
    }

    @Override
    public void plan(Plan plan) {
        solvent.ifPresent(own -> Langevin.requireDamping(own.damping(), plan));
        Bodies bodies = divide();
        if (bodies.count > 0) {
            new RigidMotion(this, bodies, plan).enlist();
        }
    }

    /** 1 for each axis along which the dimension lets bodies move. */
    Vec3 translationAxes() {
        return new Vec3(1, 1, system.dimension() - 2);
    }

    Vec3 rotationAxes() {
        return new Vec3(system.dimension() - 2, system.dimension() - 2, 1);
    }

    Vec3 forceMask(int body) {
        return last(forceMasks, body).times(translationAxes());
    }

    Vec3 torqueMask(int body) {
        return last(torqueMasks, body).times(rotationAxes());
    }

    private Bodies divide() {
        return new Bodies(system, group, labels.apply(system.atoms()));
    }

    private static Vec3 last(List<Mask> masks, int body) {
        Vec3 axes = new Vec3(1, 1, 1);
        for (Mask mask : masks) {
            axes = mask.bodies().test(body) ? mask.axes() : axes;
        }
        return axes;
    }

    private static int partOf(int atom, Atoms atoms, List<Group> parts) {
        int found = -1;
        for (int part = 0; part < parts.size(); part++) {
            if (parts.get(part).contains(atoms, atom)) {
                if (found >= 0) {
                    throw new WhirlException("Atom %d is in two rigid bodies, those of the groups '%s' and '%s'"
                            .formatted(
                                    atoms.ids()[atom],
                                    parts.get(found).name(),
                                    parts.get(part).name()));
                }
                found = part;
            }
        }
        return found;
    }
}
