package org.whirlmd.engine;

import java.util.Locale;
import java.util.Objects;
import java.util.Optional;
import java.util.concurrent.ForkJoinPool;
import java.util.concurrent.ForkJoinTask;
import org.jspecify.annotations.Nullable;
import org.whirlmd.execution.Phase;
import org.whirlmd.model.Atoms;

/**
 * Runs the first atoms on a device and the rest on the host, at the same time. Atoms are sorted in layers, so each side
 * has a slab, and on a step only the layers next to the two cuts cross the bus:
 *
 * <pre>
 * slots:  | a |     device     | b || c |   host   | d |       a, b go to the host; c, d to the device
 * </pre>
 *
 * At a rebuild the host hands its atoms back, the device sorts all, and the host takes its new share. It knows nothing
 * of forces or integrators: each side runs its own whole step.
 */
final class HybridStepper implements Stepper {
    /** The balancer hears at each rebuild, and at least this often while both sides work. */
    private static final int INTERVAL_STEPS = 25, FIRST_INTERVAL_STEPS = 10;
    /** A side alone runs this long between hearings, since each cuts a cycle of steps short. */
    private static final long SOLO_NANOS = 100_000_000;

    private final DeviceSide device;
    private final HostSide host;
    private final Balancer balancer = new Balancer();
    /** The calling thread drives the device, and this one leads the host's team. */
    private final ForkJoinPool hostLeader = new ForkJoinPool(1);

    private final Parcel migrants = new Parcel(), nothing = new Parcel();
    /** Each side reads one parcel of a pair while the other side writes the second. */
    private Parcel toDevice = new Parcel(), nextToDevice = new Parcel();

    private Parcel toHost = new Parcel(), nextToHost = new Parcel();
    private DeviceSide.Halos halos = new DeviceSide.Halos(Span.EMPTY, Span.EMPTY);

    private @Nullable Setup setup;
    private int atoms;
    /** How many atoms the device runs. With none, the host is loaded as usual and the device not at all. */
    private int owned;

    private boolean wantsReload;
    private int intervalLength = FIRST_INTERVAL_STEPS, intervalSteps;
    private long deviceNanos, hostNanos, wallNanos;

    HybridStepper(DeviceSide device, HostSide host) {
        this.device = device;
        this.host = host;
    }

    @Override
    public void load(Setup newSetup) {
        long start = System.nanoTime(), compiled = newSetup.ledger().compileNanos;
        setup = newSetup;
        atoms = newSetup.job().atoms().count();
        owned = wanted() == 0 ? 0 : atoms;
        solo().load(newSetup);
        // A reload that the balancer caused counts against its choice.
        wallNanos += wantsReload ? System.nanoTime() - start - (newSetup.ledger().compileNanos - compiled) : 0;
        wantsReload = false;
    }

    @Override
    public int drift(int steps, boolean fromWholeStep) {
        int done = 0;
        while (done < steps && !stalled()) {
            long start = System.nanoTime();
            boolean departing = fromWholeStep && done == 0;
            // At a whole step the forces are stored with their owners, so atoms change sides only after a drift.
            if (!departing && !redivide()) {
                break;
            }
            int ran = 1;
            if (shared()) {
                stepTogether(departing);
            } else {
                int length = isDynamic() ? Math.max(1, intervalLength - intervalSteps) : steps;
                ran = solo().drift(wanted() == owned ? Math.min(steps - done, length) : 1, departing);
            }
            done += ran;
            account(ran, System.nanoTime() - start);
        }
        return done;
    }

    @Override
    public Optional<Totals> measure(boolean completeStep, Level level) {
        if (stalled() || !redivide()) {
            return Optional.empty();
        }
        long start = System.nanoTime();
        Optional<Totals> totals =
                shared() ? Optional.of(measureTogether(completeStep, level)) : solo().measure(completeStep, level);
        // The step that follows reuses these forces, so their time is part of the steps'.
        wallNanos += System.nanoTime() - start;
        return totals;
    }

    private Totals measureTogether(boolean completeStep, Level level) {
        Totals[] totals = new Totals[2];
        together(
                () -> {
                    device.exchange(toDevice, nothing);
                    totals[0] = device.measure(completeStep, level).orElseThrow();
                },
                () -> {
                    host.unpack(toHost);
                    // A pair across a cut must be booked half to each side.
                    totals[1] = host.measure(completeStep, Level.PER_ATOM).orElseThrow();
                });
        return totals[0].plus(totals[1]);
    }

    @Override
    public void relist() {
        if (shared()) {
            divide(owned);
        } else {
            solo().relist();
        }
    }

    @Override
    public boolean stalled() {
        return wantsReload || (owned > 0 && device.stalled()) || ((owned == 0 || shared()) && host.stalled());
    }

