package org.whirlmd.model;

import java.util.Arrays;
import java.util.BitSet;
import java.util.Objects;
import java.util.Optional;
import java.util.function.IntFunction;
import java.util.function.IntPredicate;
import java.util.function.IntUnaryOperator;
import java.util.function.Predicate;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Adds atoms to a system. New ids follow the highest one present, in the order in which LAMMPS hands them out. */
public final class AtomCreator {
    private static final int RANDOM_WARM_UP = 30;

    /** After so many vain tries in a row, the space counts as full. */
    private static final int MOST_MISSES = 2_000_000;

    private final AtomSystem system;
    private final Ranks ranks;

    private final Optional<Predicate<Vec3>> test;

    public AtomCreator(AtomSystem system) {
        this(system, Optional.empty());
    }

    private AtomCreator(AtomSystem system, Optional<Predicate<Vec3>> test) {
        this.system = system;
        this.ranks = system.ranks();
        this.test = test;
    }

    /** A creator that fills or scatters only where a test, if present, passes. One thread calls it, once for each point. */
    public AtomCreator where(Optional<Predicate<Vec3>> wanted) {
        return new AtomCreator(system, wanted);
    }

    /** Puts an atom on every lattice site in the box. Returns how many were added. */
    public int fill(Lattice lattice, int type) {
        return fill(lattice, Region.EVERYWHERE, site -> type);
    }

    /**
     * Puts an atom on every lattice site that is in both the box and the region. Returns how many were added.
     *
     * @param typeOfSite gives the atom type for each index into the unit cell's basis
     */
    public int fill(Lattice lattice, Region place, IntUnaryOperator typeOfSite) {
        Region region = place.now();
        Box box = system.box();
        int[] types = new int[lattice.cell().basis().size()];
        if (types.length == 0 || lattice.cell().dimension() != box.dimension()) {
            throw new WhirlException("Filling space with atoms needs a " + box.dimension() + "-D lattice with a basis");
        }
        Arrays.setAll(types, site -> system.requireType(typeOfSite.applyAsInt(site)));
        Bounds space = Bounds.of(box).intersect(region.bounds());
        if (space.isEmpty()) {
            return 0;
        }
        Bounds cells = space.map(lattice::cells);
        requireFeasible(lattice, space, cells);
        LatticeRows rows = new LatticeRows(lattice, box, space, cells, region);
        // Rows are counted first, so that each knows where its atoms go and all can be filled at once.
        @Nullable BitSet[] counted = new BitSet[rows.count()];
        IntFunction<BitSet> chosen = row -> Objects.requireNonNullElseGet(counted[row], () -> rows.select(row));
        long[] starts = new long[counted.length + 1];
        // Most rows around a space that lies askew are empty.
        BitSet none = new BitSet();
        IntStream.range(start(counted.length), end(counted.length)).parallel().forEach(row -> {
            BitSet sites = rows.select(row);
            counted[row] = sites.isEmpty() ? none : sites;
            starts[row + 1] = sites.cardinality();
        });
        Arrays.parallelPrefix(ranks.sum(starts), Long::sum);
        long count = starts[counted.length];
        int firstId = nextId(count), from = start(count), to = end(count);
        Atoms atoms = system.atoms();
        int first = atoms.extend(to - from);
        IntStream.range(0, counted.length)
                .parallel()
                .filter(row -> starts[row] < to && starts[row + 1] > from)
                .forEach(row -> rows.visit(row, chosen.apply(row), (rank, site, position) -> {
                    int number = (int) starts[row] + rank;
                    if (number >= from && number < to) {
                        atoms.set(first + number - from, firstId + number, types[site], position);
                    }
                }));
        atoms.dealFrom(first);
        if (test.isEmpty()) {
            return (int) count;
        }
        // Every process tests every site, since a test may draw random numbers or sum over atoms.
        BitSet passed = new BitSet();
        int shift = atoms.total() - (int) count - atoms.firstPlace();
        IntStream.range(0, counted.length)
                .forEach(row -> rows.visit(row, chosen.apply(row), (rank, _, position) -> {
                    int atom = shift + (int) starts[row] + rank;
                    if (test.get().test(position) && atom >= 0 && atom < atoms.count()) {
                        passed.set(atom);
                    }
                }));
        return keep((int) count, passed::get);
    }

