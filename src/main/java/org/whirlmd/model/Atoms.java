package org.whirlmd.model;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.function.BiFunction;
import java.util.function.IntPredicate;
import java.util.stream.IntStream;

/**
 * The atoms of a system, as parallel arrays. The accessors return the live arrays, which may be longer than
 * {@link #count()} and are replaced when atoms are added. Vectors hold x, y, z for one atom after another.
 *
 * <p>On several processes each has only its share, whatever the atoms' positions. One after another, the shares are the
 * atoms that a single process would have, and an atom's <i>place</i> is the index that it would have there.
 */
public final class Atoms {
    /** The bit of {@link #groups()} that every atom has. */
    public static final int ALL = 1;

    private final List<AtomValues> attached = new ArrayList<>();
    private final AtomStyle style;
    private final Ranks ranks;

    /** The place of each process's first atom, and then their number. */
    private long[] starts;

    private int count;
    private int[] ids = {};
    private int[] types = {};
    private int[] groups = {};
    private int[] images = {};
    private double[] positions = {};
    private double[] velocities = {};
    private double[] forces = {};
    private double[] charges = {};
    private int[] molecules = {};

    /** Of style atomic. */
    public Atoms() {
        this(AtomStyle.ATOMIC);
    }

    public Atoms(AtomStyle style) {
        this(style, Ranks.ALONE);
    }

    /**
     * This process's share.
     *
     * @hidden
     */
    public Atoms(AtomStyle style, Ranks ranks) {
        this.style = style;
        this.ranks = ranks;
        starts = new long[ranks.size() + 1];
    }

    /**
     * The processes that have the other shares.
     *
     * @hidden
     */
    public Ranks ranks() {
        return ranks;
    }

    /**
     * Tells the processes each other's counts. It is a collective that must follow any change to those.
     *
     * @hidden
     */
    public void recount() {
        starts = ranks.starts(count);
        Require.between(starts[ranks.size()], 0, Integer.MAX_VALUE, "The number of atoms");
    }

    /**
     * How many atoms all processes have.
     *
     * @hidden
     */
    public int total() {
        return ranks.isAlone() ? count : (int) starts()[ranks.size()];
    }

    /**
     * The place of this process's first atom.
     *
     * @hidden
     */
    public int firstPlace() {
        return ranks.isAlone() ? 0 : (int) starts()[ranks.rank()];
    }

    /**
     * The process that has the atom with a place.
     *
     * @hidden
     */
    public int homeOf(int place) {
        return Ranks.holder(starts(), place);
    }

    int[] places() {
        return IntStream.range(firstPlace(), firstPlace() + count).toArray();
    }

    private long[] starts() {
        if (starts[ranks.rank() + 1] - starts[ranks.rank()] != count) {
            throw new IllegalStateException("Atoms were added or removed, and the processes have not recounted them");
        }
        return starts;
    }

    /**
     * This process's even share of atoms that every process has all of. It is a collective.
     *
     * @hidden
     */
    public Atoms sharedAmong(Ranks others) {
        Atoms share = new Atoms(style, others);
        int from = (int) others.evenStart(count, others.rank()), to = (int) others.evenStart(count, others.rank() + 1);
        share.copy(this, from, share.extend(to - from), to - from);
        share.recount();
        return share;
    }

    /**
     * A collective that follows adding atoms from an index on, or removing some. It puts the new ones after the old ones of
     * all processes, evens out the shares, and recounts them.
     *
     * @hidden
     */
    public void dealFrom(int first) {
        int[] places = Rearrangement.afterAdding(ranks, first, count);
        if (places == null) {
            recount();
        } else {
            rearrange(new Rearrangement(ranks, places));
        }
    }

    /** A collective. What is attached to the atoms goes along. */
    void rearrange(Mover order) {
        fill(this, order::move, order::move);
        attached.forEach(values -> values.rearrange(order));
        recount();
    }

    /** Replaces each array by what a function makes of the source's, given how many numbers an atom has there. */
    void fill(Atoms source, BiFunction<int[], Integer, int[]> ints, BiFunction<double[], Integer, double[]> doubles) {
        ids = ints.apply(source.ids, 1);
        types = ints.apply(source.types, 1);
        groups = ints.apply(source.groups, 1);
        images = ints.apply(source.images, 3);
        positions = doubles.apply(source.positions, 3);
        velocities = doubles.apply(source.velocities, 3);
        forces = doubles.apply(source.forces, 3);
        charges = style.hasCharges() ? doubles.apply(source.charges, 1) : charges;
        molecules = style.hasMolecules() ? ints.apply(source.molecules, 1) : molecules;
        count = ids.length;
    }

