package org.whirlmd.engine;

import java.util.EnumMap;
import java.util.Map;

/**
 * The policy of a dynamic split. It is told how long intervals of steps took, and says what share the device gets next.
 *
 * <p>While both sides work, the share moves to where they finish together. But sharing has costs of its own, so it
 * competes with either side alone, and the fastest of the three runs. The others are tried again whenever a hundredth of
 * the time so far has paid for it, so a side that speeds up or slows down is noticed, and trying costs about 1%.
 */
final class Balancer {
    private static final double FIRST_SPLIT = 0.9;
    /** A side with less than this share cannot be timed, and does not repay the exchange. */
    private static final double LEAST_SHARE = 0.02;
    /** Moving the split can cost a rebuild, so it stays put unless that would be this much faster. */
    private static final double DEAD_BAND = 1.02;
    /** Sharing must be this much faster than one side alone. */
    private static final double MARGIN = 1.03;

    private static final double TRIAL_BUDGET = 0.01;
    private static final int STEPS_BETWEEN_TRIALS = 200, TRIAL_STEPS = 25;
    /** A trial goes on while its times keep falling, as they do while the JIT compiler works; but no longer than this. */
    private static final int LONGEST_TRIAL = 8;
    /** Stands in for a time of zero, from a coarse clock or a side with no atoms. */
    private static final double INSTANT = 1e-12;

    private enum Way {
        DEVICE,
        SHARED,
        HOST
    }

    /** What is known of one way. */
    private static final class Standing {
        /** Seconds for a step. */
        double cost = Double.POSITIVE_INFINITY;
        /** The seconds lost when it was last tried. */
        double price;

        int turns;
        long lastStep;
    }

    private final Map<Way, Standing> standings = new EnumMap<>(Way.class);
    private Way way = Way.DEVICE;
    private int intervalsOfWay;
    private boolean wasBest;
    private double split = FIRST_SPLIT;
    /** Seconds that each side would need for a step of all atoms, and that sharing adds, as seen while sharing. */
    private double devicePace, hostPace, overhead;

    private double credit;
    private long steps;
    private long lastChange;

    /** The device's share for the next interval. */
    double share() {
        return way == Way.DEVICE ? 1 : way == Way.HOST ? 0 : split;
    }

    /** Takes the seconds that each side worked, and that passed, in an interval run at {@link #share()}. */
    void observe(int intervalSteps, double deviceSeconds, double hostSeconds, double wallSeconds) {
        double wall = Math.max(wallSeconds / intervalSteps, INSTANT);
        Standing current = standing(way);
        boolean first = intervalsOfWay++ == 0;
        double hostPaceBefore = way == Way.HOST ? current.cost : hostPace;
        if (way == Way.SHARED) {
            rebalance(deviceSeconds / intervalSteps, hostSeconds / intervalSteps, wall, first);
        } else {
            current.cost = smooth(current.cost, wall, first);
        }
        steps += intervalSteps;
        current.lastStep = steps;

        Way best = fastest();
        double lost = way == best ? 0 : intervalSteps * Math.max(0, wall - standing(best).cost);
        // The very first trial starts from a guess and with cold code, so only its end tells what the next will cost.
        current.price = current.turns <= 1 ? 2 * lost : (first ? 0 : current.price) + lost;
        credit = Math.max(0, credit + TRIAL_BUDGET * wallSeconds - lost);
        boolean warming = first || (way == Way.HOST ? current.cost : hostPace) < 0.75 * hostPaceBefore;
        // Coming back takes a paid trial, so one slow interval, such as a JVM pause, must not unseat the best way.
        boolean reprieved = !first && wasBest && way != best;
        wasBest = way == best;
        if (!reprieved && (way == Way.DEVICE || !warming || intervalsOfWay >= LONGEST_TRIAL)) {
            turnTo(way == best ? dueForTrial(best) : best);
        }
    }

    private void rebalance(double device, double host, double wall, boolean first) {
        devicePace = smooth(devicePace, Math.max(device, INSTANT) / split, first);
        hostPace = smooth(hostPace, Math.max(host, INSTANT) / (1 - split), first);
        overhead = smooth(overhead, Math.max(0, wall - Math.max(device, host)), first);
        double even = Math.clamp(hostPace / (devicePace + hostPace), LEAST_SHARE, 1 - LEAST_SHARE);
        split = slowerSide(split) > DEAD_BAND * slowerSide(even) ? even : split;
        standing(Way.SHARED).cost = MARGIN * (overhead + slowerSide(even));
        // Alone, a side is spared the halo, so it is no slower than its pace here.
        standing(Way.HOST).cost = Math.min(standing(Way.HOST).cost, hostPace);
        standing(Way.DEVICE).cost = Math.min(standing(Way.DEVICE).cost, devicePace);
    }

    private double slowerSide(double share) {
        return Math.max(devicePace * share, hostPace * (1 - share));
    }

    private Way fastest() {
        Way best = Way.DEVICE;
        for (Way each : Way.values()) {
            best = standing(each).cost < standing(best).cost ? each : best;
        }
        return best;
    }

    /** The way that has waited longest among those whose trial is paid for, or else the best. */
    private Way dueForTrial(Way best) {
        if (standing(Way.SHARED).turns == 0) {
            return Way.SHARED;
        }
        Way due = best;
        for (Way each : Way.values()) {
            Standing other = standing(each);
            double expectedLoss = Math.max(other.price, 2 * TRIAL_STEPS * (other.cost - standing(best).cost));
            boolean paid = credit >= expectedLoss && steps - lastChange >= STEPS_BETWEEN_TRIALS;
            due = paid && other.lastStep < standing(due).lastStep ? each : due;
        }
        return due;
    }

    private void turnTo(Way next) {
        if (next != way) {
            way = next;
            standing(next).turns++;
            intervalsOfWay = 0;
            lastChange = steps;
        }
    }

    private Standing standing(Way of) {
        return standings.computeIfAbsent(of, _ -> new Standing());
    }

    /** Averages out noise, but follows a change of more than half at once. */
    private static double smooth(double average, double sample, boolean first) {
        return first || sample > 2 * average || sample < average / 2 ? sample : average + 0.3 * (sample - average);
    }
}
