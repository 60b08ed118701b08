package org.whirlmd.analysis;

import java.util.List;
import org.whirlmd.model.Group;
import org.whirlmd.model.Vec3;

/**
 * The heat flux times the volume, J = sum(e v) - sum(S v), in energy times velocity units. The vector holds J, then its
 * convective part sum(e v).
 *
 * @param stress the six columns of each atom's S, in the order and units of {@link AtomStress}
 */
public record HeatFlux(Group group, AtomColumn kineticEnergy, AtomColumn potentialEnergy, List<AtomColumn> stress)
        implements Quantity {
    @Override
    public Layout layout() {
        return Layout.NONE.withVector(6);
    }

    @Override
    public double[] vector(Snapshot now) {
        double[] kinetic = kineticEnergy.values(now), potential = potentialEnergy.values(now);
        double[][] s = AtomColumn.valuesOf(stress, now);
        double[] velocities = now.atoms().velocities();
        double toEnergy = 1 / now.units().pressure();
        return Sums.over(now.atoms(), group, 6, (atom, sums) -> {
            Vec3 v = Vec3.at(velocities, atom);
            Vec3 carried = v.times(kinetic[atom] + potential[atom]);
            Vec3 work = new Vec3(
                    s[0][atom] * v.x() + s[3][atom] * v.y() + s[4][atom] * v.z(),
                    s[3][atom] * v.x() + s[1][atom] * v.y() + s[5][atom] * v.z(),
                    s[4][atom] * v.x() + s[5][atom] * v.y() + s[2][atom] * v.z());
            Sums.addVector(sums, 0, carried.minus(work.times(toEnergy)));
            Sums.addVector(sums, 3, carried);
        });
    }

    @Override
    public boolean isExtensive(int index) {
        return true;
    }
}
