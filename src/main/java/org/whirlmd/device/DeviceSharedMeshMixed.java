package org.whirlmd.device;

import static java.lang.foreign.ValueLayout.JAVA_FLOAT;
import static org.whirlmd.device.Control.BLOCK;
import static uk.ac.manchester.tornado.api.common.TaskPackage.createPackage;
import static uk.ac.manchester.tornado.api.enums.DataTransferMode.EVERY_EXECUTION;

import java.lang.foreign.MemorySegment;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;
import org.whirlmd.device.Graphs.Graph;
import org.whirlmd.engine.Cargo;
import org.whirlmd.engine.Engine;
import org.whirlmd.engine.Setup;
import org.whirlmd.force.Addend;
import org.whirlmd.force.kspace.Crew;
import org.whirlmd.force.kspace.ParticleMesh;
import org.whirlmd.force.kspace.Patch;
import org.whirlmd.force.kspace.SharedPoissonMixed;
import org.whirlmd.force.kspace.SheetsMixed;
import org.whirlmd.force.kspace.WavesMixed;
import org.whirlmd.neighbor.Accounts;
import org.whirlmd.neighbor.Fixed;
import org.whirlmd.neighbor.Frame;
import org.whirlmd.neighbor.Peers;
import uk.ac.manchester.tornado.api.annotations.Parallel;
import uk.ac.manchester.tornado.api.types.arrays.FloatArray;
import uk.ac.manchester.tornado.api.types.arrays.IntArray;
import uk.ac.manchester.tornado.api.types.arrays.LongArray;

/** A {@link ParticleMesh} of several processes. A device holds its brick's {@link Patch}, and the hosts transform it. */
final class DeviceSharedMeshMixed extends DeviceStencilsMixed implements Meeting, SheetsMixed {
    private record Loaded(ParticleMesh mesh, Setup setup) {}

    private final FloatArray charges;

    /** One field after another. At the end, an atom's share of the waves' energy and virial. */
    private final FloatArray answer;

    private final float[] shares = new float[Accounts.WIDTH];
    private Patch held = Patch.EMPTY;
    private @Nullable Loaded loaded;
    private @Nullable SharedPoissonMixed poisson;

    DeviceSharedMeshMixed(LongRangeShape.Grid grid, Shape shape, BuffersMixed buffers) {
        super(grid, shape, buffers);
        charges = new FloatArray(patch);
        answer = new FloatArray(grid.fields() * patch + Accounts.WIDTH);
    }

    @Override
    public List<Object> workspace() {
        return List.of(narrow, wide, fields, shares);
    }

    @Override
    public void load(Addend addend, Setup setup) {
        super.load(addend, setup);
        loaded = new Loaded((ParticleMesh) addend, setup);
        poisson = null;
    }

    @Override
    public void add(Graph graph, int slot, int features) {
        BuffersMixed b = buffers;
        addGathering(graph, slot);
        if ((features & Frame.MEASURED) != 0) {
            graph.add(
                    "book",
                    stride,
                    BLOCK,
                    (name, blocks) -> createPackage(
                            name,
                            DeviceSharedMeshMixed::bookShares,
                            b.sites,
                            b.grid,
                            shares,
                            b.forces,
                            b.frame,
                            constants,
                            b.control,
                            b.seat(slot),
                            stride,
                            column,
                            blocks));
        }
    }

    @Override
    public Optional<Meeting> meeting() {
        return Optional.of(this);
    }

    @Override
    public void addOffering(Graph graph, int slot) {
        addSpreading(graph, slot);
        graph.add(
                "offerMesh",
                charges.getSize(),
                BLOCK,
                (name, blocks) -> createPackage(
                        name,
                        DeviceSharedMeshMixed::offerCharges,
                        narrow,
                        wide,
                        scales,
                        charges,
                        buffers.frame,
                        buffers.control,
                        buffers.seat(slot),
                        charges.getSize(),
                        blocks));
        graph.tasks().transferToHost(EVERY_EXECUTION, charges);
    }

    @Override
    public void addAccepting(Graph graph) {
        graph.tasks().transferToDevice(EVERY_EXECUTION, answer);
        graph.add(
                "acceptMesh",
                Math.max(charges.getSize(), Accounts.WIDTH),
                BLOCK,
                (name, blocks) -> createPackage(
                        name,
                        DeviceSharedMeshMixed::acceptFields,
                        answer,
                        fields,
                        shares,
                        buffers.control,
                        charges.getSize(),
                        grid.fields(),
                        blocks));
    }

