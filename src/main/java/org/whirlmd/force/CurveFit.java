package org.whirlmd.force;

import static org.whirlmd.force.TableLayout.SERIES;

import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;
import org.whirlmd.model.PairTable;
import org.whirlmd.model.WhirlException;

/**
 * Fits polynomials to a curve's value and slope. The error allowed is the tolerance times the function's size nearby, or
 * times its lower quartile where it is smaller than that, plus what rounding the distance does.
 */
final class CurveFit {
    private static final int QUARTILE_SAMPLES = 64;
    private static final double MOST_NOISE = 1e-8;

    /** Each jump of a function takes some 50, and a smooth one far fewer. Each of its known joints earns as many again. */
    private static final int MOST_HALVINGS = 50_000, HALVINGS_PER_JOINT = 50;

    private int halvings;
    private final Curve curve;
    private final Accuracy accuracy;
    private final double[] joints;
    private final double[] floors = new double[2];
    /** cos(k theta_n) for the nodes n of a series. */
    private final double[][] cosines;

    CurveFit(Curve curve, Accuracy accuracy) {
        this.curve = curve;
        this.accuracy = accuracy;
        joints = curve.joints().sorted().toArray();
        double[][] samples = sample(IntStream.range(0, QUARTILE_SAMPLES)
                .mapToDouble(at -> curve.cutoff() * (at + 0.5) / QUARTILE_SAMPLES)
                .toArray());
        for (int part = 0; part < 2; part++) {
            double[] sizes = Arrays.stream(samples[part])
                    .map(Math::abs)
                    .filter(size -> size > 0)
                    .sorted()
                    .toArray();
            floors[part] = sizes.length == 0 ? 0 : sizes[sizes.length / 4];
        }
        int length = accuracy.seriesLength();
        cosines = new double[length][length];
        for (int k = 0; k < length; k++) {
            for (int node = 0; node < length; node++) {
                cosines[k][node] = StrictMath.cos(Math.PI * k * (node + 0.5) / length);
            }
        }
    }

    double cutoff() {
        return curve.cutoff();
    }

    /** The polynomials of a row, in its fraction from 0 to 1; null if they miss the bound. */
    double @Nullable [][] row(Mesh mesh, int row) {
        int count = accuracy.rowCoefficients();
        double blur = blur(row), span = Math.min(1, mesh.coordinate(curve.cutoff()) - row);
        if (span < 4 * blur) {
            // Only rounding brings a pair here.
            double[][] end = sample(curve.cutoff() * (1 - 1e-14));
            return new double[][] {Arrays.copyOf(end[0], count), Arrays.copyOf(end[1], count)};
        }
        if (row < mesh.offset()) {
            return null;
        }
        double[] nodes = new double[count], distances = new double[count];
        for (int node = 0; node < count; node++) {
            nodes[node] = span * (1 - StrictMath.cos(Math.PI * (node + 0.5) / count)) / 2;
            distances[node] = mesh.distance(row + nodes[node]);
        }
        double from = mesh.distance(row + blur), to = mesh.distance(row + span - blur);
        double[] inner = jointsBetween(from, to), checks = new double[3 + 2 * inner.length];
        checks[0] = row == mesh.offset() ? 0 : from;
        checks[1] = (from + to) / 2;
        checks[2] = to;
        for (int at = 0; at < inner.length; at++) {
            checks[3 + 2 * at] = inner[at] * (1 - 1e-13);
            checks[4 + 2 * at] = inner[at] * (1 + 1e-13);
        }
        double[][] fitted = sample(distances), expected = sample(checks);
        double[] allowed = {allowed(fitted, 0, from, to), allowed(fitted, 1, from, to)};
        for (int part = 0; part < 2; part++) {
            interpolate(nodes, fitted[part]);
            for (int at = 0; at < checks.length; at++) {
                double found = horner(fitted[part], mesh.coordinate(checks[at]) - row);
                if (!(Math.abs(found - expected[part][at]) <= allowed[part])
                        && !(Double.isNaN(found) && Double.isNaN(expected[part][at]))) {
                    return null;
                }
            }
        }
        return fitted;
    }

    /** Adds the pieces that cover a row, as {@link TableLayout} describes them. */
    void pieces(Mesh mesh, int row, List<double[]> out) {
        double from = mesh.distance(row), to = Math.min(curve.cutoff(), mesh.distance(row + 1));
        for (double joint : jointsBetween(from * (1 + 1e-13), to * (1 - 1e-13))) {
            bisect(from, joint, Double.NaN, out);
            from = joint;
        }
        bisect(from, to, Double.NaN, out);
    }

