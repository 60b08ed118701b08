package org.whirlmd.host;

import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Queue;
import org.jspecify.annotations.Nullable;
import org.whirlmd.engine.Level;
import org.whirlmd.engine.Setup;
import org.whirlmd.force.CurvesMixed;
import org.whirlmd.force.EmbeddingMixed;
import org.whirlmd.force.Interactions;
import org.whirlmd.force.Kernels;
import org.whirlmd.force.TermsMixed;
import org.whirlmd.model.Vec3;
import org.whirlmd.neighbor.BadgesMixed;
import org.whirlmd.neighbor.Cells;
import org.whirlmd.neighbor.Columns;
import org.whirlmd.neighbor.Fixed;
import org.whirlmd.neighbor.Frame;
import org.whirlmd.neighbor.Geometry;
import org.whirlmd.neighbor.Rows;
import org.whirlmd.neighbor.SitesMixed;
import org.whirlmd.neighbor.SortedAtoms;

/**
 * The arrays of one load of the host back end.
 *
 * <p>For per-atom lists the sites are three columns. For clusters, each four slots share 16 values: four x, four y, four
 * z, and four that are added to a squared distance, zero for an atom and huge for an empty slot.
 */
final class HostStateMixed {
    static final int CLUSTER = 4, CLUSTER_VALUES = 16;
    /** Marks an empty slot. As the bits of a floating-point number it is finite, yet beyond any squared cutoff. */
    static final @Fixed int FAR = (@Fixed int) 3 << (Float.SIZE - 3);

    /** The widest that a row of cells may be, in sides of a cube that holds a cluster. */
    private static final double WIDEST_ROW = 1.2;

    final boolean clustered;
    /** Whether some atoms belong to a device or to other processes, and are here only for their forces on the others. */
    final boolean hasHalo;

    /** Present if the halo belongs to other processes. */
    final @Nullable BrickMixed brick;

    /** Whether ghosts follow the owned atoms, in cells and clusters of their own, and their forces go back to their owners. */
    final boolean ghostsApart;

    final double[] frame;
    final int[] grid = new int[Frame.GRID_SIZE];
    final int features;
    final float[] coefficients;
    final SortedAtoms atoms;
    final @Fixed int[] sites;
    final float[] forces;

    final int[] omissions;
    /** For clusters, each slot's charge if the job is charged, and its id if it omits pairs. */
    final float[] charges;

    final @Fixed int[] ids;
    /** For clusters, each slot's type if there are several. */
    final @Fixed int[] kinds;
    /** Each atom's {@linkplain BadgesMixed badge}, in the model's order. */
    private final @Fixed int[] badges;
    /** With a halo that is not apart, whether each cluster has an atom that is not part of it. */
    final boolean[] ownsAny;

    /** The square of the longest cutoff. */
    final float cutoff2;
    /** What the first pass of a many-body potential leaves for the second. */
    float[] work = {};

    /** The threads share these copies of the tables. */
    private final Map<List<QuartetMixed.Member>, QuartetMixed> quartets = new HashMap<>();

    /** The large arrays. The next load takes them over if it can, since fresh memory costs as much as several steps. */
    @SuppressWarnings("ArrayRecordComponent")
    record Storage(SortedAtoms atoms, @Fixed int[] sites, float[] forces) {
        static Storage of(int stride, int cells, int tags, Setup setup) {
            return new Storage(
                    new SortedAtoms(stride, cells, setup.program().motionColumns(), tags),
                    new @Fixed int[4 * stride + CLUSTER_VALUES],
                    new float[setup.program().accounts().columns() * stride]);
        }

        boolean fits(int stride, int cells, int tags, Setup setup) {
            return atoms.stride == stride
                    && atoms.starts.length > cells
                    && atoms.motion().length == setup.program().motionColumns() * stride
                    && atoms.tags().length == tags * stride + Rows.OVERREAD
                    && forces.length == setup.program().accounts().columns() * stride;
        }
    }

