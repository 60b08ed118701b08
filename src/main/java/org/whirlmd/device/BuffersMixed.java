package org.whirlmd.device;

import static org.whirlmd.device.SortTasks.SCAN;

import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.stream.IntStream;
import org.whirlmd.dynamics.program.Stage;
import org.whirlmd.neighbor.Fixed;
import org.whirlmd.neighbor.Frame;
import org.whirlmd.neighbor.Rows;
import org.whirlmd.neighbor.SortedAtoms;
import uk.ac.manchester.tornado.api.types.arrays.DoubleArray;
import uk.ac.manchester.tornado.api.types.arrays.IntArray;

/**
 * The buffers of one {@link Shape}. Between an upload and a download, the device holds the current copy of the inputs and
 * the workspace. The others cross the bus with each graph that uses them.
 */
final class BuffersMixed {
    final SortedAtoms atoms;
    final double[] frame;
    final int[] grid = new int[Frame.GRID_SIZE];
    final int[] code;
    final double[] store;

    final int[] omissions;
    /** In the model's order. */
    final @Fixed int[] badges;

    final @Fixed int[] sites;
    final float[] forces;
    final long[] words;
    final int[] lengths;
    final IntArray counts;
    final int[] offsets;
    final int[] blockOffsets;
    final IntArray blockTotals;
    final IntArray grandTotal = new IntArray(1);
    /** Each thread's sums and locals in a task that runs passes. */
    final double[] work;

    final double[] blockSums;

    final IntArray control;
    /** See {@link Orders#slot}. */
    private final List<int[]> seats;
    /** The frame on its way up or down. */
    final DoubleArray mailbox;

    final int[] staging;
    final DoubleArray inbox;
    final DoubleArray outbox;

    /** The slots of a brick's exports, and then of its ghosts. */
    final int[] border;

    BuffersMixed(Shape shape) {
        int stride = shape.stride();
        StepShape program = shape.program();
        atoms = new SortedAtoms(stride, shape.cellRoom(), program.columns(), shape.tagColumns());
        frame = new double[program.frameRoom()];
        code = new int[program.codeRoom()];
        store = new double[program.storeRoom()];
        badges = new @Fixed int[(shape.features() & Frame.CHARGED) == 0 ? 1 : shape.origins()];
        sites = new @Fixed int[6 * stride + ((shape.features() & Frame.CHARGED) == 0 ? 1 : stride)];
        omissions = new int[shape.field().omissionRoom()];
        forces = new float[shape.field().accounts().columns() * stride];
        words = new long[Rows.words(shape.rows(), shape.rowCapacity())];
        lengths = new int[shape.rows() + Interior.marks(shape.rows(), shape.features())];
        counts = new IntArray(shape.cellRoom());
        offsets = new int[shape.cellRoom()];
        blockOffsets = new int[Math.ceilDiv(shape.cellRoom() / SCAN, SCAN) * SCAN];
        blockTotals = new IntArray(blockOffsets.length);
        work = new double[work(shape)];
        blockSums = new double[Stage.MOST_SUMS * shape.passThreads() / StageTasksMixed.BLOCK];
        int slots = Math.max(shape.cycle().size(), program.any().size());
        control = IntArray.fromSegmentShallow(
                PinnedMemory.room(Control.ORDERS + Control.ORDER_SIZE * slots, Integer.BYTES));
        seats = IntStream.range(0, slots).mapToObj(slot -> new int[] {slot}).toList();
        mailbox = PinnedMemory.doubles(frame.length);
        staging = new int[shape.stagingRoom()];
        inbox = PinnedMemory.doubles(Math.max(1, shape.parcelRoom()));
        outbox = PinnedMemory.doubles(inbox.getSize());
        border = new int
                [shape.parcelRoom() == 0
                        ? 0
                        : 2 * shape.brick().map(BrickShape::border).orElse(1)];
        grid[Frame.ROW_CAPACITY] = shape.rowCapacity();
        grid[Frame.BADGES] = 6 * stride;
    }

    /** The device memory that these buffers need, to within a percent. */
    static long bytes(Shape shape) {
        long perAtom = 2 * (8L * shape.program().columns() + 4L * shape.tagColumns())
                + 4 * 4
                + ((shape.features() & Frame.CHARGED) == 0 ? 6L : 8L) * Float.BYTES
                + (long) shape.field().accounts().columns() * Float.BYTES;
        long others = 3 * 4L * shape.cellRoom()
                + 2 * 8L * shape.parcelRoom()
                + 4L * shape.stagingRoom()
                + 8L * shape.program().storeRoom()
                + 4L * shape.field().omissionRoom();
        return perAtom * shape.stride() + (8L * shape.rowCapacity() + 4) * shape.rows() + others + 8L * work(shape);
    }

    /** The buffers that go up with the atoms. */
    List<Object> inputs() {
        List<Object> inputs = new ArrayList<>(List.of(
                atoms.motion(),
                atoms.tags(),
                atoms.anchors,
                atoms.starts,
                frame,
                grid,
                code,
                store,
                omissions,
                badges));
        if (border.length > 0) {
            inputs.add(border);
        }
        return inputs;
    }

    /** The buffers that go up only once; the device fills most of them itself. */
    List<Object> workspace() {
        List<Object> workspace = new ArrayList<>(seats);
        Collections.addAll(
                workspace,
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
                work,
                blockSums);
        return workspace;
    }

    int[] seat(int slot) {
        return seats.get(slot);
    }

    private static int work(Shape shape) {
        return (Stage.MOST_SUMS + shape.program().locals()) * shape.passThreads();
    }
}
