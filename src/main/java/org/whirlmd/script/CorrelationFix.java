package org.whirlmd.script;

import java.util.ArrayList;
import java.util.List;
import java.util.function.Supplier;
import java.util.function.ToDoubleFunction;
import java.util.stream.Collectors;
import org.whirlmd.analysis.Correlation;
import org.whirlmd.analysis.History;
import org.whirlmd.analysis.Snapshot;
import org.whirlmd.io.CFormat;

/** {@code fix ave/correlate}. */
final class CorrelationFix {
    private static final String KEYWORDS = "type ave start prefactor file overwrite title1 title2 title3";

    private final Definition fix;
    private final AverageRequest request;
    private String type = "auto";
    private double prefactor = 1;

    private CorrelationFix(Definition fix) {
        this.fix = fix;
        this.request = new AverageRequest(fix);
    }

    static void register(Styles<FixAction> styles) {
        styles.add("ave/correlate", "`" + KEYWORDS + "`", fix -> new CorrelationFix(fix).read());
    }

    private FixAction read() {
        Arguments arguments = fix.arguments();
        List<String> words = References.expand(fix.state(), request.inputs(List.of()), References.Over.ELEMENTS);
        request.readKeywords(KEYWORDS, keyword -> {
            if (keyword.equals("type")) {
                type = arguments.choice("type", "auto", "upper", "lower", "auto/upper", "auto/lower", "full");
            } else {
                prefactor = arguments.real("prefactor");
            }
        });
        if (request.blocks > 1) {
            throw arguments.unsupported("ave value", "window");
        }
        List<Correlation.Pair> pairs = pairs(words.size());
        Correlation correlation = new Correlation(
                request.sampling(),
                request.blocks == History.RUNNING,
                prefactor,
                words.stream().map(this::input).toList(),
                pairs);
        String names = pairs.stream()
                .map(pair -> " " + words.get(pair.earlier()) + "*" + words.get(pair.later()))
                .collect(Collectors.joining());
        String header = request.header(
                "# Time-correlated data for fix " + fix.id(),
                "# Timestep Number-of-time-windows",
                "# Index TimeDelta Ncount" + names);
        return request.start(correlation, header, now -> block(now.step(), correlation.array(now)), "");
    }

    private ToDoubleFunction<Snapshot> input(String word) {
        Supplier<Double> value = References.scalar(fix.state(), word).value();
        return now -> value.get();
    }

    private List<Correlation.Pair> pairs(int inputs) {
        List<Correlation.Pair> pairs = new ArrayList<>();
        for (int earlier = 0; earlier < inputs; earlier++) {
            for (int later = 0; later < inputs; later++) {
                if (type.equals("full")
                        || type.contains(earlier == later ? "auto" : earlier < later ? "upper" : "lower")) {
                    pairs.add(new Correlation.Pair(earlier, later));
                }
            }
        }
        return pairs;
    }

    /** A lag that has no products yet is written as 0.0. */
    private static CharSequence block(long step, double[][] columns) {
        CFormat unsampled = new CFormat(" %.1f");
        StringBuilder text = ReportRows.heading(step, columns[0].length);
        for (int row = 0; row < columns[0].length; row++) {
            CFormat values = columns[1][row] > 0 ? ReportRows.GENERAL : unsampled;
            ReportRows.append(text.append(row + 1), columns, row, column -> column < 2 ? ReportRows.INTEGER : values);
        }
        return text;
    }
}
