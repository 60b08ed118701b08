package org.whirlmd.device;

import static java.lang.foreign.ValueLayout.JAVA_DOUBLE;
import static org.whirlmd.device.Control.BLOCK;
import static uk.ac.manchester.tornado.api.common.TaskPackage.createPackage;
import static uk.ac.manchester.tornado.api.enums.DataTransferMode.EVERY_EXECUTION;

import java.lang.foreign.MemorySegment;
import java.util.function.IntSupplier;
import org.whirlmd.device.Graphs.Graph;
import org.whirlmd.neighbor.Peers;
import uk.ac.manchester.tornado.api.annotations.Parallel;
import uk.ac.manchester.tornado.api.types.arrays.DoubleArray;
import uk.ac.manchester.tornado.api.types.arrays.IntArray;

/**
 * Adds up pairs of sums over all processes. On the device each pair is in parts that follow each other. Afterwards the
 * first has the total, and the others are 0.
 */
final class SharedSums implements Meeting {
    private final double[] sums, values;
    private final int first, parts;
    private final IntSupplier pairs;
    private final IntArray control;
    private final DoubleArray own, all;

    /**
     * @param first the first part of the first pair
     * @param room the most pairs
     * @param pairs how many are in use
     */
    SharedSums(double[] sums, int first, int parts, int room, IntSupplier pairs, IntArray control) {
        this.sums = sums;
        this.first = first;
        this.parts = parts;
        this.pairs = pairs;
        this.control = control;
        values = new double[2 * room];
        own = new DoubleArray(values.length);
        all = new DoubleArray(values.length);
    }

    @Override
    public void addOffering(Graph graph, int slot) {
        graph.add(
                "offerSums" + first,
                values.length,
                BLOCK,
                (name, blocks) -> createPackage(
                        name, SharedSums::offerSums, sums, own, control, first, parts, values.length, blocks));
        graph.tasks().transferToHost(EVERY_EXECUTION, own);
    }

    @Override
    public void addAccepting(Graph graph) {
        graph.tasks().transferToDevice(EVERY_EXECUTION, all);
        graph.add(
                "acceptSums" + first,
                values.length,
                BLOCK,
                (name, blocks) -> createPackage(
                        name, SharedSums::acceptSums, sums, all, control, first, parts, values.length, blocks));
    }

    @Override
    public void hold(Peers peers, boolean measured) {
        int count = 2 * pairs.getAsInt();
        MemorySegment.copy(own.getSegment(), JAVA_DOUBLE, 0, values, 0, count);
        peers.sum(values, count);
        MemorySegment.copy(values, 0, all.getSegment(), JAVA_DOUBLE, 0, count);
    }

    static void offerSums(
            double[] sums, DoubleArray own, IntArray control, int first, int parts, int count, int blocks) {
        for (@Parallel int index = 0; index < blocks * BLOCK; index++) {
            Orders.acknowledge(control, index);
            if (index < count) {
                double total = 0;
                for (int part = 0; part < parts; part++) {
                    total += sums[at(index, part, first, parts)];
                }
                own.set(index, total);
            }
        }
    }

    static void acceptSums(
            double[] sums, DoubleArray all, IntArray control, int first, int parts, int count, int blocks) {
        for (@Parallel int index = 0; index < blocks * BLOCK; index++) {
            Orders.acknowledge(control, index);
            if (index < count) {
                sums[at(index, 0, first, parts)] = all.get(index);
                for (int part = 1; part < parts; part++) {
                    sums[at(index, part, first, parts)] = 0;
                }
            }
        }
    }

    private static int at(int index, int part, int first, int parts) {
        return 2 * (first + (index >> 1) * parts + part) + (index & 1);
    }
}
