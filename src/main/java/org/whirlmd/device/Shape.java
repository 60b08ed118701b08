package org.whirlmd.device;

import java.util.List;
import java.util.Optional;
import org.whirlmd.engine.Parcel;
import org.whirlmd.engine.Setup;
import org.whirlmd.execution.Backend;
import org.whirlmd.execution.Execution;
import org.whirlmd.execution.ListMode;
import org.whirlmd.force.Kernels;
import org.whirlmd.neighbor.Columns;
import org.whirlmd.neighbor.Frame;
import org.whirlmd.neighbor.PackedList;
import org.whirlmd.neighbor.Rows;

/**
 * What a set of device buffers and compiled kernels is made for. Everything else, the split included, lives in arrays
 * and changes freely.
 *
 * @param stride room for atoms, a whole number of blocks
 * @param cellRoom room for cell starts, a whole number of scan blocks
 * @param tableRoom room for the potential's coefficients
 * @param bonds the three-body bonds that an atom is expected not to exceed
 * @param rowBits 2^rowBits threads share an atom
 * @param block threads in a block of the list and step tasks
 * @param packing that of the {@link Rows}
 * @param rowCapacity words in a list row
 * @param parcelRoom doubles that cross the bus each way in one exchange; 0 unless the run is hybrid or has several processes
 * @param stagingRoom ints in the staging buffer; 0 unless the host builds the lists
 * @param evaluates whether a caller moves the atoms, so that there are no steps
 * @param audited whether lists are kept until a pair is really missing, while the device has all atoms
 * @param brick present if several processes share the job
 */
