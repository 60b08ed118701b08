package org.whirlmd.device;

import static org.whirlmd.device.StencilTasksMixed.ATOMS;
import static org.whirlmd.device.StencilTasksMixed.NARROW;
import static org.whirlmd.device.StencilTasksMixed.THREADS;
import static uk.ac.manchester.tornado.api.common.TaskPackage.createPackage;

import java.util.List;
import org.whirlmd.device.Graphs.Graph;
import org.whirlmd.engine.Setup;
import org.whirlmd.force.Addend;
import org.whirlmd.force.kspace.MeshMixed;
import org.whirlmd.force.kspace.ParticleMesh;
import uk.ac.manchester.tornado.api.KernelContext;
import uk.ac.manchester.tornado.api.types.arrays.FloatArray;
import uk.ac.manchester.tornado.api.types.arrays.IntArray;
import uk.ac.manchester.tornado.api.types.arrays.LongArray;

/** The part of a {@link ParticleMesh} that spreads charges and gathers forces on a device, wherever the transforms run. */
abstract class DeviceStencilsMixed extends DeviceLongRangeMixed {
    final LongRangeShape.Grid grid;
    final int nx, ny, nz;

    /** A brick's room for the points of its patch; 0 for a whole mesh. */
    final int patch;

    final float[] table;
    final float[] scales = new float[2];
    final IntArray narrow;
    final LongArray wide;
    final FloatArray fields;

    DeviceStencilsMixed(LongRangeShape.Grid grid, Shape shape, BuffersMixed buffers) {
        super(shape, buffers);
        this.grid = grid;
        nx = grid.size().x();
        ny = grid.size().y();
        nz = grid.size().z();
        patch = shape.brick().map(grid::patch).orElse(0);
        int points = patch == 0 ? grid.points() : patch;
        table = new float[MeshMixed.tableLength(grid.size())];
        narrow = new IntArray(NARROW ? points : 1);
        wide = new LongArray(NARROW ? 1 : points);
        fields = new FloatArray((grid.fields() + 1) * points);
    }

    @Override
    public List<Object> inputs() {
        return List.of(constants, scales, table);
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

    final void addSpreading(Graph graph, int slot) {
        BuffersMixed b = buffers;
        int threads = stride / ATOMS * THREADS;
        graph.add(
                "spread",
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
                        b.seat(slot),
                        stride,
                        nx,
                        ny,
                        nz,
                        grid.order(),
                        patch));
    }

    final void addGathering(Graph graph, int slot) {
        BuffersMixed b = buffers;
        int threads = stride / ATOMS * THREADS;
        graph.add(
                "gather",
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
                        b.seat(slot),
                        stride,
                        nx,
                        ny,
                        nz,
                        grid.order(),
                        grid.fields(),
                        patch));
    }
}
