package org.whirlmd.device;

import static uk.ac.manchester.tornado.api.common.TaskPackage.createPackage;

import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import java.util.stream.Stream;
import org.whirlmd.device.Graphs.Graph;
import org.whirlmd.dynamics.program.Stage;
import org.whirlmd.engine.Job;
import org.whirlmd.engine.Setup;
import org.whirlmd.force.CurvesMixed;
import org.whirlmd.force.Kernels;
import org.whirlmd.force.TermsMixed;
import org.whirlmd.neighbor.BadgesMixed;
import org.whirlmd.neighbor.Columns;
import org.whirlmd.neighbor.Frame;
import uk.ac.manchester.tornado.api.KernelContext;

/** The potentials on a device: their buffers, and the tasks of a slot that computes forces. */
final class DeviceForcesMixed {
    private final Shape shape;
    private final BuffersMixed buffers;
    private final float[] coefficients;
    /** What a first pass leaves, and then the sums of each row if threads share atoms. */
    private final float[] work;

    private final List<DeviceAddend> addends;

    DeviceForcesMixed(Shape shape, BuffersMixed buffers) {
        this.shape = shape;
        this.buffers = buffers;
        coefficients = new float[shape.tableRoom()];
        work = new float[workSize(shape)];
        addends = shape.field().addends().stream()
                .map(addend -> DeviceAddendsMixed.open(addend, shape, buffers))
                .toList();
    }

    static long bytes(Shape shape) {
        return (long) Float.BYTES * workSize(shape)
                + (long) Float.BYTES * shape.tableRoom()
                + shape.field().addends().stream()
                        .mapToLong(addend -> addend.bytes(shape, Float.BYTES))
                        .sum();
    }

    /** The buffers that go up with the atoms. */
    List<Object> inputs() {
        return withAddends(coefficients, DeviceAddend::inputs);
    }

    /** The buffers that never cross the bus. */
    List<Object> workspace() {
        return withAddends(work, DeviceAddend::workspace);
    }

    /** Fills the inputs. */
    void load(Setup setup) {
        float[] values = CurvesMixed.coefficients(setup.job().pairs());
        System.arraycopy(values, 0, coefficients, 0, values.length);
        buffers.grid[Frame.BOND_ROOM] = shape.bondRoom();
        Job job = setup.job();
        int[] omissions = job.field().omissions().table();
        System.arraycopy(omissions, 0, buffers.omissions, 0, omissions.length);
        if ((shape.features() & Frame.CHARGED) != 0) {
            System.arraycopy(
                    BadgesMixed.of(job.atoms(), job.kinds(), setup.frame(), buffers.grid),
                    0,
                    buffers.badges,
                    0,
                    job.atoms().count());
        }
        for (int index = 0; index < addends.size(); index++) {
            addends.get(index).load(job.field().addends().get(index), setup);
        }
    }

    /** Adds the tasks of the slot with this index, and returns whether they also run its passes. */
    boolean add(Graph graph, int index, Slot slot) {
        int features = features(slot);
        if (shape.audited()) {
            AuditTasksMixed.add(graph, buffers, index, shape.stride());
        }
        addPairs(graph, index, features, addends.isEmpty() ? slot.passes() : 0);
        if (shape.sharesPairs()) {
            graph.add(
                    "clear",
                    shape.stride(),
                    Control.BLOCK,
                    (name, blocks) -> createPackage(
                            name,
                            ExchangeTasksMixed::clearUnpaired,
                            buffers.forces,
                            buffers.control,
                            buffers.seat(index),
                            shape.stride(),
                            features,
                            blocks));
        }
        boolean fused = shape.field().runsPasses();
        for (DeviceAddend addend : addends) {
            if (fused && addend.equals(addends.getLast())) {
                addend.addWithPasses(graph, index, features, slot.passes());
            } else {
                addend.add(graph, index, features);
            }
        }
        return fused || slot.passes() == 0;
    }

