package org.whirlmd.model;

import java.util.Arrays;
import java.util.function.BiPredicate;
import java.util.function.IntToDoubleFunction;
import java.util.stream.IntStream;

/** Moves, removes and renumbers the atoms of a system between runs. Atoms are given by their rising indices. */
public final class AtomEditor {
    private static final int ATOMS_PER_SORTING_BIN = 10;
    private static final double SORTING_MARGIN = 1e-4;

    private final AtomSystem system;
    private final Atoms atoms;

    public AtomEditor(AtomSystem system) {
        this.system = system;
        this.atoms = system.atoms();
    }

    /**
     * Moves a group's atoms along one axis, each by the distance for its index. Several threads call the function. Follow
     * the last such move with {@link AtomSystem#settle()}.
     */
    public void slide(Group group, int axis, IntToDoubleFunction distance) {
        int[] members = system.members(group);
        if (axis >= system.box().dimension()
                && Arrays.stream(members).anyMatch(atom -> distance.applyAsDouble(atom) != 0)) {
            throw leavingPlane();
        }
        Arrays.stream(members)
                .parallel()
                .forEach(atom -> atoms.positions()[3 * atom + axis] += distance.applyAsDouble(atom));
    }

    private static WhirlException leavingPlane() {
        return new WhirlException("In 2-D, atoms cannot move along z or turn about another axis");
    }

    /** Moves each atom by up to {@code reach} either way, by amounts that depend on the seed and its position. */
    public void shake(Group group, Vec3 reach, int seed) {
        if (system.box().dimension() == 2 && reach.z() != 0) {
            throw leavingPlane();
        }
        Vec3 range = reach.times(2);
        Arrays.stream(system.members(group)).parallel().forEach(atom -> {
            Vec3 position = Vec3.at(atoms.positions(), atom);
            ParkMiller random = new ParkMiller(seed).restartAt(position);
            Vec3 draws = new Vec3(random.uniform() - 0.5, random.uniform() - 0.5, random.uniform() - 0.5);
            position.plus(range.times(draws)).store(atoms.positions(), atom);
        });
        system.settle();
    }

    /** Turns a group as one body, from its unwrapped positions. */
    public void rotate(Group group, Rotation rotation) {
        Box box = system.box();
        if (box.dimension() == 2 && !rotation.isPlanar()) {
            throw leavingPlane();
        }
        Arrays.stream(system.members(group)).parallel().forEach(atom -> {
            Vec3 turned = rotation.apply(atoms.unwrapped(atom, box));
            (box.dimension() == 2 ? turned.with(2, atoms.positions()[3 * atom + 2]) : turned)
                    .store(atoms.positions(), atom);
            Arrays.fill(atoms.images(), 3 * atom, 3 * atom + 3, 0);
        });
        system.settle();
    }

    /**
     * Removes atoms, and the bonded terms that have any of them. The last atoms take their places, so
     * {@link #renumber()} then gives the ids that LAMMPS gives.
     *
     * @return how many of the removed terms also had an atom that stays
     */
    public int delete(int[] doomed) {
        for (int rank = 0; rank < doomed.length; rank++) {
            Require.between(
                    doomed[rank],
                    rank == 0 ? 0 : doomed[rank - 1] + 1,
                    atoms.count() - 1,
                    "The next index of an atom to delete");
        }
        atoms.removeBySwapping(doomed);
        if (system.topology().isEmpty()) {
            return 0;
        }
        AtomIndex left = new AtomIndex(atoms);
        int cut = 0;
        for (Terms terms : system.topology().lists()) {
            cut += terms.removeAtoms(id -> left.of(id) < 0);
        }
        return cut;
    }

    /** These atoms, and all others of their molecules. */
    public int[] wholeMolecules(int[] some) {
        int[] molecules = atoms.molecules();
        int[] touched =
                Arrays.stream(some).map(atom -> molecules[atom]).sorted().toArray();
        return system.select(atom -> molecules[atom] == 0
                ? Arrays.binarySearch(some, atom) >= 0
                : Arrays.binarySearch(touched, molecules[atom]) >= 0);
    }

    /** Tests whether bonds switch off all pair forces between two atoms. */
    private BiPredicate<Integer, Integer> silencedPairs() {
        if (system.topology().isEmpty()) {
            return (_, _) -> false;
        }
        SpecialBonds weights = system.topology().specialBonds();

        SpecialNeighbors neighbors = SpecialNeighbors.weighted(atoms, system.topology());
        return (atom, other) -> {
            int bonds = neighbors.separation(atom, other);
            return bonds > 0 && weights.silences(bonds);
        };
    }

    /**
     * Atoms of the first group whose removal leaves none of it closer than {@code distance} to one of the second.
     * Excluded pairs do not count, nor do those whose {@link SpecialBonds} weights are both zero.
     */
    public int[] overlapping(Group first, Group second, double distance) {
        system.settle();
        ProximityGrid grid = new ProximityGrid(
                system.box(), atoms, Require.positive(distance, "The overlap distance"), Math.max(1, atoms.count()));
        boolean[] doomed = new boolean[atoms.count()];
        grid.update();
        // Which atom of a pair goes depends on the order, but which atoms have a close one does not.
        int[] crowded = system.select(atom -> first.contains(atoms, atom)
                && !grid.isClear(
                        Vec3.at(atoms.positions(), atom),
                        (other, _) -> other != atom && second.contains(atoms, other)));
        BiPredicate<Integer, Integer> silenced = silencedPairs();
        for (int atom : crowded) {
            doomed[atom] = !grid.isClear(Vec3.at(atoms.positions(), atom), (other, image) -> {
                if (other == atom
                        || !second.contains(atoms, other)
                        || silenced.test(atom, other)
                        || system.exclusions().excludes(atoms, atom, other)) {
                    return false;
                }
                // Across a periodic face the lower id goes, as in LAMMPS, where the other's fate is unknown there.
                boolean eitherMayGo = second.contains(atoms, atom) && first.contains(atoms, other);
                return image ? !eitherMayGo || atoms.ids()[atom] < atoms.ids()[other] : !doomed[other];
            });
        }
        return system.select(atom -> doomed[atom]);
    }

