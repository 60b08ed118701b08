package org.whirlmd.device;

import static uk.ac.manchester.tornado.api.common.TaskPackage.createPackage;

import uk.ac.manchester.tornado.api.common.TaskPackage;
import uk.ac.manchester.tornado.api.types.arrays.DoubleArray;
import uk.ac.manchester.tornado.api.types.arrays.FloatArray;
import uk.ac.manchester.tornado.api.types.arrays.IntArray;
import uk.ac.manchester.tornado.api.types.arrays.LongArray;

/** Tasks that read and write a buffer without changing it, which makes TornadoVM allocate it for both. */
final class Claims {
    private Claims() {}

    static TaskPackage of(String name, Object buffer) {
        return switch (buffer) {
            case int[] ints -> createPackage(name, Claims::claimInts, ints, 0);
            case long[] longs -> createPackage(name, Claims::claimLongs, longs, 0);
            case float[] floats -> createPackage(name, Claims::claimFloats, floats, 0);
            case double[] doubles -> createPackage(name, Claims::claimDoubles, doubles, 0);
            case IntArray ints -> createPackage(name, Claims::claimPinnedInts, ints, 0);
            case LongArray longs -> createPackage(name, Claims::claimPinnedLongs, longs, 0);
            case FloatArray floats -> createPackage(name, Claims::claimPinnedFloats, floats, 0);
            case DoubleArray doubles -> createPackage(name, Claims::claimPinnedDoubles, doubles, 0);
            default -> throw new IllegalArgumentException("Not a device buffer: " + buffer.getClass());
        };
    }

    static void claimInts(int[] buffer, int index) {
        buffer[0] = buffer[index];
    }

    static void claimLongs(long[] buffer, int index) {
        buffer[0] = buffer[index];
    }

    static void claimFloats(float[] buffer, int index) {
        buffer[0] = buffer[index];
    }

    static void claimDoubles(double[] buffer, int index) {
        buffer[0] = buffer[index];
    }

    static void claimPinnedInts(IntArray buffer, int index) {
        buffer.set(0, buffer.get(index));
    }

    static void claimPinnedLongs(LongArray buffer, int index) {
        buffer.set(0, buffer.get(index));
    }

    static void claimPinnedFloats(FloatArray buffer, int index) {
        buffer.set(0, buffer.get(index));
    }

    static void claimPinnedDoubles(DoubleArray buffer, int index) {
        buffer.set(0, buffer.get(index));
    }
}