    Optional<Meeting> meeting() {
        return Meeting.of(addends);
    }

    void addAfterSort(Graph graph) {
        addends.forEach(addend -> addend.addAfterSort(graph));
    }

    /** Adds only the task for a slot's pair forces. */
    void addPairs(Graph graph, int index, Slot slot) {
        addPairs(graph, index, features(slot), 0);
    }

    private int features(Slot slot) {
        return shape.features() | (slot.kind() == Stage.Kind.MEASURED_FORCES ? Frame.MEASURED : 0);
    }

    private void addPairs(Graph graph, int index, int features, int passes) {
        BuffersMixed b = buffers;
        boolean tabulated = (features & Kernels.TABULATED) != 0;
        if (Kernels.isManyBody(features)) {
            addFirstPass(graph, index, features);
        }
        graph.add(
                "forces",
                shape.rows(),
                shape.block(),
                (name, blocks) -> shape.rowBits() == 0
                        ? createPackage(
                                name,
                                tabulated ? TermTasksMixed::forceAtoms : LennardJonesTasksMixed::forceAtoms,
                                work,
                                b.atoms.motion(),
                                b.atoms.tags(),
                                b.atoms.anchors,
                                b.sites,
                                b.forces,
                                b.words,
                                b.lengths,
                                b.frame,
                                b.grid,
                                coefficients,
                                b.code,
                                b.control,
                                b.seat(index),
                                shape.stride(),
                                shape.packing(),
                                features,
                                passes,
                                blocks)
                        : createPackage(
                                name,
                                tabulated ? TermTasksMixed::forceRows : LennardJonesTasksMixed::forceRows,
                                new KernelContext(),
                                work,
                                b.atoms.motion(),
                                b.atoms.tags(),
                                b.atoms.anchors,
                                b.sites,
                                b.forces,
                                b.words,
                                b.lengths,
                                b.frame,
                                b.grid,
                                coefficients,
                                b.code,
                                b.control,
                                b.seat(index),
                                shape.stride(),
                                shape.rowBits(),
                                shape.packing(),
                                features,
                                passes));
    }

    private void addFirstPass(Graph graph, int index, int features) {
        BuffersMixed b = buffers;
        if (shape.rowBits() > 0 && (features & Kernels.BONDS) == 0) {
            graph.add(
                    "embed",
                    shape.rows(),
                    shape.block(),
                    (name, _) -> createPackage(
                            name,
                            TermTasksMixed::embedRows,
                            new KernelContext(),
                            b.atoms.tags(),
                            b.sites,
                            work,
                            b.words,
                            b.lengths,
                            b.frame,
                            b.grid,
                            coefficients,
                            b.control,
                            b.seat(index),
                            shape.stride(),
                            shape.rowBits(),
                            shape.packing(),
                            features));
            return;
        }
        graph.add(
                "prepare",
                shape.stride(),
                shape.block(),
                (name, blocks) -> createPackage(
                        name,
                        TermTasksMixed::prepareAtoms,
                        b.atoms.tags(),
                        b.sites,
                        work,
                        b.words,
                        b.lengths,
                        b.frame,
                        b.grid,
                        coefficients,
                        b.control,
                        b.seat(index),
                        shape.stride(),
                        shape.rowBits(),
                        shape.packing(),
                        features,
                        blocks));
    }

    private List<Object> withAddends(Object own, Function<DeviceAddend, List<Object>> theirs) {
        return Stream.concat(Stream.of(own), addends.stream().map(theirs).flatMap(List::stream))
                .toList();
    }

    private static int workSize(Shape shape) {
        int columns =
                Math.max(Columns.ofPairs(shape.features() | Frame.MEASURED), Kernels.embeddings(shape.features()));
        int rows = shape.rowBits() == 0 ? 0 : Math.multiplyExact(columns, shape.rows());
        return Math.addExact(
                TermsMixed.workSize(shape.stride(), shape.stride(), shape.bondRoom(), shape.features()), rows);
    }
}
