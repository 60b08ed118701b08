package org.whirlmd.model;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.IntPredicate;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** A box with its atoms, their masses and their groups. */
public final class AtomSystem {
    /** Pair tables grow with the square of this. */
    public static final int MAX_TYPES = 4096;

    private final Units units;
    private final Atoms atoms;
    private final Runnable refresh;
    private final double[] masses;
    private final Map<String, Group> groups = new HashMap<>(Map.of(Group.ALL.name(), Group.ALL));
    private final TypeLabels labels;
    private int dynamicGroups;
    private Exclusions exclusions = new Exclusions();
    private Deal.Dealer dealer = Deal.Dealer.ALONE;
    private final List<Constraint> constraints = new ArrayList<>();
    private Topology topology;
    private double dielectric = 1;
    private ShrinkWrap shrinkWrap;
    private Box box;
    private @Nullable Orientation orientation;

    /** An empty system. */
    public AtomSystem(Units units, Box box, int types) {
        this(units, box, types, new Atoms(), () -> {});
    }

    /**
     * A system whose atoms are moved elsewhere, for example on a GPU.
     *
     * @param refresh brings {@code atoms} up to date; called before each access that needs them
     */
    public AtomSystem(Units units, Box box, int types, Atoms atoms, Runnable refresh) {
        this.units = units;
        this.atoms = atoms;
        this.refresh = refresh;
        this.shrinkWrap = new ShrinkWrap(box);
        this.box = shrinkWrap.padded();
        this.masses = new double[Require.between(types, 1, MAX_TYPES, "The number of atom types")];
        this.labels = new TypeLabels(types);
        this.topology = new Topology(atoms.style());
    }

    /** A system with this one's box, masses, labels and groups, for other atoms. It shares the topology, and its groups are static. */
    public AtomSystem withAtoms(Atoms others, Runnable refreshOthers) {
        AtomSystem copy = new AtomSystem(units, shrinkWrap.first(), types(), others, refreshOthers);
        copy.box = box();
        copy.orientation = orientation;
        copy.groups.putAll(groups);
        System.arraycopy(masses, 0, copy.masses, 0, masses.length);
        copy.labels.setAll(labels);
        copy.topology = topology;
        copy.dielectric = dielectric;
        copy.dealer = dealer;
        return copy;
    }

    AtomSystem excerptOf(Atoms some, Topology theirs) {
        AtomSystem copy = withAtoms(some, () -> {});
        copy.topology = theirs;
        copy.exclusions = exclusions;
        copy.dynamicGroups = dynamicGroups;
        return copy;
    }

    /**
     * The processes among which the atoms and the bonded terms are divided. Everything else is the same on all.
     *
     * @hidden
     */
    public Ranks ranks() {
        return atoms.ranks();
    }

    /** Without bringing them up to date. */
    Atoms heldAtoms() {
        return atoms;
    }

    Deal.Dealer dealer() {
        return dealer;
    }

    /**
     * Says how the processes divide space for an {@link Excerpt}.
     *
     * @hidden
     */
    public void setDealer(Deal.Dealer value) {
        dealer = value;
    }

    public Units units() {
        return units;
    }

    public Box box() {
        if (isShrinkWrapped()) {
            refresh.run();
        }
        return box;
    }

    /** The box as it was last set, before any face followed the atoms. */
    public Box givenBox() {
        return shrinkWrap.first();
    }

    /** Takes over a box that a run has changed, but for the axes along which faces follow the atoms. */
    public void deform(Box changed) {
        shrinkWrap = new ShrinkWrap(ShrinkWrap.deformed(shrinkWrap.first(), changed));
        box = ShrinkWrap.deformed(box, changed);
    }

    /** Replaces the box, and leaves the atoms where they are. Only between runs. */
    public void setBox(Box value) {
        shrinkWrap = new ShrinkWrap(value);
        box = shrinkWrap.padded();
    }

    /** How the box lay in space, if it was given by three general edge vectors. */
    public Optional<Orientation> orientation() {
        return Optional.ofNullable(orientation);
    }

    public Orientation requireOrientation() {
        return orientation()
                .orElseThrow(() -> new WhirlException(
                        "General triclinic output needs a box that was given by avec, bvec and cvec"));
    }

    public void setOrientation(@Nullable Orientation value) {
        orientation = value;
    }

    public Topology topology() {
        return topology;
    }

    public void setTopology(Topology value) {
        topology = value;
    }

    /** The relative permittivity, by which Coulomb energies are divided. */
    public double dielectric() {
        return dielectric;
    }

    public void setDielectric(double value) {
        dielectric = Require.positive(value, "The dielectric constant");
    }

    /** The pairs of atoms that do not interact. */
    public Exclusions exclusions() {
        return exclusions;
    }

    /** The constraints that temperatures allow for. A simulation lists its own here; one that is listed twice counts once. */
    public List<Constraint> constraints() {
        return constraints;
    }

    /** The degrees of freedom that constraints take from a group. This may look at every atom. */
    public int removedFreedom(Group group) {
        return constraints.stream()
                .distinct()
                .mapToInt(constraint -> constraint.removedFreedom(group))
                .sum();
    }

    /** Wraps the atoms that have left the box, and fits the shrink-wrapped faces. */
    public void wrap() {
        atoms().indices().forEach(atom -> box.wrap(atoms.positions(), atoms.images(), atom));
        fitBox();
    }

    /** Like {@link #wrap()}, with the rounding of {@link Box#admit}. */
    public void settle() {
        atoms().indices().forEach(atom -> box.admit(atoms.positions(), atoms.images(), atom));
        fitBox();
    }

    /** 2 or 3. Unlike the box, it never needs the atoms. */
    public int dimension() {
        return box.dimension();
    }

