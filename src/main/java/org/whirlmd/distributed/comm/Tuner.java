package org.whirlmd.distributed.comm;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.function.Function;
import java.util.function.LongSupplier;
import org.jspecify.annotations.Nullable;

/**
 * Chooses the algorithm of one collective for each power of two in size.
 *
 * <p>It sends no test traffic. Once a size has come up a few times, the next real calls take turns among the candidates,
 * each after a barrier. The processes then pool their times, so all decide from the same numbers. The trial is repeated
 * at ever longer intervals, since the first one meets code that Java has not compiled yet.
 *
 * @param <A> the type of algorithm
 */
final class Tuner<A> {
    static final int CALLS_BEFORE_TRIAL = 8;
    static final int SAMPLES = 9;
    static final int INTERVAL_GROWTH = 16;

    /** A rival replaces the first candidate only if three quarters of its times are below this share of that one's median. */
    private static final double MARGIN = 0.95;

    /** Calls that share a choice. They have from {@code leastBytes} to twice as many. */
    record Kind(long leastBytes, boolean uniform, boolean belowLimit, boolean fitsMessage) {}

    /** What a trial needs from the other processes. */
    record Jury(Barrier barrier, Reducer reducer, LongSupplier clock) {}

    private final String name;
    private final Jury jury;
    private final int largestMessage;
    private final Function<Kind, List<A>> candidates;
    private final List<@Nullable Contest> contests = new ArrayList<>();

    Tuner(String name, Jury jury, int largestMessage, Function<Kind, List<A>> candidates) {
        this.name = name;
        this.jury = jury;
        this.largestMessage = largestMessage;
        this.candidates = candidates;
    }

    /** The arguments must be the same on all processes, and the size positive. */
    Contest contest(long bytes, boolean uniform, boolean belowLimit) {
        boolean fits = bytes <= largestMessage;
        int sizeClass = Long.SIZE - 1 - Long.numberOfLeadingZeros(bytes);
        int index = 8 * sizeClass + (uniform ? 4 : 0) + (belowLimit ? 2 : 0) + (fits ? 1 : 0);
        while (contests.size() <= index) {
            contests.add(null);
        }
        Contest contest = contests.get(index);
        if (contest == null) {
            contest = new Contest(new Kind(1L << sizeClass, uniform, belowLimit, fits));
            contests.set(index, contest);
        }
        return contest;
    }

    List<String> choices() {
        return contests.stream()
                .filter(contest -> contest != null)
                .map(String::valueOf)
                .toList();
    }

    /** The candidates for one kind of call. Each call is {@code begin}, the algorithm that it returns, and {@code end}. */
    final class Contest {
        private final Kind kind;
        private final List<A> algorithms;
        private final long[] times;
        private A chosen;
        private long calls;
        private long nextTrial;
        private long started;

        private Contest(Kind kind) {
            this.kind = kind;
            algorithms = candidates.apply(kind);
            times = new long[algorithms.size() * SAMPLES];
            chosen = algorithms.getFirst();
            nextTrial = algorithms.size() > 1 ? CALLS_BEFORE_TRIAL : Long.MAX_VALUE;
        }

        A begin() {
            if (calls < nextTrial) {
                return chosen;
            }
            jury.barrier.barrier();
            started = jury.clock.getAsLong();
            return algorithms.get((int) (calls - nextTrial) % algorithms.size());
        }

        void end() {
            long turn = calls++ - nextTrial;
            if (turn < 0) {
                return;
            }
            int count = algorithms.size();
            times[(int) (turn % count * SAMPLES + turn / count)] = jury.clock.getAsLong() - started;
            if (turn == times.length - 1) {
                decide();
                nextTrial = calls * INTERVAL_GROWTH;
            }
        }

        private void decide() {
            // A collective is as slow as its slowest process.
            jury.reducer.allReduce(times, times.length, Reduction.MAX);
            double best = Double.POSITIVE_INFINITY;
            for (int i = 0; i < algorithms.size(); i++) {
                int first = i * SAMPLES;
                Arrays.sort(times, first, first + SAMPLES);
                double score = i == 0 ? MARGIN * times[SAMPLES / 2] : (double) times[first + 3 * SAMPLES / 4];
                if (score < best) {
                    best = score;
                    chosen = algorithms.get(i);
                }
            }
        }

        @Override
        public String toString() {
            return name + (kind.uniform ? "" : " (uneven)") + " from " + Sizes.text(kind.leastBytes) + ": " + chosen;
        }
    }
}
