package org.whirlmd.model;

import java.util.Arrays;
import java.util.function.IntToDoubleFunction;
import java.util.stream.IntStream;

/** Moves, removes and renumbers the atoms of a system between runs. Atoms are given by their rising indices. */
public final class AtomEditor {
    private static final int ATOMS_PER_SORTING_BIN = 10;
    private static final double SORTING_MARGIN = 1e-4;

    private final AtomSystem system;
    private final Atoms atoms;
    private final Ranks ranks;

    public AtomEditor(AtomSystem system) {
        this.system = system;
        this.atoms = system.atoms();
        this.ranks = system.ranks();
    }

    /**
     * Moves a group's atoms along one axis, each by the distance for its index. Several threads call the function. Follow
     * the last such move with {@link AtomSystem#settle()}.
     */
    public void slide(Group group, int axis, IntToDoubleFunction distance) {
        int[] members = system.members(group);
        if (axis >= system.box().dimension()
                && ranks.any(Arrays.stream(members).anyMatch(atom -> distance.applyAsDouble(atom) != 0))) {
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
        Require.between(seed, 1, Integer.MAX_VALUE - 1, "A random seed");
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
        ranks.check(() -> {
            for (int rank = 0; rank < doomed.length; rank++) {
                Require.between(
                        doomed[rank],
                        rank == 0 ? 0 : doomed[rank - 1] + 1,
                        atoms.count() - 1,
                        "The next index of an atom to delete");
            }
        });
        if (ranks.isAlone()) {
            atoms.removeBySwapping(doomed);
        } else {
            atoms.rearrange(new Rearrangement(ranks, Rearrangement.afterSwapping(ranks, atoms.count(), doomed)));
        }
        Topology topology = system.topology();
        int cut = topology.dropLost(atoms, true);
        topology.dealFrom(ranks, topology.counts());
        return cut;
    }

    /** These atoms, and all others of their molecules. */
    public int[] wholeMolecules(int[] some) {
        int[] molecules = Arrays.copyOf(atoms.molecules(), atoms.count()), given = new int[atoms.count()];
        Arrays.stream(some).forEach(atom -> given[atom] = 1);
        int[] touched = new Pool(ranks, molecules).max(given);
        return system.select(atom -> (molecules[atom] == 0 ? given : touched)[atom] != 0);
    }

    /**
     * Atoms of the first group whose removal leaves none of it closer than {@code distance} to one of the second.
     * Excluded pairs do not count, nor do those whose {@link SpecialBonds} weights are both zero.
     */
    public int[] overlapping(Group first, Group second, double distance) {
        system.settle();
        return new Overlaps(system, first, second, Require.positive(distance, "The overlap distance")).doomed();
    }

    /** Numbers the atoms from 1, in the order in which they are stored. */
    public void renumber() {
        number(atoms.indices().toArray(), atom -> atoms.firstPlace() + atom);
    }

    /** Numbers the atoms from 1, in the order of their present ids. */
    public void closeGapsInIds() {
        number(atoms.orderById(), atom -> atoms.ids()[atom]);
    }

    /** The order is that of the keys, within this process. */
    private void number(int[] order, IntToDoubleFunction... keys) {
        int[] standings = Order.standings(ranks, order, keys), ids = new int[order.length];
        Order.indices(order.length).forEach(rank -> ids[order[rank]] = standings[rank] + 1);
        if (ranks.any(system.topology().holdsTerms())) {
            Excerpt named = Excerpt.ofIds(system, system.topology().namedIds(), Excerpt.Retinue.NONE);
            AtomIndex old = new AtomIndex(named.system().atoms());
            int[] fresh = named.fetch(ids, 1);
            ranks.check(() ->
                    system.topology().lists().forEach(terms -> terms.renumber(id -> fresh[old.ofBonded(id)])));
        }
        System.arraycopy(ids, 0, atoms.ids(), 0, ids.length);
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
            double min = ranks.min(range.getMin()), max = ranks.max(range.getMax()), padding = max > min ? 0 : 0.5;
            double extent = max - min + 2 * padding;
            lo[axis] = min - padding - SORTING_MARGIN * extent;
            size[axis] = extent * (1 + SORTING_MARGIN) * (1 + SORTING_MARGIN);
            volume *= size[axis];
        }
        IntToDoubleFunction[] keys = new IntToDoubleFunction[2 * dimension];
        int binsWanted = atoms.total() / ATOMS_PER_SORTING_BIN + 1;
        double side = Math.pow(volume / binsWanted, 1.0 / dimension);
        for (int axis = 0; axis < dimension; axis++) {
            double start = lo[axis];
            double width = size[axis] / (Math.floor(size[axis] / side) + 1);
            double[] along = coordinates[axis],
                    bins =
                            Arrays.stream(along)
                                    .map(x -> Math.floor((x - start) / width))
                                    .toArray();
            order = Order.refine(order, bins);
            keys[dimension - 1 - axis] = atom -> bins[atom];
            keys[dimension + axis] = atom -> along[atom];
        }
        number(order, keys);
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
        Require.roomForAtoms((double) atoms.total() * nx * ny * nz, ranks.size());

        int highestId = atoms.highestId();
        Require.between((long) ((double) highestId * nx * ny * nz), 0, Integer.MAX_VALUE, "The highest atom id");
        int highestMolecule = atoms.highestMolecule();
        Require.between(
                (long) ((double) highestMolecule * nx * ny * nz), 0, Integer.MAX_VALUE, "The highest molecule id");
        if (ranks.any(system.topology().holdsTerms())) {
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
        Repetition repetition = new Repetition(ranks, count, nx * ny * nz);
        atoms.rearrange(repetition);
        // Copies are stored with z running fastest, but numbered with x running fastest.
        atoms.indices().forEach(atom -> {
            int copy = repetition.copyOf(atom);
            int i = copy / nz / ny;
            int j = copy / nz % ny;
            int k = copy % nz;

            int rank = (k * ny + j) * nx + i;
            atoms.ids()[atom] += rank * highestId;
            if (highestMolecule > 0 && atoms.molecules()[atom] > 0) {
                atoms.molecules()[atom] += rank * highestMolecule;
            }
            // Positions seed random numbers, so even the sign of a zero stays in the first copy.
            if (copy > 0) {
                Vec3.at(atoms.positions(), atom)
                        .plus(old.span(new Vec3(i, j, k)))
                        .store(atoms.positions(), atom);
            }
        });

        system.settle();
    }
}
