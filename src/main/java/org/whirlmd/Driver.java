package org.whirlmd;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.concurrent.CancellationException;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.function.LongConsumer;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;
import org.whirlmd.dynamics.minimize.Height;
import org.whirlmd.dynamics.minimize.Minimizer;
import org.whirlmd.dynamics.minimize.Stop;
import org.whirlmd.engine.Engine;
import org.whirlmd.engine.Job;
import org.whirlmd.engine.Run;
import org.whirlmd.engine.Totals;
import org.whirlmd.execution.RunReport;
import org.whirlmd.model.AtomSystem;
import org.whirlmd.model.Atoms;

/** Takes a simulation through its runs and minimisations, pausing for its observers. */
final class Driver {
    long step;
    /** The run under way. */
    @Nullable
    Run run;

    boolean stopping;

    @Nullable
    Totals lastTotals;

    long lastRebuilds;

    /** Any thread may set this, and the run that it ends clears it. */
    final AtomicBoolean cancelled = new AtomicBoolean();

    private final Simulation simulation;
    private final Engine engine;
    private final List<Observer> observers = new ArrayList<>();
    private boolean atomsAreStale, interrupted;
    /** The step for which dynamic groups have been picked ahead of its other observers. */
    private long selectedAt;

    Driver(Simulation simulation, Engine engine) {
        this.simulation = simulation;
        this.engine = engine;
    }

    void add(Observer observer) {
        observers.add(observer);
        observers.sort(Comparator.comparing(Observer::stage));
    }

    void remove(Observer observer) {
        observers.remove(observer);
    }

    void clear() {
        observers.clear();
        lastTotals = null;
    }

    RunReport run(Job job, RunListener listener) {
        return releasing(() -> {
            Run started = start(job, listener);
            loop(started, job.steps(), steps -> advance(started, job, steps, listener));
            return finish(started);
        });
    }

    MinimizationReport minimize(Job job, Minimizer minimizer, int maxIterations, RunListener listener) {
        return releasing(() -> {
            Run started = start(job, listener);
            Height first = minimizer.survey(started.machine());
            loop(started, maxIterations, iterations -> {
                started.iterate(minimizer, iterations, listener::progressed);
                stopping |= minimizer.stop().isPresent();
            });
            Stop stop = minimizer.stop().orElse(stopping ? Stop.INTERRUPTED : Stop.MAX_ITERATIONS);
            Height last = minimizer.survey(started.machine());
            double previous = step == job.firstStep() ? first.energy() : minimizer.previousEnergy();
            return new MinimizationReport(
                    stop, first, previous, last, minimizer.alpha(), minimizer.evaluations(), finish(started));
        });
    }

    /** Brings the simulation's atoms and box up to the run under way. */
    void synchronize() {
        if (run != null && atomsAreStale) {
            atomsAreStale = false;
            run.synchronize();
            simulation.system().deform(run.box());
            simulation.system().fitBox();
        }
    }

    /** Says that the engine has just brought the atoms back itself. */
    void atomsAreCurrent() {
        atomsAreStale = false;
    }

    private <T> T releasing(Supplier<T> work) {
        lastTotals = null;
        try {
            T report = work.get();
            if (isCancelled()) {
                synchronize();
                throw new CancellationException("The run was cancelled at step " + step);
            }
            return report;
        } catch (RuntimeException | Error failure) {
            // Other processes may not have failed, and would not answer.
            atomsAreStale &= engine.processes().count() == 1;
            throw failure;
        } finally {
            try {
                synchronize();
            } finally {
                run = null;
                stopping = false;
                cancelled.set(false);
                if (interrupted) {
                    interrupted = false;
                    Thread.currentThread().interrupt();
                }
            }
        }
    }

    /** An interrupt is put aside until the run has ended, since it would close the files that observers write. Any process cancels all. */
    private boolean isCancelled() {
        interrupted |= Thread.interrupted();
        return engine.processes().any(interrupted || cancelled.get());
    }

    private Run start(Job job, RunListener listener) {
        Run started = engine.start(job, this::catchUp);
        catchUp(started);
        selectedAt = -1;
        // Picking members may take forces, so the start is repeated rather than put off.
        if (regroups(started, step) && regroup(started, job)) {
            started = engine.start(job, this::catchUp);
            catchUp(started);
        }
        started.stopWhen(() -> stopping || isCancelled());
        listener.started(started.placement());
        return started;
    }

    /** Groups that fixes act on are picked between a step's drift and its forces, and others after the step. */
    private void advance(Run started, Job job, long steps, RunListener listener) {
        boolean regroups = regroups(started, step + steps);
        started.advance(regroups ? steps - 1 : steps, listener::progressed);
        if (regroups && !stopping && !isCancelled()) {
            started.advanceRegrouping(() -> regroup(started, job), listener::progressed);
        }
    }

    private boolean regroups(Run started, long at) {
        AtomSystem system = simulation.system();
        return !selectors(at).isEmpty()
                && system.groups().stream()
                        .anyMatch(group -> system.isDynamic(group) && (group.bit() & started.groups()) != 0);
    }

    /** Picks the dynamic groups that are due, and returns whether that changes what the fixes act on. */
    private boolean regroup(Run paused, Job job) {
        catchUp(paused);
        Atoms atoms = simulation.system().atoms();
        int[] before = atoms.groups().clone();
        selectors(step).forEach(observer -> observer.observe(simulation));
        selectedAt = step;
        boolean changed = atoms.ranks()
                .any(atoms.indices().anyMatch(atom -> ((before[atom] ^ atoms.groups()[atom]) & paused.groups()) != 0));
        if (changed) {
            simulation.checkGroups(job.dynamics().fixes());
        }
        return changed;
    }

    private List<Observer> selectors(long at) {
        return observers.stream()
                .filter(observer -> observer.stage() == Observer.Stage.SELECT && observer.nextStep(at) <= at)
                .toList();
    }

    private void loop(Run started, long steps, LongConsumer advance) {
        long lastStep = step + steps;
        long next = notifyObservers(lastStep);
        while (step < lastStep && !stopping && !isCancelled()) {
            try {
                advance.accept(next - step);
            } finally {
                // Should the engine fail part of the way, it has no state that belongs to a known step.
                atomsAreStale = false;
            }
            catchUp(started);
            next = notifyObservers(lastStep);
        }
    }

    private RunReport finish(Run started) {
        List.copyOf(observers).forEach(observer -> observer.runEnding(simulation));
        lastTotals = started.totals();
        lastRebuilds = started.rebuilds();
        return started.finish();
    }

    /** Takes over the step and the box of a run that has paused. */
    private void catchUp(Run paused) {
        run = paused;
        step = paused.step();
        simulation.system().deform(paused.box());
        atomsAreStale = true;
    }

    /** Calls the observers that are due, and returns the next step at which the run must pause. */
    private long notifyObservers(long lastStep) {
        for (Observer observer : List.copyOf(observers)) {
            if (observer.nextStep(step) <= step && (selectedAt != step || observer.stage() != Observer.Stage.SELECT)) {
                observer.observe(simulation);
            }
        }
        long next = lastStep;
        for (int index = 0; index < observers.size() && step < lastStep; index++) {
            next = Math.clamp(observers.get(index).nextStep(step + 1), step + 1, next);
        }
        return next;
    }
}
