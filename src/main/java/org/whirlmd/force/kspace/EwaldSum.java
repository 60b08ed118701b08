package org.whirlmd.force.kspace;

import java.util.Arrays;
import java.util.stream.IntStream;
import org.whirlmd.model.Box;

/**
 * The Ewald sum over a list of waves, which stay the same numbers of periods as the box changes.
 *
 * @param most the most periods along each edge
 * @param periods three numbers for each wave; of two opposite waves only one is listed
 * @hidden
 */
public record EwaldSum(
        Splitting splitting,
        Counts most,
        @SuppressWarnings("ArrayRecordComponent") int[] periods,
        int atoms) implements LongRange {
    /** Lists the waves whose wave vectors are no longer than {@code longest}. */
    static EwaldSum of(Splitting splitting, Box box, Counts most, double longest, int atoms) {
        IntStream.Builder periods = IntStream.builder();
        for (int a = 0; a <= most.x(); a++) {
            for (int b = a == 0 ? 0 : -most.y(); b <= most.y(); b++) {
                for (int c = a == 0 && b == 0 ? 1 : -most.z(); c <= most.z(); c++) {
                    if (splitting.wave(box, a, b, c).norm() <= longest) {
                        periods.add(a).add(b).accept(c);
                    }
                }
            }
        }
        return new EwaldSum(splitting, most, periods.build().toArray(), atoms);
    }

    public int waves() {
        return periods.length / 3;
    }

    /** How many columns of per-atom work {@link EwaldMixed} needs. */
    public int columns() {
        return 1 + 2 * (most.sum() + 3);
    }

    /** The waves as {@link EwaldMixed} reads them. */
    public int[] table() {
        return IntStream.concat(IntStream.of(most.x(), most.y(), most.z(), waves()), Arrays.stream(periods))
                .toArray();
    }

    @Override
    public double hostSeconds() {
        return 0.5e-9 * waves() * atoms;
    }
}
