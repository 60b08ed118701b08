package org.whirlmd.device;

import static org.whirlmd.device.Control.BLOCK;
import static org.whirlmd.device.SortTasks.SCAN;
import static uk.ac.manchester.tornado.api.common.TaskPackage.createPackage;

import java.util.Optional;
import org.whirlmd.device.Graphs.Graph;
import org.whirlmd.neighbor.Frame;
import org.whirlmd.neighbor.PackedList;
import uk.ac.manchester.tornado.api.KernelContext;

/** Adds the tasks that sort atoms and make their lists to graphs. */
final class ListGraphsMixed {
    private ListGraphsMixed() {}

    static void addRebuild(Graph graph, BuffersMixed buffers, Shape shape, Optional<MigrationMixed> migration) {
        int stride = shape.stride();
        double[] motion = buffers.atoms.motion(), spareMotion = buffers.atoms.spareMotion();
        int[] tags = buffers.atoms.tags(), spareTags = buffers.atoms.spareTags();
        graph.add(
                "bin",
                stride,
                BLOCK,
                (name, _) -> createPackage(
                        name,
                        SortTasks::binAtoms,
                        new KernelContext(),
                        motion,
                        buffers.atoms.anchors,
                        buffers.atoms.cells,
                        buffers.counts,
                        buffers.frame,
                        buffers.grid,
                        buffers.control,
                        stride));
        migration.ifPresent(own -> own.addBinning(graph));
        addScans(graph, buffers, shape);
        graph.add(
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
                        buffers.atoms.cells,
                        buffers.atoms.starts,
                        buffers.offsets,
                        buffers.blockOffsets,
                        buffers.grid,
                        buffers.control,
                        stride,
                        shape.program().columns(),
                        blocks));
        migration.ifPresent(own -> own.addScattering(graph));
        graph.add(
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
                        buffers.atoms.anchors,
                        buffers.atoms.starts,
                        buffers.offsets,
                        buffers.blockOffsets,
                        buffers.frame,
                        buffers.grid,
                        buffers.control,
                        stride,
                        shape.program().columns(),
                        blocks));
        if ((shape.features() & (Frame.LINKED | Frame.OMITS | Frame.CHARGED)) != 0) {
            graph.add(
                    "link",
                    stride,
                    BLOCK,
                    (name, blocks) -> createPackage(
                            name,
                            ListTasksMixed::linkAtoms,
                            tags,
                            buffers.omissions,
                            buffers.badges,
                            buffers.sites,
                            buffers.grid,
                            buffers.control,
                            stride,
                            shape.features(),
                            blocks));
        }
        migration.ifPresent(own -> own.addAfterSort(graph));
        graph.add(
                "list",
                shape.rows(),
                shape.block(),
                (name, blocks) -> createPackage(
                        name,
                        ListTasksMixed::buildLists,
                        motion,
                        buffers.atoms.anchors,
                        buffers.atoms.starts,
                        tags,
                        buffers.omissions,
                        buffers.sites,
                        buffers.words,
                        buffers.lengths,
                        buffers.frame,
                        buffers.grid,
                        buffers.control,
                        stride,
                        shape.rowBits(),
                        shape.packing(),
                        shape.features(),
                        blocks));
    }

    /** Turns the counts into their prefix sums, and clears them. */
    static void addScans(Graph graph, BuffersMixed buffers, Shape shape) {
        graph.add(
                "scanCells",
                shape.cellRoom(),
                SCAN,
                (name, _) -> createPackage(
                        name,
                        SortTasks::scanCounts,
                        new KernelContext(),
                        buffers.counts,
                        buffers.offsets,
                        buffers.blockTotals,
                        1));
        graph.add(
                "scanBlocks",
                SCAN,
                SCAN,
                (name, _) -> createPackage(
                        name,
                        SortTasks::scanCounts,
                        new KernelContext(),
                        buffers.blockTotals,
                        buffers.blockOffsets,
                        buffers.grandTotal,
                        buffers.blockOffsets.length / SCAN));
    }

    static void addRepacking(Graph repack, BuffersMixed buffers, Shape shape) {
        int threads = Math.min(shape.stride(), buffers.staging.length / PackedList.HEADER_ROWS) << shape.rowBits();
        repack.add(
                "chunk",
                threads,
                BLOCK,
                (name, blocks) -> createPackage(
                        name,
                        SortTasks::repackChunk,
                        buffers.staging,
                        buffers.grid,
                        buffers.words,
                        buffers.lengths,
                        buffers.control,
                        shape.rowBits(),
                        shape.packing(),
                        shape.features(),
                        blocks));
    }
}
