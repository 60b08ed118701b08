package org.whirlmd.model;

import java.util.Arrays;
import java.util.function.IntPredicate;
import java.util.stream.IntStream;

/**
 * The atoms of a system, as parallel arrays. The accessors return the live arrays, which may be longer than
 * {@link #count()} and are replaced when atoms are added. Vectors hold x, y, z for one atom after another.
 */
public final class Atoms {
    /** The bit of {@link #groups()} that every atom has. */
    public static final int ALL = 1;

    private int count;
    private int[] ids = {};
    private int[] types = {};
    private int[] groups = {};
    private int[] images = {};
    private double[] positions = {};
    private double[] velocities = {};
    private double[] forces = {};

    public int count() {
        return count;
    }

    public int[] ids() {
        return ids;
    }

    /** Types count from 1. */
    public int[] types() {
        return types;
    }

    /** One bit for each group that the atom belongs to. */
    public int[] groups() {
        return groups;
    }

    /** How often the atom has crossed each periodic boundary. */
    public int[] images() {
        return images;
    }

    public double[] positions() {
        return positions;
    }

    public double[] velocities() {
        return velocities;
    }

    public double[] forces() {
        return forces;
    }

    /** The atom's position with its crossings of periodic boundaries undone. */
    public Vec3 unwrapped(int atom, Box box) {
        Vec3 crossings = new Vec3(images[3 * atom], images[3 * atom + 1], images[3 * atom + 2]);
        return Vec3.at(positions, atom).plus(box.span(crossings));
    }

    /** The index of the atom with this id, or -1. */
    public int indexOf(long id) {
        if (id >= 1 && id <= count && ids[(int) id - 1] == id) {
            return (int) id - 1;
        }
        return IntStream.range(0, count)
                .filter(atom -> ids[atom] == id)
                .findFirst()
                .orElse(-1);
    }

    /** The atoms' indices in order of rising id. */
    public int[] orderById() {
        long[] keys = new long[count];
        Arrays.setAll(keys, atom -> (long) ids[atom] << Integer.SIZE | atom);
        Arrays.sort(keys);
        return Arrays.stream(keys).mapToInt(key -> (int) key).toArray();
    }

    /** Appends an atom at rest, and returns its index. */
    public int add(int id, int type, Vec3 position) {
        if (count == ids.length) {
            reserve(Math.max(16, count + count / 2));
        }
        int atom = count++;
        ids[atom] = id;
        types[atom] = type;
        groups[atom] = ALL;
        for (int axis = 0; axis < 3; axis++) {
            positions[3 * atom + axis] = position.get(axis);
            velocities[3 * atom + axis] = 0;
            forces[3 * atom + axis] = 0;
            images[3 * atom + axis] = 0;
        }
        return atom;
    }

    /** Makes room for this many atoms in all. */
    public void reserve(int capacity) {
        if (capacity > ids.length) {
            int components = Math.multiplyExact(3, capacity);
            ids = Arrays.copyOf(ids, capacity);
            types = Arrays.copyOf(types, capacity);
            groups = Arrays.copyOf(groups, capacity);
            images = Arrays.copyOf(images, components);
            positions = Arrays.copyOf(positions, components);
            velocities = Arrays.copyOf(velocities, components);
            forces = Arrays.copyOf(forces, components);
        }
    }

    /** Removes the atoms whose index passes the test, keeping the order of the rest. Returns how many went. */
    public int removeIf(IntPredicate doomed) {
        int before = count;
        int kept = 0;
        for (int atom = 0; atom < before; atom++) {
            if (!doomed.test(atom)) {
                copy(atom, kept++);
            }
        }
        count = kept;
        return before - kept;
    }

    private void copy(int from, int to) {
        ids[to] = ids[from];
        types[to] = types[from];
        groups[to] = groups[from];
        System.arraycopy(images, 3 * from, images, 3 * to, 3);
        System.arraycopy(positions, 3 * from, positions, 3 * to, 3);
        System.arraycopy(velocities, 3 * from, velocities, 3 * to, 3);
        System.arraycopy(forces, 3 * from, forces, 3 * to, 3);
    }
}
