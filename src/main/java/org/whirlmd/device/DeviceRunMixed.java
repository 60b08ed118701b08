package org.whirlmd.device;

import static java.lang.foreign.ValueLayout.JAVA_DOUBLE;

import java.lang.foreign.MemorySegment;
import java.util.Optional;
import org.whirlmd.device.Graphs.Graph;
import org.whirlmd.engine.DeviceSide;
import org.whirlmd.engine.Ledger;
import org.whirlmd.engine.Parcel;
import org.whirlmd.engine.Setup;
import org.whirlmd.engine.Totals;
import org.whirlmd.execution.ListMode;
import org.whirlmd.execution.Phase;
import org.whirlmd.force.LennardJonesMixed;
import org.whirlmd.model.WhirlException;
import org.whirlmd.neighbor.PackedList;
import org.whirlmd.neighbor.Rows;
import org.whirlmd.neighbor.SortedAtoms;
import uk.ac.manchester.tornado.api.TornadoExecutionResult;

/** One load of atoms on a plan: steers its graphs through steps, rebuilds and exchanges, and books their time. */
final class DeviceRunMixed {
    /** One rebuild in so many runs apart from its steps, to be timed. That costs a small system 0.3%. */
    private static final int TIMED_REBUILDS = 64;

    private enum Lists {
        CURRENT,
        /** The atoms are sorted, but not yet listed. */
        DUE,
        STALE
    }

    final DevicePlanMixed plan;
    final Steering steering;
    private final Ledger ledger;
    private final ListMode mode;
    private final PackedList hostList = new PackedList();
    private final int atoms;
    private Lists lists = Lists.DUE;
    private TornadoExecutionResult lastResult;
    private long rebuildNanos;
    /** The longest list row, in words, once one has overflowed. */
    int neededWords;

    /**
     * @param hop how far an atom may move between sorts
     */
    DeviceRunMixed(DevicePlanMixed plan, Setup setup, double hop) {
        this.plan = plan;
        steering = new Steering(plan.control);
        ledger = setup.ledger();
        mode = setup.execution().lists();
        atoms = setup.job().atoms().count();
        setup.write(plan.frame, plan.grid, Float.SIZE);
        setup.writeListGrid(plan.grid, atoms);
        float[] coefficients = LennardJonesMixed.coefficients(setup.job().pairs());
        System.arraycopy(coefficients, 0, plan.coefficients, 0, coefficients.length);
        plan.control.init(0);
        plan.control.set(Control.OWNED, atoms);
        for (int axis = 0; axis < 3; axis++) {
            plan.control.set(Control.HOP + axis, Math.max(1, setup.geometry().cellsSpanning(hop, axis, plan.grid)));
        }
        // The device's sort relies on the atoms being nearly sorted already.
        plan.atoms.stage(setup.job().atoms(), setup.job().kinds());
        plan.atoms.sort(plan.frame, plan.grid);
        lastResult = plan.upload.execute();
    }

    boolean stale() {
        return lists == Lists.STALE;
    }

    void spoilLists() {
        lists = Lists.STALE;
    }

    int drift(int steps, boolean fromWholeStep) {
        int left = steps;
        while (left > 0 && !steering.stalled()) {
            boolean fused = stale() && mode == ListMode.DEVICE && ledger.rebuilds % TIMED_REBUILDS != 0;
            if (!fused) {
                rebuild();
            }
            steering.aim(left, fromWholeStep && left == steps);
            steering.prepare(fused, fused, fused);
            long nanos = execute(plan.cycle), ofLists = fused ? Math.min(nanos, rebuildNanos) : 0;
            ledger.add(Phase.DEVICE_LISTS, ofLists);
            ledger.add(Phase.DEVICE_STEPS, nanos - ofLists);
            ledger.rebuilds += fused ? 1 : 0;
            lists = steering.is(Control.STALE) ? Lists.STALE : Lists.CURRENT;
            if (steering.stepsLeft() == left && !steering.stalled()) {
                throw new WhirlException("The device did not run its kernels; try a smaller block size");
            }
            left = steering.stepsLeft();
        }
        ledger.deviceSteps += steps - left;
        return steps - left;
    }

    Optional<Totals> measure(boolean completeStep) {
        rebuild();
        if (steering.stalled()) {
            return Optional.empty();
        }
        plan.control.set(Control.HALF_KICKS, completeStep ? 1 : 0);
        ledger.add(Phase.DEVICE_STEPS, execute(plan.measure));
        return Optional.of(Totals.of(plan.sums::get, StepTasksMixed.PARTS));
    }

