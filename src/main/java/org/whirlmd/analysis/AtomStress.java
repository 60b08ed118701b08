package org.whirlmd.analysis;

import java.util.Collections;
import java.util.Set;
import java.util.function.IntFunction;
import java.util.function.IntToDoubleFunction;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;
import org.whirlmd.model.Contribution;
import org.whirlmd.model.Group;
import org.whirlmd.model.Vec3;

/**
 * Each atom's stress times its volume, S = -(m v v + W) for its share W of the virial, in pressure times volume
 * units, as xx, yy, zz, xy, xz, yz. There is no tail correction.
 *
 * @param temperature whose bias is taken off the velocities, or null
 */
public record AtomStress(Group group, @Nullable Supplier<Temperature> temperature, Set<Contribution> sources)
        implements Quantity {
    private static final int[] FIRST_AXIS = {0, 1, 2, 0, 0, 1}, SECOND_AXIS = {0, 1, 2, 1, 2, 2};

    @Override
    public Layout layout() {
        return Layout.NONE.withAtomValues(6);
    }

    @Override
    public boolean needsShares() {
        return !Collections.disjoint(sources, Contribution.potential());
    }

    @Override
    public double[][] perAtom(Snapshot now) {
        double[] virials = needsShares()
                ? now.shares().virialsOf(sources)
                : new double[6 * now.atoms().count()];
        IntFunction<Vec3> velocities = Temperature.thermalVelocities(now, temperature);
        IntToDoubleFunction masses = now.masses();
        double toEnergy = sources.contains(Contribution.KINETIC) ? now.units().kineticEnergy() : 0;
        double toStress = -now.units().pressure();
        return Sums.columns(now.atoms(), group, 6, (atom, columns) -> {
            Vec3 velocity = velocities.apply(atom);
            double mass = toEnergy * masses.applyAsDouble(atom);
            for (int part = 0; part < 6; part++) {
                double motion = mass * velocity.get(FIRST_AXIS[part]) * velocity.get(SECOND_AXIS[part]);
                columns[part][atom] = toStress * (motion + virials[6 * atom + part]);
            }
        });
    }
}
