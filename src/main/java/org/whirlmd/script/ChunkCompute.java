package org.whirlmd.script;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.OptionalDouble;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;
import org.whirlmd.analysis.ChunkScheme;
import org.whirlmd.analysis.Chunks;
import org.whirlmd.analysis.GridBins;
import org.whirlmd.analysis.Quantity;
import org.whirlmd.analysis.RadialBins;
import org.whirlmd.analysis.Slices;
import org.whirlmd.io.Numbers;
import org.whirlmd.model.Region;
import org.whirlmd.model.Vec3;
import org.whirlmd.model.WhirlException;

/** {@code compute chunk/atom}. Lengths are read as they are written, and scaled once the keywords are known. */
final class ChunkCompute {
    private static final String KEYWORDS = "region nchunk limit ids compress discard bound pbc units";
    private static final String STYLES = "bin/1d bin/2d bin/3d bin/sphere bin/cylinder type molecule";

    private final Definition compute;
    private final Arguments arguments;
    private final OptionalDouble[] lower = {OptionalDouble.empty(), OptionalDouble.empty(), OptionalDouble.empty()};
    private final OptionalDouble[] upper = lower.clone();
    private Supplier<Region> region = () -> Region.EVERYWHERE;
    private Optional<Boolean> countsOnce = Optional.empty();
    private Chunks.Assignment assignment = Chunks.Assignment.EVERY;
    private Optional<Slices.Discard> discard = Optional.empty();
    private boolean compresses;
    private int limit;
    private boolean limitIsExact;
    private boolean limitsFirst;
    private boolean periodic;
    private String units = "lattice";

    private ChunkCompute(Definition compute) {
        this.compute = compute;
        this.arguments = compute.arguments();
    }

    static void register(Styles<Quantity> styles) {
        styles.add(
                "chunk/atom",
                "`" + STYLES + "` or a reference; `" + KEYWORDS + "`",
                compute -> new ChunkCompute(compute).read());
    }

    private Quantity read() {
        String style = References.isReference(arguments.peek())
                ? arguments.word("reference")
                : arguments.choice("chunk style", STYLES.split(" ", -1));
        Supplier<ChunkScheme> scheme = switch (style) {
            case "bin/1d", "bin/2d", "bin/3d" -> grid(style.charAt("bin/".length()) - '0');
            case "bin/sphere" -> radial(null, arguments.vector("centre"));
            case "bin/cylinder" -> cylinder();
            case "molecule" -> () -> ChunkScheme.byValue(Inputs.attribute(compute.state(), "mol"));
            case "type" -> ChunkScheme::byType;
            default -> () -> ChunkScheme.byValue(Inputs.atomColumn(compute, style));
        };
        while (arguments.hasNext()) {
            readKeyword();
        }
        boolean binned = style.startsWith("bin/");
        if (!binned && discard.equals(Optional.of(Slices.Discard.MIXED))) {
            throw new WhirlException("Only spatial bins can use 'discard mixed'");
        }
        boolean constant = !compresses
                && (style.equals("type") || (binned && (isReduced() || assignment == Chunks.Assignment.ONCE)));
        ChunkScheme chosen = scheme.get();
        if (binned) {
            // Bins that do not suit the box are refused here, at their own line.
            chosen.partition(compute.analysis().now(), atom -> true);
        }
        return new Chunks(
                compute.group(),
                region,
                chosen,
                new Chunks.Settings(
                        countsOnce.orElse(constant),
                        assignment,
                        compresses,
                        limit,
                        limitIsExact,
                        limitsFirst,
                        discard.equals(Optional.of(Slices.Discard.NO))));
    }

    private void readKeyword() {
        switch (arguments.choice("keyword", KEYWORDS.split(" ", -1))) {
            case "region" -> region = Inputs.region(compute);
            case "nchunk" ->
                countsOnce = Optional.of(
                        arguments.choice("nchunk value", "once", "every").equals("once"));
            case "limit" -> {
                limit = arguments.integer("limit", 0, Integer.MAX_VALUE - 1);
                limitIsExact = limit > 0
                        && arguments.choice("kind of limit", "max", "exact").equals("exact");
                limitsFirst = !compresses;
            }
            case "ids" -> assignment = arguments.choice("ids value", Chunks.Assignment.class);
            case "compress" -> compresses = arguments.flag("compress value");
            case "discard" -> discard = Optional.of(arguments.choice("discard value", Slices.Discard.class));
            case "bound" -> {
                int axis = arguments.axis("axis");
                lower[axis] = arguments.take("lower")
                        ? OptionalDouble.empty()
                        : OptionalDouble.of(arguments.real("lower bound"));
                upper[axis] = arguments.take("upper")
                        ? OptionalDouble.empty()
                        : OptionalDouble.of(arguments.real("upper bound"));
            }
            case "pbc" -> periodic = arguments.flag("pbc value");
            default -> units = arguments.choice("units", "box", "lattice", "reduced");
        }
    }

    private Supplier<ChunkScheme> grid(int dimensions) {
        List<Supplier<Slices>> axes = new ArrayList<>();
        while (axes.size() < dimensions) {
            axes.add(slices(arguments.axis("axis")));
        }
        return () -> new GridBins(axes.stream().map(Supplier::get).toList());
    }

    private Supplier<ChunkScheme> cylinder() {
        if (compute.state().system().dimension() == 2) {
            throw new WhirlException("A 2-D simulation has no cylindrical bins: bin/sphere gives rings");
        }
        int axis = arguments.axis("axis");
        Supplier<Slices> slices = slices(axis);
        return radial(
                slices,
                Vec3.ZERO
                        .with(axis == 0 ? 1 : 0, arguments.real("centre"))
                        .with(axis == 2 ? 1 : 2, arguments.real("centre")));
    }

    private Supplier<ChunkScheme> radial(@Nullable Supplier<Slices> along, Vec3 center) {
        double inner = arguments.real("inner radius"), outer = arguments.real("outer radius");
        int shells = arguments.integer("number of radial bins", 1, Integer.MAX_VALUE);
        return () -> {
            Slices slices = along == null ? null : along.get();
            double unit = unit().get(slices != null && slices.axis() == 0 ? 1 : 0);
            return new RadialBins(
                    slices,
                    center.times(unit()),
                    inner * unit,
                    outer * unit,
                    shells,
                    isReduced(),
                    discard.equals(Optional.of(Slices.Discard.YES)),
                    periodic);
        };
    }

    private Supplier<Slices> slices(int axis) {
        String origin = arguments.word("origin");
        int place = List.of("lower", "center", "upper").indexOf(origin);
        OptionalDouble coordinate = place < 0 ? OptionalDouble.of(Numbers.real(origin)) : OptionalDouble.empty();
        double thickness = arguments.real("bin thickness");
        return () -> new Slices(
                axis,
                scaled(coordinate, axis),
                place / 2.0,
                thickness * unit().get(axis),
                scaled(lower[axis], axis),
                scaled(upper[axis], axis),
                isReduced(),
                discard.orElse(Slices.Discard.MIXED));
    }

    private OptionalDouble scaled(OptionalDouble length, int axis) {
        return length.stream().map(value -> value * unit().get(axis)).findAny();
    }

    private Vec3 unit() {
        return units.equals("lattice") ? compute.state().lattice.spacing() : new Vec3(1, 1, 1);
    }

    private boolean isReduced() {
        return units.equals("reduced");
    }
}
