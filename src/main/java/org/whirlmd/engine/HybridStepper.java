package org.whirlmd.engine;

import java.util.Locale;
import java.util.Objects;
import java.util.concurrent.ForkJoinPool;
import java.util.concurrent.ForkJoinTask;
import org.jspecify.annotations.Nullable;
import org.whirlmd.dynamics.program.Arithmetic;
import org.whirlmd.dynamics.program.Program;
import org.whirlmd.dynamics.program.Stage;
import org.whirlmd.execution.Phase;
import org.whirlmd.model.Shares;
import org.whirlmd.neighbor.Columns;
import org.whirlmd.neighbor.Deformation;
import org.whirlmd.neighbor.Frame;

/**
 * Runs the first atoms on a device and the rest on the host, at the same time. Atoms are sorted in layers, so each side
 * has a slab, and on a step only the layers next to the two cuts cross the bus:
 *
 * <pre>
 * slots:  | a |     device     | b || c |   host   | d |       a, b go to the host; c, d to the device
 * </pre>
 *
 * At a rebuild the host hands its atoms back, the device sorts all, and the host takes its new share. It knows nothing
 * of forces or fixes: both sides run each stage on their own atoms, and the host joins their sums.
 *
 * <p>Bonds, constraints and meshes reach across any cut. So in a {@link Setup#linked} job the device steps all atoms, and
 * the host's share is only their pair forces: positions go down, and forces come back.
 */
final class HybridStepper implements Stepper {
    /** The balancer hears at each rebuild, and at least this often while both sides work. */
    private static final int INTERVAL_STEPS = 25, FIRST_INTERVAL_STEPS = 10;
    /** In fewer steps than this, the cost of starting a run would pass for that of sharing. */
    private static final int LEAST_INTERVAL_STEPS = 5;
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

