package org.whirlmd.model;

import java.util.Arrays;
import java.util.function.IntFunction;
import java.util.function.IntToDoubleFunction;
import java.util.stream.IntStream;

/**
 * Some atoms of a system, seen as one body. Arms r run from the centre of mass to the atoms, with periodic crossings
 * undone. Results are products of the system's mass, length, velocity and force units. A body without atoms gives
 * zeros. It is valid until the system changes.
 */
public final class Body {
    /** Fixed, so that a parallel sum does not depend on the number of threads. */
    private static final int ATOMS_PER_TASK = 8192;
    /** The determinant of an inertia tensor, scaled to a trace of 2, below which the atoms lie on a line. */
    public static final double COLLINEAR = 1e-12;

    private final AtomSystem system;
    private final Atoms atoms;
    private final Box box;
    private final int[] members;

    /** The members are indices into the system's atoms. */
    public Body(AtomSystem system, int[] members) {
        this.system = system;
        this.atoms = system.atoms();
        this.box = system.box();
        this.members = members;
    }

    public int count() {
        return members.length;
    }

    public double mass() {
        return sum(this::mass);
    }

    public Vec3 center() {
        return massAverage(atom -> atoms.unwrapped(atom, box));
    }

    /** The velocity of the centre of mass. */
    public Vec3 velocity() {
        return massAverage(this::velocity);
    }

    public Vec3 force() {
        return vectorSum(this::force);
    }

    /** The sum of m v^2 / 2, in energy units. */
    public double kineticEnergy() {
        return 0.5
                * system.units().kineticEnergy()
                * sum(atom -> mass(atom) * velocity(atom).dot(velocity(atom)));
    }

    /** The least coordinate along an axis, with periodic crossings not undone; {@link Bounds#FAR} without atoms. */
    public double lowest(int axis) {
        return Arrays.stream(members)
                .mapToDouble(atom -> atoms.positions()[3 * atom + axis])
                .min()
                .orElse(Bounds.FAR);
    }

    /** The counterpart of {@link #lowest}. */
    public double highest(int axis) {
        return Arrays.stream(members)
                .mapToDouble(atom -> atoms.positions()[3 * atom + axis])
                .max()
                .orElse(-Bounds.FAR);
    }

    /** The root of the mass-weighted mean of r^2. */
    public double gyrationRadius() {
        return Math.sqrt(gyration().trace());
    }

    /** The sum of m r x v. */
    public Vec3 angularMomentum() {
        return moment(atom -> velocity(atom).times(mass(atom)));
    }

    /** The sum of r x f. */
    public Vec3 torque() {
        return moment(this::force);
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
        double[] charges = atoms.charges();
        Vec3 origin = aboutMass
                ? center()
                : vectorSum(atom -> atoms.unwrapped(atom, box).times(1.0 / count()));
        return vectorSum(atom -> atoms.unwrapped(atom, box).minus(origin).times(charges[atom]));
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
        Vec3 center = center();
        return atom -> atoms.unwrapped(atom, box).minus(center);
    }

    private Tensor secondMoments() {
        IntFunction<Vec3> arms = arms();
        Vec3 squares = vectorSum(atom -> {
            Vec3 arm = arms.apply(atom);
            return arm.times(arm).times(mass(atom));
        });
        Vec3 products = vectorSum(atom -> {
            Vec3 arm = arms.apply(atom);
            return new Vec3(arm.x() * arm.y(), arm.x() * arm.z(), arm.y() * arm.z()).times(mass(atom));
        });
        return new Tensor(squares.x(), squares.y(), squares.z(), products.x(), products.y(), products.z());
    }

    private Vec3 moment(IntFunction<Vec3> quantity) {
        IntFunction<Vec3> arms = arms();
        return vectorSum(atom -> arms.apply(atom).cross(quantity.apply(atom)));
    }

    private Vec3 massAverage(IntFunction<Vec3> quantity) {
        return count() == 0
                ? Vec3.ZERO
                : vectorSum(atom -> quantity.apply(atom).times(mass(atom))).times(1 / mass());
    }

    private double sum(IntToDoubleFunction quantity) {
        return vectorSum(atom -> new Vec3(quantity.applyAsDouble(atom), 0, 0)).x();
    }

    private Vec3 vectorSum(IntFunction<Vec3> quantity) {
        if (count() <= ATOMS_PER_TASK) {
            return taskSum(0, quantity);
        }
        return IntStream.range(0, Math.ceilDiv(count(), ATOMS_PER_TASK))
                .parallel()
                .mapToObj(task -> taskSum(task, quantity))
                .toList()
                .stream()
                .reduce(Vec3.ZERO, Vec3::plus);
    }

    private Vec3 taskSum(int task, IntFunction<Vec3> quantity) {
        double x = 0, y = 0, z = 0;
        for (int at = task * ATOMS_PER_TASK; at < Math.min(count(), (task + 1) * ATOMS_PER_TASK); at++) {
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
