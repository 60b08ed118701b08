package org.whirlmd.device;

import static java.lang.foreign.ValueLayout.JAVA_INT;
import static org.whirlmd.device.Control.BLOCK;
import static uk.ac.manchester.tornado.api.common.TaskPackage.createPackage;
import static uk.ac.manchester.tornado.api.enums.DataTransferMode.EVERY_EXECUTION;

import java.lang.foreign.MemorySegment;
import org.whirlmd.device.Graphs.Graph;
import uk.ac.manchester.tornado.api.annotations.Parallel;
import uk.ac.manchester.tornado.api.types.arrays.DoubleArray;
import uk.ac.manchester.tornado.api.types.arrays.IntArray;

/** Moves the entries of a program's tables that processes must join between a brick's device and its host, in pieces. */
final class TableTransfer {
    /** A piece of this many numbers takes about as long to cross the bus as its graph does to launch. */
    private static final int PIECE = 1 << 16;

    private static final int COUNT = Control.TABLE_COUNT;
    private final Graph reading, writing;
    private final DoubleArray down, up;
    private final IntArray control;

    /** Where the numbers of a piece are in the store. Each graph has a copy of its own on the device. */
    private final IntArray sources, targets;

    /** @param shared the buffers that stay on the device, with the tables among them */
    TableTransfer(Graphs graphs, double[] store, IntArray control, Object[] shared) {
        this.control = control;
        int room = Math.min(store.length, PIECE);
        down = new DoubleArray(room);
        up = new DoubleArray(room);
        sources = new IntArray(room);
        targets = new IntArray(room);
        reading = graphs.add("readTables", true);
        reading.tasks().consumeFromDevice(shared).transferToDevice(EVERY_EXECUTION, control, sources);
        reading.add(
                "read",
                room,
                BLOCK,
                (name, blocks) ->
                        createPackage(name, TableTransfer::readTables, store, sources, down, control, blocks));
        reading.tasks().transferToHost(EVERY_EXECUTION, control, down);
        writing = graphs.add("writeTables", true);
        writing.tasks().consumeFromDevice(shared).transferToDevice(EVERY_EXECUTION, control, targets, up);
        writing.add(
                "write",
                room,
                BLOCK,
                (name, blocks) -> createPackage(name, TableTransfer::writeTables, store, targets, up, control, blocks));
        writing.tasks().transferToHost(EVERY_EXECUTION, control);
    }

    /** Copies some entries of the host's tables to the device, or the other way. */
    void move(double[] store, int[] entries, boolean toDevice) {
        for (int at = 0, length; at < entries.length; at += length) {
            length = Math.min(up.getSize(), entries.length - at);
            control.set(COUNT, length);
            MemorySegment.copy(entries, at, (toDevice ? targets : sources).getSegment(), JAVA_INT, 0, length);
            if (toDevice) {
                for (int index = 0; index < length; index++) {
                    up.set(index, store[entries[at + index]]);
                }
                writing.execute();
            } else {
                reading.execute();
                for (int index = 0; index < length; index++) {
                    store[entries[at + index]] = down.get(index);
                }
            }
        }
    }

    static void readTables(double[] store, IntArray entries, DoubleArray piece, IntArray control, int blocks) {
        for (@Parallel int index = 0; index < blocks * BLOCK; index++) {
            if (index < control.get(COUNT)) {
                piece.set(index, store[entries.get(index)]);
            }
        }
    }

    static void writeTables(double[] store, IntArray entries, DoubleArray piece, IntArray control, int blocks) {
        for (@Parallel int index = 0; index < blocks * BLOCK; index++) {
            if (index < control.get(COUNT)) {
                store[entries.get(index)] = piece.get(index);
            }
        }
    }
}
