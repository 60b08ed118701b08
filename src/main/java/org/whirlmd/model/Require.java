package org.whirlmd.model;

/** Range checks that return their value, or throw a {@link WhirlException} that names it. */
public final class Require {
    private Require() {}

    public static double positive(double value, String what) {
        if (!(value > 0 && Double.isFinite(value))) {
            throw new WhirlException(what + " must be positive and finite, not " + value);
        }
        return value;
    }

    public static double finite(double value, String what) {
        if (!Double.isFinite(value)) {
            throw new WhirlException(what + " must be finite, not " + value);
        }
        return value;
    }

    public static double notNegative(double value, String what) {
        if (!(value >= 0 && Double.isFinite(value))) {
            throw new WhirlException(what + " must be finite and not negative, not " + value);
        }
        return value;
    }

    public static int between(long value, int min, int max, String what) {
        if (value < min || value > max) {
            throw new WhirlException(what + " must be from " + min + " to " + max + ", not " + value);
        }
        return (int) value;
    }

    /** Checks the length of a caller's array that holds so many values for each atom. */
    public static void length(int length, int atoms, int perAtom, String what) {
        if (length != (long) atoms * perAtom) {
            throw new WhirlException("The array of " + what + " has length " + length + ", but " + atoms
                    + " atoms need " + (long) atoms * perAtom);
        }
    }

    /** Checks a caller's positions, which are x, y and z of one atom after another. */
    public static void positions(double[] positions, Box box) {
        for (int atom = 0; atom < positions.length / 3; atom++) {
            position(Vec3.at(positions, atom), atom, box);
        }
    }

    /** Checks that a position is finite, and near enough to the box for its crossings to be counted. */
    public static void position(Vec3 position, int atom, Box box) {
        Vec3 fractions = box.fractions(position);
        if (!(fractions.dot(fractions) < 1e18)) {
            throw new WhirlException("The position of the atom with index " + atom + " is "
                    + (position.isFinite() ? "more than 1e9 box lengths away" : "not a finite number") + ": "
                    + position.x() + " " + position.y() + " " + position.z());
        }
    }

    /** Checks, before anything is allocated, that this many atoms fit in Java's arrays and heap. */
    public static int roomForAtoms(double atoms) {
        return roomForAtoms(atoms, 1);
    }

    /** The same for atoms that are divided evenly among some processes. */
    public static int roomForAtoms(double atoms, int processes) {
        int bytesPerAtom = 6 * Integer.BYTES + 9 * Double.BYTES;
        long maxAtoms = Math.min(Integer.MAX_VALUE, (Integer.MAX_VALUE - 8L) / 3 * processes);
        if (!(atoms <= maxAtoms)) {
            throw new WhirlException(Math.round(atoms) + " atoms are too many: the limit is " + maxAtoms);
        }
        memory(atoms * bytesPerAtom, processes, Math.round(atoms) + " atoms");
        return (int) atoms;
    }

    /** Refuses things that cannot fit the heaps of the processes that share them, before they are allocated. */
    public static void memory(double bytes, int processes, String things) {
        long needed = (long) (bytes / processes),
                available = Runtime.getRuntime().maxMemory();
        if (needed > available) {
            throw new WhirlException(things + " need at least " + (needed >> 20) + " MiB of memory"
                    + (processes > 1 ? " in each process" : "") + ", but Java may use only " + (available >> 20)
                    + " MiB (its option -Xmx)");
        }
    }
}
