package org.whirlmd.device;

import static org.whirlmd.device.Control.BLOCK;
import static org.whirlmd.device.SortTasks.SCAN;
import static uk.ac.manchester.tornado.api.common.TaskPackage.createPackage;
import static uk.ac.manchester.tornado.api.enums.DataTransferMode.EVERY_EXECUTION;
import static uk.ac.manchester.tornado.api.enums.DataTransferMode.FIRST_EXECUTION;

import java.util.Arrays;
import java.util.stream.Stream;
import org.whirlmd.device.Graphs.Graph;
import org.whirlmd.engine.Parcel;
import org.whirlmd.engine.Totals;
import org.whirlmd.force.LennardJonesMixed;
import org.whirlmd.neighbor.Columns;
import org.whirlmd.neighbor.Fixed;
import org.whirlmd.neighbor.Frame;
import org.whirlmd.neighbor.PackedList;
import org.whirlmd.neighbor.Rows;
import org.whirlmd.neighbor.SortedAtoms;
import uk.ac.manchester.tornado.api.KernelContext;
import uk.ac.manchester.tornado.api.common.TornadoDevice;
import uk.ac.manchester.tornado.api.types.arrays.DoubleArray;
import uk.ac.manchester.tornado.api.types.arrays.IntArray;

/**
 * The buffers and task graphs of one {@link Shape}. Between an {@link #upload} and a download, the device holds the
 * current copy of every array but {@link #control} and {@link #sums}, which cross the bus with each graph that uses them.
 */
final class DevicePlanMixed implements AutoCloseable {
    /** Step tasks in a cycle: even, and more than most lists last. Those after a stop return at once. */
    static final int STEPS = 16;

    private static final int SUM_THREADS = 16_384;

    final Shape shape;
    final SortedAtoms atoms;
    final double[] frame;
    final int[] grid = new int[Frame.GRID_SIZE];
    final float[] coefficients;
    final float[] forces;
    final int[] lengths;
    final int[] staging;
    final DoubleArray inbox;
    final DoubleArray outbox;
    final IntArray control = new IntArray(Control.SIZE);
    final DoubleArray sums = new DoubleArray(Totals.SUMS * StepTasksMixed.PARTS);

    /** Sends the atoms, sorted, and the parameters. */
    final Graph upload;
    /** Rebuilds the lists if asked to, then steps until it reaches the goal, the lists go stale or the tasks run out. */
    final Graph cycle;

    final Graph measure;
    /** Takes in one parcel, makes one step or none, and sends out another parcel. It has tasks only for a hybrid run. */
    final Graph exchange;
    /** Sends the staged chunk of a host-built list and repacks it. It has tasks only if the host builds the lists. */
    final Graph repack;

    private final @Fixed int[] sites;
    private final long[] words;
    private final IntArray counts;
    private final int[] offsets;
    private final int[] blockOffsets;
    private final IntArray blockTotals;
    private final IntArray grandTotal = new IntArray(1);
    private final float[] partialForces;
    private final double[] partialSums;
    private final Graphs graphs;

