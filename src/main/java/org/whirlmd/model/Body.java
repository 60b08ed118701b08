package org.whirlmd.model;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.function.IntFunction;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * Some atoms of a system, seen as one body. Arms r run from the centre of mass to the atoms, with periodic crossings
 * undone. Results are products of the system's mass, length, velocity and force units. A body without atoms gives
 * zeros. It is valid until the system changes. On several processes each names its own
 * members, and making a body and measuring it are collectives.
 */
public final class Body {
    /** Fixed, so that a parallel sum does not depend on the number of threads. */
    private static final int ATOMS_PER_TASK = 8192;
    /** The determinant of an inertia tensor, scaled to a trace of 2, below which the atoms lie on a line. */
    public static final double COLLINEAR = 1e-12;

    /** What is summed over the atoms. Those of one number leave y and z zero. */
    private enum Sum {
        MASS,
        MASS_POSITION,
        MEAN_POSITION,
        MOMENTUM,
        FORCE,
        MASS_SPEED_SQUARED,
        ANGULAR_MOMENTUM,
        TORQUE,
        ARM_SQUARES,
        ARM_PRODUCTS,
        DIPOLE_ABOUT_MASS,
        DIPOLE_ABOUT_MEAN
    }

    /** Adds to so many sums for each body those of the other processes. */
    private interface Join {
        double[] sum(double[] own, int width);
    }

    /** Bodies that take each sum together, when the first of them needs it, so that all need only one message. */
    private static final class Batch {
        final AtomSystem system;
        final Atoms atoms;
        final Box box;
        final List<Body> bodies = new ArrayList<>();
        final Join join;
        final double[] counts;
        final Map<Sum, double[]> sums = new EnumMap<>(Sum.class);

        Batch(AtomSystem system, int[][] members) {
            this(system, members, (values, _) -> system.ranks().sum(values));
        }

        Batch(AtomSystem system, int[][] members, Join join) {
            this.system = system;
            this.join = join;
            atoms = system.atoms();
            box = system.box();
            counts = join.sum(Stream.of(members).mapToDouble(own -> own.length).toArray(), 1);
        }

        double[] take(Sum sum) {
            List<IntFunction<Vec3>> terms =
                    bodies.stream().map(body -> body.terms(sum)).toList();
            double[] own = new double[3 * bodies.size()];
            system.ranks()
                    .check(() -> IntStream.range(0, bodies.size())
                            .parallel()
                            .forEach(body ->
                                    bodies.get(body).ownSum(terms.get(body)).store(own, body)));
            return join.sum(own, 3);
        }
    }

    private final AtomSystem system;
    private final Atoms atoms;
    private final Box box;
    private final Batch batch;
    private final int index;
    private final int[] members;

    /** The members are indices into the system's atoms. */
    public Body(AtomSystem system, int[] members) {
        this(new Batch(system, new int[][] {members}), members);
    }

    private Body(Batch batch, int[] members) {
        this.system = batch.system;
        this.atoms = batch.atoms;
        this.box = batch.box;
        this.batch = batch;
        this.index = batch.bodies.size();
        this.members = members;
        batch.bodies.add(this);
    }

    /** One body for each list of members. They are for one thread, and are cheapest if all are asked the same. */
    public static List<Body> many(AtomSystem system, int[][] members) {
        Batch batch = new Batch(system, members);
        return Stream.of(members).map(own -> new Body(batch, own)).toList();
    }

    /**
     * The same for bodies of which each process lists only some, one for each item of a pool. Their masses, motions,
     * inertias, forces and torques are measured at once, so asking for those is no collective, and any thread may do it.
     *
     * @hidden
     */
    public static List<Body> pooled(AtomSystem system, int[][] members, Pool pool) {
        Batch batch = new Batch(system, members, pool::sum);
        List<Body> bodies = Stream.of(members).map(own -> new Body(batch, own)).toList();
        for (Sum sum : List.of(
                Sum.MASS,
                Sum.MASS_POSITION,
                Sum.MOMENTUM,
                Sum.FORCE,
                Sum.ANGULAR_MOMENTUM,
                Sum.TORQUE,
                Sum.ARM_SQUARES,
                Sum.ARM_PRODUCTS)) {
            batch.sums.put(sum, batch.take(sum));
        }
        return bodies;
    }

