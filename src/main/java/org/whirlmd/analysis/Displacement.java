package org.whirlmd.analysis;

import java.util.Map;
import java.util.function.IntFunction;
import java.util.function.IntPredicate;
import java.util.function.Supplier;
import org.whirlmd.model.Group;
import org.whirlmd.model.Origins;
import org.whirlmd.model.Vec3;

/**
 * How far each atom has moved since this was made, with crossings of periodic boundaries undone: dx, dy, dz and the
 * distance. An atom that is added later starts from where it is first seen.
 */
public final class Displacement implements Quantity {
    private final Group group;
    private final Origins origins;
    private final Supplier<IntPredicate> refreshed;

    public Displacement(Snapshot start, Group group) {
        this(start, group, () -> _ -> false);
    }

    /** At each {@link #refresh}, {@code refreshed} gives a test of atoms' indices. */
    public Displacement(Snapshot start, Group group, Supplier<IntPredicate> refreshed) {
        this.refreshed = refreshed;
        this.group = group;
        this.origins = new Origins(start.atoms(), Group.ALL, start.unwrapped());
    }

    /** Lets the atoms that pass the test start again from where they are. */
    public void refresh(Snapshot now) {
        IntFunction<Vec3> positions = now.unwrapped();
        for (int atom : now.system().select(refreshed.get())) {
            origins.set(atom, positions.apply(atom));
        }
    }

    @Override
    public Layout layout() {
        return Layout.NONE.withAtomValues(4);
    }

    @Override
    public double[][] perAtom(Snapshot now) {
        IntFunction<Vec3> positions = now.unwrapped();
        origins.admit(Group.ALL, positions);
        return Sums.columns(now.atoms(), group, 4, (atom, columns) -> {
            Vec3 moved = positions.apply(atom).minus(origins.get(atom));
            for (int axis = 0; axis < 3; axis++) {
                columns[axis][atom] = moved.get(axis);
            }
            columns[3][atom] = moved.norm();
        });
    }

    @Override
    public void runStarting(Snapshot now) {
        origins.admit(Group.ALL, now.unwrapped());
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