    private final Agenda deviceAgenda = new Agenda(2), noStages = Agenda.none();
    /** The host works on the setup's frame, and the device on this copy. */
    private double[] deviceFrame = {};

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
        Setup ofDevice = newSetup.withOwnFrame();
        deviceFrame = ofDevice.frame();
        solo().load(owned == 0 ? newSetup : ofDevice);
        // A reload that the balancer caused counts against its choice.
        wallNanos += wantsReload ? System.nanoTime() - start - (newSetup.ledger().compileNanos - compiled) : 0;
        wantsReload = false;
    }

    @Override
    public void perform(Agenda agenda, int count) {
        int rest = agenda.size() - count;
        while (agenda.size() > rest && !stalled()) {
            long start = System.nanoTime(), moves = agenda.moves();
            // Forces stay with the side that computed them, so atoms change sides only just before new ones.
            if (agenda.stage(0).computesForces() && !redivide()) {
                break;
            }
            if (sharesAtoms()) {
                performTogether(agenda, agenda.size() - rest);
            } else if (shared()) {
                sharePairs(agenda, agenda.size() - rest);
            } else {
                performAlone(agenda, agenda.size() - rest);
            }
            account((int) (agenda.moves() - moves), System.nanoTime() - start);
        }
    }

    @Override
    public void evaluate(double[] positions, Agenda agenda) {
        long start = System.nanoTime();
        if (!redivide()) {
            return;
        }
        lendFrame();
        if (shared()) {
            evaluateTogether(positions, agenda);
        } else {
            solo().evaluate(positions, agenda);
            takeFrame();
        }
        account(agenda.size() == 0 ? 1 : 0, System.nanoTime() - start);
    }

    @Override
    public void storeForces(double[] forces) {
        solo().storeForces(forces);
        if (shared()) {
            host.storeForces(forces);
        }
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
    public void store() {
        solo().store();
        if (sharesAtoms()) {
            host.store();
        }
    }

    @Override
    public void storeShares(Shares shares) {
        solo().storeShares(shares);
        if (sharesAtoms()) {
            host.storeShares(shares);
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
        int columns = setup().program().motionColumns();
        Deformation.listed(setup().frame());
        lendFrame();
        if (sharesAtoms()) {
            host.pack(migrants.address(new Span(owned, atoms, atoms, atoms), columns));
            device.exchange(migrants, noStages, nothing);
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
        migrants.address(new Span(0, near.firstTo(), near.secondFrom(), atoms), columns + Columns.TAGS);
        device.exchange(nothing, noStages, migrants);
        together(device::list, () -> host.adopt(setup(), migrants, wanted));
        owned = wanted;
        toDevice.address(Span.EMPTY, Parcel.POSITIONS);
        toHost.address(Span.EMPTY, Parcel.POSITIONS);
        return !device.stalled();
    }

    private void performAlone(Agenda agenda, int most) {
        int steps = wanted() != owned ? 1 : isDynamic() ? Math.max(1, intervalLength - intervalSteps) : most;
        performSolo(agenda, Math.min(most, agenda.stagesToMove(steps)));
    }

    private void performSolo(Agenda agenda, int count) {
        lendFrame();
        solo().perform(agenda, count);
        takeFrame();
    }

    /** Each side totals its own atoms. The agenda is done only if both sides got through it. */
    private void evaluateTogether(double[] positions, Agenda agenda) {
        Agenda ofDevice = new Agenda(agenda.size()).copy(agenda, agenda.size());
        Agenda ofHost = new Agenda(agenda.size()).copy(agenda, agenda.size());
        together(() -> device.evaluate(positions, ofDevice), () -> host.evaluate(positions, ofHost));
        if (ofDevice.size() + ofHost.size() == 0) {
            agenda.done(agenda.size());
            Program program = setup().program();
            for (int at = program.totals; at < program.totals + program.totalCount(); at++) {
                setup().frame()[at] += deviceFrame[at];
            }
        }
    }

    private void takeFrame() {
        if (owned > 0) {
            System.arraycopy(deviceFrame, 0, setup().frame(), 0, deviceFrame.length);
        }
    }

    /** Runs single numbers on the host; or else, on both sides, the stages up to the next at which they must meet. */
    private void performTogether(Agenda agenda, int most) {
        if (agenda.stage(0).kind() == Stage.Kind.GLOBAL) {
            host.perform(agenda, 1);
            return;
        }
        int count =
                most > 1 && agenda.stage(0).computesForces() && agenda.stage(1).kind() == Stage.Kind.ATOMS ? 2 : 1;
        Stage last = agenda.stage(count - 1);
        nextToHost.address(last.moves() ? halos.ofHost() : Span.EMPTY, Parcel.POSITIONS);
        nextToDevice.address(last.moves() ? halos.ofDevice() : Span.EMPTY, Parcel.POSITIONS);
        deviceAgenda.copy(agenda, count);
        lendFrame();
        together(() -> device.exchange(toDevice, deviceAgenda, nextToHost), () -> {
            host.unpack(toHost);
            host.perform(agenda, count);
            host.pack(nextToDevice);
        });
        joinFrames(last);
        Parcel spent = toDevice;
        toDevice = nextToDevice;
        nextToDevice = spent;
        spent = toHost;
        toHost = nextToHost;
        nextToHost = spent;
    }

    /** In a linked job, computes forces on both sides; or else runs the stages up to the next forces on the device. */
    private void sharePairs(Agenda agenda, int most) {
        int count = 0;
        while (count < most && !agenda.stage(count).computesForces()) {
            count++;
        }
        if (count > 0) {
            performSolo(agenda, count);
            return;
        }
        int measured = agenda.stage(0).kind() == Stage.Kind.MEASURED_FORCES ? Frame.MEASURED : 0;
        toDevice.address(new Span(owned, atoms, atoms, atoms), Columns.ofPairs(setup().features() | measured));
        device.exchange(nothing, noStages, toHost.address(migrants.span(), Parcel.POSITIONS));
        deviceAgenda.copy(agenda, 1);
        lendFrame();
        together(() -> device.perform(deviceAgenda, 1), () -> {
            host.unpack(toHost);
            host.perform(agenda, 1);
            host.packForces(toDevice);
        });
        device.exchange(toDevice, noStages, nothing);
        System.arraycopy(deviceFrame, 0, setup().frame(), 0, deviceFrame.length);
    }

    private void lendFrame() {
        System.arraycopy(setup().frame(), 0, deviceFrame, 0, deviceFrame.length);
    }

    /** Adds to the host's frame what the device's atoms gave in a stage. */
    private void joinFrames(Stage stage) {
        double[] frame = setup().frame();
        for (int sum = 0; sum < stage.sums(); sum++) {
            int at = Frame.SUMS + sum;
            frame[at] = Arithmetic.combine(deviceFrame[at], frame[at], stage.greatest(sum));
        }
        if (frame[Frame.FAULT] == 0 && deviceFrame[Frame.FAULT] != 0) {
            System.arraycopy(deviceFrame, Frame.FAULT, frame, Frame.FAULT, 3);
            frame[Frame.TOP_SPEED2] = 0;
        }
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
                ? intervalSteps >= (device.stale() || host.stale() ? LEAST_INTERVAL_STEPS : INTERVAL_STEPS)
                : intervalSteps >= intervalLength;
        if (!over || steps == 0) {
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

    /** Whether each side steps atoms of its own. */
    private boolean sharesAtoms() {
        return shared() && !setup().linked();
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
        // An evaluator's sides each total their own atoms, which bonds across the cut would spoil.
        return setup().linked() && setup().job().evaluates() ? atoms : (int) (share() * atoms);
    }

    private Setup setup() {
        return Objects.requireNonNull(setup);
    }
}
