package org.whirlmd.model;

import java.util.Arrays;
import java.util.function.IntUnaryOperator;
import java.util.function.ObjIntConsumer;

/** Adds atoms to a system. New ids follow the highest one present, in the order in which LAMMPS hands them out. */
public final class AtomCreator {
    /** Periodic faces are moved down by this fraction of the box, so that rounding neither doubles nor drops a site. */
    private static final double FACE_TOLERANCE = 1e-6;

    private static final int RANDOM_WARM_UP = 30;

    private final AtomSystem system;

    public AtomCreator(AtomSystem system) {
        this.system = system;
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
    public int fill(Lattice lattice, Region region, IntUnaryOperator typeOfSite) {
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
        int[] count = {0};
        forEachSite(lattice, cells, region, (position, site) -> count[0]++);
        int[] id = {makeRoom(count[0])};
        Atoms atoms = system.atoms();
        forEachSite(lattice, cells, region, (position, site) -> atoms.add(id[0]++, types[site], position));
        return count[0];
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

    private void forEachSite(Lattice lattice, Bounds cells, Region region, ObjIntConsumer<Vec3> action) {
        Box box = system.box();
        Vec3[] basis = lattice.cell().basis().toArray(Vec3[]::new);
        Vec3 tolerance = new Vec3(tolerance(box, 0), tolerance(box, 1), tolerance(box, 2));
        // The upper faces are open, and a periodic one is moved twice as far as its lower partner.
        Vec3 top = Bounds.UNIT_CUBE.hi().minus(tolerance.times(2));
        Bounds inside = new Bounds(
                tolerance.times(-1), new Vec3(Math.nextDown(top.x()), Math.nextDown(top.y()), Math.nextDown(top.z())));
        boolean flat = box.dimension() == 2;
        int lastK = flat ? 0 : (int) cells.hi().z() + 1;
        int lastJ = (int) cells.hi().y() + 1;
        int lastI = (int) cells.hi().x() + 1;
        for (int k = flat ? 0 : (int) cells.lo().z() - 2; k <= lastK; k++) {
            for (int j = (int) cells.lo().y() - 2; j <= lastJ; j++) {
                for (int i = (int) cells.lo().x() - 2; i <= lastI; i++) {
                    for (int site = 0; site < basis.length; site++) {
                        Vec3 position = lattice.position(new Vec3(i, j, k).plus(basis[site]));
                        if (inside.contains(box.fractions(position)) && region.contains(position)) {
                            action.accept(position, site);
                        }
                    }
                }
            }
        }
    }

    private static double tolerance(Box box, int axis) {
        return box.isPeriodic(axis) ? FACE_TOLERANCE : 0;
    }

    /**
     * Adds one atom, unless it lies outside the box. Returns how many were added.
     *
     * @param wrap whether a position beyond a periodic face stands for its image in the box
     */
    public int single(int type, Vec3 position, boolean wrap) {
        system.requireType(type);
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
    public int scatter(int type, long count, int seed, Region region, double clearance, int tries) {
        system.requireType(type);
        Require.notNegative((double) count, "The number of atoms");
        Box box = system.box();
        Bounds space = Bounds.of(box).intersect(region.bounds());
        if (space.isEmpty()) {
            throw new WhirlException("The region lies outside the box");
        }
        ParkMiller random = new ParkMiller(seed).skip(RANDOM_WARM_UP);
        int firstId = makeRoom(count);
        Atoms atoms = system.atoms();
        ProximityGrid grid =
                clearance > 0 ? new ProximityGrid(box, atoms, clearance, atoms.count() + (int) count) : null;
        int added = 0;
        for (int atom = 0; atom < count; atom++) {
            for (int attempt = 0; attempt < tries; attempt++) {
                Vec3 point = space.lo()
                        .plus(new Vec3(random.uniform(), random.uniform(), random.uniform()).times(space.size()));
                point = box.dimension() == 2 ? point.with(2, 0) : point;
                if (region.contains(point) && isInside(box, point) && (grid == null || grid.isClear(point))) {
                    atoms.add(firstId + added++, type, point);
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
        int highest =
                Arrays.stream(system.atoms().ids(), 0, system.atomCount()).max().orElse(0);
        Require.between(highest + added, 0, Integer.MAX_VALUE, "The highest atom id");
        return highest + 1;
    }
}