    DeviceSide.Halos divide(int owned) {
        plan.control.set(Control.OWNED, owned);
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

    /** Moves both parcels, in as many pieces as they need, with {@code steps} steps, 0 or 1, in between. */
    void exchange(Parcel in, int steps, boolean fromWholeStep, Parcel out) {
        int inCount = in.span().count(), outCount = out.span().count(), sent = 0, received = 0, left = steps;
        while (sent < inCount || left > 0 || received < outCount) {
            int sending = Math.min(inCount - sent, plan.shape.parcelRoom() / in.width());
            boolean allIn = sent + sending == inCount, stepping = allIn && left > 0;
            int receiving = allIn ? Math.min(outCount - received, plan.shape.parcelRoom() / out.width()) : 0;
            MemorySegment.copy(
                    in.values(), sent * in.width(), plan.inbox.getSegment(), JAVA_DOUBLE, 0, sending * in.width());
            steering.address(Control.IN, in, sent, sending);
            steering.address(Control.OUT, out, received, receiving);
            steering.aim(stepping ? 1 : 0, fromWholeStep);
            steering.prepare(false, false, false);
            ledger.add(stepping ? Phase.DEVICE_STEPS : Phase.TRANSFER, execute(plan.exchange));
            steering.takeBack();
            lists = steering.is(Control.STALE) ? Lists.STALE : lists;
            MemorySegment.copy(
                    plan.outbox.getSegment(),
                    JAVA_DOUBLE,
                    0,
                    out.values(),
                    received * out.width(),
                    receiving * out.width());
            sent += sending;
            received += receiving;
            left -= stepping ? 1 : 0;
        }
        ledger.deviceSteps += (double) steps * plan.control.get(Control.OWNED) / atoms;
    }

    void download(Object... arrays) {
        lastResult.transferToHost(arrays);
    }

    private long prepareOnly(boolean sort, boolean list) {
        steering.aim(0, false);
        steering.prepare(sort, true, list);
        long nanos = execute(plan.cycle);
        ledger.add(Phase.DEVICE_LISTS, nanos);
        return nanos;
    }

    private void sortOnHost() {
        SortedAtoms sorted = plan.atoms;
        long start = System.nanoTime();
        download(sorted.motion(), sorted.tags());
        start = ledger.charge(Phase.TRANSFER, start);
        System.arraycopy(sorted.motion(), 0, sorted.spareMotion(), 0, sorted.motion().length);
        System.arraycopy(sorted.tags(), 0, sorted.spareTags(), 0, sorted.tags().length);
        sorted.sort(plan.frame, plan.grid);
        start = ledger.charge(Phase.LISTS_FOR_DEVICE, start);
        lastResult = plan.upload.execute();
        ledger.charge(Phase.TRANSFER, start);
    }

    private void sendHostList() {
        long start = System.nanoTime();
        hostList.build(plan.atoms, plan.control.get(Control.OWNED), plan.frame, plan.grid, plan.shape.features());
        start = ledger.charge(Phase.LISTS_FOR_DEVICE, start);
        for (int first = 0, count; first < hostList.atoms(); first += count) {
            count = hostList.writeChunk(first, plan.staging);
            if (count == 0) {
                // The buffer holds any list that the rows can, so both must grow.
                neededWords = Math.ceilDiv(hostList.count(first), plan.shape.perWord() << plan.shape.rowBits());
                plan.control.set(Control.OVERFLOW, 1);
                return;
            }
            plan.control.set(Control.CHUNK, count);
            lastResult = plan.repack.execute();
        }
        noteOverflow();
        ledger.charge(Phase.DEVICE_PACKING, start);
    }

    /** Runs a graph, and returns its time less that of launching it. */
    private long execute(Graph graph) {
        long start = System.nanoTime();
        lastResult = graph.execute();
        long nanos = System.nanoTime() - start, launch = Math.min(nanos, graph.idleNanos());
        ledger.add(Phase.DEVICE_LAUNCH, launch);
        noteOverflow();
        return nanos - launch;
    }

    private void noteOverflow() {
        if (steering.is(Control.OVERFLOW) && neededWords == 0) {
            download(plan.lengths);
            neededWords = Rows.longest(plan.lengths, plan.control.get(Control.OWNED) << plan.shape.rowBits());
        }
    }
}
