package org.whirlmd.engine;

import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.whirlmd.execution.Tuning;
import org.whirlmd.model.Ranks;
import org.whirlmd.model.WhirlException;

/**
 * Times real steps of a copy of a job under different settings, changing one setting at a time. Several processes all
 * go by the slowest one's clock.
 */
final class Tuner {
    /** Steps in which a crystal melts, so that lists are timed at the rate at which they will be rebuilt. */
    private static final int SETTLING_STEPS = 200;
    /** A timing covers several rebuilds, and long enough to outweigh the clock's noise. */
    private static final int LEAST_STEPS = 60;

    private static final double TIMING_SECONDS = 0.1;
    private static final int TIMINGS = 3;
    /** A rival must be this much faster to displace the best so far. */
    private static final double MARGIN = 0.99;

    private final Choice choice;
    private final Stepper stepper;
    private final Ranks ranks;
    private Job settled;
    private int steps = LEAST_STEPS;
    private Tuning best = Tuning.NONE;
    private double bestSeconds;

    Tuner(Job job, Choice choice, Stepper stepper) {
        this.choice = choice;
        this.stepper = stepper;
        ranks = job.atoms().ranks();
        settled = job.withCopyOfAtoms();
    }

    /** The fastest values for the settings that are not pinned. */
    Tuning search(Tuning pinned) {
        try {
            Run settling = start(settled, Tuning.NONE);
            settling.advance(Math.min(SETTLING_STEPS, settled.steps()), _ -> {});
            settling.finish();
            settled = settled.with(settling.box(), settled.atoms());
            steps = (int) Math.clamp(TIMING_SECONDS / secondsPerStep(best), LEAST_STEPS, 10_000);
            bestSeconds = secondsPerStep(best);
            if (choice.onDevice() && pinned.threadsPerAtom().isEmpty()) {
                // Each candidate is compiled anew, and on a large system only the first few can win.
                for (int threads = 1;
                        threads <= 32
                                && (threads <= 2
                                        || (long) threads * settled.atoms().total() / ranks.size() < 1 << 21);
                        threads *= 2) {
                    consider(Stream.of(best.withThreadsPerAtom(threads)));
                }
            }
            if (pinned.skin().isEmpty()) {
                double skin = choice.execution().pinned().skin().orElseThrow();
                consider(Stream.of(0.5, 0.67, 0.83, 1.2, 1.5, 2.0)
                        .map(factor -> best.withSkin(Choice.tidy(factor * skin))));
            }
            if (choice.onDevice() && pinned.blockSize().isEmpty()) {
                consider(IntStream.of(64, 128, 256).mapToObj(size -> best.withBlockSize(size)));
            }
            return best;
        } catch (WhirlException failure) {
            throw new WhirlException("While tuning on a copy of the atoms: " + failure.getMessage(), failure);
        }
    }

    private void consider(Stream<Tuning> candidates) {
        for (Tuning candidate : candidates.toList()) {
            double seconds = secondsPerStep(candidate);
            if (seconds < MARGIN * bestSeconds) {
                best = candidate;
                bestSeconds = seconds;
            }
        }
    }

    private double secondsPerStep(Tuning tuning) {
        double least = Double.POSITIVE_INFINITY;
        for (int timing = 0; timing < TIMINGS; timing++) {
            Run run = start(settled.withCopyOfAtoms(), tuning);
            run.advance(steps, _ -> {});
            least = Math.min(least, ranks.max(run.finish().loopSeconds()) / steps);
        }
        return least;
    }

    private Run start(Job job, Tuning tuning) {
        return new Run(job, stepper, choice.tuned(tuning, ""), Residence.prepare(job, job.firstStep(), false), null);
    }
}
