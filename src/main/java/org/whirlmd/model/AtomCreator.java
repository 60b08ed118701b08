package org.whirlmd.model;

import java.util.Arrays;
import java.util.BitSet;
import java.util.Optional;
import java.util.function.BiPredicate;
import java.util.function.IntPredicate;
import java.util.function.IntUnaryOperator;
import java.util.function.Predicate;
import java.util.stream.IntStream;

/** Adds atoms to a system. New ids follow the highest one present, in the order in which LAMMPS hands them out. */
public final class AtomCreator {
    private static final int RANDOM_WARM_UP = 30;

    private final AtomSystem system;

    private final Optional<Predicate<Vec3>> test;

    public AtomCreator(AtomSystem system) {
        this(system, Optional.empty());
    }

    private AtomCreator(AtomSystem system, Optional<Predicate<Vec3>> test) {
        this.system = system;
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
        LatticeRows rows = new LatticeRows(lattice, box, cells, region);
        // Rows are counted first, so that each knows where its atoms go and all can be filled at once.
        BitSet[] chosen = IntStream.range(0, rows.count())
                .parallel()
                .mapToObj(rows::select)
                .toArray(BitSet[]::new);
        long[] ends = Arrays.stream(chosen).mapToLong(BitSet::cardinality).toArray();
        Arrays.parallelPrefix(ends, Long::sum);
        long count = ends[ends.length - 1];
        int firstId = makeRoom(count);
        Atoms atoms = system.atoms();
        int first = atoms.extend((int) count);
        IntStream.range(0, ends.length).parallel().forEach(row -> {
            int before = row == 0 ? 0 : (int) ends[row - 1];
            rows.visit(
                    row,
                    chosen[row],
                    (rank, site, position) ->
                            atoms.set(first + before + rank, firstId + before + rank, types[site], position));
        });
        return test.map(wanted -> keep(first, atom -> wanted.test(Vec3.at(atoms.positions(), atom))))
                .orElse((int) count);
    }

    /** Centres a copy of a molecule, turned at random, on every lattice site in the box. Returns how many atoms were added. */
    public int fill(Lattice lattice, Molecule template, int seed) {
        MoleculeCreator copies = new MoleculeCreator(system, template, 0, seed, null);
        return copies.replaceLast(fill(lattice, 1));
    }

    /** Keeps a random subset of the last {@code added} atoms. Returns its size. */
    public int thin(int added, long kept, int seed) {
        int first = system.atomCount() - added;
        int[] picked =
                new Ranmar(seed).subset(IntStream.range(first, first + added).toArray(), kept);
        return keep(first, atom -> Arrays.binarySearch(picked, atom) >= 0);
    }

    /** Keeps some of the atoms from an index on, numbered without gaps, and returns how many. */
    private int keep(int first, IntPredicate wanted) {
        Atoms atoms = system.atoms();
        int firstId = first == atoms.count() ? 0 : atoms.ids()[first];
        atoms.removeIf(atom -> atom >= first && !wanted.test(atom));
        IntStream.range(first, atoms.count()).forEach(atom -> atoms.ids()[atom] = firstId + atom - first);
        return atoms.count() - first;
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
            Require.roomForAtoms(sites / 6);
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
        system.atoms().add(nextId(1), type, Vec3.at(wrapped, 0));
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
        int first = atoms.count();
        int firstId = makeRoom(Math.max(0, count));
        return scatter(count, 1, seed, place, clearance, tries, (point, isFree) -> {
            boolean free = isFree.test(point);
            if (free) {
                atoms.add(firstId + atoms.count() - first, type, point);
            }
            return free;
        });
    }

    /** Likewise centres molecules on random points. The clearance holds between each of their atoms and all others. */
    public int scatter(MoleculeCreator molecules, long count, int seed, Region place, double clearance, int tries) {
        int added = scatter(count, molecules.size(), seed, place, clearance, tries, molecules::add);
        system.fitBox();
        return added;
    }

    /** The placer gets a point and a test for clear space, and tells whether it added {@code size} atoms. */
    private int scatter(
            long count,
            int size,
            int seed,
            Region place,
            double clearance,
            int tries,
            BiPredicate<Vec3, Predicate<Vec3>> placer) {
        Region region = place.now();
        Require.notNegative((double) count, "The number of atoms");
        Box box = system.box();
        Bounds space = Bounds.of(box).intersect(region.bounds());
        if (space.isEmpty()) {
            throw new WhirlException("The region lies outside the box");
        }
        ParkMiller random = new ParkMiller(seed).skip(RANDOM_WARM_UP);
        Atoms atoms = system.atoms();
        int capacity = Require.roomForAtoms(atoms.count() + (double) count * size);
        atoms.reserve(capacity);
        ProximityGrid grid = clearance > 0 ? new ProximityGrid(box, atoms, clearance, capacity) : null;
        Predicate<Vec3> isFree = point -> grid == null || grid.isClear(point);
        int added = 0;
        for (int atom = 0; atom < count; atom++) {
            for (int attempt = 0; attempt < tries; attempt++) {
                Vec3 point = space.lo()
                        .plus(new Vec3(random.uniform(), random.uniform(), random.uniform()).times(space.size()));
                point = box.dimension() == 2 ? point.with(2, 0) : point;
                if (region.contains(point)
                        && isInside(box, point)
                        && test.orElse(_ -> true).test(point)
                        && placer.test(point, isFree)) {
                    added++;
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

    /** Returns the first new id. */
    private int makeRoom(long added) {
        system.atoms().reserve(Require.roomForAtoms((double) system.atomCount() + added));
        return nextId(added);
    }

    private int nextId(long added) {
        int highest = system.atoms().highestId();
        Require.between(highest + added, 0, Integer.MAX_VALUE, "The highest atom id");
        return highest + 1;
    }
}
