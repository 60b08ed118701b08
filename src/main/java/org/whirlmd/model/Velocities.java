package org.whirlmd.model;

import java.util.function.IntFunction;

/** Sets the velocities of the atoms that are in a group when this object is made. */
public final class Velocities {
    private static final int STORED_ORDER_WARM_UP = 100;

    /** The shape of each component's distribution. */
    public enum Distribution {
        UNIFORM,
        GAUSSIAN
    }

    /** Which random numbers an atom gets. */
    public enum Seeding {
        /** One stream over all atoms of the system, by rising id: LAMMPS's {@code loop all}. */
        BY_ID,
        /** A stream for each atom, from its position: {@code loop geom}. */
        BY_POSITION,
        /** One stream over the group, in the order of storage: {@code loop local}. */
        BY_INDEX
    }

    /** How random velocities are drawn, and which net motions are then removed. */
    public record Draw(Distribution distribution, Seeding seeding, boolean zeroMomentum, boolean zeroRotation) {
        public static final Draw DEFAULT = new Draw(Distribution.UNIFORM, Seeding.BY_ID, true, false);
    }

    private final AtomSystem system;
    private final Ranks ranks;
    private final Group group;
    private final Atoms atoms;
    private final int[] members;
    private final int dimension;

    public Velocities(AtomSystem system, Group group) {
        this.system = system;
        this.ranks = system.ranks();
        this.group = group;
        this.atoms = system.atoms();
        this.members = system.members(group);
        this.dimension = system.box().dimension();
    }

    /** Draws random velocities with no net momentum, at exactly this temperature. */
    public void create(double temperature, int seed) {
        create(temperature, seed, Draw.DEFAULT);
    }

    /** Draws random velocities at exactly this temperature. Equal arguments give the velocities that LAMMPS gives. */
    public void create(double temperature, int seed, Draw draw) {
        Require.notNegative(temperature, "The temperature");
        ParkMiller random = new ParkMiller(seed).skip(draw.seeding() == Seeding.BY_INDEX ? STORED_ORDER_WARM_UP : 0);
        int[] order = draw.seeding() == Seeding.BY_ID ? atoms.orderById() : members;
        int[] turns = Order.standings(
                ranks,
                order,
                draw.seeding() == Seeding.BY_ID ? atom -> atoms.ids()[atom] : atom -> atoms.firstPlace() + atom);
        ranks.check(() -> draw(random, draw, order, turns));
        if (draw.zeroMomentum()) {
            zeroMomentum();
        }
        if (draw.zeroRotation()) {
            zeroRotation();
        }
        scaleTo(temperature);
    }

    /** Each atom's turn in the stream counts the atoms of all processes. */
    private void draw(ParkMiller random, Draw draw, int[] order, int[] turns) {
        boolean gaussian = draw.distribution() == Distribution.GAUSSIAN;
        for (int at = 0; at < order.length; at++) {
            int atom = order[at];
            long skipped = 3L * (at == 0 ? turns[0] : turns[at] - turns[at - 1] - 1);
            if (draw.seeding() == Seeding.BY_POSITION) {
                random.restartAt(Vec3.at(atoms.positions(), atom));
            } else if (gaussian) {
                for (long deviate = 0; deviate < skipped; deviate++) {
                    random.gaussian();
                }
            } else {
                random.skip(skipped);
            }
            Vec3 deviates = gaussian
                    ? new Vec3(random.gaussian(), random.gaussian(), random.gaussian())
                    : new Vec3(random.uniform() - 0.5, random.uniform() - 0.5, random.uniform() - 0.5);
            if (group.contains(atoms, atom)) {
                Vec3 velocity = deviates.times(1 / Math.sqrt(mass(atom)));
                velocity.with(2, dimension == 2 ? 0 : velocity.z()).store(atoms.velocities(), atom);
            }
        }
    }

    /** Gives each atom the velocity that the function returns for its index. */
    public void set(IntFunction<Vec3> velocityOfAtom) {
        ranks.check(() -> {
            for (int atom : members) {
                velocityOfAtom.apply(atom).store(atoms.velocities(), atom);
            }
        });
    }

    /** The sum over the group of mass times velocity times velocity, not converted to energy units. */
    public Tensor kineticTensor() {
        double[] sums = new double[6];
        ranks.check(() -> {
            for (int atom : members) {
                Tensor.addOuter(sums, velocity(atom), mass(atom));
            }
        });
        return Tensor.at(ranks.sum(sums), 0);
    }

    public double temperature() {
        return system.units()
                .temperature(
                        kineticTensor().trace(), ranks.sum(members.length), dimension, system.removedFreedom(group));
    }

    public void scaleTo(double temperature) {
        scale(temperature(), temperature);
    }

    /** Scales from a temperature that was measured in another way. */
    public void scale(double current, double temperature) {
        Require.notNegative(temperature, "The temperature");
        if (current == 0 && temperature > 0) {
            throw new WhirlException("Group '" + group.name()
                    + "' cannot be scaled to a temperature: it is at rest or has fewer than two atoms");
        }
        double factor = temperature == 0 ? 0 : Math.sqrt(temperature / current);
        set(atom -> velocity(atom).times(factor));
    }

    /** Brings the group's centre of mass to rest. */
    public void zeroMomentum() {
        Vec3 drift = new Body(system, members).velocity();
        set(atom -> velocity(atom).minus(drift));
    }

    /** Removes the rigid rotation about the centre of mass, with periodic crossings undone. */
    public void zeroRotation() {
        Body body = new Body(system, members);
        IntFunction<Vec3> arm = body.arms();
        Vec3 spin = body.spin();
        set(atom -> velocity(atom).minus(spin.cross(arm.apply(atom))));
    }

    private Vec3 velocity(int atom) {
        return Vec3.at(atoms.velocities(), atom);
    }

    private double mass(int atom) {
        return system.mass(atoms.types()[atom]);
    }
}
