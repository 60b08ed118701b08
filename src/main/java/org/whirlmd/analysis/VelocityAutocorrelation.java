package org.whirlmd.analysis;

import java.util.Map;
import org.whirlmd.model.Group;
import org.whirlmd.model.Origins;
import org.whirlmd.model.Vec3;

/**
 * A group's means of vx(t) vx(0), vy(t) vy(0), vz(t) vz(0) and their sum, where time 0 is when this was made. Atoms
 * that are added later have v(0) = 0.
 */
public final class VelocityAutocorrelation implements Quantity {
    private final Group group;
    private final Origins origins;

    public VelocityAutocorrelation(Snapshot start, Group group) {
        this.group = group;
        this.origins = new Origins(start.atoms(), Group.ALL, Bias.NONE.thermalVelocities(start, group));
    }

    @Override
    public Layout layout() {
        return Layout.NONE.withVector(4);
    }

    @Override
    public double[] vector(Snapshot now) {
        double[] velocities = now.atoms().velocities();
        return Sums.means(now.atoms(), group, atom -> Vec3.at(velocities, atom).times(origins.get(atom)));
    }

    @Override
    public Map<String, double[]> save(Snapshot now) {
        return origins.save();
    }

    @Override
    public void restore(Snapshot now, Map<String, double[]> saved) {
        origins.restore(saved);
    }

    @Override
    public void release() {
        origins.close();
    }
}
