package org.whirlmd.device;

import java.util.Locale;
import java.util.Objects;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import org.whirlmd.engine.Agenda;
import org.whirlmd.engine.Arrival;
import org.whirlmd.engine.Cargo;
import org.whirlmd.engine.DeviceSide;
import org.whirlmd.engine.Ledger;
import org.whirlmd.engine.Parcel;
import org.whirlmd.engine.Setup;
import org.whirlmd.execution.ListMode;
import org.whirlmd.force.Kernels;
import org.whirlmd.model.Shares;
import org.whirlmd.model.WhirlException;
import org.whirlmd.neighbor.Peers;
import uk.ac.manchester.tornado.api.common.TornadoDevice;

/** The device back end: keeps a compiled plan from one load to the next, and replaces it when it no longer fits. */
final class DeviceStepperMixed implements DeviceSide {
    /** What a step loses on graphs that were made for another kind of step, on an H100. */
    private static final double MISFIT_SECONDS_PER_STEP = 1e-4, MISFIT_SECONDS_PER_ATOM = 2e-10;

    /** A caller may put an atom anywhere. Past this many skins, loading anew is cheaper than searching that far at every sort. */
    private static final double MOST_CALLER_SKINS = 4;
    /** Audited lists last until an atom has moved a whole skin and a step, and not half a skin. */
    private static final double AUDITED_HOP = 1.25;

    private final TornadoDevice device;
    private final BrickLegsMixed legs = new BrickLegsMixed();
    private @Nullable DevicePlanMixed plan;
    private @Nullable DeviceRunMixed run;

    private ListMode lists = ListMode.DEVICE;

    private boolean passedSelfTest;
    private double secondsForgone;
    /** How many skins an atom may move between sorts; doubles whenever one goes further. */
    private double hopSkins = 1;

    DeviceStepperMixed(TornadoDevice device) {
        this.device = device;
    }

    @Override
    public void load(Setup setup) {
        hopSkins *= run != null && run.steering.is(Control.JUMPED) ? 2 : 1;
        hopSkins = setup.job().evaluates() ? Math.min(hopSkins, MOST_CALLER_SKINS) : hopSkins;
        int neededBonds = run != null && run.steering.is(Control.CROWDED) ? 2 * run.plan.shape.bondRoom() : 0;
        Shape shape = Shape.of(setup, TornadoProvider.isGpu(device), neededWords(), neededBonds, Optional.empty());
        start(setup, shape, shape).load();
    }

    @Override
    public int ghostHops(Setup setup) {
        return Kernels.hops(setup.features());
    }

    @Override
    public void admit(Setup setup, Cargo cargo, Peers others) {
        if (!cargo.isWhole()) {
            run().merge(cargo);
        }
        if (cargo.isWhole()) {
            admitWhole(setup, cargo, others, cargo.count());
        }
        legs.admitted(run(), cargo, others);
    }

    @Override
    public Halos admitAndDivide(Setup setup, Cargo cargo, Peers others, int owned, int[] border) {
        admitWhole(setup, cargo, others, owned);
        legs.admitted(run(), cargo, others);
        System.arraycopy(run().buffers.border, 0, border, 0, cargo.borderLength());
        return run().steering.halos(cargo.count());
    }

    private void admitWhole(Setup setup, Cargo cargo, Peers others, int kept) {
        BrickShape brick = BrickShape.of(setup, cargo, others.count());
        boolean gpu = TornadoProvider.isGpu(device);
        // A list that outgrows its buffer is this process's own affair, since it has taken no step with it.
        do {
            Shape shape = Shape.of(setup, gpu, neededWords(), 0, Optional.of(brick));
            if (run == null || !run.setup.equals(setup) || run.neededWords > 0 || !run.plan.shape.serves(shape)) {
                start(setup, shape, Shape.of(setup, gpu, neededWords(), 0, Optional.of(brick.roomy())));
            }
            run().admit(cargo, kept);
        } while (run().steering.is(Control.OVERFLOW));
    }

    @Override
    public void release(Cargo cargo) {
        run().release(cargo);
    }

    @Override
    public boolean sift(Cargo cargo) {
        return run().sift(cargo);
    }

    @Override
    public boolean isSettled() {
        return run().isSettled();
    }

    @Override
    public void readTables(int[] entries) {
        run().moveTables(entries, false);
    }

    @Override
    public void writeTables(int[] entries) {
        run().moveTables(entries, true);
    }

    private int neededWords() {
        return run == null ? 0 : run.neededWords;
    }

