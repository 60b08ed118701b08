package org.whirlmd.engine;

import java.util.Objects;
import java.util.Optional;
import java.util.concurrent.ForkJoinPool;
import java.util.concurrent.ForkJoinTask;
import org.jspecify.annotations.Nullable;
import org.whirlmd.dynamics.program.Arithmetic;
import org.whirlmd.dynamics.program.Program;
import org.whirlmd.dynamics.program.Stage;
import org.whirlmd.execution.Phase;
import org.whirlmd.model.Vec3;
import org.whirlmd.neighbor.Columns;
import org.whirlmd.neighbor.Frame;

/**
 * Runs the first atoms on a device and the rest on the host, at the same time. Atoms are sorted in layers, so each side
 * has a slab, and on a step only the layers next to the two cuts cross the bus:
 *
 * <pre>
 * slots:  | a |     device     | b || c |   host   | d |       a, b go to the host; c, d to the device
 * </pre>
 *
 * At a rebuild the host hands its atoms back, all are sorted, and the host takes its new share. It knows nothing
 * of forces or fixes: both sides run each stage on their own atoms, and the host joins their sums.
 *
 * <p>Bonds, constraints and meshes reach across any cut. So in a {@link Setup#linked} job the device steps all atoms, and
 * the host's share is only their pair forces: positions go down, and forces come back.
 */
final class Sides implements AutoCloseable {
    /** The device's part in some stages, between taking one halo and giving the other. */
    interface Leg {
        void run(Parcel in, Agenda agenda, Parcel out);
    }

    final DeviceSide device;
    final HostSide host;
    final Parcel nothing = new Parcel();
    final Agenda noStages = Agenda.none();

    private final Pacer pacer;

    /** The calling thread drives the device, and this one leads the host's team. */
    private final ForkJoinPool hostLeader = new ForkJoinPool(1);

    private final Parcel migrants = new Parcel();

    /** Each side reads one parcel of a pair while the other side writes the second. */
    private Parcel toDevice = new Parcel(), nextToDevice = new Parcel();

    private Parcel toHost = new Parcel(), nextToHost = new Parcel();
    private DeviceSide.Halos halos = new DeviceSide.Halos(Span.EMPTY, Span.EMPTY);
    private final Agenda deviceAgenda = new Agenda(2);

    /** The host works on the job's frame, and the device on a copy. */
    private @Nullable Setup setup, ofDevice;

    /** Whether the host is loaded as usual, and the device not at all. */
    private boolean onHost;

    /** How many atoms there are, and how many of them the device runs. */
    private int atoms, owned;

    Sides(DeviceSide device, HostSide host, Pacer pacer) {
        this.device = device;
        this.host = host;
        this.pacer = pacer;
    }

    /** Prepares for one side to take all of so many atoms. */
    void begin(Setup next, int count, boolean hostAlone) {
        ofDevice = next.equals(setup) ? ofDevice : next.withOwnFrame();
        setup = next;
        onHost = hostAlone;
        atoms = count;
        owned = hostAlone ? 0 : count;
    }

    Setup setup() {
        return Objects.requireNonNull(setup);
    }

    /** The side that holds all atoms. */
    BrickSide solo() {
        return onHost ? host : device;
    }

    Setup setupOfSolo() {
        return onHost ? setup() : Objects.requireNonNull(ofDevice);
    }

    int atoms() {
        return atoms;
    }

    int owned() {
        return owned;
    }

    boolean onHost() {
        return onHost;
    }

    boolean shared() {
        return !onHost && owned < atoms;
    }

    /** Whether each side steps atoms of its own. */
    boolean sharesAtoms() {
        return shared() && !setup().linked();
    }

    boolean stale() {
        return solo().stale() || (shared() && host.stale());
    }

    boolean stalled() {
        return solo().stalled() || (shared() && host.stalled());
    }

    /** Gives the device the current state of the host's atoms, and so makes it the side that holds all. */
    void handBack() {
        if (sharesAtoms()) {
            host.pack(migrants.address(Span.of(owned, atoms), setup().program().motionColumns()));
            device.swap(migrants, noStages, nothing);
        }
        owned = onHost ? 0 : atoms;
    }

    /** Gives the host all but the first of the device's freshly sorted atoms, while the device does something else. */
    void handOut(int kept, DeviceSide.Halos near, Optional<Vec3> extent, Runnable onDevice) {
        halos = near;
        Span span = new Span(0, near.ofHost().firstTo(), near.ofHost().secondFrom(), atoms);
        device.swap(nothing, noStages, migrants.address(span, setup().program().motionColumns() + Columns.TAGS));
        together(onDevice, () -> host.adopt(setup(), migrants, kept, extent));
        owned = kept;
        toDevice.address(Span.EMPTY, Parcel.POSITIONS);
        toHost.address(Span.EMPTY, Parcel.POSITIONS);
    }

