package org.whirlmd.execution;

import java.util.OptionalDouble;
import java.util.OptionalInt;
import org.whirlmd.model.WhirlException;

/**
 * How a simulation runs. Equal settings on the same hardware repeat a run bit for bit.
 *
 * @param threads how many host threads work on a step
 * @param device an index into the list of devices; empty picks the best one
 * @param skin pins the neighbour-list skin, in length units; empty lets a rule choose it
 */
public record Execution(Backend backend, Precision precision, int threads, OptionalInt device, OptionalDouble skin) {
    private static final int MAX_THREADS = 4096;

    public Execution {
        if (threads < 1 || threads > MAX_THREADS) {
            throw new WhirlException("The number of threads must be from 1 to " + MAX_THREADS + ", not " + threads);
        }
        if (device.orElse(0) < 0) {
            throw new WhirlException("Devices are numbered from 0, so there is no device " + device.getAsInt());
        }
        if (!(skin.orElse(0) >= 0 && Double.isFinite(skin.orElse(0)))) {
            throw new WhirlException("The skin must be finite and not negative, not " + skin.getAsDouble());
        }
    }

    /** Automatic back end, mixed precision, all cores. */
    public static Execution defaults() {
        int cores = Runtime.getRuntime().availableProcessors();
        return new Execution(Backend.AUTO, Precision.MIXED, cores, OptionalInt.empty(), OptionalDouble.empty());
    }

    public Execution withBackend(Backend value) {
        return new Execution(value, precision, threads, device, skin);
    }

    public Execution withPrecision(Precision value) {
        return new Execution(backend, value, threads, device, skin);
    }

    public Execution withThreads(int value) {
        return new Execution(backend, precision, value, device, skin);
    }

    public Execution withDevice(int index) {
        return new Execution(backend, precision, threads, OptionalInt.of(index), skin);
    }

    public Execution withSkin(double value) {
        return new Execution(backend, precision, threads, device, OptionalDouble.of(value));
    }
}
