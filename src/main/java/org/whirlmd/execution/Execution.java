package org.whirlmd.execution;

import java.nio.file.Path;
import java.util.Objects;
import java.util.Optional;
import java.util.OptionalDouble;
import java.util.OptionalInt;
import java.util.function.Consumer;
import org.whirlmd.model.WhirlException;

/**
 * How a simulation runs; immutable. Equal settings on the same hardware repeat a run bit for bit, unless the split
 * between host and device is dynamic.
 */
public final class Execution {
    private static final int MAX_THREADS = 4096;
    private static final int MAX_STAGING_BYTES = 1 << 30;

    private Backend backend = Backend.AUTO;
    private Precision precision = Precision.MIXED;
    private int threads = Runtime.getRuntime().availableProcessors();
    private OptionalInt device = OptionalInt.empty();
    private OptionalDouble split = OptionalDouble.empty();
    private ListMode lists = ListMode.DEVICE;
    private int stagingBytes = 8 << 20;
    private Tuning pinned = Tuning.NONE;
    private Optional<Path> tuningFile = Optional.empty();
    private boolean tunes;
    private boolean verifies;

    private Execution() {}

    /** Automatic back end, mixed precision, all cores, and no tuning file. */
    public static Execution defaults() {
        return new Execution();
    }

    public Backend backend() {
        return backend;
    }

    public Execution withBackend(Backend value) {
        return with(copy -> copy.backend = Objects.requireNonNull(value));
    }

    public Precision precision() {
        return precision;
    }

    public Execution withPrecision(Precision value) {
        return with(copy -> copy.precision = Objects.requireNonNull(value));
    }

    /** How many host threads work on a step. In a hybrid run with several, one of them drives the device. */
    public int threads() {
        return threads;
    }

    public Execution withThreads(int value) {
        require(value >= 1 && value <= MAX_THREADS, "The number of threads must be from 1 to " + MAX_THREADS, value);
        return with(copy -> copy.threads = value);
    }

    /** An index into the list of devices; empty picks the best one. */
    public OptionalInt device() {
        return device;
    }

    public Execution withDevice(int index) {
        require(index >= 0, "Devices are numbered from 0", index);
        return with(copy -> copy.device = OptionalInt.of(index));
    }

    /** The device's share of the atoms in a hybrid run; empty lets measured times decide. */
    public OptionalDouble split() {
        return split;
    }

    /** Runs on host and device together, with this share of the atoms, from 0 to 1, on the device. */
    public Execution withSplit(double share) {
        require(share >= 0 && share <= 1, "The split is the device's share of the atoms, from 0 to 1", share);
        return withBackend(Backend.HYBRID).with(copy -> copy.split = OptionalDouble.of(share));
    }

    /** Runs on host and device together, and shares the atoms by measured times. */
    public Execution withDynamicSplit() {
        return withBackend(Backend.HYBRID).with(copy -> copy.split = OptionalDouble.empty());
    }

    /** Where a device's neighbour lists are built. */
    public ListMode lists() {
        return lists;
    }

    public Execution withLists(ListMode value) {
        return with(copy -> copy.lists = Objects.requireNonNull(value));
    }

    /** The size of the buffer through which host-built lists go to the device. It must hold one atom's list. */
    public int stagingBytes() {
        return stagingBytes;
    }

    public Execution withStagingBytes(int value) {
        require(value > 0 && value <= MAX_STAGING_BYTES, "The staging buffer must have from 1 to 2^30 bytes", value);
        return with(copy -> copy.stagingBytes = value);
    }

    /** The values that override both the rules and any stored tuning. */
    public Tuning pinned() {
        return pinned;
    }

    /** Pins the neighbour-list skin, in length units. */
    public Execution withSkin(double value) {
        return withPinned(Tuning.NONE.withSkin(value));
    }

    /** Pins how many device threads share an atom. */
    public Execution withThreadsPerAtom(int value) {
        return withPinned(Tuning.NONE.withThreadsPerAtom(value));
    }

    /** Pins the number of threads in a device block. */
    public Execution withBlockSize(int value) {
        return withPinned(Tuning.NONE.withBlockSize(value));
    }

    /** Pins the values that a tuning has, and leaves the others as they are. */
    public Execution withPinned(Tuning values) {
        return with(copy -> copy.pinned = values.over(pinned));
    }

    /** The file in which tunings are looked up and stored. */
    public Optional<Path> tuningFile() {
        return tuningFile;
    }

    public Execution withTuningFile(Path file) {
        return with(copy -> copy.tuningFile = Optional.of(file));
    }

    /** Whether each new kind of run begins by timing, on a copy of its atoms, whatever is not pinned. */
    public boolean tunes() {
        return tunes;
    }

    public Execution withTuning(boolean value) {
        return with(copy -> copy.tunes = value);
    }

    /** Whether each run begins by checking its forces against the host's in double precision. A mismatch is an error. */
    public boolean verifies() {
        return verifies;
    }

    public Execution withVerification(boolean value) {
        return with(copy -> copy.verifies = value);
    }

    static void require(boolean holds, String rule, Object value) {
        if (!holds) {
            throw new WhirlException(rule + ", not " + value);
        }
    }

    private Execution with(Consumer<Execution> change) {
        Execution copy = new Execution();
        copy.backend = backend;
        copy.precision = precision;
        copy.threads = threads;
        copy.device = device;
        copy.split = split;
        copy.lists = lists;
        copy.stagingBytes = stagingBytes;
        copy.pinned = pinned;
        copy.tuningFile = tuningFile;
        copy.tunes = tunes;
        copy.verifies = verifies;
        change.accept(copy);
        return copy;
    }
}
