package org.whirlmd.script;

import org.whirlmd.MinimizationReport;
import org.whirlmd.dynamics.minimize.Fire;
import org.whirlmd.dynamics.minimize.LineSearch;
import org.whirlmd.dynamics.minimize.Method;
import org.whirlmd.dynamics.minimize.Minimization;
import org.whirlmd.dynamics.minimize.Norm;
import org.whirlmd.model.Require;

/** {@code minimize}, with the settings of {@code min_style} and {@code min_modify}. */
final class MinimizeCommands {
    private static final String KEYWORDS = "dmax line norm integrator tmax tmin delaystep dtgrow dtshrink alpha0"
            + " alphashrink vdfmax halfstepback initialdelay abcfire";

    /** What {@code min_style} chooses, with the defaults that it restores. */
    private static final class Style {
        final String name;
        final Fire fire = new Fire();
        LineSearch search = LineSearch.QUADRATIC;
        Norm norm = Norm.TWO;
        double maxMove = Minimization.DEFAULT_MAX_MOVE;

        Style(String name) {
            this.name = name;
        }

        Method method() {
            return switch (name) {
                case "cg" -> new Method.ConjugateGradient(search);
                case "sd" -> new Method.SteepestDescent(search);
                default -> fire;
            };
        }
    }

    private Style style = new Style("cg");

    private MinimizeCommands() {}

    static void register(Commands commands) {
        commands.add("minimize", (state, arguments) -> of(state).minimize(state, arguments));
        commands.add("min_style", (state, arguments) -> {
                    of(state).style = new Style(arguments.choice("style", "cg", "sd", "fire"));
                })
                .styles(0, "cg", "sd", "fire");
        commands.add("min_modify", (state, arguments) -> of(state).modify(arguments))
                .keywords("`" + KEYWORDS + "`");
    }

    private static MinimizeCommands of(ScriptState state) {
        return state.part(MinimizeCommands.class, _ -> new MinimizeCommands());
    }

    private void modify(Arguments arguments) {
        Fire fire = style.fire;
        do {
            String keyword = arguments.choice("keyword", KEYWORDS.split(" ", -1)), what = keyword + " value";
            switch (keyword) {
                case "dmax" -> style.maxMove = Require.positive(arguments.real(what), "The " + what);
                case "line" -> style.search = arguments.choice(what, LineSearch.class);
                case "norm" -> style.norm = arguments.choice(what, Norm.class);
                case "integrator" -> fire.integrator(arguments.choice(what, Fire.Integrator.class));
                case "tmax" -> fire.longestStep(arguments.real(what));
                case "tmin" -> fire.shortestStep(arguments.real(what));
                case "delaystep" -> fire.delay(count(arguments, what));
                case "dtgrow" -> fire.stepGrowth(arguments.real(what));
                case "dtshrink" -> fire.stepShrinkage(arguments.real(what));
                case "alpha0" -> fire.firstMixing(arguments.real(what));
                case "alphashrink" -> fire.mixingShrinkage(arguments.real(what));
                case "vdfmax" -> fire.maxUphill(count(arguments, what));
                case "halfstepback" -> fire.stepsBack(arguments.flag(what));
                case "initialdelay" -> fire.delaysAtStart(arguments.flag(what));
                default -> fire.correctsBias(arguments.flag(what));
            }
        } while (arguments.hasNext());
    }

    private void minimize(ScriptState state, Arguments arguments) {
        state.system();
        Minimization settings = new Minimization(
                arguments.real("energy tolerance"),
                arguments.real("force tolerance"),
                count(arguments, "number of iterations"),
                count(arguments, "number of force evaluations"),
                style.method(),
                style.norm,
                style.maxMove,
                ThermoOutput.of(state).table.isPerAtom());
        arguments.end();
        if (Timeout.of(state).hasPassed()) {
            return;
        }
        RunClock clock = RunClock.ofMinimization(state.simulation.step(), settings.maxIterations());
        MinimizationReport report =
                RunCommand.within(state, clock, listener -> state.simulation.minimize(settings, listener));
        state.session.journal.ifPresent(journal -> journal.noteEnd(report.run()));
        RunSummary.writeMinimization(report, state.log);
    }

    private static int count(Arguments arguments, String what) {
        return arguments.integer(what, 0, Integer.MAX_VALUE);
    }
}