    /** Where this process's even share of so many things begins. */
    private int start(long things) {
        return (int) ranks.evenStart(things, ranks.rank());
    }

    private int end(long things) {
        return (int) ranks.evenStart(things, ranks.rank() + 1);
    }

    /** Centres a copy of a molecule, turned at random, on every lattice site in the box. Returns how many atoms were added. */
    public int fill(Lattice lattice, Molecule template, int seed) {
        MoleculeCreator copies = new MoleculeCreator(system, template, 0, seed, null);
        return copies.replaceLast(fill(lattice, 1));
    }

    /** Keeps a random subset of the last {@code added} atoms. Returns its size. */
    public int thin(int added, long kept, int seed) {
        Atoms atoms = system.atoms();
        int[] picked = new Ranmar(seed)
                .subset(
                        ranks,
                        IntStream.range(firstOfLast(added), atoms.count()).toArray(),
                        kept);
        return keep(added, atom -> Arrays.binarySearch(picked, atom) >= 0);
    }

    /** The index from which this process has the system's last so many atoms. */
    private int firstOfLast(int last) {
        Atoms atoms = system.atoms();
        return Math.clamp(atoms.total() - last - atoms.firstPlace(), 0, atoms.count());
    }

    /** Keeps some of the last atoms, numbered without gaps, and returns how many. */
    private int keep(int last, IntPredicate wanted) {
        Atoms atoms = system.atoms();
        int first = firstOfLast(last), others = atoms.total() - last;
        int firstId = (int) ranks.min(first == atoms.count() ? Integer.MAX_VALUE : atoms.ids()[first]);
        atoms.removeIf(atom -> atom >= first && !wanted.test(atom));
        atoms.dealFrom(atoms.count());
        int kept = atoms.total() - others, shift = atoms.firstPlace() - others;
        IntStream.range(firstOfLast(kept), atoms.count()).forEach(atom -> atoms.ids()[atom] = firstId + shift + atom);
        return kept;
    }

    /** Refuses at once what would take hours to count. The region is taken to fill at least a sixth of its bounds. */
    private void requireFeasible(Lattice lattice, Bounds space, Bounds cells) {
        Vec3 origin = lattice.position(Vec3.ZERO);
        Vec3 a = lattice.position(new Vec3(1, 0, 0)).minus(origin);
        Vec3 b = lattice.position(new Vec3(0, 1, 0)).minus(origin);
        Vec3 c = lattice.position(new Vec3(0, 0, 1)).minus(origin);
        Vec3 size = space.size();
        double cellCount = size.x()
                * size.y()
                / (system.box().dimension() == 2
                        ? a.cross(b).norm()
                        : Math.abs(a.cross(b).dot(c)) / size.z());
        double sites = cellCount * lattice.cell().basis().size();
        try {
            Require.roomForAtoms(sites / 6, ranks.size());
        } catch (WhirlException tooMany) {
            throw new WhirlException(
                    "The space to fill spans " + Math.round(sites) + " lattice sites, more than memory holds", tooMany);
        }
        if (Math.max(cells.lo().norm(), cells.hi().norm()) > Integer.MAX_VALUE / 2.0) {
            throw new WhirlException("The space to fill is too many lattice cells away from the origin");
        }
    }

    /**
     * Adds one atom, unless it lies outside the box. Returns how many were added.
     *
     * @param wrap whether a position beyond a periodic face stands for its image in the box
     */
    public int single(int type, Vec3 position, boolean wrap) {
        system.requireType(type);
        if (!position.isFinite()) {
            throw new WhirlException("A new atom needs a finite position, unlike " + position);
        }
        Box box = system.box();
        double[] wrapped = {position.x(), position.y(), position.z()};
        if (wrap) {
            box.admit(wrapped, new int[3], 0);
        }
        if (!isInside(box, Vec3.at(wrapped, 0))) {
            return 0;
        }
        Atoms atoms = system.atoms();
        int id = nextId(1), first = atoms.count();
        if (ranks.rank() == ranks.size() - 1) {
            atoms.add(id, type, Vec3.at(wrapped, 0));
        }
        atoms.dealFrom(first);
        return 1;
    }

