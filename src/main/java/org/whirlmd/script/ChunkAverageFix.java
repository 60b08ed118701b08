package org.whirlmd.script;

import java.util.List;
import java.util.function.IntFunction;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;
import org.whirlmd.analysis.AtomColumn;
import org.whirlmd.analysis.ChunkAverage;
import org.whirlmd.analysis.ChunkValue;
import org.whirlmd.analysis.Chunks;
import org.whirlmd.analysis.Temperature;
import org.whirlmd.io.CFormat;
import org.whirlmd.model.WhirlException;

/** {@code fix ave/chunk}. */
final class ChunkAverageFix {
    private static final String KEYWORDS = "norm ave bias adof cdof file append overwrite format title1 title2 title3";
    private static final String ATTRIBUTES = "vx vy vz fx fy fz density/number density/mass mass temp";

    private final Definition fix;
    private final AverageRequest request;
    private String norm = "all";
    private @Nullable Supplier<Temperature> biased;
    private double freedomPerAtom;
    private double freedomPerChunk;

    private ChunkAverageFix(Definition fix) {
        this.fix = fix;
        this.request = new AverageRequest(fix);
        this.freedomPerAtom = fix.state().system().dimension();
    }

    static void register(Styles<FixAction> styles) {
        styles.add("ave/chunk", "`" + ATTRIBUTES + "`; `" + KEYWORDS + "`", fix -> new ChunkAverageFix(fix).read());
    }

    private FixAction read() {
        Supplier<Chunks> lookUp = Inputs.chunks(fix);
        Chunks chunks = lookUp.get();
        List<String> words = References.expand(
                fix.state(), request.inputs(List.of(ATTRIBUTES.split(" ", -1))), References.Over.ATOM_COLUMNS);
        request.readKeywords(KEYWORDS, this::readKeyword);
        ChunkAverage average = new ChunkAverage(
                request.sampling(),
                request.blocks,
                fix.group(),
                lookUp,
                words.stream().map(this::value).toList(),
                !norm.equals("all"));

        String coordinates = IntStream.rangeClosed(1, chunks.coordinates())
                .mapToObj(index -> " Coord" + index)
                .collect(Collectors.joining());
        String header = request.header(
                "# Chunk-averaged data for fix " + fix.id() + " and group "
                        + fix.group().name(),
                "# Timestep Number-of-chunks Total-count",
                "# Chunk" + (chunks.compresses() ? " OrigID" : "") + coordinates + " Ncount "
                        + String.join(" ", words));
        IntFunction<CFormat> formats = column -> column > average.countColumn()
                ? request.format
                : column == 0 && chunks.compresses() ? ReportRows.INTEGER : ReportRows.GENERAL;
        return request.start(
                average,
                header,
                now -> {
                    double[][] columns = average.array(now);
                    return ReportRows.numbered(
                            ReportRows.heading(now.step(), columns[0].length, average.atomsOverBlocks()),
                            "  ",
                            columns,
                            formats);
                },
                "");
    }

    private void readKeyword(String keyword) {
        Arguments arguments = fix.arguments();
        switch (keyword) {
            case "norm" -> norm = arguments.choice("norm value", "all", "sample", "none");
            case "adof" -> freedomPerAtom = arguments.real("adof value");
            case "cdof" -> freedomPerChunk = arguments.real("cdof value");
            default -> {
                biased = Inputs.temperature(fix.state(), arguments);
                if (!biased.get().hasBias()) {
                    throw new WhirlException("The keyword bias needs a temperature compute that has a velocity bias");
                }
            }
        }
    }

    private ChunkValue value(String word) {
        return switch (word) {
            case "density/number" -> ChunkValue.numberDensity();
            case "density/mass" -> ChunkValue.massDensity();
            case "temp" -> ChunkValue.temperature(biased, freedomPerAtom, freedomPerChunk);
            default -> {
                AtomColumn column = Inputs.atomColumn(fix, word);
                yield norm.equals("none") ? ChunkValue.total(column) : ChunkValue.mean(column);
            }
        };
    }
}
