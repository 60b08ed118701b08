package org.whirlmd.script;

import org.whirlmd.Observer;
import org.whirlmd.Simulation;
import org.whirlmd.model.Require;
import org.whirlmd.model.WhirlException;

/** When output is due. Both methods are about the simulation's current step. */
interface OutputInterval {
    /** Rounding in the simulated time, as a fraction of a step, must not delay output by a whole one. */
    double STEP_TOLERANCE = 1e-6;

    OutputInterval NEVER = simulation -> Long.MAX_VALUE;

    /** The next later step with output. */
    long after(Simulation simulation);

    /** Whether this step has output, as far as that is known without an earlier call of {@link #after}. */
    default boolean isDue(Simulation simulation) {
        return false;
    }

    /** Reads a number of steps, or a variable that gives the next step. */
    static OutputInterval ofSteps(ScriptState state, Arguments arguments) {
        if (arguments.peek().startsWith("v_")) {
            String word = arguments.word("variable");
            return simulation -> later((long) state.variables.value(word), simulation, word);
        }
        return new Steps(arguments.integer("interval", 1, Integer.MAX_VALUE));
    }

    /** Reads a span of simulated time, or a variable that gives the next time. */
    static OutputInterval ofTime(ScriptState state, Arguments arguments) {
        if (arguments.peek().startsWith("v_")) {
            String word = arguments.word("variable");
            return simulation -> later(stepAt(state.variables.value(word), simulation), simulation, word);
        }
        return new Span(Require.positive(arguments.real("interval"), "The time between outputs"));
    }

    private static long later(long step, Simulation simulation, String variable) {
        if (step <= simulation.step()) {
            throw new WhirlException(variable + " must give a later moment for output, but at step " + simulation.step()
                    + " it points to step " + step);
        }
        return step;
    }

    /** The first step whose time is not before the given one. */
    private static long stepAt(double time, Simulation simulation) {
        double steps = Math.ceil((time - simulation.time()) / simulation.timestep() - STEP_TOLERANCE);
        return simulation.step() + Math.min((long) steps, Simulation.MAX_STEP);
    }

    record Steps(int interval) implements OutputInterval {
        @Override
        public long after(Simulation simulation) {
            return Observer.nextMultiple(simulation.step() + 1, interval);
        }

        @Override
        public boolean isDue(Simulation simulation) {
            return simulation.step() % interval == 0;
        }
    }

    record Span(double interval) implements OutputInterval {
        @Override
        public long after(Simulation simulation) {
            return Math.max(simulation.step() + 1, stepAt(latest(simulation) + interval, simulation));
        }

        @Override
        public boolean isDue(Simulation simulation) {
            return simulation.time() - latest(simulation) <= STEP_TOLERANCE * simulation.timestep();
        }

        private double latest(Simulation simulation) {
            return interval * Math.floor((simulation.time() + STEP_TOLERANCE * simulation.timestep()) / interval);
        }
    }
}