    /** The miss is the end of a series over the error allowed; that of the piece that was halved is given. */
    private void bisect(double from, double to, double earlierMiss, List<double[]> out) {
        if (out.size() > PairTable.MOST_POINTS
                || halvings > MOST_HALVINGS + (long) HALVINGS_PER_JOINT * joints.length) {
            throw new WhirlException("A pair potential is too rough to tabulate near the distance " + from);
        }
        int length = accuracy.seriesLength();
        double middle = (from + to) / 2, half = (to - from) / 2;
        double[] piece = new double[SERIES + 2 * length];
        piece[TableLayout.START] = from;
        piece[TableLayout.MIDDLE] = middle;
        if (half <= Math.max(accuracy.rounding() * to, from > 0 ? 0 : accuracy.resolution() * curve.cutoff())) {
            double[][] only = sample(from > 0 ? middle : 0);
            piece[SERIES] = only[0][0];
            piece[SERIES + length] = from > 0 ? only[1][0] : 0 * only[0][0];
            out.add(piece);
            return;
        }
        piece[TableLayout.SCALE] = 1 / half;
        double[] distances = new double[length];
        Arrays.setAll(distances, node -> middle + half * cosines[1][node]);
        double[][] samples = sample(distances);
        boolean defined = false;
        double miss = 0;
        for (int part = 0; part < 2; part++) {
            int at = SERIES + part * length;
            for (int node = 0; node < length; node++) {
                defined |= !Double.isNaN(samples[part][node]);
                for (int k = 0; k < length; k++) {
                    piece[at + k] += (k == 0 ? 1.0 : 2.0) / length * cosines[k][node] * samples[part][node];
                }
            }
            miss = Math.max(
                    miss,
                    (Math.abs(piece[at + length - 1]) + Math.abs(piece[at + length - 2]))
                            / (allowed(samples, part, from, to) + Double.MIN_NORMAL));
        }
        // A small miss that halving hardly reduces is the formula's own rounding noise.
        boolean noise = miss * accuracy.tolerance() < MOST_NOISE && miss > earlierMiss / 4;
        if (miss <= 1 || noise || (!defined && Double.isNaN(sample(to - half / 1e6)[0][0]))) {
            out.add(piece);
        } else {
            halvings++;
            bisect(from, middle, miss, out);
            bisect(middle, to, miss, out);
        }
    }

    /** How far into a row the kernels' rounding can put a pair that belongs to the next. */
    private double blur(int row) {
        return Math.max(1e-9, row * accuracy.rounding());
    }

    private double allowed(double[][] both, int part, double from, double to) {
        double[] samples = both[part];
        double least = Double.MAX_VALUE, min = samples[0], max = min;
        for (double sample : samples) {
            least = Math.min(least, Math.abs(sample));
            min = Math.min(min, sample);
            max = Math.max(max, sample);
        }
        // On a plateau, a slope that changes the value by less than its last digits is only noise.
        double plateau = part == 0
                ? 0
                : 0x1p-50 * Math.min(Math.abs(both[0][0]), Math.abs(both[0][samples.length - 1])) / (to - from);
        double gentlestSlope = least == 0 ? 0 : (max - min) / (to - from) * (least / Math.max(max, -min));
        return accuracy.tolerance() * Math.max(least, floors[part])
                + accuracy.rounding() * to * gentlestSlope
                + plateau;
    }

    private double[] jointsBetween(double from, double to) {
        int first = Arrays.binarySearch(joints, from), end = Arrays.binarySearch(joints, to);
        first = first < 0 ? -first - 1 : first;
        return Arrays.copyOfRange(joints, first, Math.max(first, end < 0 ? -end - 1 : end));
    }

    /** Values and slopes. Away from zero, both are NaN if either is not finite. */
    private double[][] sample(double... distances) {
        double[][] samples = new double[2][distances.length];
        for (int at = 0; at < distances.length; at++) {
            Curve.Point point = curve.inside(distances[at]);
            boolean finite = Math.abs(point.value()) < accuracy.largest()
                    && (Math.abs(point.slope()) < accuracy.largest() || distances[at] == 0);
            samples[0][at] = finite ? point.value() : Double.NaN;
            samples[1][at] = finite ? point.slope() : Double.NaN;
        }
        return samples;
    }

    /** Turns values at nodes into the coefficients of the polynomial through them, by divided differences. */
    private static void interpolate(double[] nodes, double[] values) {
        int last = nodes.length - 1;
        for (int order = 1; order <= last; order++) {
            for (int at = last; at >= order; at--) {
                values[at] = (values[at] - values[at - 1]) / (nodes[at] - nodes[at - order]);
            }
        }
        for (int node = last - 1; node >= 0; node--) {
            for (int at = node; at < last; at++) {
                values[at] -= nodes[node] * values[at + 1];
            }
        }
    }

    private static double horner(double[] coefficients, double t) {
        double sum = 0;
        for (int at = coefficients.length - 1; at >= 0; at--) {
            sum = sum * t + coefficients[at];
        }
        return sum;
    }
}
