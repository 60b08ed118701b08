package org.whirlmd.script;

import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import java.util.function.Supplier;
import org.whirlmd.analysis.Histogram;
import org.whirlmd.analysis.Layout;
import org.whirlmd.analysis.Snapshot;
import org.whirlmd.model.WhirlException;

/** {@code fix ave/histo}. */
final class HistogramFix {
    private static final String KEYWORDS = "mode kind file append ave start beyond overwrite title1 title2 title3";

    private final Definition fix;
    private final AverageRequest request;
    private boolean ofVectors;
    private Optional<Boolean> perAtom = Optional.empty();
    private Histogram.Beyond beyond = Histogram.Beyond.IGNORE;

    private HistogramFix(Definition fix) {
        this.fix = fix;
        this.request = new AverageRequest(fix);
    }

    static void register(Styles<FixAction> styles) {
        styles.add("ave/histo", "`" + KEYWORDS + "`", fix -> new HistogramFix(fix).read());
    }

    private FixAction read() {
        Arguments arguments = fix.arguments();
        double lo = arguments.real("lower bound"), hi = arguments.real("upper bound");
        int bins = arguments.integer("number of bins", 1, Histogram.MAX_BINS);
        List<String> words = request.inputs(Inputs.COMPONENTS);
        request.readKeywords(KEYWORDS, keyword -> {
            switch (keyword) {
                case "mode" ->
                    ofVectors = arguments.choice("mode", "scalar", "vector").equals("vector");
                case "kind" ->
                    perAtom = Optional.of(arguments
                            .choice("kind", "global", "peratom", "local")
                            .equals("peratom"));
                default -> beyond = arguments.choice("beyond value", Histogram.Beyond.class);
            }
        });
        Histogram histogram = new Histogram(
                request.sampling(), request.blocks, new Histogram.Range(lo, hi, bins, beyond), inputs(words));
        String header = request.header(
                "# Histogrammed data for fix " + fix.id(),
                "# TimeStep Number-of-bins Total-counts Missing-counts Min-value Max-value",
                "# Bin Coord Count Count/Total");
        return request.start(
                histogram,
                header,
                now -> {
                    double[][] columns = histogram.array(now);
                    return ReportRows.numbered(
                            ReportRows.heading(now.step(), columns[0].length, histogram.vector(now)),
                            "",
                            columns,
                            column -> ReportRows.GENERAL);
                },
                "");
    }

    private List<Function<Snapshot, double[]>> inputs(List<String> words) {
        ScriptState state = fix.state();
        if (References.isPerTerm(state, words.getFirst())) {
            if (!ofVectors) {
                throw new WhirlException("A histogram of local values needs 'mode vector'");
            }
            return Inputs.termColumns(state, words).stream()
                    .<Function<Snapshot, double[]>>map(column -> _ -> column.get())
                    .toList();
        }
        boolean ofAtoms = isPerAtom(words.getFirst());
        if (words.stream().anyMatch(word -> isPerAtom(word) != ofAtoms)) {
            throw new WhirlException("The inputs of a histogram must be all global or all per-atom");
        }
        if (ofAtoms && !ofVectors) {
            throw new WhirlException("A histogram of per-atom values needs 'mode vector'");
        }
        if (ofAtoms) {
            return Inputs.atomColumns(fix, words).stream()
                    .map(column -> Histogram.ofAtoms(fix.group(), column))
                    .toList();
        }
        return References.expand(state, words, ofVectors ? References.Over.COLUMNS : References.Over.ELEMENTS).stream()
                .map(this::global)
                .toList();
    }

    private Function<Snapshot, double[]> global(String word) {
        if (ofVectors) {
            return Histogram.ofGlobal(References.vector(fix.state(), word));
        }
        Supplier<Double> scalar = References.scalar(fix.state(), word).value();
        return Histogram.ofGlobal(() -> new double[] {scalar.get()});
    }

    private boolean isPerAtom(String word) {
        if (!References.isReference(word)) {
            return true;
        }
        Layout layout = request.source(word).layout();
        boolean global = layout.scalar() || layout.vector() || layout.arrayColumns() > 0;
        if (global && layout.isPerAtom() && perAtom.isEmpty()) {
            throw new WhirlException(word + " has both global and per-atom values: choose with the keyword kind");
        }
        return perAtom.orElse(layout.isPerAtom());
    }
}
