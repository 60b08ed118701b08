package org.whirlmd.analysis;

import java.util.Map;
import java.util.function.IntFunction;
import org.whirlmd.model.AtomMemory;
import org.whirlmd.model.Group;
import org.whirlmd.model.Origins;
import org.whirlmd.model.Vec3;

/** A group's means of dx^2, dy^2, dz^2 and their sum, for the displacements since this was made. */
public final class MeanSquaredDisplacement implements Quantity {
    private final Group group;
    private final boolean removesDrift;
    private final boolean averagesOrigins;
    private final Origins origins;
    private long samples = 1;

    /**
     * Starts from the current positions.
     *
     * @param removesDrift whether positions are taken relative to the group's centre of mass
     * @param averagesOrigins whether an atom's origin is its mean position at the start and at all measurements in runs
     */
    public MeanSquaredDisplacement(Snapshot start, Group group, boolean removesDrift, boolean averagesOrigins) {
        this.group = start.system().requireStatic(group, "A mean squared displacement");
        this.removesDrift = removesDrift;
        this.averagesOrigins = averagesOrigins;
        this.origins = new Origins(start.atoms(), Group.ALL, positions(start));
    }

    @Override
    public Layout layout() {
        return Layout.NONE.withVector(4);
    }

    @Override
    public double[] vector(Snapshot now) {
        IntFunction<Vec3> positions = positions(now);
        origins.admit(Group.ALL, positions);
        if (averagesOrigins && now.isRunning()) {
            double weight = 1.0 / ++samples;
            Sums.forEach(
                    now.atoms(),
                    group,
                    atom -> origins.set(
                            atom,
                            origins.get(atom)
                                    .times(1 - weight)
                                    .plus(positions.apply(atom).times(weight))));
        }
        return Sums.means(now.atoms(), group, atom -> {
            Vec3 moved = positions.apply(atom).minus(origins.get(atom));
            return moved.times(moved);
        });
    }

    private IntFunction<Vec3> positions(Snapshot now) {
        IntFunction<Vec3> unwrapped = now.unwrapped();
        Vec3 center = removesDrift ? now.body(group).center() : Vec3.ZERO;
        return atom -> unwrapped.apply(atom).minus(center);
    }

    @Override
    public void runStarting(Snapshot now) {
        now.system().requireStatic(group, "A mean squared displacement");
        origins.admit(Group.ALL, positions(now));
    }

    @Override
    public Map<String, double[]> save(Snapshot now) {
        Map<String, double[]> saved = origins.save();
        saved.put("samples", new double[] {(double) samples});
        return saved;
    }

    @Override
    public void restore(Snapshot now, Map<String, double[]> saved) {
        origins.restore(saved);
        samples = (long) AtomMemory.part(saved, "samples", 1)[0];
    }

    @Override
    public void release() {
        origins.close();
    }
}