    /**
     * Makes room for this many of the job's atoms.
     *
     * @param spare gives up the last load's arrays, if there are any, so that they can be freed before others are made
     */
    HostStateMixed(
            Setup setup,
            boolean clustered,
            boolean hasHalo,
            @Nullable BrickMixed brick,
            int count,
            Optional<Vec3> extent,
            Queue<Storage> spare) {
        this.brick = brick;
        this.clustered = clustered;
        this.hasHalo = hasHalo;
        ghostsApart = clustered && brick != null;
        frame = setup.frame();
        features = (setup.features() & ~(followsBonds() ? 0 : Frame.LINKED)) | (clustered ? Frame.CLUSTERED : 0);
        omissions = setup.job().field().omissions().table();
        coefficients = CurvesMixed.coefficients(setup.job().pairs());
        cutoff2 = (float) (setup.job().pairs().cutoff() * setup.job().pairs().cutoff());
        setup.write(grid);
        int cells;
        long slots = count;
        if (clustered) {
            // Rows whose cross-section makes a cluster a cube, cut into cells of about one atom.
            double side = setup.geometry().sideHolding(CLUSTER);
            int ofGrid = setup.writeGrid(grid, side / CLUSTER, rowSide(side, setup.geometry()), count, extent, true);
            if (brick != null) {
                brick.alignRows(grid);
            }
            // A second grid holds the ghosts whose pairs are computed here, and one more row the rest.
            cells = ghostsApart ? Math.addExact(Math.multiplyExact(2, ofGrid), grid[Frame.CELLS]) : ofGrid;
            slots += (CLUSTER - 1L) * Math.min(count, cells / grid[Frame.CELLS]);
        } else {
            cells = setup.writeListGrid(grid, count, extent);
        }
        // An odd number of cache lines keeps the columns from competing for the same cache sets.
        int stride = setup.stride((slots | 31) + 17);
        // In a brick, the last column has a slot for each of the whole job's origins.
        int tags = Columns.tags(setup.features())
                + (brick != null && setup.linked() ? setup.job().atoms().count() / stride : 0);
        spare.removeIf(old -> !old.fits(stride, cells, tags, setup));
        Storage storage = spare.isEmpty() ? Storage.of(stride, cells, tags, setup) : spare.remove();
        atoms = storage.atoms();
        sites = storage.sites();
        forces = storage.forces();
        grid[Frame.BADGES] = 3 * stride;
        ownsAny = new boolean[hasHalo && clustered && !ghostsApart ? stride / CLUSTER + 1 : 0];
        boolean charged = (features & Frame.CHARGED) != 0;
        badges = charged ? BadgesMixed.of(setup.job().atoms(), setup.job().kinds(), frame, grid) : new @Fixed int[0];
        kinds = new @Fixed int[clustered && grid[Frame.TYPES] > 1 ? stride + CLUSTER_VALUES : 0];
        charges = new float[charged && clustered ? stride + CLUSTER_VALUES : 0];
        ids = new @Fixed int[(features & Frame.OMITS) != 0 && clustered ? stride + CLUSTER_VALUES : 0];
    }

    /** Other charged interactions between the same atoms and sites, with force columns of their own. */
    HostStateMixed(HostStateMixed shared, Interactions pairs) {
        clustered = shared.clustered;
        hasHalo = shared.hasHalo;
        ghostsApart = shared.ghostsApart;
        brick = shared.brick;
        frame = shared.frame;
        System.arraycopy(shared.grid, 0, grid, 0, grid.length);
        features = Kernels.withPairs(shared.features, pairs.features());
        coefficients = CurvesMixed.coefficients(pairs);
        cutoff2 = (float) (pairs.cutoff() * pairs.cutoff());
        atoms = shared.atoms;
        sites = shared.sites;
        forces = new float[Columns.PAIR_COLUMNS * atoms.stride];
        omissions = shared.omissions;
        charges = shared.charges;
        ids = shared.ids;
        kinds = shared.kinds;
        badges = shared.badges;
        ownsAny = shared.ownsAny;
    }

    /** Whether there are two to four types, whose coefficients fit a vector. */
    boolean hasFewKinds() {
        return kinds.length > 0 && grid[Frame.TYPES] <= CLUSTER;
    }