record Shape(
        int stride,
        int cellRoom,
        int tableRoom,
        int bonds,
        int features,
        int rowBits,
        int block,
        int packing,
        int rowCapacity,
        int parcelRoom,
        int stagingRoom,
        boolean gpu,
        boolean evaluates,
        boolean audited,
        FieldShape field,
        StepShape program,
        Optional<BrickShape> brick) {
    /** Threads that keep a large GPU busy. On an H200, 32,000 atoms run 7% faster with four threads each than eight. */
    private static final int BUSY_THREADS = 150_000;
    /** A thread with fewer entries than this spends its time on other things. */
    private static final int ENTRIES_PER_THREAD = 8;
    /** While longer rows are built, adjacent threads drift apart and their writes scatter: on an H100, half the speed at 900. */
    private static final int LONGEST_ROW = 250;

    /** Room is a multiple of this many atoms and cells, so that small systems share their kernels. */
    private static final int GRAIN = 2048;
    /** Tables get at least this much room, so that most changes of potential compile nothing. */
    private static final int LEAST_TABLE = 1 << 18;

    /**
     * @param neededWords the longest row that these atoms are known to need, or 0
     * @param neededBonds the same for an atom's bonds
     */
    static Shape of(Setup setup, boolean gpu, int neededWords, int neededBonds, Optional<BrickShape> brick) {
        Execution execution = setup.execution();
        int atoms = brick.map(BrickShape::atoms).orElse(setup.job().atoms().count());
        int[] grid = new int[Frame.GRID_SIZE];
        int cells = setup.writeListGrid(grid, atoms, brick.map(BrickShape::extent)),
                stride = setup.stride(grains(atoms));
        int rowBits = Integer.numberOfTrailingZeros(execution
                .pinned()
                .threadsPerAtom()
                .orElse(
                        gpu
                                ? threadsPerAtom(
                                        setup, brick.map(BrickShape::processes).orElse(1))
                                : 1));
        int packing = Rows.packing((long) stride << setup.geometry().copyBits());
        int capacity = Math.max(setup.rowCapacity(1 << rowBits, packing), Rows.grown(neededWords));
        long oneAtom = PackedList.HEADER_ROWS + (((long) capacity * Rows.perWord(packing)) << rowBits);
        // No larger than the whole list, which is all that a small system needs to send.
        long staging = Math.clamp(execution.stagingBytes() / Integer.BYTES, oneAtom, oneAtom * stride);
        long halo = execution.backend() == Backend.HYBRID
                ? grains(haloAtoms(atoms, grid, Kernels.hops(setup.features())))
                : 0;
        return new Shape(
                stride, // A brick also scans a count for each atom.
                (int) grains(Math.max(cells + 1, brick.isPresent() ? stride : 0)),
                setup.job().pairs().tableLength(setup.siteBits()),
                Math.max(setup.bondRoom(), neededBonds),
                setup.features()
                        | brick.map(own -> Frame.GHOSTS | Interior.feature(setup, own.processes()))
                                .orElse(0),
                rowBits,
                execution.pinned().blockSize().orElse(Control.BLOCK),
                packing,
                capacity,
                Parcel.POSITIONS
                        * (int) Math.max(
                                halo, brick.map(own -> grains(own.border())).orElse(0L)),
                execution.lists() == ListMode.HOST ? (int) staging : 0,
                gpu,
                setup.job().evaluates(),
                brick.isEmpty() && setup.audits(gpu),
                FieldShape.of(setup),
                StepShape.of(setup.program(), setup.job().field().addends().isEmpty()),
                brick);
    }

    /** This shape with some room to spare, so that a system that changes a little compiles nothing again. */
    Shape roomy() {
        int cells = (int) grains(cellRoom + cellRoom / 2L);
        return new Shape(
                stride,
                cells,
                (features & Kernels.TABULATED) == 0 ? tableRoom : Math.max(LEAST_TABLE, tableRoom + tableRoom / 2),
                bonds,
                features,
                rowBits,
                block,
                packing,
                rowCapacity + 1,
                parcelRoom,
                stagingRoom,
                gpu,
                evaluates,
                audited,
                field.roomy(),
                program,
                brick);
    }

    /** Whether kernels compiled for this shape give the same results as those for the other would, about as fast. */
    boolean serves(Shape other) {
        return stride >= other.stride
                && stride / 2 <= other.stride
                && cellRoom >= other.cellRoom
                && tableRoom >= other.tableRoom
                && bondRoom() >= other.bondRoom()
                && features == other.features
                && evaluates == other.evaluates
                && audited == other.audited
                && rowBits == other.rowBits
                && block == other.block
                && (packing == other.packing || other.packing == Rows.NARROW || packing == Rows.RELATIVE)
                && rowCapacity * Rows.perWord(packing) >= other.rowCapacity * Rows.perWord(other.packing)
                && parcelRoom >= other.parcelRoom
                && stagingRoom >= other.stagingRoom
                && stagingRoom / 2 <= other.stagingRoom
                && brick.map(own -> own.serves(other.brick.orElseThrow())).orElse(true)
                && field.serves(other.field)
                && program.hasRoomFor(other.program);
    }

    /** Whether the host may compute some atoms' pair forces, while the device does all else. */
    boolean sharesPairs() {
        return parcelRoom > 0 && brick.map(BrickShape::hybrid).orElse(true) && (features & Frame.LINKED) != 0;
    }

    /** Room for what is looked up by origin. */
    int origins() {
        return brick.map(BrickShape::origins).orElse(stride);
    }

    /** In a brick, the last column has a slot for each of the whole job's origins. */
    int tagColumns() {
        return Columns.tags(features) + (brick.isPresent() && (features & Frame.LINKED) != 0 ? origins() / stride : 0);
    }

    int rows() {
        return stride << rowBits;
    }

    /** A split or a brick cannot take back a step that one side has made, so there every list entry has room to be a bond. */
    int bondRoom() {
        return bonds > 0 && parcelRoom > 0 ? (rowCapacity * Rows.perWord(packing)) << rowBits : bonds;
    }

    /** Forces that take more tasks get fewer steps. A brick meets the others after each. */
    List<Slot> cycle() {
        List<Slot> slots = evaluates || brick.isPresent() ? List.of() : program.cycle(gpu);
        int step = program.step().size();
        return slots.subList(0, step * Math.ceilDiv(slots.size(), step * Kernels.hops(features) + field.tasks()));
    }

    /** The threads of a task that runs passes: as many as an H100 holds at once, or few where that is rare. */
    int passThreads() {
        int grain = StageTasksMixed.BLOCK * StageTasksMixed.TEAM;
        return grain
                * Math.min(
                        Math.ceilDiv(stride, grain),
                        gpu && !program.step().stream().allMatch(Slot::isLight) ? 24 : 8);
    }

    private static int threadsPerAtom(Setup setup, int processes) {
        int threads = 1;
        while (threads < 32
                && gainsFromHalving(
                        (long) threads * setup.population() / processes,
                        setup.geometry().expectedNeighbors() / threads)) {
            threads *= 2;
        }
        return threads;
    }

    private static boolean gainsFromHalving(long rows, double entries) {
        return entries > LONGEST_ROW
                || (2 * rows <= BUSY_THREADS && entries >= 2 * ENTRIES_PER_THREAD)
                || (rows <= BUSY_THREADS && 2 * entries > LONGEST_ROW);
    }

    /** The atoms in a halo of a uniform system. A larger halo takes several exchanges. */
    private static int haloAtoms(int atoms, int[] grid, int hops) {
        int axis = grid[Frame.CELLS + 2] > 1 ? 2 : 1;
        return (int) Math.min(
                atoms, 1.1 * atoms * (2 * hops * grid[Frame.STENCIL + axis] + 1) / grid[Frame.CELLS + axis]);
    }

    static long grains(long count) {
        return Math.ceilDiv(Math.max(1, count), GRAIN) * GRAIN;
    }
}