    public int count() {
        return (int) batch.counts[index];
    }

    public double mass() {
        return sum(Sum.MASS).x();
    }

    public Vec3 center() {
        return perMass(Sum.MASS_POSITION);
    }

    /** The velocity of the centre of mass. */
    public Vec3 velocity() {
        return perMass(Sum.MOMENTUM);
    }

    public Vec3 force() {
        return sum(Sum.FORCE);
    }

    /** The sum of m v^2 / 2, in energy units. */
    public double kineticEnergy() {
        return 0.5
                * system.units().kineticEnergy()
                * sum(Sum.MASS_SPEED_SQUARED).x();
    }

    /** The least coordinate along an axis, with periodic crossings not undone; {@link Bounds#FAR} without atoms. */
    public double lowest(int axis) {
        double least = system.ranks().min(coordinates(axis).min().orElse(Double.POSITIVE_INFINITY));
        return count() == 0 ? Bounds.FAR : least;
    }

    /** The counterpart of {@link #lowest}. */
    public double highest(int axis) {
        double most = system.ranks().max(coordinates(axis).max().orElse(Double.NEGATIVE_INFINITY));
        return count() == 0 ? -Bounds.FAR : most;
    }

    private DoubleStream coordinates(int axis) {
        return Arrays.stream(members).mapToDouble(atom -> atoms.positions()[3 * atom + axis]);
    }

    /** The root of the mass-weighted mean of r^2. */
    public double gyrationRadius() {
        return Math.sqrt(gyration().trace());
    }

    /** The sum of m r x v. */
    public Vec3 angularMomentum() {
        return sum(Sum.ANGULAR_MOMENTUM);
    }

    /** The sum of r x f. */
    public Vec3 torque() {
        return sum(Sum.TORQUE);
    }

    /** The sum of m (r^2 1 - r r). */
    public Tensor inertia() {
        Tensor sums = secondMoments();
        return new Tensor(
                sums.yy() + sums.zz(),
                sums.xx() + sums.zz(),
                sums.xx() + sums.yy(),
                0 - sums.xy(),
                0 - sums.xz(),
                0 - sums.yz());
    }

    /** The mass-weighted mean of r r. */
    public Tensor gyration() {
        return count() == 0 ? Tensor.ZERO : secondMoments().times(1 / mass());
    }

    /** The sum of q r. With a net charge it depends on where r starts: at the centre of mass, or else at the mean position. */
    public Vec3 dipole(boolean aboutMass) {
        return sum(aboutMass ? Sum.DIPOLE_ABOUT_MASS : Sum.DIPOLE_ABOUT_MEAN);
    }

    /** The angular velocity at which the body, if rigid, would have its angular momentum. */
    public Vec3 spin() {
        Tensor inertia = inertia();
        double scale = inertia.trace() / 2;
        if (scale == 0) {
            return Vec3.ZERO;
        }
        Tensor unit = inertia.times(1 / scale);
        Matrix matrix = new Matrix(
                new Vec3(unit.xx(), unit.xy(), unit.xz()),
                new Vec3(unit.xy(), unit.yy(), unit.yz()),
                new Vec3(unit.xz(), unit.yz(), unit.zz()));
        // Atoms on a line have a singular inertia tensor, whose other two eigenvalues equal the scale.
        Vec3 momentum = angularMomentum().times(1 / scale);
        return matrix.determinant() < COLLINEAR ? momentum : matrix.inverse().times(momentum);
    }

