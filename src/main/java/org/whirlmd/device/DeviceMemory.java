package org.whirlmd.device;

import java.lang.reflect.Array;
import java.util.Locale;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.whirlmd.model.Require;
import org.whirlmd.model.WhirlException;
import uk.ac.manchester.tornado.api.common.TornadoDevice;
import uk.ac.manchester.tornado.api.types.arrays.TornadoNativeArray;

/** Refuses a job that cannot fit a device before anything is allocated; TornadoVM would fail without saying why. */
final class DeviceMemory {
    private static final String CAP = "tornado.device.memory";
    private static final Pattern SIZE = Pattern.compile("(\\d+)([KMGT])B");

    /** TornadoVM puts a header before each array, and takes only buffers that are below the limit. */
    private static final int HEADROOM = 1024;

    private DeviceMemory() {}

    static void require(TornadoDevice device, long bytes, long largestBuffer) {
        String name = TornadoProvider.nameOf(device);
        require(bytes, device.getMaxGlobalMemory(), "of device memory, and " + name + " has");
        require(largestBuffer + HEADROOM, device.getMaxAllocMemory(), "in one buffer, and " + name + " allows");
        Matcher cap = SIZE.matcher(System.getProperty(CAP, ""));
        if (cap.matches()) {
            long allowed = Long.parseLong(cap.group(1)) << (10 * (1 + "KMGT".indexOf(cap.group(2))));
            require(bytes, allowed, "of device memory, and " + CAP + " allows");
        }
        Require.memory((double) bytes, 1, "The host's copies of the device's buffers");
    }

    /** The size of an array of Java's or of TornadoVM's. */
    static long sizeOf(Object buffer) {
        return switch (buffer) {
            case TornadoNativeArray array -> array.getNumBytesOfSegment();
            case int[] _, float[] _ -> (long) Integer.BYTES * Array.getLength(buffer);
            default -> (long) Long.BYTES * Array.getLength(buffer);
        };
    }

    /** For a job that the device could hold, were it not for others. */
    static String shortage(TornadoDevice device, long bytes) {
        return String.format(
                Locale.ROOT,
                "This job needs %,d MiB of device memory, and %s has %,d MiB, of which other jobs may hold some",
                Math.ceilDiv(bytes, 1 << 20),
                TornadoProvider.nameOf(device),
                device.getMaxGlobalMemory() >> 20);
    }

    private static void require(long needed, long available, String what) {
        if (needed > available) {
            throw new WhirlException(String.format(
                    Locale.ROOT,
                    "This job needs %,d MiB %s %,d MiB",
                    Math.ceilDiv(needed, 1 << 20),
                    what,
                    available >> 20));
        }
    }
}
