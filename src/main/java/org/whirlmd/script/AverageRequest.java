package org.whirlmd.script;

import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;
import org.whirlmd.Simulation;
import org.whirlmd.analysis.Average;
import org.whirlmd.analysis.History;
import org.whirlmd.analysis.Sampling;
import org.whirlmd.analysis.Snapshot;
import org.whirlmd.io.CFormat;
import org.whirlmd.io.ReportFile;
import org.whirlmd.model.WhirlException;

/** The words that the {@code ave/} fixes share: when to sample, how to combine results, and where to write them. */
final class AverageRequest {
    final Definition fix;
    final Arguments arguments;
    /** The blocks in a result, or {@link History#RUNNING}. */
    int blocks = 1;

    CFormat format = new CFormat(" %g");
    private final Map<String, String> titles = new HashMap<>();
    private Sampling sampling;
    private @Nullable String file;
    private boolean append;
    private boolean overwrite;

    /** Reads Nevery, Nrepeat and Nfreq. */
    AverageRequest(Definition fix) {
        this.fix = fix;
        this.arguments = fix.arguments();
        this.sampling = new Sampling(steps("Nevery"), steps("Nrepeat"), steps("Nfreq"), 0);
    }

    private int steps(String what) {
        return arguments.integer(what, 1, Integer.MAX_VALUE);
    }

    Sampling sampling() {
        return sampling;
    }

    /** Takes the inputs, whose values must be up to date at every sample. */
    List<String> inputs(List<String> attributes) {
        List<String> words = Inputs.words(arguments, attributes);
        for (String word : words) {
            long interval = word.startsWith("f_") ? source(word).quantity().interval() : 1;
            if (sampling.every() % interval != 0) {
                throw new WhirlException(
                        word + " has values only every " + interval + " steps, so Nevery must be a multiple of that");
            }
        }
        return words;
    }

    /** What a reference names, whatever its indices. */
    Source source(String word) {
        return References.source(fix.state(), word.split("\\[", 2)[0]);
    }

    /** Reads all remaining words as these keywords. The style's own, which are not shared, go to {@code own}. */
    void readKeywords(String keywords, Consumer<String> own) {
        while (arguments.hasNext()) {
            String keyword = arguments.choice("keyword", keywords.split(" ", -1));
            switch (keyword) {
                case "file", "append" -> {
                    file = arguments.word("file name");
                    append = keyword.equals("append");
                }
                case "ave" ->
                    blocks = switch (arguments.choice("ave value", "one", "running", "window")) {
                        case "one" -> 1;
                        case "running" -> History.RUNNING;
                        default -> steps("window");
                    };
                case "start" ->
                    sampling = new Sampling(
                            sampling.every(),
                            sampling.repeat(),
                            sampling.frequency(),
                            Math.min(Simulation.MAX_STEP, arguments.integer("start step")));
                case "overwrite" -> overwrite = true;
                case "format" -> format = new CFormat(arguments.word("format")).requireReal();
                case "title1", "title2", "title3" -> titles.put(keyword, arguments.word("title"));
                default -> own.accept(keyword);
            }
        }
        if (overwrite && blocks != History.RUNNING) {
            throw new WhirlException("The keyword overwrite needs 'ave running', or results would be lost");
        }
    }

    boolean writesYaml() {
        return file != null && file.toLowerCase(Locale.ROOT).matches(".*\\.ya?ml");
    }

    /** The header from these lines, or from the titles that replace them. */
    String header(String... lines) {
        return IntStream.range(0, lines.length)
                .mapToObj(line -> titles.getOrDefault("title" + (line + 1), lines[line]) + "\n")
                .collect(Collectors.joining());
    }

    /** Opens the file, if there is one. This comes last, so that a faulty command leaves an earlier file alone. */
    FixAction start(Average average, String header, Function<Snapshot, CharSequence> block, String footer) {
        ReportFile report = file == null ? null : new ReportFile(fix.state().path(file), append, overwrite, header);
        return new AverageAction(fix.state().simulation, average, report, block, footer);
    }
}
