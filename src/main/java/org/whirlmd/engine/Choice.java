package org.whirlmd.engine;

import java.math.BigDecimal;
import java.math.MathContext;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.function.Supplier;
import org.whirlmd.dynamics.Langevin;
import org.whirlmd.dynamics.Verlet;
import org.whirlmd.dynamics.constraint.Rigid;
import org.whirlmd.execution.Backend;
import org.whirlmd.execution.DeviceInfo;
import org.whirlmd.execution.Execution;
import org.whirlmd.execution.Placement;
import org.whirlmd.execution.Precision;
import org.whirlmd.execution.Tuning;
import org.whirlmd.force.Addend;
import org.whirlmd.force.Kernels;
import org.whirlmd.model.Box;
import org.whirlmd.model.WhirlException;

/**
 * The back end, precision and skin for a job. They follow from rules and stored tunings, never from a clock, so runs
 * repeat.
 *
 * @param execution the user's settings, with a definite back end, precision and skin
 * @param source where tuned values came from, for the log; empty if there are none
 */
record Choice(Execution execution, Optional<DeviceInfo> device, String reason, String source) {
    /** The host's time per thread for each atom and for each pair within the cutoff, lists included, on a 2024 server core. */
    private static final double HOST_SECONDS_PER_ATOM = 40e-9, HOST_SECONDS_PER_PAIR = 1.5e-9;
    /** Threads speed the host up by this power of their number: 1.5 times for two, and 5 times for an H100's sixteen. */
    private static final double THREAD_SCALING = 0.6;
    /**
     * With fresh memory and cold code, starting a mesh or bonded terms on the host costs as much as so many of their steps. On a
     * device they lengthen compiling by a factor. Both are fitted to {@code bench/wide} beside an H200.
     */
    private static final double ADDEND_START_STEPS = 24, ADDEND_COMPILING = 1.5;
    /** The least that a step of one task takes on a device, however few its atoms, and what each further task adds. */
    private static final double DEVICE_SECONDS_PER_STEP = 20e-6, DEVICE_SECONDS_PER_TASK = 8e-6;
    /** Roughly the tasks of an addend, or of a fix that cannot share the forces' task. */
    private static final int TASKS_PER_PART = 3;
    /** The least between two meetings of several processes: an estimate for two launches and a small halo. */
    private static final double BRICK_SECONDS_PER_LEG = 100e-6;

    /** A minimiser's evaluation: so many steps' work, being in double with energies, and a launch or two of its own. */
    private static final double HOST_STEPS_PER_EVALUATION = 4, DEVICE_SECONDS_PER_EVALUATION = 150e-6;
    /** An {@link Evaluator}'s call has energies too, and sends positions up and forces down. */
    private static final double HOST_STEPS_PER_CALL = 2, BUS_SECONDS_PER_ATOM = 4e-9;
    /** Kernels round differently, so with no skin at all an evaluator's new lists could look stale. */
    private static final double LEAST_EVALUATOR_SKIN = 1e-3;
    /** Short lists cost relatively more to build, above all on a GPU. So a thicker skin pays below so many pairs per atom. */
    private static final double THICKER_SKIN = 1.5, FEW_PAIRS = 5, FEW_PAIRS_ON_GPU = 100;
    /** Long lists cost more to read than to build, so with an audit a thinner skin pays: 4% for water on an H200. */
    private static final double THINNER_SKIN = 0.6, MANY_PAIRS = 150;
    /** So do lists that are read twice a step: 5% for copper. */
    private static final double EMBEDDED_SKIN = 0.75;
    /** In widths of the box, the longest list radius that meets one image; in cutoffs, the thinnest skin that pays for that. */
    private static final double ONE_IMAGE_RADIUS = 0.494, THINNEST_SKIN = 0.04;
    /** Rounding errors in forces grow with the skew, and reach 1e-5 at about this one. */
    private static final double MOST_MIXED_SKEW = 25;

