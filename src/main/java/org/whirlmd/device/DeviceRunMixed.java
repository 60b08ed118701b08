package org.whirlmd.device;

import static java.lang.foreign.ValueLayout.JAVA_DOUBLE;

import java.lang.foreign.MemorySegment;
import java.util.Objects;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import org.whirlmd.device.DevicePlanMixed.Course;
import org.whirlmd.device.Steering.Prelude;
import org.whirlmd.engine.Agenda;
import org.whirlmd.engine.Cargo;
import org.whirlmd.engine.DeviceSide;
import org.whirlmd.engine.Dispatch;
import org.whirlmd.engine.Ledger;
import org.whirlmd.engine.Parcel;
import org.whirlmd.engine.Setup;
import org.whirlmd.execution.ListMode;
import org.whirlmd.execution.Phase;
import org.whirlmd.force.Addend;
import org.whirlmd.force.Kernels;
import org.whirlmd.model.Vec3;
import org.whirlmd.neighbor.Deformation;
import org.whirlmd.neighbor.Frame;
import org.whirlmd.neighbor.PackedList;
import org.whirlmd.neighbor.Rows;
import org.whirlmd.neighbor.SortedAtoms;
import uk.ac.manchester.tornado.api.TornadoExecutionResult;

/** One load of atoms on a plan: steers its graphs through stages, rebuilds and exchanges, and books their time. */
final class DeviceRunMixed {
    /** One rebuild in so many runs apart from its steps, to be timed. That costs a small system 0.3%. */
    private static final int TIMED_REBUILDS = 64;

    private enum Lists {
        CURRENT,
        /** The atoms are sorted, but not yet listed. */
        DUE,
        STALE
    }

    final Setup setup;
    final DevicePlanMixed plan;
    final BuffersMixed buffers;
    final Steering steering;
    final FrameMirrorMixed mirror;
    private final Ledger ledger;
    private final ListMode mode;
    private final PackedList hostList = new PackedList();

    private int atoms;

    /** In a brick, how many of those are no ghosts. */
    private int owned;

    private final boolean forcesMayFail;
    private final double hop;
    private Lists lists = Lists.DUE;
    /** Whether a fault may be recorded in the device's frame alone. */
    private boolean deviceIsAhead;

    private @Nullable TornadoExecutionResult lastResult;
    private long rebuildNanos;
    /** The longest list row, in words, once one has overflowed. */
    int neededWords;

    /**
     * @param hop how far an atom may move between sorts
     */
    DeviceRunMixed(DevicePlanMixed plan, Setup setup, double hop) {
        this.plan = plan;
        this.setup = setup;
        this.hop = hop;
        buffers = plan.buffers;
        steering = new Steering(buffers.control, plan.shape);
        mirror = new FrameMirrorMixed(setup.frame(), buffers);
        ledger = setup.ledger();
        mode = setup.execution().lists();
        forcesMayFail = setup.job().field().addends().stream().anyMatch(Addend::mayFail);
        setup.write(buffers.grid);
        plan.forces.load(setup);
        System.arraycopy(setup.program().code, 0, buffers.code, 0, setup.program().code.length);
        System.arraycopy(
                setup.program().store(), 0, buffers.store, 0, setup.program().store().length);
    }

    /** Uploads all the job's atoms. */
    void load() {
        begin(setup.job().atoms().count(), Optional.empty());
        setup.stage(buffers.atoms);
        // The device's sort relies on the atoms being nearly sorted already.
        buffers.atoms.sort(mirror.frame, buffers.grid);
        upload();
    }

    /** Uploads a brick's atoms and ghosts in place of any others, and lists the first so many. */
    void admit(Cargo cargo, int kept) {
        long start = System.nanoTime();
        Deformation.listed(mirror.frame);
        begin(cargo.count(), Optional.of(cargo.extent()));
        keep(kept);
        cargo.stage(buffers.atoms);
        buffers.atoms.sort(mirror.frame, buffers.grid);
        cargo.border(buffers.atoms, buffers.border);
        migration().load(cargo);
        owned = cargo.owned();
        start = ledger.charge(Phase.LISTS_FOR_DEVICE, start);
        upload();
        ledger.charge(Phase.TRANSFER, start);
        lists = Lists.DUE;
        rebuild();
    }