    @Override
    public void admitted(Cargo cargo, Peers peers) {
        Setup setup = Objects.requireNonNull(loaded).setup;
        held = Window.patch(loaded.mesh, setup, cargo.chart());
        for (int axis = 0; axis < 3; axis++) {
            buffers.control.set(Control.PATCH_FIRST + axis, held.first().get(axis));
            buffers.control.set(Control.PATCH_EXTENT + axis, held.extent().get(axis));
        }
        if (poisson == null) {
            int threads = setup.execution().threads();
            Crew crew = new Crew(
                    threads, work -> IntStream.range(0, threads).parallel().forEach(work));
            poisson = new SharedPoissonMixed(
                    loaded.mesh,
                    this,
                    setup.frame(),
                    constants,
                    crew,
                    Engine.hostProvider().meshLoopsMixed(),
                    peers);
        }
    }

    @Override
    @SuppressWarnings("cast") // Needless in double precision.
    public void hold(Peers peers, boolean measured) {
        SharedPoissonMixed solver = Objects.requireNonNull(poisson);
        solver.solve();
        if (measured) {
            solver.measure();
            for (int index = 0; index < Accounts.WIDTH; index++) {
                answer.set(answer.getSize() - Accounts.WIDTH + index, (float) solver.share(index));
            }
        }
    }

    @Override
    public Patch patch() {
        return held;
    }

    @Override
    public void sum(int plane, float[] mesh, int at) {
        MemorySegment.copy(
                charges.getSegment(), JAVA_FLOAT, (long) Float.BYTES * held.area() * plane, mesh, at, held.area());
    }

    @Override
    public void take(float[] meshes, int[] starts, int second, int third) {
        for (int plane = 0; plane < starts.length; plane++) {
            for (int field = 0; field < grid.fields(); field++) {
                long at = (long) field * patch + (long) plane * held.area();
                int from = starts[plane] + StencilTasksMixed.along(field, 0, second, third);
                MemorySegment.copy(meshes, from, answer.getSegment(), JAVA_FLOAT, Float.BYTES * at, held.area());
            }
        }
    }

    static void offerCharges(
            IntArray narrow,
            LongArray wide,
            float[] scales,
            FloatArray charges,
            double[] frame,
            IntArray control,
            int[] seat,
            int points,
            int blocks) {
        int slot = Orders.slot(seat);
        for (@Parallel int point = 0; point < blocks * BLOCK; point++) {
            Orders.acknowledge(control, point);
            if (point < points) {
                float charge = FourierTasksMixed.charge(point, narrow, wide, scales);
                charges.set(point, charge);
                FourierTasksMixed.release(
                        point, charge, narrow, wide, scales, frame, control, slot, FourierTasksMixed.CHARGES);
            }
        }
    }

    /** Puts each point's fields side by side. */
    static void acceptFields(
            FloatArray answer, FloatArray mesh, float[] shares, IntArray control, int points, int fields, int blocks) {
        for (@Parallel int point = 0; point < blocks * BLOCK; point++) {
            Orders.acknowledge(control, point);
            if (point < points) {
                for (int field = 0; field < fields; field++) {
                    mesh.set((fields + 1) * point + field, answer.get(field * points + point));
                }
            }
            if (point < Accounts.WIDTH) {
                shares[point] = answer.get(fields * points + point);
            }
        }
    }

    @SuppressWarnings("cast") // Needless in double precision.
    static void bookShares(
            @Fixed int[] sites,
            int[] grid,
            float[] shares,
            float[] forces,
            double[] frame,
            double[] constants,
            IntArray control,
            int[] seat,
            int stride,
            int column,
            int blocks) {
        int slot = Orders.slot(seat);
        for (@Parallel int atom = 0; atom < blocks * BLOCK; atom++) {
            if (atom < Orders.forced(control, slot)) {
                for (int index = 0; index < Accounts.WIDTH; index++) {
                    forces[(column + index) * stride + atom] = shares[index];
                }
                forces[column * stride + atom] +=
                        (float) WavesMixed.own(WavesMixed.charge(atom, sites, grid), frame, constants);
            }
        }
    }
}
