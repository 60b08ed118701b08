package org.whirlmd.force;

import java.util.Comparator;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Picks the coarsest mesh on which few of the rows that atoms visit need the slower pieces. */
final class MeshChoice {
    private static final int MOST_ROWS = 1 << 16, REFINEMENTS = 5;
    private static final int PROBED_CURVES = 16, PROBES = 64;
    /** Atoms seldom come closer than this part of the cutoff. */
    private static final double CORE = 0.2;

    private static final double MISSES_ALLOWED = 0.02;

    private MeshChoice() {}

    static Mesh of(List<Curve> curves, List<CurveFit> fits, Accuracy accuracy) {
        double cutoff = curves.stream().mapToDouble(Curve::cutoff).max().orElse(1);
        Mesh best = new Mesh(false, 0, cutoff / accuracy.leastRows());
        List<Mesh> candidates = Stream.concat(
                        curves.stream()
                                .flatMap(curve -> curve.mesh().stream())
                                .distinct()
                                .limit(2),
                        Stream.of(best))
                .flatMap(mesh -> IntStream.range(0, REFINEMENTS).mapToObj(level -> mesh.refined(1 << level)))
                .filter(mesh -> mesh.coordinate(cutoff) < MOST_ROWS)
                .sorted(Comparator.comparingDouble(mesh -> mesh.coordinate(cutoff)))
                .toList();
        double fewest = Double.MAX_VALUE;
        for (int at = 0; at < candidates.size() && fewest > MISSES_ALLOWED; at++) {
            double misses = misses(candidates.get(at), fits);
            if (misses < fewest) {
                fewest = misses;
                best = candidates.get(at);
            }
        }
        return best;
    }

    /** The share of pairs in a uniform fluid that would meet a row with pieces. */
    private static double misses(Mesh mesh, List<CurveFit> fits) {
        int probed = Math.min(fits.size(), PROBED_CURVES);
        double missed = 0, all = Double.MIN_NORMAL;
        for (int index = 0; index < probed; index++) {
            CurveFit fit = fits.get(index * fits.size() / probed);
            for (int probe = 0; probe < PROBES; probe++) {
                double part = CORE + (1 - CORE) * (probe + 0.5) / PROBES;
                all += part * part;
                missed += fit.row(mesh, (int) mesh.coordinate(part * fit.cutoff())) == null ? part * part : 0;
            }
        }
        return missed / all;
    }
}
