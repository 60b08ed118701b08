package org.whirlmd.device;

import static java.lang.foreign.ValueLayout.JAVA_DOUBLE;
import static org.whirlmd.device.Control.BLOCK;
import static org.whirlmd.device.StencilTasksMixed.FINER;
import static org.whirlmd.device.StencilTasksMixed.NARROW;
import static uk.ac.manchester.tornado.api.common.TaskPackage.createPackage;

import java.lang.foreign.MemorySegment;
import org.whirlmd.device.Graphs.Graph;
import org.whirlmd.neighbor.Peers;
import uk.ac.manchester.tornado.api.annotations.Parallel;
import uk.ac.manchester.tornado.api.types.arrays.DoubleArray;
import uk.ac.manchester.tornado.api.types.arrays.IntArray;
import uk.ac.manchester.tornado.api.types.arrays.LongArray;

/** Adds up, through the host, the charges that several processes have spread onto their devices' meshes. */
final class MeshSumMixed {
    /** This process's charges on their way down, and those of all on their way up. */
    final DoubleArray own, all;

    private final IntArray narrow, control;
    private final LongArray wide;
    private final double[] values;

    MeshSumMixed(int points, IntArray narrow, LongArray wide, IntArray control) {
        this.narrow = narrow;
        this.wide = wide;
        this.control = control;
        own = new DoubleArray(points);
        all = new DoubleArray(points);
        all.init(0);
        values = new double[points];
    }

    void addSending(Graph graph) {
        int points = values.length;
        graph.add(
                "sendMesh",
                points,
                BLOCK,
                (name, blocks) ->
                        createPackage(name, MeshSumMixed::sendCharges, narrow, wide, own, control, points, blocks));
    }

    void addTaking(Graph graph) {
        int points = values.length;
        graph.add(
                "takeMesh",
                points,
                BLOCK,
                (name, blocks) ->
                        createPackage(name, MeshSumMixed::takeCharges, narrow, wide, all, control, points, blocks));
    }

    /** A collective, between the two graphs. */
    void join(Peers peers) {
        MemorySegment.copy(own.getSegment(), JAVA_DOUBLE, 0, values, 0, values.length);
        peers.sum(values, values.length);
        MemorySegment.copy(values, 0, all.getSegment(), JAVA_DOUBLE, 0, values.length);
    }

    static void sendCharges(
            IntArray narrow, LongArray wide, DoubleArray own, IntArray control, int points, int blocks) {
        for (@Parallel int point = 0; point < blocks * BLOCK; point++) {
            Orders.acknowledge(control, point);
            if (point < points) {
                own.set(point, NARROW ? (double) narrow.get(point) : (double) wide.get(point));
            }
        }
    }

    static void takeCharges(
            IntArray narrow, LongArray wide, DoubleArray all, IntArray control, int points, int blocks) {
        for (@Parallel int point = 0; point < blocks * BLOCK; point++) {
            Orders.acknowledge(control, point);
            if (point < points) {
                double charge = all.get(point);
                if (NARROW) {
                    narrow.set(point, (int) charge);
                } else {
                    // In two pieces, because TornadoVM compiles a cast from double to long as one to int.
                    int high = (int) (charge * (1.0 / FINER));
                    wide.set(point, (long) high * FINER + (int) (charge - (double) high * FINER));
                }
            }
        }
    }
}
