package org.whirlmd.device;

import static org.whirlmd.device.Control.BLOCK;
import static org.whirlmd.device.SortTasks.SCAN;
import static uk.ac.manchester.tornado.api.common.TaskPackage.createPackage;
import static uk.ac.manchester.tornado.api.enums.DataTransferMode.EVERY_EXECUTION;
import static uk.ac.manchester.tornado.api.enums.DataTransferMode.FIRST_EXECUTION;

import java.util.Arrays;
import java.util.stream.Stream;
import org.whirlmd.device.Graphs.Graph;
import org.whirlmd.engine.Totals;
import org.whirlmd.force.LennardJonesMixed;
import org.whirlmd.neighbor.Columns;
import org.whirlmd.neighbor.Fixed;
import org.whirlmd.neighbor.Frame;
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
    final IntArray control = new IntArray(Control.SIZE);
    final DoubleArray sums = new DoubleArray(Totals.SUMS * StepTasksMixed.PARTS);

    /** Sends the atoms, sorted, and the parameters. */
    final Graph upload;
    /** Rebuilds the lists if asked to, then steps until it reaches the goal, the lists go stale or the tasks run out. */
    final Graph cycle;

    final Graph measure;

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
        grid[Frame.ROW_CAPACITY] = shape.rowCapacity();

        graphs = new Graphs(device);
        upload = graphs.add("upload", false);
        cycle = graphs.add("cycle", true);
        measure = graphs.add("measure", true);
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
            addStep("step" + step, step % 2 * Control.COPY);
        }
        cycle.tasks().transferToHost(EVERY_EXECUTION, control);

        measure.tasks().consumeFromDevice(shared).transferToDevice(EVERY_EXECUTION, control);
        addMeasurement();
        measure.tasks().transferToHost(EVERY_EXECUTION, sums);
    }

    /** The device memory that a shape needs, to within a percent. */
    static long bytes(Shape shape) {
        long perAtom = 2 * (8 * Columns.MOTION + 4 * Columns.TAGS) + 4 * 4 + (6 + Columns.FORCES) * Float.BYTES;
        return perAtom * shape.stride() + (8L * shape.rowCapacity() + 4) * shape.rows() + 3 * 4L * shape.cellRoom();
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
                BLOCK,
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

    private void addStep(String step, int copy) {
        if (shape.rowBits() == 0) {
            cycle.add(
                    step,
                    shape.rows(),
                    BLOCK,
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
            cycle.add(
                    step,
                    shape.rows(),
                    BLOCK,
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
                            shape.features()));
        }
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
                        grid,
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