    DevicePlanMixed(TornadoDevice device, Shape shape) {
        this.shape = shape;
        int stride = shape.stride();
        atoms = new SortedAtoms(stride, shape.cellRoom());
        frame = new double[Frame.BY_TYPE + 2 * shape.types()];
        coefficients = new float[LennardJonesMixed.PER_PAIR * shape.types() * shape.types()];
        forces = new float[Columns.FORCES * stride];
        sites = new @Fixed int[6 * stride];
        lengths = new int[shape.rows()];
        words = new long[Rows.words(shape.rows(), shape.rowCapacity())];
        counts = new IntArray(shape.cellRoom());
        offsets = new int[shape.cellRoom()];
        blockOffsets = new int[Math.ceilDiv(shape.cellRoom() / SCAN, SCAN) * SCAN];
        blockTotals = new IntArray(blockOffsets.length);
        partialForces = new float[shape.rowBits() == 0 ? 1 : 3 * shape.rows()];
        partialSums = new double[Totals.SUMS * Math.min(stride, SUM_THREADS)];
        staging = new int[shape.stagingRoom()];
        inbox = new DoubleArray(Math.max(1, shape.parcelRoom()));
        outbox = new DoubleArray(inbox.getSize());
        grid[Frame.ROW_CAPACITY] = shape.rowCapacity();

        graphs = new Graphs(device);
        upload = graphs.add("upload", false);
        cycle = graphs.add("cycle", true);
        measure = graphs.add("measure", true);
        exchange = graphs.add("exchange", true);
        repack = graphs.add("repack", false);
        Object[] inputs = {atoms.motion(), atoms.tags(), atoms.anchors, atoms.starts, frame, grid, coefficients};
        Object[] workspace = {
            atoms.spareMotion(),
            atoms.spareTags(),
            atoms.cells,
            sites,
            forces,
            words,
            lengths,
            counts,
            offsets,
            blockOffsets,
            blockTotals,
            grandTotal,
            partialForces,
            partialSums
        };
        Object[] shared =
                Stream.concat(Arrays.stream(inputs), Arrays.stream(workspace)).toArray();

        upload.tasks().transferToDevice(EVERY_EXECUTION, inputs).transferToDevice(FIRST_EXECUTION, workspace);
        upload.own(shared);

        cycle.tasks().consumeFromDevice(shared).transferToDevice(EVERY_EXECUTION, control);
        addRebuild();
        for (int step = 0; step < STEPS; step++) {
            addStep(cycle, "step" + step, step % 2 * Control.COPY);
        }
        cycle.tasks().transferToHost(EVERY_EXECUTION, control);

        measure.tasks().consumeFromDevice(shared).transferToDevice(EVERY_EXECUTION, control);
        addMeasurement();
        measure.tasks().transferToHost(EVERY_EXECUTION, sums);

        if (shape.parcelRoom() > 0) {
            exchange.tasks().consumeFromDevice(shared).transferToDevice(EVERY_EXECUTION, control, inbox);
            addExchange();
            exchange.tasks().transferToHost(EVERY_EXECUTION, outbox, control);
        }
        if (shape.stagingRoom() > 0) {
            repack.tasks().consumeFromDevice(shared).transferToDevice(EVERY_EXECUTION, control, staging);
            addRepacking();
            repack.tasks().transferToHost(EVERY_EXECUTION, control);
        }
    }

    /** The device memory that a shape needs, to within a percent. */
    static long bytes(Shape shape) {
        long perAtom = 2 * (8 * Columns.MOTION + 4 * Columns.TAGS) + 4 * 4 + (6 + Columns.FORCES) * Float.BYTES;
        long perRow = 8L * shape.rowCapacity() + 4 + (shape.rowBits() == 0 ? 0 : 3 * Float.BYTES);
        long others = 3 * 4L * shape.cellRoom() + 2 * 8L * shape.parcelRoom() + 4L * shape.stagingRoom();
        return perAtom * shape.stride()
                + perRow * shape.rows()
                + others
                + 8L * Totals.SUMS * Math.min(shape.stride(), SUM_THREADS);
    }

    /** Compiles every graph, by running it with no atoms. */
    void compile() {
        graphs.warmUp();
    }

    @Override
    public void close() {
        graphs.close();
    }

    private void addRebuild() {
        int stride = shape.stride();
        double[] motion = atoms.motion(), spareMotion = atoms.spareMotion();
        int[] tags = atoms.tags(), spareTags = atoms.spareTags();
        cycle.add(
                "bin",
                stride,
                BLOCK,
                (name, _) -> createPackage(
                        name,
                        SortTasks::binAtoms,
                        new KernelContext(),
                        motion,
                        atoms.anchors,
                        atoms.cells,
                        counts,
                        frame,
                        grid,
                        control,
                        stride));
        cycle.add(
                "scanCells",
                shape.cellRoom(),
                SCAN,
                (name, _) -> createPackage(
                        name, SortTasks::scanCounts, new KernelContext(), counts, offsets, blockTotals, 1));
        cycle.add(
                "scanBlocks",
                SCAN,
                SCAN,
                (name, _) -> createPackage(
                        name,
                        SortTasks::scanCounts,
                        new KernelContext(),
                        blockTotals,
                        blockOffsets,
                        grandTotal,
                        blockOffsets.length / SCAN));
        cycle.add(
                "scatter",
                stride,
                BLOCK,
                (name, blocks) -> createPackage(
                        name,
                        SortTasks::scatterAtoms,
                        motion,
                        tags,
                        spareMotion,
                        spareTags,
                        atoms.cells,
                        atoms.starts,
                        offsets,
                        blockOffsets,
                        grid,
                        control,
                        stride,
                        blocks));
        cycle.add(
                "adopt",
                stride,
                BLOCK,
                (name, blocks) -> createPackage(
                        name,
                        SortTasks::adoptOrder,
                        motion,
                        tags,
                        spareMotion,
                        spareTags,
                        atoms.anchors,
                        atoms.starts,
                        offsets,
                        blockOffsets,
                        frame,
                        grid,
                        control,
                        stride,
                        blocks));
        cycle.add(
                "list",
                shape.rows(),
                shape.block(),
                (name, blocks) -> createPackage(
                        name,
                        StepTasksMixed::buildLists,
                        motion,
                        atoms.anchors,
                        atoms.starts,
                        sites,
                        words,
                        lengths,
                        frame,
                        grid,
                        control,
                        stride,
                        shape.rowBits(),
                        shape.perWord(),
                        shape.features(),
                        blocks));
    }

