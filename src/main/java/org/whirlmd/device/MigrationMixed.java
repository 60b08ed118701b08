package org.whirlmd.device;

import static org.whirlmd.device.Control.BLOCK;
import static uk.ac.manchester.tornado.api.common.TaskPackage.createPackage;
import static uk.ac.manchester.tornado.api.enums.DataTransferMode.EVERY_EXECUTION;

import java.lang.foreign.MemorySegment;
import java.lang.foreign.ValueLayout;
import java.util.List;
import java.util.Optional;
import org.whirlmd.device.Graphs.Graph;
import org.whirlmd.engine.Cargo;
import org.whirlmd.engine.Chart;
import org.whirlmd.engine.Dispatch;
import org.whirlmd.neighbor.Columns;
import org.whirlmd.neighbor.Frame;
import org.whirlmd.neighbor.Ranges;
import org.whirlmd.neighbor.SortedAtoms;
import uk.ac.manchester.tornado.api.KernelContext;
import uk.ac.manchester.tornado.api.types.arrays.DoubleArray;
import uk.ac.manchester.tornado.api.types.arrays.IntArray;

/** The buffers through which a brick's atoms and ghosts come and go at a list build; see {@link MigrationTasks}. */
final class MigrationMixed {
    /** A ghost's entry and an export's name take 8 numbers. The rest is for atoms that migrate, which are far fewer. */
    private static final int NUMBERS_PER_GHOST = 9;

    private final Shape shape;
    private final BuffersMixed buffers;
    private final int mostGhosts;
    private final double[] chart;
    private final int[] companions;
    private final DoubleArray outtake, intake;

    /** For each cell, the newcomers so far; 0 between uses. */
    private final int[] bound;

    private final double[] entry;
    private int builds;

    MigrationMixed(BrickShape brick, Shape shape, BuffersMixed buffers) {
        this.shape = shape;
        this.buffers = buffers;
        mostGhosts = brick.border();
        chart = new double[Chart.length(brick.processes())];
        companions = new int[Math.max(1, brick.companions())];
        outtake = new DoubleArray(Math.multiplyExact(NUMBERS_PER_GHOST, mostGhosts));
        intake = new DoubleArray(outtake.getSize());
        bound = new int[shape.cellRoom()];
        entry = new double[MigrationTasks.RECORD + shape.program().columns() + Columns.TAGS];
    }

    static long bytes(BrickShape brick) {
        return 2L * Double.BYTES * NUMBERS_PER_GHOST * brick.border() + (long) Integer.BYTES * brick.companions();
    }

    /** The buffers that go up with the atoms. */
    List<Object> inputs() {
        return List.of(chart, companions);
    }

    void load(Cargo cargo) {
        beginBuild(cargo);
        System.arraycopy(cargo.chart(), 0, chart, 0, cargo.chart().length);
        System.arraycopy(cargo.companions(), 0, companions, 0, cargo.companions().length);
    }

    /** After the tasks of {@link #addPacking}, what they packed for a cargo; nothing if it had no room or cannot be trusted. */
    Optional<Dispatch> dispatch(Cargo cargo) {
        long numbers = buffers.control.get(Control.DISPATCHED);
        return numbers > outtake.getSize() || buffers.control.get(Control.INCOMPLETE) != 0
                ? Optional.empty()
                : Optional.of(new Dispatch(outtake.getSegment().asSlice(0, Double.BYTES * numbers), cargo.width() + 3));
    }

    /** Prepares the next sort to take in a cargo's atoms and ghosts. Returns false if they might not fit. */
    boolean stage(Cargo cargo, double[] frame) {
        IntArray control = buffers.control;
        int count = cargo.count(), ghosts = count - cargo.owned();
        long numbers = (long) MigrationTasks.RECORD * count
                + (long) cargo.width() * cargo.owned()
                + (long) Cargo.GHOST_WIDTH * ghosts
                + cargo.exports();
        if (cargo.kept() + count > shape.stride()
                || Math.max(ghosts, cargo.exports()) > mostGhosts
                || numbers > intake.getSize()) {
            return false;
        }
        control.set(Control.ARRIVALS, cargo.owned());
        control.set(Control.NEWCOMERS, count);
        beginBuild(cargo);
        writeEntries(cargo, frame);
        for (int index = 0, at = MigrationTasks.entry(count, control); index < cargo.exports(); index++) {
            int atom = cargo.exported(index);
            intake.set(at + index, atom < 0 ? cargo.dispatch().slot(atom) : -1 - MigrationTasks.entry(atom, control));
        }
        return true;
    }