    /** Gives the arm of the atom with an index. */
    public IntFunction<Vec3> arms() {
        return about(center(), (arm, _) -> arm);
    }

    private Tensor secondMoments() {
        Vec3 squares = sum(Sum.ARM_SQUARES), products = sum(Sum.ARM_PRODUCTS);
        return new Tensor(squares.x(), squares.y(), squares.z(), products.x(), products.y(), products.z());
    }

    private Vec3 perMass(Sum sum) {
        return count() == 0 ? Vec3.ZERO : sum(sum).times(1 / mass());
    }

    /** Taking one sum may take others, which rules out {@code computeIfAbsent}. */
    private Vec3 sum(Sum sum) {
        double[] taken = batch.sums.get(sum);
        if (taken == null) {
            taken = batch.take(sum);
            batch.sums.put(sum, taken);
        }
        return Vec3.at(taken, index);
    }

    private IntFunction<Vec3> terms(Sum sum) {
        return switch (sum) {
            case MASS -> atom -> new Vec3(mass(atom), 0, 0);
            case MASS_POSITION -> atom -> atoms.unwrapped(atom, box).times(mass(atom));
            case MEAN_POSITION -> atom -> atoms.unwrapped(atom, box).times(1.0 / count());
            case MOMENTUM -> atom -> velocity(atom).times(mass(atom));
            case FORCE -> this::force;
            case MASS_SPEED_SQUARED ->
                atom -> new Vec3(mass(atom) * velocity(atom).dot(velocity(atom)), 0, 0);
            case ANGULAR_MOMENTUM ->
                about(center(), (arm, atom) -> arm.cross(velocity(atom).times(mass(atom))));
            case TORQUE -> about(center(), (arm, atom) -> arm.cross(force(atom)));
            case ARM_SQUARES -> about(center(), (arm, atom) -> arm.times(arm).times(mass(atom)));
            case ARM_PRODUCTS ->
                about(
                        center(),
                        (arm, atom) ->
                                new Vec3(arm.x() * arm.y(), arm.x() * arm.z(), arm.y() * arm.z()).times(mass(atom)));
            case DIPOLE_ABOUT_MASS, DIPOLE_ABOUT_MEAN -> {
                double[] charges = atoms.charges();
                yield about(
                        sum == Sum.DIPOLE_ABOUT_MASS ? center() : sum(Sum.MEAN_POSITION),
                        (arm, atom) -> arm.times(charges[atom]));
            }
        };
    }

    private interface Moment {
        Vec3 of(Vec3 arm, int atom);
    }

    private IntFunction<Vec3> about(Vec3 origin, Moment moment) {
        return atom -> moment.of(atoms.unwrapped(atom, box).minus(origin), atom);
    }

    private Vec3 ownSum(IntFunction<Vec3> quantity) {
        if (members.length <= ATOMS_PER_TASK) {
            return taskSum(0, quantity);
        }
        return IntStream.range(0, Math.ceilDiv(members.length, ATOMS_PER_TASK))
                .parallel()
                .mapToObj(task -> taskSum(task, quantity))
                .toList()
                .stream()
                .reduce(Vec3.ZERO, Vec3::plus);
    }

    private Vec3 taskSum(int task, IntFunction<Vec3> quantity) {
        double x = 0, y = 0, z = 0;
        for (int at = task * ATOMS_PER_TASK; at < Math.min(members.length, (task + 1) * ATOMS_PER_TASK); at++) {
            Vec3 term = quantity.apply(members[at]);
            x += term.x();
            y += term.y();
            z += term.z();
        }
        return new Vec3(x, y, z);
    }

    private Vec3 velocity(int atom) {
        return Vec3.at(atoms.velocities(), atom);
    }

    private Vec3 force(int atom) {
        return Vec3.at(atoms.forces(), atom);
    }

    private double mass(int atom) {
        return system.mass(atoms.types()[atom]);
    }
}
