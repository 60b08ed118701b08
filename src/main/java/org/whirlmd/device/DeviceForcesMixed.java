package org.whirlmd.device;

import static uk.ac.manchester.tornado.api.common.TaskPackage.createPackage;

import java.util.List;
import org.whirlmd.device.Graphs.Graph;
import org.whirlmd.engine.Setup;
import org.whirlmd.force.LennardJonesMixed;
import org.whirlmd.neighbor.Columns;
import org.whirlmd.neighbor.Frame;
import uk.ac.manchester.tornado.api.KernelContext;

/** The potentials on a device: their buffers, and the tasks of a slot that computes forces. */
final class DeviceForcesMixed {
    private final Shape shape;
    private final BuffersMixed buffers;
    private final float[] coefficients;
    private final float[] partialForces;

    DeviceForcesMixed(Shape shape, BuffersMixed buffers) {
        this.shape = shape;
        this.buffers = buffers;
        coefficients = new float[LennardJonesMixed.PER_PAIR * shape.types() * shape.types()];
        partialForces = new float[partialForces(shape)];
    }

    static long bytes(Shape shape) {
        return (long) Float.BYTES * partialForces(shape);
    }

    /** The buffers that go up with the atoms. */
    List<Object> inputs() {
        return List.of(coefficients);
    }

    /** The buffers that never cross the bus. */
    List<Object> workspace() {
        return List.of(partialForces);
    }

    /** Fills the inputs. */
    void load(Setup setup) {
        float[] values = LennardJonesMixed.coefficients(setup.job().pairs());
        System.arraycopy(values, 0, coefficients, 0, values.length);
    }

    /** Adds the tasks of the slot with this index. */
    void add(Graph graph, int index, Slot slot) {
        int features = shape.features() | (slot == Slot.MEASURED_FORCES ? Frame.MEASURED : 0);
        int passes = slot == Slot.FUSED ? shape.program().fusedPasses() : 0;
        BuffersMixed b = buffers;
        graph.add(
                "forces" + index,
                shape.rows(),
                shape.block(),
                (name, blocks) -> shape.rowBits() == 0
                        ? createPackage(
                                name,
                                LennardJonesTasksMixed::forceAtoms,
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
                                index,
                                shape.stride(),
                                shape.perWord(),
                                features,
                                passes,
                                blocks)
                        : createPackage(
                                name,
                                LennardJonesTasksMixed::forceRows,
                                new KernelContext(),
                                partialForces,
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
                                index,
                                shape.stride(),
                                shape.rowBits(),
                                shape.perWord(),
                                features,
                                passes));
    }

    private static int partialForces(Shape shape) {
        return shape.rowBits() == 0 ? 1 : Math.multiplyExact(Columns.FORCES, shape.rows());
    }
}
