package org.whirlmd.script;

import java.util.ArrayList;
import java.util.List;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.whirlmd.analysis.Quantity;
import org.whirlmd.analysis.TimeAverage;
import org.whirlmd.model.Require;

/** {@code fix ave/time}. */
final class TimeAverageFix {
    private static final String KEYWORDS = "mode file append ave start off overwrite format title1 title2 title3";

    private final AverageRequest request;
    private final List<Long> unaveraged = new ArrayList<>();
    private boolean ofVectors;

    private TimeAverageFix(Definition fix) {
        request = new AverageRequest(fix);
    }

    static void register(Styles<FixAction> styles) {
        styles.add("ave/time", "`" + KEYWORDS + "`", fix -> new TimeAverageFix(fix).read());
    }

    private FixAction read() {
        List<String> written = request.inputs(List.of());
        request.readKeywords(KEYWORDS, keyword -> {
            if (keyword.equals("mode")) {
                ofVectors = request.arguments.choice("mode", "scalar", "vector").equals("vector");
            } else {
                unaveraged.add(request.arguments.integer("column"));
            }
        });
        List<String> words = References.expand(
                request.fix.state(), written, ofVectors ? References.Over.COLUMNS : References.Over.ELEMENTS);
        unaveraged.forEach(column -> Require.between(column, 1, words.size(), "The column that is off"));
        List<TimeAverage.Input> inputs = IntStream.range(0, words.size())
                .mapToObj(index -> input(words.get(index), !unaveraged.contains(index + 1L)))
                .toList();
        TimeAverage average = new TimeAverage(request.sampling(), request.blocks, inputs, ofVectors);

        String title = "# Time-averaged data for fix " + request.fix.id(), names = String.join(" ", words);
        String header = ofVectors
                ? request.header(title, "# TimeStep Number-of-rows", "# Row " + names)
                : request.header(title, "# TimeStep " + names);
        if (!request.writesYaml()) {
            return request.start(average, header, now -> text(now.step(), average.array(now)), "");
        }
        String keywords = Yaml.keywords(ofVectors ? words.stream() : Stream.concat(Stream.of("Step"), words.stream()));
        return request.start(
                average,
                header + "---\n" + keywords + "\ndata:\n",
                now -> yaml(now.step(), average.array(now)),
                "...\n");
    }

    private TimeAverage.Input input(String word, boolean averaged) {
        ScriptState state = request.fix.state();
        if (!ofVectors) {
            References.Scalar scalar = References.scalar(state, word);
            return new TimeAverage.Input(
                    now -> new double[] {scalar.value().get()},
                    element -> scalar.isExtensive().get(),
                    averaged);
        }
        Supplier<double[]> vector = References.vector(state, word);
        Quantity source = request.source(word).quantity();
        return new TimeAverage.Input(
                now -> vector.get(),
                word.endsWith("]") ? element -> source.isArrayExtensive() : source::isExtensive,
                averaged);
    }

    private CharSequence text(long step, double[][] columns) {
        return ofVectors
                ? ReportRows.numbered(
                        ReportRows.heading(step, columns[0].length), "", columns, column -> request.format)
                : ReportRows.append(new StringBuilder().append(step), columns, 0, column -> request.format);
    }

    private CharSequence yaml(long step, double[][] columns) {
        StringBuilder text = new StringBuilder(ofVectors ? "  " + step + ":\n" : "");
        IntStream.range(0, columns[0].length).forEach(row -> {
            Stream<String> values = Stream.of(columns).map(column -> ReportRows.exact(column[row]));
            text.append(Yaml.row(ofVectors ? values : Stream.concat(Stream.of(Long.toString(step)), values)))
                    .append('\n');
        });
        return text;
    }
}