    /** See {@link org.whirlmd.engine.BrickSide#sift}. */
    boolean sift(Cargo cargo) {
        if (mode != ListMode.DEVICE || steering.stalled()) {
            return false;
        }
        buffers.control.set(Control.LEAVERS, 0);
        ledger.add(Phase.MIGRATION, run(plan.sifting, Agenda.none(), 0));
        Optional<Dispatch> dispatch = migration().dispatch(cargo);
        dispatch.ifPresent(packed -> cargo.leaveBehind(owned - buffers.control.get(Control.LEAVERS), packed));
        return dispatch.isPresent();
    }

    /**
     * After a sifting, sorts a cargo's arrivals and ghosts in among the atoms that stay, and lists them all. If they do
     * not fit, or an atom has moved too far for the sort, it makes the cargo whole instead.
     */
    void merge(Cargo cargo) {
        long start = System.nanoTime();
        boolean fits = migration().stage(cargo, mirror.frame);
        ledger.charge(Phase.MIGRATION, start);
        if (fits) {
            lists = Lists.STALE;
            rebuild();
            atoms = buffers.control.get(Control.OWNED);
        }
        buffers.atoms.staged(atoms);
        if (fits && !steering.is(Control.JUMPED)) {
            // As the sort has counted them, so that an atom which the device lost is missed.
            cargo.recount(atoms - cargo.count());
            owned = cargo.kept() + cargo.owned();
        } else {
            downloadAtoms();
            cargo.makeWhole(buffers.atoms);
        }
    }

    boolean isSettled() {
        return !steering.is(Control.OVERFLOW) && !steering.is(Control.INCOMPLETE);
    }

    /** Copies some entries of a brick's tables to the device, or from it. */
    void moveTables(int[] entries, boolean up) {
        long start = System.nanoTime();
        plan.tables.orElseThrow().move(setup.program().store(), entries, up);
        ledger.charge(Phase.TRANSFER, start);
    }

    void release(Cargo cargo) {
        downloadAtoms();
        cargo.take(buffers.atoms);
    }

    private void downloadAtoms() {
        long start = System.nanoTime();
        download(buffers.atoms.motion(), buffers.atoms.tags());
        downloadTables();
        ledger.charge(Phase.TRANSFER, start);
    }

    private MigrationMixed migration() {
        return plan.migration.orElseThrow();
    }

    private void begin(int count, Optional<Vec3> extent) {
        atoms = count;
        setup.writeListGrid(buffers.grid, atoms, extent);
        buffers.grid[Frame.ATOMS] = atoms;
        buffers.control.init(0);
        keep(atoms);
        buffers.control.set(Control.COLUMNS, setup.program().motionColumns());
        for (int axis = 0; axis < 3; axis++) {
            buffers.control.set(
                    Control.HOP + axis, Math.max(1, setup.geometry().cellsSpanning(hop, axis, buffers.grid)));
        }
    }

    /** Leaves all but the first atoms to the host; in a linked job, only their pair forces. */
    private void keep(int kept) {
        buffers.control.set(Control.OWNED, setup.linked() ? atoms : kept);
        buffers.control.set(Control.PAIRED, kept);
        // The host's lists have no audit.
        buffers.control.set(Control.AUDITED, plan.shape.audited() && kept == atoms ? 1 : 0);
    }

    private void upload() {
        mirror.stage();
        lastResult = plan.upload.execute();
    }

    boolean stale() {
        return lists == Lists.STALE;
    }

    void spoilLists() {
        lists = Lists.STALE;
    }

    void perform(Agenda agenda, int count) {
        int rest = agenda.size() - count;
        while (agenda.size() > rest && !steering.stalled()) {
            int most = agenda.size() - rest;
            boolean listing = agenda.stage(0).computesForces() && lists != Lists.CURRENT;
            boolean listed = listing || lists == Lists.CURRENT;
            boolean cycles = !mirror.hostIsAhead()
                    && steering.deal(plan.cycle.slots(), agenda, most, listed)
                            > steering.deal(plan.any.slots(), agenda, most, listed);
            boolean fused = listing
                    && cycles
                    && plan.cycleRebuilds()
                    && stale()
                    && mode == ListMode.DEVICE
                    && ledger.rebuilds % TIMED_REBUILDS != 0;
            if (listing && !fused) {
                rebuild();
            }
            if (fused) {
                mirror.listed();
                lists = Lists.CURRENT;
                ledger.rebuilds++;
            }
            long nanos = run(cycles ? plan.cycle : plan.any, agenda, most, fused ? Prelude.ALL : Prelude.NONE);
            long ofLists = fused ? Math.min(nanos, rebuildNanos) : 0;
            ledger.add(Phase.DEVICE_LISTS, ofLists);
            ledger.add(Phase.DEVICE_STEPS, nanos - ofLists);
        }
        if (deviceIsAhead) {
            synchronizeFrame();
        }
    }

