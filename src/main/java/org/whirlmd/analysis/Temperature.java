package org.whirlmd.analysis;

import java.util.OptionalDouble;
import java.util.function.IntFunction;
import java.util.function.IntToDoubleFunction;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;
import org.whirlmd.model.Atoms;
import org.whirlmd.model.Group;
import org.whirlmd.model.Tensor;
import org.whirlmd.model.Vec3;
import org.whirlmd.model.WhirlException;

/**
 * The temperature of a group, T = sum(m v^2) / (f k) for f degrees of freedom, with v taken less a {@link Bias}. The
 * vector is sum(m v v) in energy units, as xx, yy, zz, xy, xz, yz. For all atoms and no bias, a run supplies the sums,
 * and no atoms are copied from a GPU.
 */
public final class Temperature implements Quantity {
    private static final int UNCOUNTED = -1;

    private final Group group;
    private final Bias bias;
    private OptionalDouble removedFreedom = OptionalDouble.empty();
    private boolean recounts;
    private int atomsAtRunStart = UNCOUNTED;
    private int constrainedInRun = UNCOUNTED;

    public Temperature(Group group, Bias bias) {
        this.group = group;
        this.bias = bias;
    }

    public Group group() {
        return group;
    }

    public Bias bias() {
        return bias;
    }

    /** How many degrees of freedom are subtracted in a space of this dimension. */
    public double removedFreedom(int dimension) {
        return removedFreedom.orElse(dimension);
    }

    public boolean recounts() {
        return recounts;
    }

    public boolean hasBias() {
        return !bias.equals(Bias.NONE);
    }

    /** Sets how many degrees of freedom are subtracted. By default they are those of the centre of mass. */
    public void setRemovedFreedom(double value) {
        removedFreedom = OptionalDouble.of(value);
    }

    /** Whether atoms are counted at each measurement, as for a dynamic group, rather than as each run starts. */
    public void setRecounts(boolean value) {
        recounts = value;
    }

    /** Maps an atom's index to its velocity less the bias. Atoms outside the group have no bias. */
    public IntFunction<Vec3> thermalVelocities(Snapshot now) {
        IntFunction<Vec3> thermal = bias.thermalVelocities(now, group);
        Atoms atoms = now.atoms();
        return atom -> group.contains(atoms, atom) ? thermal.apply(atom) : Vec3.at(atoms.velocities(), atom);
    }

    /** Velocities less the bias of a temperature, if there is one, even for atoms outside its group. */
    static IntFunction<Vec3> thermalVelocities(Snapshot now, @Nullable Supplier<Temperature> biased) {
        Temperature source = biased == null ? new Temperature(Group.ALL, Bias.NONE) : biased.get();
        return source.bias.thermalVelocities(now, source.group);
    }

    public double degreesOfFreedom(Snapshot now) {
        return now.remember(this, "freedom", Double.class, () -> {
            boolean counted = now.isRunning()
                    && atomsAtRunStart != UNCOUNTED
                    && !recounts
                    && !now.system().isDynamic(group);
            int atoms = counted ? atomsAtRunStart : Sums.count(now, group);
            double freedom = bias.freedom(
                    now, group, atoms, removedFreedom(now.system().dimension()) + constrained(now, counted));
            if (freedom < 0 && atoms > 0) {
                throw new WhirlException("The temperature of group '" + group.name() + "' has " + freedom
                        + " degrees of freedom: more are removed than its atoms have");
            }
            return Math.max(0, freedom);
        });
    }

    /** f k T / 2. */
    public double kineticEnergy(Snapshot now) {
        return 0.5 * degreesOfFreedom(now) * now.units().boltzmann() * now.scalar(this);
    }

    @Override
    public Layout layout() {
        return Layout.SCALAR.withVector(6);
    }

    @Override
    public double scalar(Snapshot now) {
        double freedom = degreesOfFreedom(now);
        return freedom > 0
                ? Tensor.at(now.vector(this), 0).trace()
                        / (freedom * now.units().boltzmann())
                : 0;
    }

    @Override
    public double[] vector(Snapshot now) {
        return Sums.scaled(massVelocitySquared(now), now.units().kineticEnergy());
    }

    private double[] massVelocitySquared(Snapshot now) {
        if (now.isRunning() && group.equals(Group.ALL) && !hasBias()) {
            return Sums.components(now.thermo().kinetic());
        }
        IntFunction<Vec3> velocities = bias.thermalVelocities(now, group);
        IntToDoubleFunction masses = now.masses();
        return Sums.over(
                now.atoms(),
                group,
                6,
                (atom, sums) -> Tensor.addOuter(sums, velocities.apply(atom), masses.applyAsDouble(atom)));
    }

    @Override
    public boolean isExtensive(int index) {
        return index > 0;
    }

    @Override
    public void runStarting(Snapshot now) {
        atomsAtRunStart = Sums.count(now, group);
        constrainedInRun = UNCOUNTED;
    }

    /** Counting looks at every atom, so it is done once in a run unless the group may change. */
    private int constrained(Snapshot now, boolean steady) {
        if (!steady || constrainedInRun == UNCOUNTED) {
            constrainedInRun = bias.allowsForConstraints() ? now.system().removedFreedom(group) : 0;
        }
        return constrainedInRun;
    }
}