    public AtomStyle style() {
        return style;
    }

    /** In charge units. It is an error if the style has none. */
    public double[] charges() {
        style.require(style.hasCharges(), "charges");
        return charges;
    }

    /** The id of each atom's molecule, or 0 for none. It is an error if the style has none. */
    public int[] molecules() {
        style.require(style.hasMolecules(), "bonds or molecules");
        return molecules;
    }

    /** The highest molecule id, or 0. */
    public int highestMolecule() {
        return style.hasMolecules()
                ? ranks.max(Arrays.stream(molecules, 0, count).max().orElse(0))
                : 0;
    }

    public int count() {
        return count;
    }

    /** The indices of all atoms, as a stream that is parallel if there are enough to repay it. */
    public IntStream indices() {
        return Order.indices(count);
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

    /** The highest id, or 0. */
    public int highestId() {
        return ranks.max(Arrays.stream(ids, 0, count).max().orElse(0));
    }

    /** The atoms' indices in order of rising id. */
    public int[] orderById() {
        return Order.refine(indices().toArray(), ids);
    }

    /** Gives each atom this many further numbers, which stay with it when atoms are removed or renumbered. */
    public AtomValues attach(int width) {
        AtomValues values = new AtomValues(width, ids.length, attached::remove);
        attached.add(values);
        return values;
    }

    /** Appends an atom at rest, and returns its index. */
    public int add(int id, int type, Vec3 position) {
        if (count == ids.length) {
            reserve(Math.max(16, count + count / 2));
        }
        int atom = extend(1);
        set(atom, id, type, position);
        return atom;
    }

    /** Appends this many atoms, each of which must then be {@link #set} or copied. Returns the index of the first. */
    public int extend(int added) {
        if ((long) count + added > ids.length) {
            reserve(Require.roomForAtoms((double) count + added));
        }
        attached.forEach(values -> values.clear(count, count + added));
        count += added;
        return count - added;
    }

    /** Puts an atom at rest at an index. Threads may set different atoms at once. */
    public void set(int atom, int id, int type, Vec3 position) {
        ids[atom] = id;
        types[atom] = type;
        groups[atom] = ALL;
        position.store(positions, atom);
        Vec3.ZERO.store(velocities, atom);
        Vec3.ZERO.store(forces, atom);
        Arrays.fill(images, 3 * atom, 3 * atom + 3, 0);
        if (charges.length > 0) {
            charges[atom] = 0;
        }
        if (molecules.length > 0) {
            molecules[atom] = 0;
        }
    }

    /** Appends copies of other atoms, without what is attached to them. Returns the index of the first. */
    public int addAll(Atoms others) {
        int added = others.count;
        int first = extend(added);
        copy(others, 0, first, added);
        return first;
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
            charges = Arrays.copyOf(charges, style.hasCharges() ? capacity : 0);
            molecules = Arrays.copyOf(molecules, style.hasMolecules() ? capacity : 0);
            attached.forEach(values -> values.reserve(capacity));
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

    /** Removes the atoms at these rising indices, and fills each gap with the last atom. */
    void removeBySwapping(int[] doomed) {
        int last = doomed.length - 1;
        for (int next = 0; next <= last; next++) {
            while (last > next && doomed[last] == count - 1) {
                last--;
                count--;
            }
            copy(--count, doomed[next]);
        }
    }

    /** Overwrites one atom with another. */
    void copy(int from, int to) {
        copy(this, from, to, 1);
        for (int index = 0; index < attached.size(); index++) {
            attached.get(index).copy(from, to);
        }
    }

    private void copy(Atoms source, int from, int to, int length) {
        System.arraycopy(source.ids, from, ids, to, length);
        System.arraycopy(source.types, from, types, to, length);
        System.arraycopy(source.groups, from, groups, to, length);
        System.arraycopy(source.images, 3 * from, images, 3 * to, 3 * length);
        System.arraycopy(source.positions, 3 * from, positions, 3 * to, 3 * length);
        System.arraycopy(source.velocities, 3 * from, velocities, 3 * to, 3 * length);
        System.arraycopy(source.forces, 3 * from, forces, 3 * to, 3 * length);
        if (charges.length > 0) {
            System.arraycopy(source.charges(), from, charges, to, length);
        }
        if (molecules.length > 0) {
            System.arraycopy(source.molecules(), from, molecules, to, length);
        }
    }
}