    @Override
    public void store(Atoms model) {
        solo().store(model);
        if (shared()) {
            host.store(model);
        }
    }

    @Override
    public void storeShares(double[] energies, double[] virials) {
        solo().storeShares(energies, virials);
        if (shared()) {
            host.storeShares(energies, virials);
        }
    }

    @Override
    public String description() {
        String split = isDynamic() ? "dynamic split" : String.format(Locale.ROOT, "split %.4g", share());
        return split
                + (owned > 0 ? ", " + device.description() : "")
                + (owned == 0 || shared() ? "; host, " + host.description() : "");
    }

    @Override
    public int threads() {
        return setup().execution().threads();
    }

    @Override
    public void close() {
        hostLeader.shutdown();
        try (host;
                device) {
            setup = null;
        }
    }

    /** Rebuilds if the lists of a shared run are stale or the split has moved. Returns false after a stall. */
    private boolean redivide() {
        int wanted = wanted();
        if (wanted == owned && !(shared() && (device.stale() || host.stale()))) {
            return true;
        }
        if (wanted == 0 || owned == 0) {
            // The device's sort cannot follow atoms that have run on the host alone.
            wantsReload = true;
            return false;
        }
        return divide(wanted);
    }

    /** Sorts all atoms, gives the device the first so many, and builds both sides' lists. Returns false after a stall. */
    private boolean divide(int wanted) {
        if (shared()) {
            host.pack(migrants.address(new Span(owned, atoms, atoms, atoms), Parcel.MOTION));
            device.exchange(migrants, nothing);
        }
        // The device now holds every atom's current state, should it stall.
        owned = atoms;
        halos = device.divide(wanted);
        if (device.stalled()) {
            return false;
        }
        if (wanted == atoms) {
            device.list();
            return !device.stalled();
        }
        Span near = halos.ofHost();
        device.exchange(nothing, migrants.address(new Span(0, near.firstTo(), near.secondFrom(), atoms), Parcel.WHOLE));
        together(device::list, () -> host.adopt(setup(), migrants, wanted));
        owned = wanted;
        toDevice.address(Span.EMPTY, Parcel.POSITIONS);
        toHost.address(Span.EMPTY, Parcel.POSITIONS);
        return !device.stalled();
    }

    private void stepTogether(boolean fromWholeStep) {
        nextToHost.address(halos.ofHost(), Parcel.POSITIONS);
        nextToDevice.address(halos.ofDevice(), Parcel.POSITIONS);
        together(() -> device.step(fromWholeStep, toDevice, nextToHost), () -> {
            host.unpack(toHost);
            host.drift(1, fromWholeStep);
            host.pack(nextToDevice);
        });
        Parcel spent = toDevice;
        toDevice = nextToDevice;
        nextToDevice = spent;
        spent = toHost;
        toHost = nextToHost;
        nextToHost = spent;
    }

    private void together(Runnable onDevice, Runnable onHost) {
        long start = System.nanoTime(), deviceTime;
        ForkJoinTask<Long> hostTime = hostLeader.submit(() -> {
            onHost.run();
            return System.nanoTime() - start;
        });
        try {
            onDevice.run();
            deviceTime = System.nanoTime() - start;
        } finally {
            hostTime.quietlyJoin();
        }
        long wall = System.nanoTime() - start;
        deviceNanos += deviceTime;
        hostNanos += hostTime.join();
        setup().ledger().add(Phase.DEVICE_IDLE, wall - deviceTime);
        setup().ledger().add(Phase.HOST_IDLE, wall - hostTime.join());
    }

    private void account(int steps, long nanos) {
        intervalSteps += steps;
        wallNanos += nanos;
        boolean over = shared()
                ? intervalSteps >= INTERVAL_STEPS || device.stale() || host.stale()
                : intervalSteps >= intervalLength;
        if (!over || intervalSteps == 0) {
            return;
        }
        if (isDynamic()) {
            double before = balancer.share();
            balancer.observe(intervalSteps, deviceNanos / 1e9, hostNanos / 1e9, wallNanos / 1e9);
            long soloSteps = balancer.share() == before ? SOLO_NANOS * intervalSteps / Math.max(1, wallNanos) : 0;
            intervalLength = Math.clamp(soloSteps, INTERVAL_STEPS, 100_000);
        }
        intervalSteps = 0;
        deviceNanos = hostNanos = wallNanos = 0;
    }

    private boolean shared() {
        return owned > 0 && owned < atoms;
    }

    /** The side that holds all atoms. */
    private Stepper solo() {
        return owned == 0 ? host : device;
    }

    private boolean isDynamic() {
        return setup().execution().split().isEmpty();
    }

    private double share() {
        return setup().execution().split().orElse(balancer.share());
    }

    private int wanted() {
        return (int) (share() * atoms);
    }

    private Setup setup() {
        return Objects.requireNonNull(setup);
    }
}