    /** Starts a run on a plan that serves one shape. If there is none, it compiles one for the other. */
    private DeviceRunMixed start(Setup setup, Shape shape, Shape ample) {
        Ledger ledger = setup.ledger();
        boolean firstOfRun = ledger.deviceBytes == 0;
        run = null;
        // Later in a run the buffer grows with the lists instead, so that no work is lost.
        if (firstOfRun && shape.stagingRoom() > setup.execution().stagingBytes() / Integer.BYTES) {
            throw new WhirlException("The staging buffer of "
                    + setup.execution().stagingBytes() + " bytes is too small for one atom's neighbour list: it needs "
                    + Integer.BYTES * shape.stagingRoom());
        }
        if (plan != null && firstOfRun && !plan.shape.program().suits(shape.program())) {
            secondsForgone +=
                    setup.job().steps() * (MISFIT_SECONDS_PER_STEP + MISFIT_SECONDS_PER_ATOM * shape.stride());
        }
        DevicePlanMixed fitting = plan != null && plan.shape.serves(shape) && secondsForgone < COMPILE_SECONDS
                ? plan
                : Graphs.alone(() -> compile(ample.roomy(), ledger));
        ledger.deviceBytes = Math.max(ledger.deviceBytes, DevicePlanMixed.bytes(fitting.shape));
        lists = setup.execution().lists();
        double hop = hopSkins * setup.geometry().skin() * (shape.audited() ? AUDITED_HOP : 1);
        run = new DeviceRunMixed(fitting, setup, hop);
        return run;
    }

    @Override
    public void perform(Agenda agenda, int count) {
        run().perform(agenda, count);
    }

    @Override
    public void evaluate(double[] positions, Agenda agenda) {
        run().evaluate(positions, agenda);
    }

    @Override
    public void storeForces(double[] forces) {
        run().plan.handover.receive(forces);
    }

    @Override
    public void relist() {
        run().spoilLists();
        run().rebuild();
    }

    @Override
    public Halos divide(int owned) {
        return run().divide(owned);
    }

    @Override
    public void list() {
        run().rebuild();
    }

    @Override
    public void exchange(Parcel in, Agenda agenda, Parcel out) {
        legs.meet(run(), agenda);
        run().exchange(in, agenda, out, false);
    }

    @Override
    public void swap(Parcel in, Agenda agenda, Parcel out) {
        run().exchange(in, agenda, out, true);
    }

    @Override
    public void exchange(Arrival in, Agenda agenda, Parcel out) {
        if (BrickLegsMixed.overlaps(run(), in, agenda)) {
            legs.overlap(run(), in, agenda, out);
        } else {
            DeviceSide.super.exchange(in, agenda, out);
        }
    }

    @Override
    public boolean stale() {
        return run().stale();
    }

    @Override
    public boolean stalled() {
        return run().steering.stalled();
    }

    @Override
    public void store() {
        BuffersMixed current = run().buffers;
        run().download(current.atoms.motion(), current.atoms.tags(), current.forces);
        run().downloadTables();
        run().setup.store(current.atoms, index -> current.forces[index]);
    }

    @Override
    public void storeShares(Shares shares) {
        BuffersMixed current = run().buffers;
        run().download(current.atoms.tags(), current.forces);
        run().setup.storeShares(current.atoms, index -> current.forces[index], shares);
    }

    @Override
    public String description() {
        Shape shape = run().plan.shape;
        return TornadoProvider.nameOf(device) + " through " + device.getTornadoVMBackend() + ", "
                + (1 << shape.rowBits())
                + (shape.rowBits() == 0 ? " thread" : " threads") + " per atom in blocks of " + shape.block()
                + (lists == ListMode.DEVICE ? "" : ", " + lists.name().toLowerCase(Locale.ROOT) + " lists");
    }

    @Override
    public int threads() {
        return 1;
    }

    @Override
    public void close() {
        legs.close();
        dropPlan();
    }

    private void dropPlan() {
        DevicePlanMixed open = plan;
        plan = null;
        run = null;
        if (open != null) {
            open.close();
        }
    }

    private DevicePlanMixed compile(Shape shape, Ledger ledger) {
        DeviceMemory.require(device, DevicePlanMixed.bytes(shape), 8L * shape.rowCapacity() * shape.rows());
        long start = System.nanoTime();
        dropPlan();
        if (!passedSelfTest) {
            SelfTest.pass(device);
            passedSelfTest = true;
        }
        DevicePlanMixed fresh = new DevicePlanMixed(device, shape);
        fresh.compile();
        plan = fresh;
        secondsForgone = 0;
        ledger.compileNanos += System.nanoTime() - start;
        return fresh;
    }

    private DeviceRunMixed run() {
        return Objects.requireNonNull(run);
    }
}