    QuartetMixed quartet(List<QuartetMixed.Member> members) {
        return quartets.computeIfAbsent(
                members, _ -> new QuartetMixed(coefficients, grid[Frame.TYPES], cutoff2, members));
    }

    /** Slightly wider rows pay if that takes a whole ring of them out of reach. */
    private static double rowSide(double cubic, Geometry geometry) {
        double radius = geometry.padded(geometry.radius()), wider = radius / Math.floor(radius / cubic);
        return wider < WIDEST_ROW * cubic ? wider : cubic;
    }

    /** Finds the cells of a range of the staged atoms. */
    void bin(int from, int to) {
        atoms.bin(from, to, frame, grid);
        if (ghostsApart) {
            Objects.requireNonNull(brick).setApart(from, to, atoms.cells, gridCells());
        }
    }

    /** Orders the binned atoms. */
    void order() {
        int row = grid[Frame.CELLS];
        atoms.order(row, ghostsApart ? 2 * gridCells() + row : gridCells(), clustered ? CLUSTER : 1);
    }

    int gridCells() {
        return Cells.count(grid);
    }

    /** No slot from here on has an atom that is stepped here. */
    int steppedSlots() {
        return atoms.starts[gridCells()];
    }

    /** Writes what a range of freshly gathered slots has besides its sites. */
    void link(int from, int to) {
        atoms.link(from, to, omissions, features);
        for (int slot = from; slot < to; slot++) {
            int origin = atoms.tags()[Columns.ORIGIN * atoms.stride + slot];
            @Fixed int badge = origin >= 0 && badges.length > 0 ? badges[origin] : 0;
            sites[siteOf(slot) + 3 * sitePitch()] = clustered ? origin < 0 ? FAR : 0 : badge;
            if (ownsAny.length > 0) {
                ownsAny[slot / CLUSTER] = atoms.owns(slot) || (slot % CLUSTER > 0 && ownsAny[slot / CLUSTER]);
            }
            if (charges.length > 0) {
                charges[slot] = BadgesMixed.charge(badge, frame, grid);
            }
            if (kinds.length > 0) {
                kinds[slot] = atoms.tags()[Columns.TYPE * atoms.stride + slot];
            }
            if (ids.length > 0) {
                ids[slot] = origin < 0 ? 0 : atoms.tags()[Columns.ID * atoms.stride + slot];
            }
        }
    }

    /** Makes room for a first pass in which an atom has up to this many bonds, for kernels with these features. */
    void reserveWork(int workers, int bondRoom, int kernels) {
        grid[Frame.BOND_ROOM] = bondRoom;
        work = new float[TermsMixed.workSize(atoms.stride, workers, bondRoom, kernels)];
    }

    /** Whether the atoms of a halo need lists, as their first pass bears on the forces on the others. */
    boolean listsHalo() {
        return brick == null ? Kernels.isManyBody(features) : (features & Kernels.BONDS) != 0;
    }

    /** Next to a device, the host computes only pair forces. */
    boolean followsBonds() {
        return !hasHalo || brick != null;
    }

    /** Begins to give ghosts that have no lists the slopes of an embedding term, which their owners have just computed. */
    void forwardSlopes(int term) {
        if (brick != null && !listsHalo()) {
            brick.beginForward(work, EmbeddingMixed.slopes(term, atoms.stride));
        }
    }

    /** How many force columns have a value from each pair for both its atoms. */
    int columns(Level level) {
        return Columns.ofPairs(features | (level == Level.PER_ATOM ? Frame.MEASURED : 0));
    }

    long bytes() {
        return atoms.bytes() + (long) Float.BYTES * (sites.length + forces.length + work.length);
    }

    /** The index of the x value of a slot's site. */
    int siteOf(int slot) {
        return clustered ? slot + 3 * (slot & -CLUSTER) : slot;
    }

    /** The distance from there to its y value. */
    int sitePitch() {
        return clustered ? CLUSTER : atoms.stride;
    }

    /** Brings a slot's site up to date, and returns the verdict on its move. */
    int follow(int slot) {
        return SitesMixed.follow(
                slot, atoms.motion(), atoms.anchors, frame, grid, sites, siteOf(slot), sitePitch(), atoms.stride);
    }
}
