package org.whirlmd.engine;

import java.util.List;
import java.util.Locale;
import java.util.function.Supplier;
import org.whirlmd.execution.Backend;
import org.whirlmd.execution.DeviceInfo;
import org.whirlmd.execution.Execution;
import org.whirlmd.execution.Precision;
import org.whirlmd.model.WhirlException;

/**
 * The back end, precision and skin for a job. They follow from rules and never from a clock, so runs repeat.
 *
 * @param device the device's index, or {@link #HOST}
 */
record Choice(int device, Precision precision, double skin, String reason, int threads) {
    static final int HOST = -1;

    /** Starting TornadoVM and compiling a job's kernels, on an H100. */
    private static final double COMPILE_SECONDS = 4;
    /** The host's time per thread for each atom and for each pair within the cutoff, on a 2024 server core. */
    private static final double HOST_SECONDS_PER_ATOM = 20e-9, HOST_SECONDS_PER_PAIR = 1.5e-9;
    /** The least that a step takes on a device, however few its atoms. */
    private static final double DEVICE_SECONDS_PER_STEP = 15e-6;
    /** Lists cost a device relatively more to build, so a thicker skin pays there. */
    private static final double DEVICE_SKIN_FACTOR = 1.5;

    /**
     * @param secondsForgone what a device would have saved in this engine's earlier runs; once that repays compiling,
     *     a script of many short runs moves to the device too
     */
    static Choice of(
            Job job, Execution execution, double density, double secondsForgone, Supplier<List<DeviceInfo>> devices) {
        if (execution.backend() == Backend.HOST) {
            return on(HOST, "as requested", job, execution);
        }
        if (execution.backend() == Backend.DEVICE) {
            return on(pick(devices.get(), execution).index(), "as requested", job, execution);
        }
        double saving = deviceSaving(job, execution, density);
        if (execution.device().isPresent()) {
            return on(pick(devices.get(), execution).index(), "a device was named", job, execution);
        }
        if (saving <= 0 || saving + secondsForgone < COMPILE_SECONDS) {
            return on(HOST, "the job is too small to repay compiling GPU kernels", job, execution);
        }
        DeviceInfo best;
        try {
            best = pick(devices.get(), execution);
        } catch (WhirlException noDevice) {
            return on(HOST, String.valueOf(noDevice.getMessage()), job, execution);
        }
        return best.gpu()
                ? on(best.index(), "the job is big enough to repay compiling GPU kernels", job, execution)
                : on(HOST, "TornadoVM finds no GPU", job, execution);
    }

    /** A rough estimate of the seconds that a device with compiled kernels saves. {@code run 0} saves none. */
    static double deviceSaving(Job job, Execution execution, double density) {
        double cutoff = job.pairs().cutoff();
        double pairs = density * Math.PI * cutoff * cutoff * (job.box().dimension() == 3 ? 2 * cutoff / 3 : 0.5);
        double hostStep = job.atoms().count() * (HOST_SECONDS_PER_ATOM + HOST_SECONDS_PER_PAIR * pairs);
        return job.steps() * (hostStep / execution.threads() - DEVICE_SECONDS_PER_STEP);
    }

    boolean onDevice() {
        return device != HOST;
    }

    Backend backend() {
        return onDevice() ? Backend.DEVICE : Backend.HOST;
    }

    private static Choice on(int device, String reason, Job job, Execution execution) {
        double cutoff = job.pairs().cutoff();
        double hinted = job.skinHint() * (device == HOST ? 1 : DEVICE_SKIN_FACTOR);
        double skin = execution.skin().orElse(Math.clamp(hinted, 0.1 * cutoff, 0.5 * cutoff));
        Precision precision = job.steps() == 0 ? Precision.DOUBLE : execution.precision();
        return new Choice(device, precision, skin, reason, device == HOST ? execution.threads() : 1);
    }

    private static DeviceInfo pick(List<DeviceInfo> devices, Execution execution) {
        int index = execution.device().orElse(0);
        if (index >= devices.size()) {
            throw new WhirlException(String.format(
                    Locale.ROOT, "There is no device %d: they are numbered 0 to %d", index, devices.size() - 1));
        }
        return devices.get(index);
    }
}
