package org.whirlmd.execution;

import static org.whirlmd.execution.Execution.require;

import java.util.OptionalDouble;
import java.util.OptionalInt;

/**
 * Settings that change a run's speed, and its results only by rounding. A rule chooses any that is empty.
 *
 * @param skin the neighbour-list skin, in length units
 * @param threadsPerAtom how many device threads share an atom: 1, 2, 4, 8, 16 or 32
 * @param blockSize threads in a device block: 32, 64, 128, 256 or 512; it changes no result at all
 */
public record Tuning(OptionalDouble skin, OptionalInt threadsPerAtom, OptionalInt blockSize) {
    public static final Tuning NONE = new Tuning(OptionalDouble.empty(), OptionalInt.empty(), OptionalInt.empty());

    public Tuning {
        skin.ifPresent(value ->
                require(value >= 0 && Double.isFinite(value), "The skin must be finite and not negative", value));
        threadsPerAtom.ifPresent(
                value -> require(isPowerOfTwo(value, 1, 32), "Threads per atom must be 1, 2, 4, 8, 16 or 32", value));
        blockSize.ifPresent(value ->
                require(isPowerOfTwo(value, 32, 512), "The block size must be 32, 64, 128, 256 or 512", value));
    }

    public Tuning withSkin(double value) {
        return new Tuning(OptionalDouble.of(value), threadsPerAtom, blockSize);
    }

    public Tuning withThreadsPerAtom(int value) {
        return new Tuning(skin, OptionalInt.of(value), blockSize);
    }

    public Tuning withBlockSize(int value) {
        return new Tuning(skin, threadsPerAtom, OptionalInt.of(value));
    }

    /** These values, with the other's where these are empty. */
    public Tuning over(Tuning other) {
        return new Tuning(
                skin.isPresent() ? skin : other.skin,
                threadsPerAtom.isPresent() ? threadsPerAtom : other.threadsPerAtom,
                blockSize.isPresent() ? blockSize : other.blockSize);
    }

    private static boolean isPowerOfTwo(int value, int least, int most) {
        return value >= least && value <= most && Integer.bitCount(value) == 1;
    }
}
