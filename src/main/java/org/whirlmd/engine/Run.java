package org.whirlmd.engine;

import java.util.Arrays;
import java.util.Optional;
import java.util.function.LongConsumer;
import org.whirlmd.execution.Execution;
import org.whirlmd.execution.Phase;
import org.whirlmd.execution.Placement;
import org.whirlmd.execution.RunReport;
import org.whirlmd.model.Atoms;
import org.whirlmd.model.Shares;
import org.whirlmd.neighbor.Density;
import org.whirlmd.neighbor.Ranges;

/** One job on one back end, from its first forces to its report. It is valid until its engine starts another. */
public final class Run {
    /** Atom-steps between reports of progress: a fraction of a second on any back end. */
    private static final int HOST_BATCH = 4_000_000, DEVICE_BATCH = 400_000_000;

    private final Job job;
    private final Stepper stepper;
    private final Execution execution;
    private final Ledger ledger = new Ledger();
    private final Placement placement;
    private final int batch;

    /** Back ends do not wrap positions, so image flags count on from their values at the last load. */
    private int[] loadedImages = {};

    private Totals totals;
    private long stepsDone;
    private boolean modelIsCurrent;

    private long loopStart;
    private long compileNanosAtLoopStart;
    private long lastAdvanceEnd;

    Run(Job job, Stepper stepper, Choice choice, double density) {
        this.job = job;
        this.stepper = stepper;
        execution = choice.execution();
        batch = Math.clamp(
                (choice.onDevice() ? DEVICE_BATCH : HOST_BATCH) / (job.atoms().count() + 1L), 64, 10_000);
        load(density);
        totals = measure(false, Level.TOTAL);
        placement = choice.placement(stepper.description(), stepper.threads());
    }

    public Placement placement() {
        return placement;
    }

    /** The totals at the current step. */
    public Totals totals() {
        return totals;
    }

    /** Runs whole steps. {@code progress} hears, several times a second, how many this run has done. */
    public void advance(long steps, LongConsumer progress) {
        if (steps <= 0) {
            return;
        }
        if (stepsDone == 0) {
            loopStart = System.nanoTime();
            compileNanosAtLoopStart = ledger.compileNanos;
            ledger.startLoop();
        } else {
            ledger.charge(Phase.OUTPUT, lastAdvanceEnd);
        }
        long first = stepsDone, goal = first + steps;
        while (stepsDone < goal) {
            modelIsCurrent = false;
            stepsDone += stepper.drift((int) Math.min(goal - stepsDone, batch), stepsDone == first);
            if (stepper.stalled()) {
                recover(true);
            }
            progress.accept(stepsDone);
        }
        totals = measure(true, Level.TOTAL);
        lastAdvanceEnd = System.nanoTime();
    }

    /** Brings the job's atoms up to the current step, wrapped into the box. */
    public void synchronize() {
        if (!modelIsCurrent) {
            store();
            wrap(job);
            modelIsCurrent = true;
        }
    }

    /** Each atom's energy and virial at the current step. They cost another force computation. */
    public Shares shares() {
        boolean wasCurrent = modelIsCurrent;
        measure(false, Level.PER_ATOM);
        modelIsCurrent = wasCurrent;
        int count = job.atoms().count();
        Shares shares = new Shares(new double[count], new double[6 * count]);
        stepper.storeShares(shares.energies(), shares.virials());
        return shares;
    }

    /** Sorts the atoms and builds their lists anew, for timing that alone. {@link #computeForces} must precede any other call. */
    public void rebuildLists() {
        stepper.relist();
    }

    /** Computes forces and totals again, at the current step. */
    public Totals computeForces() {
        totals = measure(false, Level.TOTAL);
        return totals;
    }

    /** How often the neighbour lists were built since the first step. */
    public long rebuilds() {
        return stepsDone == 0 ? 0 : ledger.rebuilds;
    }

    /** The time that has gone to a phase so far. */
    public double seconds(Phase phase) {
        return ledger.seconds().getOrDefault(phase, 0.0);
    }

    /** Stops the clock, then brings the job's atoms up to date. */
    public RunReport finish() {
        long loopNanos = 0;
        if (stepsDone > 0) {
            loopNanos = ledger.charge(Phase.OUTPUT, lastAdvanceEnd)
                    - loopStart
                    - (ledger.compileNanos - compileNanosAtLoopStart);
        } else {
            ledger.startLoop();
        }
        synchronize();
        return new RunReport(
                placement,
                stepsDone,
                job.atoms().count(),
                loopNanos / 1e9,
                ledger.compileNanos / 1e9,
                ledger.rebuilds,
                ledger.seconds(),
                ledger.deviceSteps / Math.max(1, stepsDone),
                ledger.hostBytes,
                ledger.deviceBytes);
    }

    /** Checks the atoms and puts them into the box. Returns the density that they see. */
    static double prepare(Job job, long step, boolean afterDrift) {
        Faults.checkMotion(job, step, afterDrift);
        wrap(job);
        Faults.dropLost(job, step);
        double cutoff = job.pairs().cutoff();
        return Density.local(
                job.box(), job.atoms(), cutoff > 0 ? cutoff : job.box().length(0));
    }

    private Totals measure(boolean completeStep, Level level) {
        Optional<Totals> measured = stepper.measure(completeStep, level);
        while (measured.isEmpty()) {
            recover(completeStep);
            measured = stepper.measure(completeStep, level);
        }
        modelIsCurrent = false;
        if (!measured.get().isFinite()) {
            store();
            throw Faults.nonFiniteTotals(job, step());
        }
        return measured.get();
    }

    private void recover(boolean afterDrift) {
        store();
        load(prepare(job, step(), afterDrift));
    }

    private void load(double density) {
        loadedImages = Arrays.copyOf(job.atoms().images(), 3 * job.atoms().count());
        stepper.load(Setup.of(job, execution, density, ledger));
    }

    private void store() {
        stepper.store(job.atoms());
        System.arraycopy(loadedImages, 0, job.atoms().images(), 0, loadedImages.length);
    }

    private long step() {
        return job.firstStep() + stepsDone;
    }

    private static void wrap(Job job) {
        Atoms atoms = job.atoms();
        Ranges.forEach(atoms.count(), (from, to) -> {
            for (int atom = from; atom < to; atom++) {
                job.box().wrap(atoms.positions(), atoms.images(), atom);
            }
        });
    }
}
