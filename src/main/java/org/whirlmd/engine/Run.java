package org.whirlmd.engine;

import java.util.EnumMap;
import java.util.List;
import java.util.function.BooleanSupplier;
import java.util.function.Consumer;
import java.util.function.LongConsumer;
import org.jspecify.annotations.Nullable;
import org.whirlmd.dynamics.minimize.Machine;
import org.whirlmd.dynamics.minimize.Minimizer;
import org.whirlmd.dynamics.program.Program;
import org.whirlmd.dynamics.program.Routine;
import org.whirlmd.dynamics.program.Stage;
import org.whirlmd.execution.Phase;
import org.whirlmd.execution.Placement;
import org.whirlmd.execution.RunReport;
import org.whirlmd.force.Addend;
import org.whirlmd.model.Box;
import org.whirlmd.model.Contribution;
import org.whirlmd.model.Shares;
import org.whirlmd.model.WhirlException;

/** One job on one back end, from its first forces to its report. It is valid until its engine starts another. */
public final class Run {
    /** Atom-steps between reports of progress: a fraction of a second on any back end. */
    private static final int HOST_BATCH = 4_000_000, DEVICE_BATCH = 400_000_000;
    /** The end of an agenda cuts a device's cycle of steps short, so it should be rare. */
    private static final int AGENDA_STAGES = 4096;

    private final Program program;
    private final Stepper stepper;
    private final Residence residence;
    private final Ledger ledger = new Ledger();
    private final Placement placement;
    private final Agenda agenda;
    /** Hears before live values are asked for. A trial has none, and leaves the fixes' state alone. */
    private final @Nullable Consumer<Run> owner;

    private final boolean live;
    private final int batch;
    private final int longestStep;
    private final long firstStep;

    private @Nullable Totals totals;
    /** Whether a minimiser has computed forces that have yet to be totalled. */
    private boolean untotalled;
    /** The last step that has been put on the agenda, at least up to its drift. */
    private long step;

    private boolean atWholeStep = true;

    private BooleanSupplier cancelled = () -> false;
    private boolean looping;
    private long loopStart;
    private long compileNanosAtLoopStart;
    private long lastAdvanceEnd;

    Run(Job job, Stepper stepper, Choice choice, double density, @Nullable Consumer<Run> owner) {
        this.stepper = stepper;
        this.owner = owner;
        step = firstStep = job.firstStep();
        program = job.compile(step);
        live = !program.liveValues().isEmpty();
        batch = Math.clamp(
                (choice.onDevice() ? DEVICE_BATCH : HOST_BATCH)
                        / (job.atoms().total() / job.atoms().ranks().size() + 1L),
                choice.onDevice() ? 64 : 2,
                10_000);
        longestStep = program.mostStages();
        agenda = new Agenda(AGENDA_STAGES + longestStep);
        residence = new Residence(job, program, stepper, choice.execution(), ledger, density);
        placement = choice.placement(stepper.description(), stepper.threads());
        performOutsideSteps(program.start);
        pause();
    }

    public Placement placement() {
        return placement;
    }

    public long step() {
        return step;
    }

    public Box box() {
        return residence.job().box();
    }

    /** The totals at the current step. While a live value is asked for, they may cost another force computation. */
    public Totals totals() {
        if (untotalled) {
            perform(program.total.stages());
            return pause();
        }
        return totals != null ? totals : computeForces();
    }

    /** Lets {@link #advance} and {@link #iterate} return early, at a whole step, once this holds. */
    public void stopWhen(BooleanSupplier condition) {
        cancelled = condition;
    }

    /** Runs whole steps. {@code progress} hears, several times a second, how many this run has done. */
    public void advance(long steps, LongConsumer progress) {
        if (steps <= 0) {
            return;
        }
        resumeClock();
        long goal = step + steps;
        while (step < goal) {
            goal = cancelled.getAsBoolean() ? step + 1 : goal;
            if (live) {
                stepWithPauses(() -> false);
            } else {
                planSteps(program.tabulate(step, Math.min(goal, step + batch)), goal);
                residence.perform(agenda, step);
            }
            progress.accept(step - firstStep);
        }
        pause();
        lastAdvanceEnd = System.nanoTime();
    }

    /** The bits of the groups that fixes act on. */
    public int groups() {
        return program.groups();
    }

    /** Runs one step. After its drift, {@code regroup} may change the atoms' groups, and returns whether it has. */
    public void advanceRegrouping(BooleanSupplier regroup, LongConsumer progress) {
        resumeClock();
        stepWithPauses(regroup);
        progress.accept(step - firstStep);
        lastAdvanceEnd = System.nanoTime();
    }

    /** Runs iterations of the job's minimiser, each as a step; fewer if it stops. */
    public void iterate(Minimizer minimizer, long iterations, LongConsumer progress) {
        resumeClock();
        for (long goal = step + iterations; step < goal && minimizer.stop().isEmpty() && !cancelled.getAsBoolean(); ) {
            step++;
            minimizer.iterate(machine());
            progress.accept(step - firstStep);
        }
        lastAdvanceEnd = System.nanoTime();
    }

    /** This run as a minimiser sees it. */
    public Machine machine() {
        return new Machine() {
            @Override
            public void perform(Routine routine) {
                performOutsideSteps(routine);
                program.returnState();
                untotalled = true;
            }

            @Override
            public Box box() {
                return Run.this.box();
            }

            @Override
            public WhirlException blowUp() {
                return nonFinite();
            }
        };
    }

    /** Brings the job's atoms, and the fixes' columns, up to the current step. The atoms are wrapped into the box. */
    public void synchronize() {
        residence.synchronize();
    }