    /**
     * Adds atoms at random points of the region. Returns how many found a place.
     *
     * @param clearance the least distance from a new atom to any other, or 0
     * @param tries how many points are tried for each atom
     */
    public int scatter(int type, long count, int seed, Region place, double clearance, int tries) {
        system.requireType(type);
        Atoms atoms = system.atoms();
        int first = atoms.count(), firstId = nextId(Math.max(0, count));
        int added = scatter(count, 1, seed, place, clearance, tries, (number, point, isFree) -> {
            boolean free = isFree.test(point);
            if (free && number >= start(count) && number < end(count)) {
                atoms.add(firstId + number, type, point);
            }
            return free;
        });
        atoms.dealFrom(first);
        return added;
    }

    /** Likewise centres molecules on random points. The clearance holds between each of their atoms and all others. */
    public int scatter(MoleculeCreator molecules, long count, int seed, Region place, double clearance, int tries) {
        int added = molecules.dealing(() -> scatter(
                count,
                molecules.size(),
                seed,
                place,
                clearance,
                tries,
                (number, point, isFree) ->
                        molecules.add(point, isFree, number >= start(count) && number < end(count))));
        system.fitBox();
        return added;
    }

    private interface Placer {
        /** Tells whether the atom or molecule with a number, counted from 0, found clear space at a point. */
        boolean place(int number, Vec3 point, Predicate<Vec3> isFree);
    }

    /** Every process follows all tries, and keeps its even share of what is placed, with {@code size} atoms for each. */
    private int scatter(long count, int size, int seed, Region place, double clearance, int tries, Placer placer) {
        Region region = place.now();
        Require.notNegative((double) count, "The number of atoms");
        Box box = system.box();
        Bounds space = Bounds.of(box).intersect(region.bounds());
        if (space.isEmpty()) {
            throw new WhirlException("The region lies outside the box");
        }
        ParkMiller random = new ParkMiller(seed).skip(RANDOM_WARM_UP);
        Atoms atoms = system.atoms();
        Require.roomForAtoms(atoms.total() + (double) count * size, ranks.size());
        int capacity = atoms.count() + (end(count) - start(count)) * size;
        atoms.reserve(capacity);
        ProximityGrid grid = clearance > 0 ? new ProximityGrid(box, atoms, clearance, capacity) : null;
        Predicate<Vec3> isFree = point -> grid == null || !ranks.any(!grid.isClear(point));
        int added = 0;
        for (int atom = 0, misses = 0; atom < count && misses < MOST_MISSES; atom++) {
            for (int attempt = 0; attempt < tries && misses++ < MOST_MISSES; attempt++) {
                Vec3 point = space.lo()
                        .plus(new Vec3(random.uniform(), random.uniform(), random.uniform()).times(space.size()));
                point = box.dimension() == 2 ? point.with(2, 0) : point;
                if (region.contains(point)
                        && isInside(box, point)
                        && test.orElse(_ -> true).test(point)
                        && placer.place(added, point, isFree)) {
                    added++;
                    misses = 0;
                    // The test may count atoms.
                    test.ifPresent(_ -> atoms.recount());
                    break;
                }
            }
        }
        return added;
    }

    private static boolean isInside(Box box, Vec3 point) {
        Vec3 fractions = box.fractions(point);
        return Bounds.UNIT_CUBE.contains(fractions) && fractions.x() < 1 && fractions.y() < 1 && fractions.z() < 1;
    }

    /** Checks that there is room for more atoms, and returns the first new id. */
    private int nextId(long added) {
        Require.roomForAtoms((double) system.atomCount() + added, ranks.size());
        int highest = system.atoms().highestId();
        Require.between(highest + added, 0, Integer.MAX_VALUE, "The highest atom id");
        return highest + 1;
    }
}
