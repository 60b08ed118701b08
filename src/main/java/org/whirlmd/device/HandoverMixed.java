package org.whirlmd.device;

import static org.whirlmd.device.Control.BLOCK;
import static uk.ac.manchester.tornado.api.common.TaskPackage.createPackage;

import java.lang.foreign.MemorySegment;
import java.lang.foreign.ValueLayout;
import java.util.List;
import org.whirlmd.dynamics.program.Op;
import org.whirlmd.dynamics.program.Stage;
import uk.ac.manchester.tornado.api.types.arrays.DoubleArray;
import uk.ac.manchester.tornado.api.types.arrays.FloatArray;

/** The buffers through which a caller's positions go up and forces come down, in the precision that each has. */
final class HandoverMixed {
    /** The box comes in through the first, and the totals go out through the last. */
    static final List<Slot> SLOTS = List.of(
            Slot.GLOBAL,
            Slot.of(Stage.MEASURED_FORCES),
            new Slot(Stage.Kind.ATOMS, Op.KINETIC | Op.SHARES),
            Slot.GLOBAL);

    final DoubleArray positions;
    final FloatArray forces;
    private final BuffersMixed buffers;
    private final int stride;

    HandoverMixed(Shape shape, BuffersMixed buffers) {
        this.buffers = buffers;
        stride = shape.stride();
        positions = PinnedMemory.doubles(Math.max(1, room(shape)));
        forces = FloatArray.fromSegmentShallow(PinnedMemory.room(positions.getSize(), Float.BYTES));
    }

    static long bytes(Shape shape) {
        return (8L + Float.BYTES) * room(shape);
    }

    void addPlacing(Graphs.Graph graph) {
        BuffersMixed b = buffers;
        graph.add(
                "place",
                stride,
                BLOCK,
                (name, blocks) -> createPackage(
                        name,
                        EvaluationTasksMixed::placeAtoms,
                        positions,
                        b.atoms.motion(),
                        b.atoms.tags(),
                        b.atoms.anchors,
                        b.sites,
                        b.frame,
                        b.grid,
                        b.control,
                        stride,
                        blocks));
    }

    void addReturning(Graphs.Graph graph) {
        BuffersMixed b = buffers;
        graph.add(
                "return",
                stride,
                BLOCK,
                (name, blocks) -> createPackage(
                        name,
                        EvaluationTasksMixed::returnForces,
                        forces,
                        b.forces,
                        b.atoms.tags(),
                        b.control,
                        stride,
                        blocks));
    }

    void post(double[] values, int atoms) {
        MemorySegment.copy(values, 0, positions.getSegment(), ValueLayout.JAVA_DOUBLE, 0, 3 * atoms);
    }

    void receive(double[] values) {
        MemorySegment returned = forces.getSegment();
        for (int index = 0; index < values.length; index++) {
            values[index] = returned.getAtIndex(ValueLayout.JAVA_FLOAT, index);
        }
    }

    private static int room(Shape shape) {
        return shape.evaluates() ? 3 * shape.stride() : 0;
    }
}