    /** Each atom's energy and virial at the current step. */
    public Shares shares() {
        totals();
        int count = residence.job().atoms().count();
        Shares shares = new Shares(count, new EnumMap<>(Contribution.class), new EnumMap<>(Contribution.class));
        for (Contribution source : program.accounts().sources()) {
            shares.energies().put(source, new double[count]);
            shares.virials().put(source, new double[6 * count]);
        }
        stepper.storeShares(shares);
        for (Addend addend : residence.job().field().addends()) {
            if (addend.booksTotals()) {
                synchronize();
                addend.apportion(box(), residence.job().atoms(), stepper.dealer(), shares);
            }
        }
        program.atomVirials().forEach((component, column) -> {
            synchronize();
            double[] virials = shares.virials().computeIfAbsent(Contribution.FIX, _ -> new double[6 * count]);
            for (int atom = 0; atom < count; atom++) {
                virials[6 * atom + component] = column.values()[atom];
            }
        });
        return shares;
    }

    /** Sorts the atoms and builds their lists anew, for timing that alone. {@link #computeForces} must precede any other call. */
    public void rebuildLists() {
        stepper.relist();
    }

    /** Computes the potentials' forces and the totals again. At a whole step, this loses the forces that fixes added. */
    public Totals computeForces() {
        perform(program.measure.stages());
        return pause();
    }

    /** How often the neighbour lists were built since the first step. */
    public long rebuilds() {
        return looping ? ledger.rebuilds : 0;
    }

    /** The device's share of the atoms, averaged over the steps so far. */
    public double meanSplit() {
        return ledger.deviceSteps / Math.max(1, agenda.moves());
    }

    /** The time that has gone to a phase so far. */
    public double seconds(Phase phase) {
        return ledger.seconds().getOrDefault(phase, 0.0);
    }

    /** Stops the clock, then brings the job's atoms up to date. */
    public RunReport finish() {
        long loopNanos = 0;
        if (looping) {
            loopNanos = ledger.charge(Phase.OUTPUT, lastAdvanceEnd)
                    - loopStart
                    - (ledger.compileNanos - compileNanosAtLoopStart);
        } else {
            ledger.startLoop();
        }
        synchronize();
        return new RunReport(
                placement,
                step - firstStep,
                residence.job().atoms().total(),
                loopNanos / 1e9,
                ledger.compileNanos / 1e9,
                ledger.rebuilds,
                ledger.seconds(),
                meanSplit(),
                ledger.hostBytes,
                ledger.deviceBytes,
                ledger.traffic(),
                program.liveValues());
    }

    /** Runs a routine from the state that fixes keep. Live values are asked for just before its forces. */
    private void performOutsideSteps(Routine routine) {
        program.takeState();
        program.tabulate(step, step);
        List<Stage> stages = routine.stages();
        int forces = (int)
                stages.stream().takeWhile(stage -> !stage.computesForces()).count();
        if (live && forces < stages.size()) {
            perform(stages.subList(0, forces));
            totals = null;
            untotalled = false;
            ask(false);
            stages = stages.subList(forces, stages.size());
        }
        perform(stages);
    }

    private void perform(List<Stage> stages) {
        if (!stages.isEmpty()) {
            agenda.clear().add(stages, step);
            residence.perform(agenda, step);
        }
    }

    /** Fills the agenda with steps up to {@code last}, or as many as fit. Only those that need it are made whole. */
    private void planSteps(long last, long goal) {
        agenda.clear();
        while (step < last && agenda.room() >= longestStep) {
            agenda.add(atWholeStep ? program.depart : program.through, step++);
            atWholeStep = step == goal || hasRareEnding();
            if (atWholeStep) {
                planArrival(step == goal);
            }
        }
    }

    private void planArrival(boolean totalled) {
        if (!hasRareEnding()) {
            agenda.add(program.finish, step);
            return;
        }
        agenda.add(program.arrive, step);
        for (Program.Ending ending : program.endings) {
            if (step % ending.interval() == 0) {
                agenda.add(ending.routine(), step);
            }
        }
        if (totalled) {
            agenda.add(program.total, step);
        }
    }

    private boolean hasRareEnding() {
        List<Program.Ending> endings = program.endings;
        boolean due = false;
        for (int index = 0; index < endings.size(); index++) {
            due |= endings.get(index).interval() > 1
                    && step % endings.get(index).interval() == 0;
        }
        return due;
    }

    private void stepWithPauses(BooleanSupplier regroup) {
        program.tabulate(step, step + 1);
        agenda.clear().add(program.depart, step++);
        ask(true);
        residence.perform(agenda, step);
        totals = null;
        if (regroup.getAsBoolean()) {
            residence.reload(step);
        }
        ask(false);
        agenda.clear();
        planArrival(true);
        residence.perform(agenda, step);
        pause();
    }

    private void ask(boolean beforeDrift) {
        if (owner == null) {
            throw new WhirlException("A run cannot be tuned while it depends on "
                    + program.liveValues().getFirst());
        }
        owner.accept(this);
        program.ask(beforeDrift);
    }

    private Totals pause() {
        Totals measured = Totals.of(program);
        if (!measured.isFinite()) {
            throw nonFinite();
        }
        if (owner != null) {
            program.returnState();
        }
        totals = measured;
        untotalled = false;
        return measured;
    }

    private WhirlException nonFinite() {
        synchronize();
        return Faults.nonFiniteTotals(residence.job(), step);
    }

    private void resumeClock() {
        if (looping) {
            ledger.charge(Phase.OUTPUT, lastAdvanceEnd);
        } else {
            looping = true;
            loopStart = System.nanoTime();
            compileNanosAtLoopStart = ledger.compileNanos;
            ledger.startLoop();
        }
    }
}
