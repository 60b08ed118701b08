package org.whirlmd.analysis;

import java.util.Map;
import java.util.function.IntFunction;
import org.whirlmd.model.AtomValues;
import org.whirlmd.model.Group;
import org.whirlmd.model.Vec3;

/** A vector that each atom had when it was first seen. It stays with the atom when others come or go. */
final class Origins {
    /** x, y, z, and 1 once they are set. */
    private static final int WIDTH = 4;

    private final AtomValues stored;

    Origins(Snapshot now, IntFunction<Vec3> vectors) {
        stored = now.atoms().attach(WIDTH);
        admit(now, vectors);
    }

    /** Sets the origins of the atoms that have none yet. */
    void admit(Snapshot now, IntFunction<Vec3> vectors) {
        Sums.forEach(now.atoms(), Group.ALL, atom -> {
            if (stored.values()[WIDTH * atom + 3] == 0) {
                set(atom, vectors.apply(atom));
            }
        });
    }

    Vec3 get(int atom) {
        double[] values = stored.values();
        return new Vec3(values[WIDTH * atom], values[WIDTH * atom + 1], values[WIDTH * atom + 2]);
    }

    void set(int atom, Vec3 origin) {
        double[] values = stored.values();
        for (int axis = 0; axis < 3; axis++) {
            values[WIDTH * atom + axis] = origin.get(axis);
        }
        values[WIDTH * atom + 3] = 1;
    }

    /** The group's means of three terms of each atom, and their sum. */
    static double[] means(Snapshot now, Group group, IntFunction<Vec3> terms) {
        double[] sums = Sums.over(now.atoms(), group, 4, (atom, partial) -> {
            Sums.addVector(partial, 0, terms.apply(atom));
            partial[3]++;
        });
        double atoms = Math.max(1, sums[3]);
        sums[3] = sums[0] + sums[1] + sums[2];
        return Sums.scaled(sums, 1 / atoms);
    }

    Map<String, double[]> save(Snapshot now) {
        return AtomMemory.save(now.atoms(), stored, WIDTH);
    }

    void restore(Snapshot now, Map<String, double[]> saved) {
        AtomMemory.restore(now.atoms(), stored, WIDTH, saved);
    }

    void release() {
        stored.close();
    }
}