    /**
     * @param secondsForgone what a device would have saved in this engine's earlier runs; once that repays compiling,
     *     a script of many short runs moves to the device too
     */
    static Choice of(
            Job job, Execution execution, double density, double secondsForgone, Supplier<List<DeviceInfo>> devices) {
        if (execution.backend() == Backend.HOST) {
            return onHost("as requested", job, execution, density);
        }
        if (execution.backend() != Backend.AUTO) {
            return onDevice(pick(devices.get(), execution), "as requested", job, execution, density);
        }
        double saving = deviceSaving(job, execution, density);
        if (execution.device().isPresent()) {
            return onDevice(pick(devices.get(), execution), "a device was named", job, execution, density);
        }
        double compiling = DeviceSide.COMPILE_SECONDS * (job.field().addends().isEmpty() ? 1 : ADDEND_COMPILING);
        if (saving <= 0 || saving + hostStart(job, execution) + secondsForgone < compiling) {
            return onHost("the job is too small to repay compiling GPU kernels", job, execution, density);
        }
        DeviceInfo best;
        try {
            best = pick(devices.get(), execution);
        } catch (WhirlException noDevice) {
            return onHost(String.valueOf(noDevice.getMessage()), job, execution, density);
        }
        return best.gpu()
                ? onDevice(best, "the job is big enough to repay compiling GPU kernels", job, execution, density)
                : onHost("TornadoVM finds no GPU", job, execution, density);
    }

    /** The choice of one of several processes. All take the same kind of back end, and those of a host take its GPUs in turn. */
    static Choice among(
            Processes processes,
            Job job,
            Execution execution,
            double density,
            double secondsForgone,
            Supplier<List<DeviceInfo>> devices) {
        boolean free = execution.backend() == Backend.AUTO && execution.device().isEmpty();
        if (free && job.dynamics().fixes().stream().anyMatch(Rigid.class::isInstance)) {
            return onHost(
                    "on several processes, rigid bodies cross the bus three times a step", job, execution, density);
        }
        Choice own = of(job, execution, density, secondsForgone, () -> {
            List<DeviceInfo> all = devices.get();
            if (execution.device().isPresent() || all.isEmpty()) {
                return all;
            }
            // Each driver lists the same GPU again.
            List<DeviceInfo> best = all.stream()
                    .filter(device -> device.driver().equals(all.getFirst().driver())
                            && device.gpu() == all.getFirst().gpu())
                    .toList();
            return List.of(best.get(processes.localRank() % best.size()));
        });
        Choice agreed = processes.any(!own.onDevice()) && own.onDevice() && free
                ? onHost("not every process would gain from a GPU", job, execution, density)
                : own;
        // Their devices may differ, but each one's lists must allow for the moves that the others allow.
        double skin = job.atoms().ranks().max(agreed.execution.pinned().skin().orElseThrow());
        return agreed.tuned(Tuning.NONE.withSkin(skin), "");
    }

    /** A rough estimate of the seconds that a device with compiled kernels saves. {@code run 0} saves none. */
    static double deviceSaving(Job job, Execution execution, double density) {
        double pairs = pairsPerAtom(job, density);
        double hostStep = job.atoms().count() * (HOST_SECONDS_PER_ATOM + HOST_SECONDS_PER_PAIR * pairs);
        double speedUp = speedUp(execution);
        if (!job.atoms().ranks().isAlone()) {
            // Only pairs are sure to gain, since the hosts transform any mesh.
            int legs = job.field().addends().isEmpty() ? 1 : 2;
            return job.steps() * (job.pairs().cost() * hostStep / speedUp - legs * BRICK_SECONDS_PER_LEG);
        }
        double onHost = (job.pairs().cost() * hostStep + addendSeconds(job)) / speedUp;
        if (job.evaluates()) {
            return job.steps()
                    * (HOST_STEPS_PER_CALL * onHost
                            - DEVICE_SECONDS_PER_EVALUATION
                            - BUS_SECONDS_PER_ATOM * job.atoms().count());
        }
        if (job.minimizes()) {
            return job.steps() * (HOST_STEPS_PER_EVALUATION * onHost - DEVICE_SECONDS_PER_EVALUATION);
        }
        int width = execution.precision() == Precision.DOUBLE ? 2 : 1;
        return job.steps() * (width * onHost - leastDeviceStep(job));
    }

    /** What the host spends beyond its steps, and a device that has the whole system does not. */
    private static double hostStart(Job job, Execution execution) {
        return job.atoms().ranks().isAlone() ? ADDEND_START_STEPS * addendSeconds(job) / speedUp(execution) : 0;
    }

    private static double speedUp(Execution execution) {
        return Math.pow(execution.threads(), THREAD_SCALING);
    }