    void addPacking(Graph graph) {
        BuffersMixed b = buffers;
        double[] motion = b.atoms.motion(), places = b.atoms.spareMotion();
        int stride = shape.stride();
        graph.add(
                "measure",
                stride,
                BLOCK,
                (name, _) -> createPackage(
                        name,
                        MigrationTasks::measureEntries,
                        new KernelContext(),
                        motion,
                        b.atoms.tags(),
                        places,
                        b.atoms.cells,
                        b.counts,
                        b.frame,
                        b.grid,
                        chart,
                        companions,
                        b.control,
                        stride,
                        shape.features()));
        ListGraphsMixed.addScans(graph, b, shape);
        graph.add(
                "pack",
                stride,
                BLOCK,
                (name, blocks) -> createPackage(
                        name,
                        MigrationTasks::packEntries,
                        outtake,
                        motion,
                        b.atoms.tags(),
                        places,
                        b.offsets,
                        b.blockOffsets,
                        b.grandTotal,
                        b.grid,
                        chart,
                        b.control,
                        stride,
                        outtake.getSize(),
                        blocks));
        graph.tasks().transferToHost(EVERY_EXECUTION, outtake);
    }

    void addBinning(Graph graph) {
        graph.tasks().transferToDevice(EVERY_EXECUTION, intake);
        graph.add(
                "binNewcomers",
                mostNewcomers(),
                BLOCK,
                (name, _) -> createPackage(
                        name,
                        MigrationTasks::binNewcomers,
                        new KernelContext(),
                        intake,
                        buffers.counts,
                        buffers.control));
    }

    void addScattering(Graph graph) {
        BuffersMixed b = buffers;
        graph.add(
                "scatterNewcomers",
                mostNewcomers(),
                BLOCK,
                (name, blocks) -> createPackage(
                        name,
                        MigrationTasks::scatterNewcomers,
                        intake,
                        b.atoms.spareMotion(),
                        b.atoms.spareTags(),
                        b.border,
                        b.atoms.cells,
                        b.atoms.starts,
                        b.offsets,
                        b.blockOffsets,
                        b.grandTotal,
                        b.grid,
                        b.control,
                        shape.stride(),
                        shape.program().columns(),
                        blocks));
    }

    void addAfterSort(Graph graph) {
        if ((shape.features() & Frame.OVERLAPS) != 0) {
            graph.add(
                    "rim",
                    mostGhosts,
                    BLOCK,
                    (name, blocks) -> createPackage(
                            name,
                            Interior::markRim,
                            buffers.border,
                            buffers.lengths,
                            buffers.control,
                            shape.stride(),
                            shape.rowBits(),
                            blocks));
        }
        if ((shape.features() & Frame.LINKED) != 0) {
            graph.add(
                    "partners",
                    shape.stride(),
                    BLOCK,
                    (name, blocks) -> createPackage(
                            name,
                            MigrationTasks::findPartners,
                            buffers.atoms.tags(),
                            companions,
                            buffers.grid,
                            buffers.control,
                            shape.stride(),
                            blocks));
        }
    }

    private void beginBuild(Cargo cargo) {
        buffers.control.set(Control.EXPORTS, cargo.exports());
        buffers.control.set(Control.BUILD, ++builds);
    }

    private int mostNewcomers() {
        return intake.getSize() / (MigrationTasks.RECORD + Cargo.GHOST_WIDTH);
    }

    /** The device could rank newcomers within a cell only with atomics that hand out places, which would not repeat. */
    private void writeEntries(Cargo cargo, double[] frame) {
        SortedAtoms scratch = buffers.atoms;
        cargo.stage(scratch);
        Ranges.forEach(cargo.count(), (from, to) -> scratch.bin(from, to, frame, buffers.grid));
        for (int atom = 0; atom < cargo.count(); atom++) {
            entry[MigrationTasks.CELL] = scratch.cells[atom];
            entry[MigrationTasks.RANK] = bound[scratch.cells[atom]]++;
            if (atom < cargo.owned()) {
                cargo.write(atom, entry, MigrationTasks.RECORD);
            } else {
                cargo.writeGhost(atom, entry, MigrationTasks.RECORD);
            }
            int at = MigrationTasks.entry(atom, buffers.control), end = MigrationTasks.entry(atom + 1, buffers.control);
            MemorySegment.copy(
                    entry, 0, intake.getSegment(), ValueLayout.JAVA_DOUBLE, (long) Double.BYTES * at, end - at);
        }
        for (int atom = 0; atom < cargo.count(); atom++) {
            bound[scratch.cells[atom]] = 0;
        }
    }
}
