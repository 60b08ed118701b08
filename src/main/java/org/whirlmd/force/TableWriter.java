package org.whirlmd.force;

import static org.whirlmd.force.TableLayout.DIRECTORY;
import static org.whirlmd.force.TableLayout.LEAD;
import static org.whirlmd.force.TableLayout.LINE;
import static org.whirlmd.force.TableLayout.PER_CURVE;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.DoubleStream;
import java.util.stream.Stream;
import org.whirlmd.model.Samples;
import org.whirlmd.model.WhirlException;

/** Lays {@link Terms} out as {@link TableLayout} describes. */
final class TableWriter {
    /** Addresses must be exact in single precision. */
    private static final long MOST_VALUES = (long) LINE << 23;

    private final Accuracy accuracy;
    private double[] table = {};
    private int lines;

    TableWriter(Accuracy accuracy) {
        this.accuracy = accuracy;
    }

    double[] write(Terms terms) {
        writeCurves(terms.curves().toList());
        writeEmbeddings(terms);
        writeTriplets(terms);
        return Arrays.copyOf(table, LEAD + LINE * lines);
    }

    /** A table of curves alone, whose directory has them in this order. */
    double[] write(List<Curve> all) {
        writeCurves(all);
        return Arrays.copyOf(table, LEAD + LINE * lines);
    }

    private void writeCurves(List<Curve> all) {
        List<Curve> curves =
                all.stream().distinct().filter(curve -> curve.cutoff() > 0).toList();
        requireRoom(
                2L * curves.size() * accuracy.leastRows() * accuracy.rowCoefficients() + (long) PER_CURVE * all.size());
        // The header starts before the first line.
        append(new double[DIRECTORY + PER_CURVE * all.size()]);
        List<CurveFit> fits = curves.parallelStream()
                .map(curve -> new CurveFit(curve, accuracy))
                .toList();
        Mesh mesh = MeshChoice.of(curves, fits, accuracy);
        put(mesh.squared() ? TableLayout.QUADRATIC : TableLayout.LINEAR, 1 / mesh.step());
        put(TableLayout.OFFSET, mesh.offset());
        put(TableLayout.SERIES_LENGTH, accuracy.seriesLength());

        int zeros = append(new double[TableLayout.row(LINE, accuracy.rowCoefficients())]);
        List<Fitted> fitted = fits.parallelStream().map(fit -> fit(fit, mesh)).toList();
        Map<Curve, Integer> addresses = new HashMap<>();
        for (int index = 0; index < curves.size(); index++) {
            double[] rows = fitted.get(index).rows();
            rows[0] = append(fitted.get(index).pieces().stream()
                    .flatMapToDouble(Arrays::stream)
                    .toArray());
            addresses.put(curves.get(index), append(rows));
        }
        for (int index = 0; index < all.size(); index++) {
            Curve curve = all.get(index);
            put(DIRECTORY + PER_CURVE * index, curve.cutoff() * curve.cutoff());
            put(DIRECTORY + PER_CURVE * index + 1, addresses.getOrDefault(curve, zeros));
        }
    }

    @SuppressWarnings("ArrayRecordComponent") // Passed on, and never compared.
    private record Fitted(double[] rows, List<double[]> pieces) {}

    private Fitted fit(CurveFit fit, Mesh mesh) {
        int count = accuracy.rowCoefficients(), last = (int) mesh.coordinate(fit.cutoff()) + 1;
        double[] rows = new double[TableLayout.row((last + LINE) & -LINE, count)];
        List<double[]> pieces = new ArrayList<>();
        for (int row = 1; row <= last; row++) {
            double[][] polynomials = fit.row(mesh, row);
            if (polynomials == null) {
                int first = pieces.size();
                fit.pieces(mesh, row, pieces);
                double[] link = {accuracy.link(), first, pieces.size() - first};
                polynomials = new double[][] {link, link};
            }
            for (int part = 0; part < 2; part++) {
                for (int k = 0; k < polynomials[part].length; k++) {
                    rows[TableLayout.row(row, count) + (part * count + k) * LINE] = polynomials[part][k];
                }
            }
        }
        return new Fitted(rows, pieces);
    }

    private void writeEmbeddings(Terms terms) {
        Samples none = new Samples(1, new double[Samples.LEAST]);
        DoubleStream.Builder addresses = DoubleStream.builder();
        for (Terms.Embedding term : terms.embeddings) {
            Map<Samples, Integer> written = new HashMap<>();
            term.functions()
                    .forEach(function -> addresses.add(written.computeIfAbsent(
                            function.orElse(none), samples -> append(embedding(samples, term.topDensity())))));
        }
        put(TableLayout.FUNCTIONS, append(addresses.build().toArray()));
    }

    private static double[] embedding(Samples samples, double topDensity) {
        int intervals = samples.values().length - 1;
        double[] function = new double[TableLayout.CUBICS + 4 * intervals];
        function[TableLayout.PER_DENSITY] = 1 / samples.step();
        function[TableLayout.LAST_INTERVAL] = intervals - 1;
        function[TableLayout.TOP_DENSITY] = topDensity;
        Cubics cubics = Cubics.differenced(samples);
        for (int interval = 0; interval < intervals; interval++) {
            System.arraycopy(cubics.coefficients(interval), 0, function, TableLayout.CUBICS + 4 * interval, 4);
        }
        return function;
    }

    private void writeTriplets(Terms terms) {
        List<Double> reaches = TypePairs.list(terms.types(), terms::bondReach);
        put(
                TableLayout.BOND_REACHES,
                append(reaches.stream().mapToDouble(reach -> reach * reach).toArray()));
        writeTriplets(terms, Kernels.STILLINGER_WEBER, TableLayout.STILLINGER_WEBER_TERMS);
        writeTriplets(terms, Kernels.TERSOFF, TableLayout.TERSOFF_TERMS);
    }

    private void writeTriplets(Terms terms, int kernel, int at) {
        double[] addresses = terms.triplets.stream()
                .filter(term -> (term.kernel() & kernel) != 0)
                .mapToDouble(term -> append(Stream.<List<? extends Number>>of(
                                List.of(term.elementCount()), term.elements(), term.reaches(), term.parameters())
                        .flatMap(List::stream)
                        .mapToDouble(Number::doubleValue)
                        .toArray()))
                .toArray();
        put(at, addresses.length);
        put(at + 1, append(addresses));
    }

    /** Not an assignment in place, since finding the value may replace the array. */
    private void put(int index, double value) {
        table[index] = value;
    }

    /** Returns the values' address. */
    private int append(double[] values) {
        int address = lines;
        lines += Math.ceilDiv(values.length, LINE);
        requireRoom((long) LINE * lines);
        if (table.length < LEAD + LINE * lines) {
            table = Arrays.copyOf(table, LEAD + 2 * LINE * lines);
        }
        System.arraycopy(values, 0, table, LEAD + LINE * address, values.length);
        return address;
    }

    private void requireRoom(long values) {
        if (values > MOST_VALUES) {
            throw new WhirlException(
                    "The pair tables need more than " + MOST_VALUES + " numbers: use fewer atom types");
        }
    }
}