    /** Lets the side that holds all atoms do something that may read or change the frame. */
    void alone(Runnable action) {
        lendFrame();
        action.run();
        if (!onHost) {
            System.arraycopy(deviceFrame(), 0, setup().frame(), 0, deviceFrame().length);
        }
    }

    /**
     * Runs on both sides some stages, of which only the last may move atoms or take sums.
     *
     * @param afterHalo what the host does before them, once it has its halo
     */
    void performTogether(Agenda agenda, int count, Leg onDevice, Runnable afterHalo) {
        Stage last = agenda.stage(count - 1);
        nextToHost.address(last.moves() ? halos.ofHost() : Span.EMPTY, Parcel.POSITIONS);
        nextToDevice.address(last.moves() ? halos.ofDevice() : Span.EMPTY, Parcel.POSITIONS);
        deviceAgenda.copy(agenda, count);
        lendFrame();
        together(() -> onDevice.run(toDevice, deviceAgenda, nextToHost), () -> {
            host.unpack(toHost);
            afterHalo.run();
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

    /** In a linked job, computes on both sides the forces with which an agenda begins. */
    void sharePairs(Agenda agenda) {
        int measured = agenda.stage(0).kind() == Stage.Kind.MEASURED_FORCES ? Frame.MEASURED : 0;
        toDevice.address(Span.of(owned, atoms), Columns.ofPairs(setup().features() | measured));
        deviceAgenda.copy(agenda, 1);
        alone(() -> {
            device.swap(nothing, noStages, toHost.address(migrants.span(), Parcel.POSITIONS));
            together(() -> device.exchange(nothing, deviceAgenda, nothing), () -> {
                host.unpack(toHost);
                host.perform(agenda, 1);
                host.packForces(toDevice);
            });
            device.swap(toDevice, noStages, nothing);
        });
    }

    /** Each side totals its own atoms. The agenda is done only if both sides got through it. */
    void evaluateTogether(double[] positions, Agenda agenda) {
        Agenda onDevice = new Agenda(agenda.size()).copy(agenda, agenda.size());
        Agenda ofHost = new Agenda(agenda.size()).copy(agenda, agenda.size());
        lendFrame();
        together(() -> device.evaluate(positions, onDevice), () -> host.evaluate(positions, ofHost));
        if (onDevice.size() + ofHost.size() == 0) {
            agenda.done(agenda.size());
            Program program = setup().program();
            for (int at = program.totals; at < program.totals + program.totalCount(); at++) {
                setup().frame()[at] += deviceFrame()[at];
            }
        }
    }

    void lendFrame() {
        System.arraycopy(setup().frame(), 0, deviceFrame(), 0, deviceFrame().length);
    }

    @Override
    public void close() {
        hostLeader.shutdown();
        try (host;
                device) {
            setup = null;
            ofDevice = null;
        }
    }

    /** Adds to the host's frame what the device's atoms gave in a stage. */
    private void joinFrames(Stage stage) {
        double[] frame = setup().frame(), deviceFrame = deviceFrame();
        for (int sum = 0; sum < stage.sums(); sum++) {
            int at = Frame.SUMS + sum;
            frame[at] = Arithmetic.combine(deviceFrame[at], frame[at], stage.greatest(sum));
        }
        if (frame[Frame.FAULT] == 0 && deviceFrame[Frame.FAULT] != 0) {
            System.arraycopy(deviceFrame, Frame.FAULT, frame, Frame.FAULT, 3);
            frame[Frame.TOP_SPEED2] = 0;
        }
    }

    private void together(Runnable onDevice, Runnable onHostsTeam) {
        long start = System.nanoTime(), deviceTime;
        ForkJoinTask<Long> hostTime = hostLeader.submit(() -> {
            onHostsTeam.run();
            return System.nanoTime() - start;
        });
        try {
            onDevice.run();
            deviceTime = System.nanoTime() - start;
        } finally {
            hostTime.quietlyJoin();
        }
        long wall = System.nanoTime() - start;
        pacer.worked(deviceTime, hostTime.join());
        setup().ledger().add(Phase.DEVICE_IDLE, wall - deviceTime);
        setup().ledger().add(Phase.HOST_IDLE, wall - hostTime.join());
    }

    private double[] deviceFrame() {
        return Objects.requireNonNull(ofDevice).frame();
    }
}
