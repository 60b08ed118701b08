package org.whirlmd.device;

import static org.whirlmd.device.Control.DONE;
import static org.whirlmd.device.Control.JUMPED;
import static org.whirlmd.device.Control.OVERFLOW;
import static org.whirlmd.device.Control.STALE;
import static org.whirlmd.device.Control.TROUBLE;

import java.util.Locale;
import java.util.Objects;
import java.util.Optional;
import java.util.OptionalInt;
import org.jspecify.annotations.Nullable;
import org.whirlmd.engine.Setup;
import org.whirlmd.engine.Stepper;
import org.whirlmd.engine.Totals;
import org.whirlmd.force.LennardJonesMixed;
import org.whirlmd.model.Atoms;
import org.whirlmd.model.WhirlException;
import org.whirlmd.neighbor.Frame;
import org.whirlmd.neighbor.Rows;
import org.whirlmd.neighbor.SortedAtoms;
import uk.ac.manchester.tornado.api.TornadoExecutionResult;
import uk.ac.manchester.tornado.api.common.TornadoDevice;
import uk.ac.manchester.tornado.api.types.arrays.IntArray;

/** The device back end: steers a plan's graphs through their control words, and replaces a plan that no longer fits. */
final class DeviceStepperMixed implements Stepper {
    private final TornadoDevice device;
    private final OptionalInt threadsPerAtom;
    private @Nullable DevicePlanMixed plan;
    private @Nullable TornadoExecutionResult lastResult;
    /** The longest list row of the atoms that stalled the last load, or 0. */
    private int neededWords;
    /** How many skins an atom may move between sorts; doubles whenever one goes further. */
    private double hopSkins = 1;

    private boolean stale;
    private long rebuilds;
    private long compileNanos;

    DeviceStepperMixed(TornadoDevice device, OptionalInt threadsPerAtom) {
        this.threadsPerAtom = threadsPerAtom;
        this.device = device;
    }

    @Override
    public void load(Setup setup) {
        int[] grid = new int[Frame.GRID_SIZE];
        Shape shape =
                Shape.of(setup, setup.writeListGrid(grid), TornadoProvider.isGpu(device), threadsPerAtom, neededWords);
        neededWords = 0;
        if (plan == null || !plan.shape.serves(shape)) {
            compile(shape.roomy());
        }
        DevicePlanMixed target = plan();
        setup.write(target.frame, target.grid, Float.SIZE);
        setup.writeListGrid(target.grid);
        float[] coefficients = LennardJonesMixed.coefficients(setup.job().pairs());
        System.arraycopy(coefficients, 0, target.coefficients, 0, coefficients.length);

        // The device's sort relies on atoms being nearly sorted already.
        SortedAtoms atoms = target.atoms;
        atoms.stage(setup.job().atoms());
        atoms.bin(0, atoms.slots(), target.frame, target.grid);
        atoms.order(target.grid, 1);
        atoms.gather(0, atoms.slots(), target.frame);
        lastResult = target.upload.execute();

        target.control.init(0);
        for (int axis = 0; axis < 3; axis++) {
            int hop = setup.geometry().cellsSpanning(hopSkins * setup.skin(), axis, target.grid);
            target.control.set(Control.HOP + axis, Math.max(1, hop));
        }
        stale = true;
    }

    @Override
    public int drift(int steps, boolean fromWholeStep) {
        IntArray control = plan().control;
        int first = control.get(DONE) & 1;
        control.set(DONE, first);
        control.set(Control.GOAL, first + steps);
        control.set(Control.WHOLE_STEP, fromWholeStep ? first : -1);
        while (control.get(DONE) < first + steps && !stalled()) {
            runCycle();
        }
        return control.get(DONE) - first;
    }

    @Override
    public Optional<Totals> measure(boolean completeStep) {
        DevicePlanMixed current = plan();
        if (stale) {
            current.control.set(Control.GOAL, current.control.get(DONE));
            runCycle();
        }
        if (stalled()) {
            return Optional.empty();
        }
        current.control.set(Control.HALF_KICKS, completeStep ? 1 : 0);
        lastResult = current.measure.execute();
        return Optional.of(Totals.of(current.sums::get, StepTasksMixed.PARTS));
    }

    @Override
    public boolean stalled() {
        IntArray control = plan().control;
        return (control.get(TROUBLE) | control.get(JUMPED) | control.get(OVERFLOW)) != 0;
    }

    @Override
    public void store(Atoms atoms) {
        DevicePlanMixed current = plan();
        download(current.atoms.motion(), current.atoms.tags(), current.forces);
        current.atoms.copyTo(atoms, index -> current.forces[index]);
    }

    @Override
    public String description() {
        int threads = 1 << plan().shape.rowBits();
        return TornadoProvider.nameOf(device) + " through " + device.getTornadoVMBackend() + ", " + threads
                + (threads == 1 ? " thread" : " threads") + " per atom";
    }

    @Override
    public long rebuilds() {
        return rebuilds;
    }

    @Override
    public long compileNanos() {
        return compileNanos;
    }

    @Override
    public void close() {
        if (plan != null) {
            plan.close();
        }
        plan = null;
        lastResult = null;
    }

    private void runCycle() {
        DevicePlanMixed current = plan();
        IntArray control = current.control;
        control.set(Control.REBUILD, stale ? 1 : 0);
        control.set(STALE, 0);
        control.set(Control.COPY + STALE, 0);
        rebuilds += stale ? 1 : 0;
        lastResult = current.cycle.execute();
        stale = control.get(STALE) != 0;
        if (control.get(JUMPED) != 0) {
            hopSkins *= 2;
        } else if (control.get(OVERFLOW) != 0) {
            download(current.lengths);
            neededWords = Rows.longest(current.lengths, current.grid[Frame.ATOMS] << current.shape.rowBits());
        }
    }

    /** Makes a plan and runs each of its graphs with no atoms, which compiles them. */
    private void compile(Shape shape) {
        close();
        long needed = DevicePlanMixed.bytes(shape), available = device.getMaxGlobalMemory();
        if (needed > available) {
            throw new WhirlException(String.format(
                    Locale.ROOT,
                    "This job needs %.1f GB of device memory, and %s has %.1f GB",
                    needed / 1e9,
                    TornadoProvider.nameOf(device),
                    available / 1e9));
        }
        long start = System.nanoTime();
        if (compileNanos == 0) {
            SelfTest.pass(device);
        }
        plan = new DevicePlanMixed(device, shape);
        plan.upload.execute();
        plan.cycle.execute();
        plan.measure.execute();
        compileNanos += System.nanoTime() - start;
    }

    private void download(Object... arrays) {
        Objects.requireNonNull(lastResult).transferToHost(arrays);
    }

    private DevicePlanMixed plan() {
        return Objects.requireNonNull(plan);
    }
}