    /** Whether any face follows the atoms. */
    public boolean isShrinkWrapped() {
        return shrinkWrap.isNeeded();
    }

    /** The atoms at the current step. During a run this may copy them from a GPU. */
    public Atoms atoms() {
        refresh.run();
        return atoms;
    }

    public int atomCount() {
        return atoms.total();
    }

    public int types() {
        return masses.length;
    }

    public TypeLabels labels() {
        return labels;
    }

    /** Returns the type if this system has it. */
    public int requireType(long type) {
        return Require.between(type, 1, types(), "An atom type");
    }

    /** Moves the shrink-wrapped faces to the outermost atoms. */
    public void fitBox() {
        box = shrinkWrap.fit(box, atoms);
    }

    /** In mass units. Every type needs one before a run. */
    public AtomSystem setMass(int type, double mass) {
        masses[requireType(type) - 1] = Require.positive(mass, "A mass");
        return this;
    }

    public boolean hasMass(int type) {
        return masses[requireType(type) - 1] != 0;
    }

    public double mass(int type) {
        if (!hasMass(type)) {
            throw new WhirlException("The mass of atom type " + type + " is not set");
        }
        return masses[type - 1];
    }

    /** The mass of each type, type 1 first. */
    public List<Double> masses() {
        return IntStream.rangeClosed(1, types()).mapToObj(this::mass).toList();
    }

    /** The number of atoms of each type, type 1 first. */
    public int[] countByType() {
        long[] counts = new long[types()];
        ranks().check(() -> {
            for (int atom = 0; atom < atoms.count(); atom++) {
                counts[requireType(atoms.types()[atom]) - 1]++;
            }
        });
        return Arrays.stream(ranks().sum(counts)).mapToInt(count -> (int) count).toArray();
    }

    public double totalMass() {
        int[] counts = countByType();
        return IntStream.range(0, types())
                .mapToDouble(index -> counts[index] * mass(index + 1))
                .sum();
    }

    /** The mass per volume, in density units. */
    public double density() {
        return totalMass() * units.density() / box().volume();
    }

    public boolean hasGroup(String name) {
        return groups.containsKey(name);
    }

    /** All groups, in the order of their bits. */
    public List<Group> groups() {
        return groups.values().stream()
                .sorted((a, b) -> Integer.compareUnsigned(a.bit(), b.bit()))
                .toList();
    }

    /** Whether the group's members are reassigned during runs. */
    public boolean isDynamic(Group group) {
        return (dynamicGroups & group.bit()) != 0;
    }

    /** Returns the group if its members stay the same during runs, as {@code user} needs. */
    public Group requireStatic(Group group, String user) {
        if (isDynamic(group)) {
            throw new WhirlException(user + " cannot use the dynamic group '" + group.name() + "'");
        }
        return group;
    }

    public void setDynamic(Group group, boolean dynamic) {
        dynamicGroups = dynamic ? dynamicGroups | group.bit() : dynamicGroups & ~group.bit();
    }

    public Group group(String name) {
        Group group = groups.get(name);
        if (group == null) {
            throw new WhirlException("There is no group '" + name + "'");
        }
        return group;
    }

    /** Adds the atoms whose index passes the test to a group, which is created if it is new. */
    public Group defineGroup(String name, IntPredicate member) {
        if (!groups.containsKey(name)) {
            int free = ~groups.values().stream().mapToInt(Group::bit).sum();
            if (free == 0) {
                throw new WhirlException("There can be at most " + Integer.SIZE + " groups");
            }
            groups.put(name, new Group(name, Integer.lowestOneBit(free)));
        }
        Group group = group(name);
        for (int atom : select(member)) {
            atoms.groups()[atom] |= group.bit();
        }
        return group;
    }

    /** Names a bit of {@link Atoms#groups()} whose members are marked already. */
    public void restoreGroup(Group group) {
        if (Integer.bitCount(group.bit()) != 1
                || groups.values().stream()
                        .anyMatch(other ->
                                other.bit() == group.bit() || other.name().equals(group.name()))) {
            throw new WhirlException("The group '" + group.name() + "' needs a name and a bit of its own");
        }
        groups.put(group.name(), group);
    }

    public void clearGroup(Group group) {
        if (group.equals(Group.ALL)) {
            throw new WhirlException("The group 'all' always holds every atom");
        }
        int[] bits = atoms.groups();
        Arrays.setAll(bits, atom -> bits[atom] & ~group.bit());
    }

    public void deleteGroup(Group group) {
        if (exclusions.uses(group)) {
            throw new WhirlException("The group '" + group.name() + "' excludes pairs, so it cannot be deleted");
        }
        clearGroup(group);
        setDynamic(group, false);
        groups.remove(group.name());
    }

    /** A test of whether the atom with an index is in the region now. Any thread may use it. */
    public IntPredicate within(Region region) {
        Region now = region.now();
        double[] positions = atoms().positions();
        return atom -> now.contains(Vec3.at(positions, atom));
    }

    /** The indices of the atoms that pass a test, which several threads may call at once. */
    public int[] select(IntPredicate test) {
        return atoms().indices().filter(test).toArray();
    }

    /** The indices of a group's atoms. */
    public int[] members(Group group) {
        return group.equals(Group.ALL) ? atoms().indices().toArray() : select(atom -> group.contains(atoms, atom));
    }

    /** The number of atoms in a group. On several processes, all must ask at once. */
    public int count(Group group) {
        return group.equals(Group.ALL)
                ? atoms().total()
                : ranks().sum(atoms().indices()
                        .filter(atom -> group.contains(atoms, atom))
                        .map(_ -> 1)
                        .sum());
    }

    /** The number of terms of a kind. On several processes, all must ask at once. */
    public int count(TermKind kind) {
        return ranks().sum(topology.of(kind).count());
    }
}
