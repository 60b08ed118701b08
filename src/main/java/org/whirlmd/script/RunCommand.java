package org.whirlmd.script;

import java.util.List;
import java.util.concurrent.CancellationException;
import java.util.function.Function;
import org.whirlmd.RunListener;
import org.whirlmd.dynamics.program.Fix;
import org.whirlmd.execution.Placement;
import org.whirlmd.execution.RunReport;

/** {@code run}: one run with its thermo table and summary, in the shape that readers of LAMMPS logs expect. */
final class RunCommand implements RunListener {
    private final ScriptState state;
    private final RunClock clock;

    private RunCommand(ScriptState state, RunClock clock) {
        this.state = state;
        this.clock = clock;
    }

    static void register(Commands commands) {
        commands.add("run", RunCommand::run).keywords("`upto start stop pre post every`");
        commands.add("reset_timestep", (state, arguments) -> {
                    long step = arguments.integer("step");
                    // As in LAMMPS, going back starts the clock anew, and going forward counts the steps in between.
                    double time = step < state.simulation.step() ? 0 : state.simulation.timeAt(step);
                    state.simulation.setStep(step, arguments.take("time") ? arguments.real("time") : time);
                })
                .keywords("`time`");
    }

    private static void run(ScriptState state, Arguments arguments) {
        RunRequest request = new RunRequest(arguments, state.simulation.step());
        Flow flow = state.session.flow;
        boolean interjects = true;
        for (long left = request.steps; !Timeout.of(state).hasPassed(); ) {
            RunClock clock = request.part(state.simulation.step(), left);
            left -= clock.lastStep - clock.firstStep;
            execute(state, clock, request.reportsEachPart || (left == 0 && request.hasParts()));
            if (state.simulation.step() < clock.lastStep || state.session.interruption.status != 0) {
                return;
            }
            // A jump takes effect after the run, and until then its commands are passed over.
            interjects = interjects && flow.run(Script.inline(flow.current, request.commands));
            if (left == 0 || flow.hasEnded()) {
                return;
            }
        }
    }

    /** Does the work of a run or a minimisation between the calls to the hooks. */
    static <T> T within(ScriptState state, RunClock clock, Function<RunListener, T> work) {
        ThermoOutput.of(state);
        ExpressionVariables.attach(state);
        BondedCommands.warnOfIdleTerms(state);
        T report;
        state.run = clock;
        state.session.interruption.hasWorkToSave = true;
        try {
            List.copyOf(state.runHooks).forEach(hook -> hook.starting(clock));
            report = work.apply(new RunCommand(state, clock));
        } catch (CancellationException cancelled) {
            // The run has ended in good order, at a whole step.
            state.run = null;
            List.copyOf(state.runHooks).forEach(hook -> hook.ended(clock));
            throw cancelled;
        } finally {
            state.progress.end();
            state.run = null;
        }
        List.copyOf(state.runHooks).forEach(hook -> hook.ended(clock));
        return report;
    }

    private static void execute(ScriptState state, RunClock clock, boolean inFull) {
        long steps = clock.lastStep - clock.firstStep;
        RunReport report = within(state, clock, listener -> {
            if (steps > 0 && state.simulation.fixes().stream().noneMatch(Fix::integrates)) {
                state.log.line("WARNING: No fix integrates the equations of motion, so no atom will move");
            }
            return state.simulation.run(steps, clock.startStep, clock.stopStep, listener);
        });
        state.session.journal.ifPresent(journal -> journal.noteEnd(report));
        RunSummary.writeLoopTime(report, state.log);
        if (inFull) {
            RunSummary.writeDetails(report, state.simulation, state.log);
        }
    }

    @Override
    public void started(Placement placement) {
        KspaceCommands.report(state);
        state.log.line("Back end: " + Arguments.spelling(placement.backend()) + ", "
                + Arguments.spelling(placement.precision()) + " precision, " + placement.description() + " ("
                + placement.reason() + ")");
        state.session.journal.ifPresent(Journal::noteStart);
        state.progress.begin(clock.lastStep - clock.firstStep);
    }

    @Override
    public void progressed(long stepsDone) {
        state.progress.update(stepsDone);
        state.session.journal.ifPresent(journal -> journal.noteProgress(stepsDone, state.simulation.meanSplit()));
        if (state.session.interruption.isDue()) {
            state.session.interruption.cutShort(clock);
            state.simulation.stop();
        }
        Timeout.of(state).noteProgress();
    }
}
