package org.whirlmd.script;

import org.whirlmd.Observer;
import org.whirlmd.Simulation;
import org.whirlmd.io.Numbers;

/** {@code timer}: a limit of wall time, at which the run under way ends and later ones are skipped. */
final class Timeout implements Observer, AutoCloseable {
    private final ScriptState state;
    private double deadline = Double.POSITIVE_INFINITY;
    /** With 0 the clock is read whenever a run reports progress, which needs no pause and changes no result. */
    private int interval;

    private Timeout(ScriptState state) {
        this.state = state;
        state.simulation.addObserver(this);
    }

    static Timeout of(ScriptState state) {
        return state.part(Timeout.class, Timeout::new);
    }

    static void register(Commands commands) {
        commands.add("timer", (state, arguments) -> of(state).configure(arguments))
                .keywords("`timeout every`; `off loop normal full sync nosync` change nothing");
    }

    private void configure(Arguments arguments) {
        while (arguments.hasNext()) {
            switch (arguments.choice(
                    "keyword", "timeout", "every", "off", "loop", "normal", "full", "sync", "nosync")) {
                case "timeout" -> {
                    deadline = state.session.seconds() + seconds(arguments.word("time"));
                    state.skipsRuns = false;
                }
                case "every" -> interval = arguments.integer("interval", 1, Integer.MAX_VALUE);
                default -> {}
            }
        }
    }

    /** Reads seconds, MM:SS or HH:MM:SS. */
    private static double seconds(String time) {
        if (time.equals("off") || time.equals("unlimited")) {
            return Double.POSITIVE_INFINITY;
        }
        double seconds = 0;
        for (String part : time.split(":", 3)) {
            seconds = 60 * seconds + Numbers.real(part);
        }
        return seconds < 0 ? Double.POSITIVE_INFINITY : seconds;
    }

    /** 0 if there is no limit. */
    double secondsLeft() {
        return Double.isInfinite(deadline) ? 0 : Math.max(0, deadline - state.session.seconds());
    }

    /** Also true after a soft halt. */
    boolean hasPassed() {
        return state.skipsRuns || state.session.skipsRuns || state.session.seconds() >= deadline;
    }

    @Override
    public long nextStep(long from) {
        return Double.isInfinite(deadline) || interval == 0 ? Long.MAX_VALUE : Observer.nextMultiple(from, interval);
    }

    void noteProgress() {
        if (Double.isFinite(deadline) && interval == 0 && !state.simulation.isStopping()) {
            observe(state.simulation);
        }
    }

    @Override
    public void observe(Simulation simulation) {
        if (state.session.seconds() >= deadline) {
            state.log.line("WARNING: Wall time limit reached");
            simulation.stop();
        }
    }

    @Override
    public void close() {
        state.simulation.removeObserver(this);
    }
}
