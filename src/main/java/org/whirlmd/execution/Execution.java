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
 * @param threadsPerAtom pins how many device threads share an atom: 1, 2, 4, 8, 16 or 32; empty lets a rule choose
 */
public record Execution(
        Backend backend,
        Precision precision,
        int threads,
        OptionalInt device,
        OptionalDouble skin,
        OptionalInt threadsPerAtom) {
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
        int sharing = threadsPerAtom.orElse(1);
        if (sharing < 1 || sharing > 32 || Integer.bitCount(sharing) != 1) {
            throw new WhirlException("Threads per atom must be 1, 2, 4, 8, 16 or 32, not " + sharing);
        }
    }

    /** Automatic back end, mixed precision, all cores. */
    public static Execution defaults() {
        int cores = Runtime.getRuntime().availableProcessors();
        return new Execution(
                Backend.AUTO, Precision.MIXED, cores, OptionalInt.empty(), OptionalDouble.empty(), OptionalInt.empty());
    }

    public Execution withBackend(Backend value) {
        return new Execution(value, precision, threads, device, skin, threadsPerAtom);
    }

    public Execution withPrecision(Precision value) {
        return new Execution(backend, value, threads, device, skin, threadsPerAtom);
    }

    public Execution withThreads(int value) {
        return new Execution(backend, precision, value, device, skin, threadsPerAtom);
    }

    public Execution withDevice(int index) {
        return new Execution(backend, precision, threads, OptionalInt.of(index), skin, threadsPerAtom);
    }

    public Execution withSkin(double value) {
        return new Execution(backend, precision, threads, device, OptionalDouble.of(value), threadsPerAtom);
    }

    public Execution withThreadsPerAtom(int value) {
        return new Execution(backend, precision, threads, device, skin, OptionalInt.of(value));
    }
}
