package org.whirlmd.model;

import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.LongStream;

/**
 * The classes of atoms that all pairs treat alike, counted from 1. They are the atom types, unless groups that exclude
 * pairs split those.
 *
 * @hidden
 */
public final class Kinds {
    private final AtomSystem system;
    private final int groupBits;
    /** Rising, with the type in the upper half and the group bits that matter in the lower. */
    private final long[] keys;

    public Kinds(AtomSystem system) {
        this.system = system;
        groupBits = system.exclusions().groupBits();
        system.groups().stream()
                .filter(system.exclusions()::uses)
                .forEach(group -> system.requireStatic(group, "An exclusion of pairs"));
        Atoms atoms = system.atoms();
        LongStream present = groupBits == 0 || atoms.total() == 0
                ? IntStream.rangeClosed(1, system.types()).mapToLong(type -> key(type, 0))
                : ofAll(atoms);
        keys = present.distinct().sorted().toArray();
        Require.between(keys.length, 1, AtomSystem.MAX_TYPES, "The number of mixes of type and excluding groups");
    }

    public int count() {
        return keys.length;
    }

    /** The kind of an atom with this type and these group bits. */
    public int of(int type, int groups) {
        return groupBits == 0 ? type : Arrays.binarySearch(keys, key(type, groups)) + 1;
    }

    public int type(int kind) {
        return (int) (keys[kind - 1] >> Integer.SIZE);
    }

    /** The mass of each kind, kind 1 first. */
    public List<Double> masses() {
        List<Double> byType = system.masses();
        return IntStream.rangeClosed(1, count())
                .mapToObj(kind -> byType.get(type(kind) - 1))
                .toList();
    }

    public boolean excludes(int first, int second) {
        return system.exclusions().excludes(type(first), (int) keys[first - 1], type(second), (int) keys[second - 1]);
    }

    /** A double holds a key exactly. */
    private LongStream ofAll(Atoms atoms) {
        double[] own = IntStream.range(0, atoms.count())
                .mapToLong(atom -> key(atoms.types()[atom], atoms.groups()[atom]))
                .distinct()
                .asDoubleStream()
                .toArray();
        return Arrays.stream(atoms.ranks().concatenate(own)).mapToLong(key -> (long) key);
    }

    private long key(int type, int groups) {
        return ((long) type << Integer.SIZE) | Integer.toUnsignedLong(groups & groupBits);
    }
}
