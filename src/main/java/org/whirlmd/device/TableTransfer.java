package org.whirlmd.device;

import static java.lang.foreign.ValueLayout.JAVA_DOUBLE;
import static org.whirlmd.device.Control.BLOCK;
import static uk.ac.manchester.tornado.api.common.TaskPackage.createPackage;
import static uk.ac.manchester.tornado.api.enums.DataTransferMode.EVERY_EXECUTION;

import java.lang.foreign.MemorySegment;
import org.whirlmd.device.Graphs.Graph;
import uk.ac.manchester.tornado.api.annotations.Parallel;
import uk.ac.manchester.tornado.api.types.arrays.DoubleArray;
import uk.ac.manchester.tornado.api.types.arrays.IntArray;

/** Moves the ranges of a program's tables that processes must join between a brick's device and its host, in pieces. */
final class TableTransfer {
    /** A piece of this many numbers takes about as long to cross the bus as its graph does to launch. */
    private static final int PIECE = 1 << 17;

    private static final int FROM = Control.TABLE_FROM, COUNT = Control.TABLE_COUNT;
    private final Graph reading, writing;
    private final DoubleArray down, up;
    private final IntArray control;

    /** @param shared the buffers that stay on the device, with the tables among them */
    TableTransfer(Graphs graphs, double[] store, IntArray control, Object[] shared) {
        this.control = control;
        int room = Math.min(store.length, PIECE);
        down = new DoubleArray(room);
        up = new DoubleArray(room);
        reading = graphs.add("readTables", true);
        reading.tasks().consumeFromDevice(shared).transferToDevice(EVERY_EXECUTION, control);
        reading.add(
                "read",
                room,
                BLOCK,
                (name, blocks) -> createPackage(name, TableTransfer::readTables, store, down, control, blocks));
        reading.tasks().transferToHost(EVERY_EXECUTION, control, down);
        writing = graphs.add("writeTables", true);
        writing.tasks().consumeFromDevice(shared).transferToDevice(EVERY_EXECUTION, control, up);
        writing.add(
                "write",
                room,
                BLOCK,
                (name, blocks) -> createPackage(name, TableTransfer::writeTables, store, up, control, blocks));

        writing.tasks().transferToHost(EVERY_EXECUTION, control);
    }

    /** Copies a range of the host's tables to the device, or the other way. */
    void move(double[] store, int from, int count, boolean toDevice) {
        for (int at = from, length; at < from + count; at += length) {
            length = Math.min(up.getSize(), from + count - at);
            control.set(FROM, at);
            control.set(COUNT, length);
            if (toDevice) {
                MemorySegment.copy(store, at, up.getSegment(), JAVA_DOUBLE, 0, length);
                writing.execute();
            } else {
                reading.execute();
                MemorySegment.copy(down.getSegment(), JAVA_DOUBLE, 0, store, at, length);
            }
        }
    }

    static void readTables(double[] store, DoubleArray piece, IntArray control, int blocks) {
        for (@Parallel int index = 0; index < blocks * BLOCK; index++) {
            if (index < control.get(COUNT)) {
                piece.set(index, store[control.get(FROM) + index]);
            }
        }
    }

    static void writeTables(double[] store, DoubleArray piece, IntArray control, int blocks) {
        for (@Parallel int index = 0; index < blocks * BLOCK; index++) {
            if (index < control.get(COUNT)) {
                store[control.get(FROM) + index] = piece.get(index);
            }
        }
    }
}
