package org.whirlmd.device;

import static org.whirlmd.device.Control.BLOCK;
import static org.whirlmd.device.StencilTasksMixed.ATOMS;
import static org.whirlmd.device.StencilTasksMixed.NARROW;
import static org.whirlmd.device.StencilTasksMixed.THREADS;
import static uk.ac.manchester.tornado.api.common.TaskPackage.createPackage;

import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;
import org.whirlmd.device.Graphs.Graph;
import org.whirlmd.engine.Setup;
import org.whirlmd.force.Addend;
import org.whirlmd.force.kspace.MeshMixed;
import org.whirlmd.force.kspace.ParticleMesh;
import org.whirlmd.model.WhirlException;
import org.whirlmd.neighbor.Frame;
import uk.ac.manchester.tornado.api.KernelContext;
import uk.ac.manchester.tornado.api.types.arrays.FloatArray;
import uk.ac.manchester.tornado.api.types.arrays.IntArray;
import uk.ac.manchester.tornado.api.types.arrays.LongArray;

/** A {@link ParticleMesh} on a device. */
final class DeviceMeshMixed extends DeviceLongRangeMixed {
    /** The local memory that every GPU gives a block, and the most lines that share it. */
    private static final int LOCAL_BYTES = 32 << 10, WIDEST_PANEL = 8;

    private final LongRangeShape.Grid grid;
    private final int nx, ny, nz;
    private final float[] table, spectrum;
    private final float[] scales = new float[2];
    private final IntArray narrow;
    private final LongArray wide;
    /** The passes go back and forth between these, and leave the fields in the first. */
    private final FloatArray fields, spare;

    /** There if several processes share the job. Then charges are spread ahead of the slot that computes forces. */
    final Optional<MeshSumMixed> sum;

    DeviceMeshMixed(LongRangeShape.Grid grid, Shape shape, BuffersMixed buffers) {
        super(shape, buffers);
        this.grid = grid;
        nx = grid.size().x();
        ny = grid.size().y();
        nz = grid.size().z();
        table = new float[MeshMixed.tableLength(grid.size())];
        spectrum = new float[2 * grid.points()];
        narrow = new IntArray(NARROW ? grid.points() : 1);
        wide = new LongArray(NARROW ? 1 : grid.points());
        fields = new FloatArray(grid.numbers());
        spare = new FloatArray(grid.numbers());
        sum = shape.brick().map(_ -> new MeshSumMixed(grid.points(), narrow, wide, buffers.control));
    }

    @Override
    public List<Object> inputs() {
        return List.of(constants, scales, table);
    }

    @Override
    public List<Object> workspace() {
        return List.of(spectrum, narrow, wide, fields, spare);
    }

    @Override
    public void load(Addend addend, Setup setup) {
        super.load(addend, setup);
        ParticleMesh mesh = (ParticleMesh) addend;
        System.arraycopy(MeshMixed.table(mesh), 0, table, 0, table.length);
        int bits = 29 - Math.getExponent(mesh.capacity());
        scales[StencilTasksMixed.TO_FIXED] = Math.scalb(1f, bits);
        scales[StencilTasksMixed.FROM_FIXED] = Math.scalb(1f, -bits);
    }

    void addSpreading(Graph graph, int slot) {
        BuffersMixed b = buffers;
        int threads = stride / ATOMS * THREADS;
        graph.add(
                "spread" + slot,
                threads,
                THREADS,
                (name, _) -> createPackage(
                        name,
                        StencilTasksMixed::spreadCharges,
                        new KernelContext(),
                        b.sites,
                        b.atoms.anchors,
                        b.atoms.tags(),
                        b.frame,
                        b.grid,
                        constants,
                        scales,
                        table,
                        narrow,
                        wide,
                        b.control,
                        slot,
                        stride,
                        nx,
                        ny,
                        nz,
                        grid.order(),
                        sum.isPresent() ? Frame.GHOSTS : 0));
    }

    @Override
    public void add(Graph graph, int slot, int features) {
        BuffersMixed b = buffers;
        int threads = stride / ATOMS * THREADS;
        if (sum.isEmpty()) {
            addSpreading(graph, slot);
        }
        boolean tooLong = room(Math.max(nx, Math.max(ny, nz)), 1) * Float.BYTES > LOCAL_BYTES;
        boolean library = CuFftTasks.chosen(graph.device(), grid.points(), tooLong);
        for (int pass = 0; pass < FourierTasksMixed.PASSES; pass++) {
            if (library) {
                addLibraryPass(graph, slot, pass);
            } else {
                addPass(graph, slot, pass);
            }
        }
        graph.add(
                "gather" + slot,
                threads,
                THREADS,
                (name, _) -> createPackage(
                        name,
                        StencilTasksMixed::gatherForces,
                        new KernelContext(),
                        b.sites,
                        b.atoms.anchors,
                        b.frame,
                        b.grid,
                        constants,
                        table,
                        fields,
                        b.forces,
                        b.control,
                        slot,
                        stride,
                        nx,
                        ny,
                        nz,
                        grid.order(),
                        grid.fields()));
        if ((features & Frame.MEASURED) != 0) {
            graph.add(
                    "book" + slot,
                    stride,
                    BLOCK,
                    (name, blocks) -> createPackage(
                            name,
                            StencilTasksMixed::bookWaves,
                            b.sites,
                            b.atoms.tags(),
                            b.grid,
                            spectrum,
                            table,
                            b.forces,
                            b.frame,
                            constants,
                            b.control,
                            slot,
                            stride,
                            nx,
                            ny,
                            nz,
                            column,
                            features & Frame.GHOSTS,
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
                "fourier" + pass + "of" + slot,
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
                        slot,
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
        String suffix = pass + "of" + slot;
        if (pass % 3 == 0) {
            graph.add(
                    "stage" + suffix,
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
                            slot,
                            nx,
                            ny,
                            nz,
                            grid.fields(),
                            pass,
                            blocks));
        }
        CuFftTasks.add(graph, "cufft" + suffix, fields, spare, n, lines);
        graph.add(
                "turn" + suffix,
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
