package org.whirlmd.device;

import static org.whirlmd.device.Control.BLOCK;
import static uk.ac.manchester.tornado.api.common.TaskPackage.createPackage;

import java.util.List;
import java.util.stream.IntStream;
import org.whirlmd.device.Graphs.Graph;
import org.whirlmd.force.kspace.ParticleMesh;
import org.whirlmd.model.WhirlException;
import org.whirlmd.neighbor.Frame;
import uk.ac.manchester.tornado.api.KernelContext;
import uk.ac.manchester.tornado.api.types.arrays.FloatArray;

/** A {@link ParticleMesh} on a device. */
final class DeviceMeshMixed extends DeviceStencilsMixed {
    /** The local memory that every GPU gives a block, and the most lines that share it. */
    private static final int LOCAL_BYTES = 32 << 10, WIDEST_PANEL = 8;

    private final float[] spectrum;

    /** The passes go back and forth between the fields and this. */
    private final FloatArray spare;

    DeviceMeshMixed(LongRangeShape.Grid grid, Shape shape, BuffersMixed buffers) {
        super(grid, shape, buffers);
        spectrum = new float[2 * grid.points()];
        spare = new FloatArray(grid.numbers());
    }

    @Override
    public List<Object> workspace() {
        return List.of(spectrum, narrow, wide, fields, spare);
    }

    @Override
    public void add(Graph graph, int slot, int features) {
        BuffersMixed b = buffers;
        addSpreading(graph, slot);
        boolean tooLong = room(Math.max(nx, Math.max(ny, nz)), 1) * Float.BYTES > LOCAL_BYTES;
        boolean library = CuFftTasks.chosen(graph.device(), grid.points(), tooLong);
        for (int pass = 0; pass < FourierTasksMixed.PASSES; pass++) {
            if (library) {
                addLibraryPass(graph, slot, pass);
            } else {
                addPass(graph, slot, pass);
            }
        }
        addGathering(graph, slot);
        if ((features & Frame.MEASURED) != 0) {
            graph.add(
                    "book",
                    stride,
                    BLOCK,
                    (name, blocks) -> createPackage(
                            name,
                            StencilTasksMixed::bookWaves,
                            b.sites,
                            b.grid,
                            spectrum,
                            table,
                            b.forces,
                            b.frame,
                            constants,
                            b.control,
                            b.seat(slot),
                            stride,
                            nx,
                            ny,
                            nz,
                            column,
                            blocks));
        }
    }

    private void addPass(Graph graph, int slot, int pass) {
        int n = grid.size().get(pass % 3), panel = panel(n), threads = FourierTasksMixed.threads(n, panel);
        int radix = IntStream.rangeClosed(1, (int) Math.sqrt(n))
                .filter(factor -> n % factor == 0)
                .max()
                .orElseThrow();
        FloatArray in = pass % 2 == 0 ? fields : spare, out = pass % 2 == 0 ? spare : fields;
        graph.add(
                "fourier" + pass + "of",
                Math.ceilDiv(lines(pass), panel) * threads,
                threads,
                (name, _) -> createPackage(
                        name,
                        FourierTasksMixed::transformLines,
                        new KernelContext(),
                        narrow,
                        wide,
                        scales,
                        spectrum,
                        in,
                        out,
                        table,
                        buffers.frame,
                        constants,
                        buffers.control,
                        buffers.seat(slot),
                        nx,
                        ny,
                        nz,
                        grid.fields(),
                        pass,
                        panel,
                        radix,
                        room(n, panel)));
    }

    /** cuFFT's tasks transform only adjacent numbers, so a task of ours turns the axes after each. */
    private void addLibraryPass(Graph graph, int slot, int pass) {
        int n = grid.size().get(pass % 3), lines = lines(pass);
        if (pass % 3 == 0) {
            graph.add(
                    "stage",
                    n * lines,
                    BLOCK,
                    (name, blocks) -> createPackage(
                            name,
                            FourierTasksMixed::stageLines,
                            narrow,
                            wide,
                            scales,
                            spectrum,
                            fields,
                            table,
                            buffers.frame,
                            constants,
                            buffers.control,
                            buffers.seat(slot),
                            nx,
                            ny,
                            nz,
                            grid.fields(),
                            pass,
                            blocks));
        }
        CuFftTasks.add(graph, "cufft" + pass + "of" + slot, fields, spare, n, lines);
        graph.add(
                "turn",
                n * lines,
                BLOCK,
                (name, blocks) -> createPackage(
                        name,
                        FourierTasksMixed::turnLines,
                        spare,
                        spectrum,
                        fields,
                        grid.points(),
                        n,
                        lines,
                        pass,
                        blocks));
    }

    private int lines(int pass) {
        return FourierTasksMixed.numbers(pass, grid.points(), grid.fields())
                / grid.size().get(pass % 3);
    }

    private int panel(int n) {
        return IntStream.iterate(WIDEST_PANEL, panel -> panel > 0, panel -> panel / 2)
                .filter(panel -> room(n, panel) * Float.BYTES <= LOCAL_BYTES)
                .findFirst()
                .orElseThrow(() -> new WhirlException("The kspace mesh of " + grid.size()
                        + " is too long for this device's transform, which takes " + (LOCAL_BYTES / Float.BYTES - 4) / 6
                        + " points along an edge in this precision"));
    }

    private static int room(int n, int panel) {
        return 2 * n + 4 * (n | 1) * panel;
    }
}
