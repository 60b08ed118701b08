package org.whirlmd.analysis;

import java.util.Arrays;
import java.util.List;
import java.util.function.ToDoubleFunction;
import java.util.stream.Stream;
import org.whirlmd.model.Require;
import org.whirlmd.model.WhirlException;

/**
 * Time correlations Cij(d), the mean of Vi(t) Vj(t + d), for lags d of 0 to {@code repeat - 1} samples. Samples are
 * taken every {@code every} steps from the start on. The array has a row for each lag: its steps, its number of
 * products, and each pair's C.
 */
public final class Correlation implements Average {
    /** Lags times pairs. */
    public static final int MAX_VALUES = 10_000_000;

    /** Two inputs, from 0. The second is sampled later. */
    public record Pair(int earlier, int later) {}

    private final Sampling sampling;
    private final boolean running;
    private final double prefactor;
    private final List<ToDoubleFunction<Snapshot>> inputs;
    private final List<Pair> pairs;
    /** For each input, a ring in which the sample of lag d is d places after {@link #newest}. */
    private final double[][] recent;

    private final double[][] sums;
    private final double[] counts;
    private double[][] result;
    private int newest;
    private int stored;
    private long nextStep = Long.MAX_VALUE;

    /** Unless it is {@code running}, each result covers only the samples from the one before on. */
    public Correlation(
            Sampling sampling,
            boolean running,
            double prefactor,
            List<ToDoubleFunction<Snapshot>> inputs,
            List<Pair> pairs) {
        if (!running && sampling.span() > sampling.frequency()) {
            throw new WhirlException("The longest lag, " + sampling.span()
                    + " steps, must not exceed Nfreq unless the average is running");
        }
        int lags = sampling.repeat();
        Require.between(
                (long) lags * Math.max(inputs.size(), pairs.size()),
                1,
                MAX_VALUES,
                "Nrepeat times the number of correlations");
        this.sampling = sampling;
        this.running = running;
        this.prefactor = prefactor;
        this.inputs = List.copyOf(inputs);
        this.pairs = List.copyOf(pairs);
        this.recent = new double[inputs.size()][lags];
        this.sums = new double[pairs.size()][lags];
        this.counts = new double[lags];
        this.result = means();
    }

    /** Samples from before a gap are not correlated with those after it. */
    @Override
    public void restart(long step) {
        nextStep = Math.ceilDiv(Math.max(step, sampling.start()), sampling.every()) * sampling.every();
        stored = 0;
        if (!running) {
            clear();
        }
    }

    @Override
    public long nextStep() {
        return nextStep;
    }

    @Override
    public boolean sample(Snapshot now) {
        newest = Math.floorMod(newest - 1, counts.length);
        stored = Math.min(stored + 1, counts.length);
        for (int input = 0; input < inputs.size(); input++) {
            recent[input][newest] = inputs.get(input).applyAsDouble(now);
        }
        accumulate();
        nextStep = now.step() + sampling.every();
        if (now.step() % sampling.frequency() != 0) {
            return false;
        }
        result = means();
        if (!running) {
            clear();
            stored = 1;
            accumulate();
        }
        return true;
    }

    private void accumulate() {
        int beforeWrap = Math.min(stored, counts.length - newest);
        for (int pair = 0; pair < sums.length; pair++) {
            double[] earlier = recent[pairs.get(pair).earlier], sum = sums[pair];
            double later = recent[pairs.get(pair).later][newest];
            for (int lag = 0; lag < stored; lag++) {
                sum[lag] += earlier[lag < beforeWrap ? newest + lag : lag - beforeWrap] * later;
            }
        }
        for (int lag = 0; lag < stored; lag++) {
            counts[lag]++;
        }
    }

    private void clear() {
        Arrays.fill(counts, 0);
        Stream.of(sums).forEach(sum -> Arrays.fill(sum, 0));
    }

    private double[][] means() {
        double[][] columns = new double[2 + sums.length][counts.length];
        for (int lag = 0; lag < counts.length; lag++) {
            columns[0][lag] = (double) lag * sampling.every();
            columns[1][lag] = counts[lag];
            for (int pair = 0; pair < sums.length && counts[lag] > 0; pair++) {
                columns[2 + pair][lag] = prefactor * sums[pair][lag] / counts[lag];
            }
        }
        return columns;
    }

    @Override
    public Layout layout() {
        return Layout.NONE.withArray(2 + pairs.size());
    }

    @Override
    public double[][] array(Snapshot now) {
        return result;
    }

    @Override
    public long interval() {
        return sampling.frequency();
    }
}