    /** Numbers the atoms from 1, in the order in which they are stored. */
    public void renumber() {
        number(atoms.indices().toArray());
    }

    /** Numbers the atoms from 1, in the order of their present ids. */
    public void closeGapsInIds() {
        number(atoms.orderById());
    }

    private void number(int[] order) {
        AtomIndex old = system.topology().isEmpty() ? null : new AtomIndex(atoms);
        IntStream.range(0, order.length).forEach(rank -> atoms.ids()[order[rank]] = rank + 1);
        if (old != null) {
            system.topology().lists().forEach(terms -> terms.renumber(id -> atoms.ids()[old.ofBonded(id)]));
        }
    }

    /** Numbers the atoms from 1, by small, nearly cubic bins and then by x, y and z, however they are stored. */
    public void renumberByPosition() {
        system.settle();
        int count = atoms.count();
        int dimension = system.box().dimension();
        double[][] coordinates = new double[dimension][count];
        double[] lo = new double[dimension];
        double[] size = new double[dimension];
        int[] order = IntStream.range(0, count).toArray();
        double volume = 1;
        for (int axis = dimension - 1; axis >= 0; axis--) {
            int component = axis;
            Arrays.setAll(coordinates[axis], atom -> atoms.positions()[3 * atom + component]);
            order = Order.refine(order, coordinates[axis]);
            var range = Arrays.stream(coordinates[axis]).summaryStatistics();
            double padding = range.getMax() > range.getMin() ? 0 : 0.5;
            double extent = range.getMax() - range.getMin() + 2 * padding;
            lo[axis] = range.getMin() - padding - SORTING_MARGIN * extent;
            size[axis] = extent * (1 + SORTING_MARGIN) * (1 + SORTING_MARGIN);
            volume *= size[axis];
        }
        int binsWanted = count / ATOMS_PER_SORTING_BIN + 1;
        double side = Math.pow(volume / binsWanted, 1.0 / dimension);
        for (int axis = 0; axis < dimension; axis++) {
            double start = lo[axis];
            double width = size[axis] / (Math.floor(size[axis] / side) + 1);
            order = Order.refine(
                    order,
                    Arrays.stream(coordinates[axis])
                            .map(x -> Math.floor((x - start) / width))
                            .toArray());
        }
        number(order);
    }

    /**
     * Repeats the box, its atoms and their bonded terms along the edges. Copies keep their groups and velocities, and
     * get molecule ids of their own. A molecule that crosses a periodic face needs image flags that keep it whole.
     */
    public void replicate(int nx, int ny, int nz) {
        replicate(nx, ny, nz, false);
    }

    /** The same. With {@code rejoins}, terms join the nearest images of their atoms whatever the flags, as an endless chain needs. */
    public void replicate(int nx, int ny, int nz, boolean rejoins) {
        Box old = system.box();
        if (Math.min(nx, Math.min(ny, nz)) < 1 || (old.dimension() == 2 && nz != 1)) {
            throw new WhirlException("The numbers of copies must be positive, and 1 along z in 2-D");
        }
        int count = atoms.count();
        int total = Require.roomForAtoms((double) count * nx * ny * nz);
        int highestId = atoms.highestId();
        Require.between((long) ((double) highestId * nx * ny * nz), 0, Integer.MAX_VALUE, "The highest atom id");
        int highestMolecule = atoms.highestMolecule();
        Require.between(
                (long) ((double) highestMolecule * nx * ny * nz), 0, Integer.MAX_VALUE, "The highest molecule id");
        if (!system.topology().isEmpty()) {
            new TopologyEditor(system).replicate(new int[] {nx, ny, nz}, highestId, rejoins);
        }
        Vec3 hi = old.lo().plus(old.hi().minus(old.lo()).times(new Vec3(nx, ny, nz)));
        system.setBox(new Box(
                old.lo(),
                hi,
                old.tilt().times(new Vec3(ny, nz, nz)),
                old.triclinic(),
                old.boundaries(),
                old.dimension()));
        IntStream.range(0, count)
                .parallel()
                .forEach(atom -> atoms.unwrapped(atom, old).store(atoms.positions(), atom));
        Arrays.fill(atoms.images(), 0);
        atoms.extend(total - count);
        // Copies are stored with z running fastest, but numbered with x running fastest.
        IntStream.range(count, total).parallel().forEach(atom -> {
            int copy = atom / count;
            int i = copy / nz / ny;
            int j = copy / nz % ny;
            int k = copy % nz;
            atoms.copy(atom % count, atom);
            int rank = (k * ny + j) * nx + i;
            atoms.ids()[atom] += rank * highestId;
            if (highestMolecule > 0 && atoms.molecules()[atom] > 0) {
                atoms.molecules()[atom] += rank * highestMolecule;
            }
            Vec3.at(atoms.positions(), atom).plus(old.span(new Vec3(i, j, k))).store(atoms.positions(), atom);
        });
        system.settle();
    }
}