    private static double addendSeconds(Job job) {
        return job.field().addends().stream().mapToDouble(Addend::hostSeconds).sum();
    }

    private static double leastDeviceStep(Job job) {
        long parts = job.field().addends().size()
                + job.dynamics().fixes().stream()
                        .filter(fix -> !(fix instanceof Verlet || fix instanceof Langevin))
                        .count();
        return DEVICE_SECONDS_PER_STEP + DEVICE_SECONDS_PER_TASK * TASKS_PER_PART * parts;
    }

    private static double pairsPerAtom(Job job, double density) {
        double cutoff = job.pairs().cutoff();
        return density * Math.PI * cutoff * cutoff * (job.box().dimension() == 3 ? 2 * cutoff / 3 : 0.5);
    }

    boolean onDevice() {
        return device.isPresent();
    }

    /** This choice with tuned values in place of the rules'. */
    Choice tuned(Tuning tuning, String from) {
        return new Choice(execution.withPinned(tuning), device, reason, from);
    }

    /** This choice with one more remark for the log. */
    Choice noting(String remark) {
        return new Choice(execution, device, reason, source.isEmpty() ? remark : source + ", " + remark);
    }

    /** In a hybrid run, one of several threads drives the device. */
    int hostThreads() {
        return onDevice() ? Math.max(1, execution.threads() - 1) : execution.threads();
    }

    Placement placement(String kernels, int threads) {
        double skin = execution.pinned().skin().orElseThrow();
        String description = kernels + ", skin " + skin + (source.isEmpty() ? "" : ", " + source);
        return new Placement(execution.backend(), execution.precision(), description, reason, threads);
    }

    /** Three digits, so that the skin in the log is easy to pin. */
    static double tidy(double skin) {
        return new BigDecimal(skin).round(new MathContext(3)).doubleValue();
    }

    private static Choice onHost(String reason, Job job, Execution execution, double density) {
        return new Choice(
                settle(job, execution.withBackend(Backend.HOST), false, density), Optional.empty(), reason, "");
    }

    private static Choice onDevice(DeviceInfo device, String reason, Job job, Execution execution, double density) {
        Execution definite = execution.backend() == Backend.AUTO ? execution.withBackend(Backend.DEVICE) : execution;
        return new Choice(settle(job, definite, device.gpu(), density), Optional.of(device), reason, "");
    }

    private static Execution settle(Job job, Execution execution, boolean gpu, double density) {
        double cutoff = job.pairs().cutoff();
        double usual =
                Math.clamp(skinFactor(job, execution, gpu, density) * job.skinHint(), 0.1 * cutoff, 0.5 * cutoff);
        double skin = execution.pinned().skin().orElse(tidy(gpu ? usual : fitted(usual, cutoff, job.box())));
        skin = job.evaluates() ? Math.max(skin, LEAST_EVALUATOR_SKIN * cutoff) : skin;
        boolean mayBeMixed = job.integrates() && skew(job.box()) < MOST_MIXED_SKEW;
        return execution.withSkin(skin).withPrecision(mayBeMixed ? execution.precision() : Precision.DOUBLE);
    }

    /** A separation is a sum of steps along the edges, which in a tilted box may be this many times longer than it. */
    private static double skew(Box box) {
        return Math.max(box.length(0) / box.width(0), box.length(1) / box.width(1));
    }

    private static double skinFactor(Job job, Execution execution, boolean gpu, double density) {
        double pairs = pairsPerAtom(job, density);
        boolean audited = gpu && Setup.wantsAudit(job, execution, true);
        if (audited && pairs > MANY_PAIRS) {
            return THINNER_SKIN;
        }
        if (audited && Kernels.embeddings(job.pairs().features()) > 0) {
            return EMBEDDED_SKIN;
        }
        // An audit makes lists last longer by itself.
        return pairs < (gpu && !audited ? FEW_PAIRS_ON_GPU : FEW_PAIRS) ? THICKER_SKIN : 1;
    }

    /** The host is faster if lists meet one image of each atom, which in a small box is worth a thin skin. */
    private static double fitted(double skin, double cutoff, Box box) {
        double room = skin;
        for (int axis = 0; axis < box.dimension(); axis++) {
            room = box.isPeriodic(axis) ? Math.min(room, ONE_IMAGE_RADIUS * box.width(axis) - cutoff) : room;
        }
        return room >= THINNEST_SKIN * cutoff ? room : skin;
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