    void evaluate(double[] positions, Agenda agenda) {
        rebuild();
        if (steering.stalled()) {
            return;
        }
        plan.handover.post(positions, atoms);
        ledger.add(Phase.DEVICE_STEPS, run(plan.evaluation, agenda, agenda.size()));
        if (!stale()) {
            // The totals of many sources take more slots.
            perform(agenda, agenda.size());
        }
    }

    DeviceSide.Halos divide(int kept) {
        keep(kept);
        boolean sorts = lists != Lists.DUE;
        if (sorts && mode != ListMode.DEVICE) {
            sortOnHost();
        }
        prepareOnly(sorts && mode == ListMode.DEVICE, false);
        lists = Lists.DUE;
        return steering.halos(atoms);
    }

    /** Does whatever the lists still need, in whichever place the mode says. */
    void rebuild() {
        if (lists == Lists.CURRENT || steering.stalled()) {
            return;
        }
        if (stale() && mode != ListMode.DEVICE) {
            sortOnHost();
        }
        long nanos = prepareOnly(stale() && mode == ListMode.DEVICE, mode != ListMode.HOST);
        rebuildNanos = stale() ? nanos : rebuildNanos;
        if (mode == ListMode.HOST) {
            sendHostList();
        }
        ledger.rebuilds++;
        lists = Lists.CURRENT;
    }

    /** Moves both parcels, in as many pieces as they need, with the agenda's stages in between. */
    void exchange(Parcel in, Agenda agenda, Parcel out, boolean withHost) {
        buffers.control.set(Control.SWAP, withHost ? 1 : 0);
        int inCount = in.span().count(), outCount = out.span().count(), sent = 0, received = 0;
        boolean moves = agenda.size() > 0 && agenda.stage(agenda.size() - 1).moves();
        while (sent < inCount || agenda.size() > 0 || received < outCount) {
            int sending = Math.min(inCount - sent, plan.shape.parcelRoom() / in.width());
            int stages = sent + sending == inCount ? agenda.size() : 0;
            boolean fits = steering.deal(plan.exchange.slots(), agenda, stages, true) == agenda.size();
            if (!fits && sent == inCount) {
                perform(agenda, stages);
                continue;
            }
            int receiving = fits && sent + sending == inCount
                    ? Math.min(outCount - received, plan.shape.parcelRoom() / out.width())
                    : 0;
            MemorySegment.copy(
                    in.values(), sent * in.width(), buffers.inbox.getSegment(), JAVA_DOUBLE, 0, sending * in.width());
            steering.address(Control.IN, in, sent, sending);
            steering.address(Control.OUT, out, received, receiving);
            long nanos = run(plan.exchange, agenda, fits ? stages : 0);
            ledger.add(fits && stages > 0 ? Phase.DEVICE_STEPS : Phase.TRANSFER, nanos);
            MemorySegment.copy(
                    buffers.outbox.getSegment(),
                    JAVA_DOUBLE,
                    0,
                    out.values(),
                    received * out.width(),
                    receiving * out.width());
            sent += sending;
            received += receiving;
        }
        // After a fault, every move stalls.
        if (deviceIsAhead
                && (!moves || steering.stalled())
                && plan.shape.brick().isPresent()) {
            synchronizeFrame();
        }
    }

    /** Brings the program's tables up to date, and with them the buffer that the next upload sends. */
    void downloadTables() {
        double[] store = setup.program().store();
        if (store.length > 0) {
            download((Object) buffers.store);
            System.arraycopy(buffers.store, 0, store, 0, store.length);
        }
    }

    void download(Object... arrays) {
        Graphs.download(Objects.requireNonNull(lastResult), arrays);
    }

    /** Runs a graph once, on as many stages as fit it, and returns its time less that of launching it. */
    long run(Course course, Agenda agenda, int most) {
        return run(course, agenda, most, Prelude.NONE);
    }

