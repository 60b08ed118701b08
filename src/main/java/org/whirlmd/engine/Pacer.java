package org.whirlmd.engine;

import java.util.Arrays;
import java.util.function.Consumer;

/** Cuts a hybrid run into intervals, and tells the {@link Balancer} what each cost. */
final class Pacer {
    /** The balancer hears at each rebuild, and at least this often while both sides work. */
    private static final int INTERVAL_STEPS = 25, FIRST_INTERVAL_STEPS = 10;
    /** In fewer steps than this, the cost of starting a run would pass for that of sharing. */
    private static final int LEAST_INTERVAL_STEPS = 5;
    /** A side alone runs this long between hearings, since each cuts a cycle of steps short. */
    private static final double SOLO_SECONDS = 0.1;

    private static final int DEVICE = 0, HOST = 1, WALL = 2;

    private final Balancer balancer = new Balancer();
    private final double[] seconds = new double[WALL + 1];
    private int soloSteps = FIRST_INTERVAL_STEPS, steps;

    /** The device's share: the one that a job fixes, or else the balancer's. */
    double share(Setup setup) {
        return setup.execution().split().orElse(balancer.share());
    }

    /** How many more steps a side alone may run. */
    int stepsLeft() {
        return Math.max(1, soloSteps - steps);
    }

    /** Notes how long each side worked, within the time that {@link #passed}. */
    void worked(long deviceNanos, long hostNanos) {
        seconds[DEVICE] += deviceNanos / 1e9;
        seconds[HOST] += hostNanos / 1e9;
    }

    void passed(int moreSteps, long nanos) {
        steps += moreSteps;
        seconds[WALL] += nanos / 1e9;
    }

    boolean isDue(boolean shared, boolean rebuilding) {
        return steps >= (!shared ? soloSteps : rebuilding ? LEAST_INTERVAL_STEPS : INTERVAL_STEPS);
    }

    /**
     * Ends an interval.
     *
     * @param toSlowest replaces each time by the longest that any process took, so that all balance alike
     */
    void hear(Setup setup, Consumer<double[]> toSlowest) {
        if (setup.execution().split().isEmpty()) {
            toSlowest.accept(seconds);
            double before = balancer.share();
            balancer.observe(steps, seconds[DEVICE], seconds[HOST], seconds[WALL]);
            long fitting = balancer.share() == before ? (long) (SOLO_SECONDS * steps / seconds[WALL]) : 0;
            soloSteps = Math.clamp(fitting, INTERVAL_STEPS, 100_000);
        }
        steps = 0;
        Arrays.fill(seconds, 0);
    }
}
