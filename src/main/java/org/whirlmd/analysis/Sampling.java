package org.whirlmd.analysis;

import org.whirlmd.model.WhirlException;

/**
 * When an {@link Average} samples: {@code repeat} times, {@code every} steps apart, the last at a multiple of
 * {@code frequency}.
 *
 * @param start results begin at this step
 */
public record Sampling(int every, int repeat, int frequency, long start) {
    public Sampling {
        if (every < 1 || repeat < 1 || frequency < 1 || frequency % every != 0) {
            throw new WhirlException(
                    "Nevery, Nrepeat and Nfreq must be positive, and Nfreq a multiple of Nevery, unlike " + every + " "
                            + repeat + " " + frequency);
        }
    }

    /** One sample, and so a new result, at each multiple of the interval. */
    public static Sampling atEvery(int interval) {
        return new Sampling(interval, 1, interval, 0);
    }

    /** The steps from the first sample of a result to its last. */
    long span() {
        return (repeat - 1L) * every;
    }
}