    private long run(Course course, Agenda agenda, int most, Prelude prelude) {
        steering.deal(course.slots(), agenda, most, lists == Lists.CURRENT);
        int lastGlobal = course.slots().lastIndexOf(Slot.GLOBAL);
        if (lastGlobal >= 0) {
            steering.carry(lastGlobal, Control.SEND, mirror.frame.length);
            deviceIsAhead = false;
        }
        if (mirror.hostIsAhead()) {
            // Only graphs that begin with a global slot are run then.
            mirror.post();
            steering.carry(0, Control.TAKE, mirror.frame.length);
        }
        deviceIsAhead |= steering.changesFrame(agenda, lastGlobal + 1, forcesMayFail);
        steering.issue(prelude);
        long start = System.nanoTime();
        launch(course);
        long nanos = System.nanoTime() - start,
                launch = Math.min(nanos, course.graph().idleNanos());
        ledger.add(Phase.DEVICE_LAUNCH, launch);
        if (lastGlobal >= 0) {
            mirror.receive();
        }
        long moves = agenda.moves();
        steering.strikeOff(agenda);
        ledger.deviceSteps +=
                (double) (agenda.moves() - moves) * buffers.control.get(Control.PAIRED) / Math.max(1, atoms);
        lists = steering.is(Control.STALE) ? Lists.STALE : lists;
        noteOverflow();
        return nanos - launch;
    }

    /** Runs a graph on the orders that have been issued. It touches neither the frame nor the ledger. */
    void launch(Course course) {
        buffers.control.set(Control.IDLE, Math.min(1, course.slots().size()));
        lastResult = course.graph().execute();
        if (steering.is(Control.IDLE)) {
            throw course.graph().idle();
        }
    }

    /** Brings the frame over from whichever side is ahead. */
    private void synchronizeFrame() {
        ledger.add(Phase.TRANSFER, run(plan.any, Agenda.none(), 0));
    }

    private long prepareOnly(boolean sort, boolean list) {
        if (mirror.hostIsAhead()) {
            synchronizeFrame();
        }
        mirror.listed();
        long nanos = run(plan.rebuild, Agenda.none(), 0, new Prelude(sort, true, list));
        ledger.add(Phase.DEVICE_LISTS, nanos);
        return nanos;
    }

    private void sortOnHost() {
        SortedAtoms sorted = buffers.atoms;
        downloadAtoms();
        long start = System.nanoTime();
        System.arraycopy(sorted.motion(), 0, sorted.spareMotion(), 0, sorted.motion().length);
        System.arraycopy(sorted.tags(), 0, sorted.spareTags(), 0, sorted.tags().length);
        sorted.sort(mirror.frame, buffers.grid);
        start = ledger.charge(Phase.LISTS_FOR_DEVICE, start);
        upload();
        ledger.charge(Phase.TRANSFER, start);
    }

    private void sendHostList() {
        long start = System.nanoTime();
        hostList.build(
                buffers.atoms, listedAtoms(), buffers.omissions, mirror.frame, buffers.grid, plan.shape.features());
        start = ledger.charge(Phase.LISTS_FOR_DEVICE, start);
        for (int first = 0, count; first < hostList.atoms(); first += count) {
            count = hostList.writeChunk(first, buffers.staging);
            if (count == 0) {
                // The buffer holds any list that the rows can, so both must grow.
                neededWords =
                        Math.ceilDiv(hostList.count(first), Rows.perWord(plan.shape.packing()) << plan.shape.rowBits());
                buffers.control.set(Control.OVERFLOW, 1);
                return;
            }
            buffers.control.set(Control.CHUNK, count);
            lastResult = plan.repack.execute();
        }
        noteOverflow();
        ledger.charge(Phase.DEVICE_PACKING, start);
    }

    /** No atom from here on has a list. */
    private int listedAtoms() {
        return setup.job().pairs().isManyBody() || (setup.features() & Kernels.ALL_LISTED) != 0
                ? atoms
                : buffers.control.get(Control.PAIRED);
    }

    private void noteOverflow() {
        if (steering.is(Control.OVERFLOW) && neededWords == 0) {
            download(buffers.lengths);
            neededWords = Rows.longest(buffers.lengths, listedAtoms() << plan.shape.rowBits());
        }
    }
}