    private void addStep(Graph graph, String step, int copy) {
        if (shape.rowBits() == 0) {
            graph.add(
                    step,
                    shape.rows(),
                    shape.block(),
                    (name, blocks) -> createPackage(
                            name,
                            StepTasksMixed::stepAtoms,
                            atoms.motion(),
                            atoms.tags(),
                            atoms.anchors,
                            sites,
                            forces,
                            words,
                            lengths,
                            frame,
                            grid,
                            coefficients,
                            control,
                            copy,
                            shape.stride(),
                            shape.perWord(),
                            shape.features(),
                            blocks));
        } else {
            graph.add(
                    step,
                    shape.rows(),
                    shape.block(),
                    (name, _) -> createPackage(
                            name,
                            StepTasksMixed::stepRows,
                            new KernelContext(),
                            partialForces,
                            atoms.motion(),
                            atoms.tags(),
                            atoms.anchors,
                            sites,
                            forces,
                            words,
                            lengths,
                            frame,
                            grid,
                            coefficients,
                            control,
                            copy,
                            shape.stride(),
                            shape.rowBits(),
                            shape.perWord(),
                            shape.features(),
                            shape.block()));
        }
    }

    private void addExchange() {
        int threads = shape.parcelRoom() / Parcel.POSITIONS;
        exchange.add(
                "unpack",
                threads,
                BLOCK,
                (name, blocks) -> createPackage(
                        name,
                        ExchangeTasksMixed::unpackAtoms,
                        inbox,
                        atoms.motion(),
                        atoms.anchors,
                        sites,
                        frame,
                        grid,
                        control,
                        shape.stride(),
                        blocks));
        addStep(exchange, "step", 0);
        exchange.add(
                "pack",
                threads,
                BLOCK,
                (name, blocks) -> createPackage(
                        name,
                        ExchangeTasksMixed::packAtoms,
                        outbox,
                        atoms.motion(),
                        atoms.tags(),
                        control,
                        shape.stride(),
                        blocks));
    }

    private void addRepacking() {
        int threads = Math.min(shape.stride(), staging.length / PackedList.HEADER_ROWS) << shape.rowBits();
        repack.add(
                "chunk",
                threads,
                BLOCK,
                (name, blocks) -> createPackage(
                        name,
                        SortTasks::repackChunk,
                        staging,
                        grid,
                        words,
                        lengths,
                        control,
                        shape.rowBits(),
                        shape.perWord(),
                        shape.features(),
                        blocks));
    }

    private void addMeasurement() {
        int stride = shape.stride(), threads = partialSums.length / Totals.SUMS;
        measure.add(
                "forces",
                stride,
                BLOCK,
                (name, blocks) -> createPackage(
                        name,
                        StepTasksMixed::measureAtoms,
                        atoms.motion(),
                        atoms.tags(),
                        sites,
                        forces,
                        words,
                        lengths,
                        frame,
                        grid,
                        coefficients,
                        control,
                        stride,
                        shape.rowBits(),
                        shape.perWord(),
                        shape.features(),
                        blocks));
        measure.add(
                "sumAtoms",
                threads,
                BLOCK,
                (name, blocks) -> createPackage(
                        name,
                        StepTasksMixed::sumAtoms,
                        atoms.motion(),
                        atoms.tags(),
                        forces,
                        frame,
                        control,
                        partialSums,
                        stride,
                        threads,
                        blocks));
        measure.add(
                "sumPartials",
                sums.getSize(),
                BLOCK,
                (name, blocks) -> createPackage(name, StepTasksMixed::sumPartials, partialSums, sums, threads, blocks));
    }
}
