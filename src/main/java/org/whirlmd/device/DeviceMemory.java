package org.whirlmd.device;

import java.util.Locale;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.whirlmd.model.WhirlException;
import uk.ac.manchester.tornado.api.common.TornadoDevice;

/** Refuses a job that cannot fit a device before anything is allocated; TornadoVM would fail without saying why. */
final class DeviceMemory {
    private static final String CAP = "tornado.device.memory";
    private static final Pattern SIZE = Pattern.compile("(\\d+)([KMGT])B");

    private DeviceMemory() {}

    static void require(TornadoDevice device, long bytes, long largestBuffer) {
        String name = TornadoProvider.nameOf(device);
        require(bytes, device.getMaxGlobalMemory(), "of device memory, and " + name + " has");
        require(largestBuffer, device.getMaxAllocMemory(), "in one buffer, and " + name + " allows");
        Matcher cap = SIZE.matcher(System.getProperty(CAP, ""));
        if (cap.matches()) {
            long allowed = Long.parseLong(cap.group(1)) << (10 * (1 + "KMGT".indexOf(cap.group(2))));
            require(bytes, allowed, "of device memory, and " + CAP + " allows");
        }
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
