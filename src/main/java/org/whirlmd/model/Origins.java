package org.whirlmd.model;

import java.util.Map;
import java.util.function.IntFunction;

/** A vector that each atom had when it was first seen. It stays with the atom when others come or go. */
public final class Origins implements AutoCloseable {
    /** x, y, z, and 1 once they are set. */
    private static final int WIDTH = 4;

    private final Atoms atoms;
    private final AtomValues stored;

    /** Gives the atoms of a group their origins, by their indices. */
    public Origins(Atoms atoms, Group group, IntFunction<Vec3> vectors) {
        this.atoms = atoms;
        stored = atoms.attach(WIDTH);
        admit(group, vectors);
    }

    /** The present positions of a group's atoms, with crossings of periodic boundaries undone. */
    public static Origins positions(AtomSystem system, Group group) {
        Atoms atoms = system.atoms();
        Box box = system.box();
        return new Origins(atoms, group, atom -> atoms.unwrapped(atom, box));
    }

    /** Sets the origins of the group's atoms that have none yet. */
    public void admit(Group group, IntFunction<Vec3> vectors) {
        atoms.indices()
                .filter(atom -> group.contains(atoms, atom) && !has(atom))
                .forEach(atom -> set(atom, vectors.apply(atom)));
    }

    public boolean has(int atom) {
        return stored.values()[WIDTH * atom + 3] != 0;
    }

    /** Zero for an atom that has none. */
    public Vec3 get(int atom) {
        double[] values = stored.values();
        return new Vec3(values[WIDTH * atom], values[WIDTH * atom + 1], values[WIDTH * atom + 2]);
    }

    /** The component along an axis, for each atom. */
    public double[] column(int axis) {
        return atoms.indices()
                .mapToDouble(atom -> stored.values()[WIDTH * atom + axis])
                .toArray();
    }

    public void set(int atom, Vec3 origin) {
        double[] values = stored.values();
        for (int axis = 0; axis < 3; axis++) {
            values[WIDTH * atom + axis] = origin.get(axis);
        }
        values[WIDTH * atom + 3] = 1;
    }

    /** The origins by atom id, for a restart file. The map may be added to. */
    public Map<String, double[]> save() {
        return AtomMemory.save(atoms, stored, WIDTH);
    }

    public void restore(Map<String, double[]> saved) {
        AtomMemory.restore(atoms, stored, WIDTH, saved);
    }

    /** Stops following the atoms. */
    @Override
    public void close() {
        stored.close();
    }
}
