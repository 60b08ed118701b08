package org.whirlmd.analysis;

import java.util.function.IntToDoubleFunction;
import org.whirlmd.model.Group;
import org.whirlmd.model.Vec3;

/** Each atom's m v^2 / 2, in energy units. */
public record AtomKineticEnergy(Group group) implements Quantity {
    @Override
    public Layout layout() {
        return Layout.ATOM_VECTOR;
    }

    @Override
    public double[][] perAtom(Snapshot now) {
        double[] velocities = now.atoms().velocities();
        IntToDoubleFunction masses = now.masses();
        double half = 0.5 * now.units().kineticEnergy();
        return Sums.columns(now.atoms(), group, 1, (atom, columns) -> {
            Vec3 velocity = Vec3.at(velocities, atom);
            columns[0][atom] = half * masses.applyAsDouble(atom) * velocity.dot(velocity);
        });
    }
}
