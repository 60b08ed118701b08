package org.whirlmd.script;

import java.util.ArrayList;
import java.util.List;
import java.util.OptionalDouble;
import java.util.stream.Stream;
import org.whirlmd.analysis.Centrosymmetry;
import org.whirlmd.analysis.CommonNeighbors;
import org.whirlmd.analysis.Coordination;
import org.whirlmd.analysis.GroupInteraction;
import org.whirlmd.analysis.OrientationalOrder;
import org.whirlmd.analysis.Quantity;
import org.whirlmd.analysis.RadialDistribution;
import org.whirlmd.analysis.TypeRange;
import org.whirlmd.model.Group;
import org.whirlmd.model.Require;
import org.whirlmd.model.WhirlException;

/** The computes that look at each atom's neighbours. */
final class StructureComputes {
    private StructureComputes() {}

    static void register(Styles<Quantity> styles) {
        styles.add("rdf", "`cutoff`", StructureComputes::radialDistribution);
        styles.add("coord/atom", "`cutoff`; `group`", StructureComputes::coordination);
        styles.add("centro/atom", "`fcc bcc` or a number; `axes`", StructureComputes::centrosymmetry);
        styles.add(
                "orientorder/atom",
                "`degrees nnn cutoff wl wl/hat`; with no effect `chunksize`",
                StructureComputes::orientationalOrder);
        styles.add(
                "cna/atom",
                "",
                compute ->
                        new CommonNeighbors(compute.group(), compute.arguments().real("cutoff")));
        styles.add(
                "group/group", "`boundary`, `pair yes`, `kspace no`, `molecule off`", StructureComputes::interaction);
    }

    private static Quantity radialDistribution(Definition compute) {
        Arguments arguments = compute.arguments();
        int bins = arguments.integer("number of bins", 1, RadialDistribution.MAX_BINS);
        List<RadialDistribution.Selection> selections = new ArrayList<>();
        while (arguments.hasNext() && !arguments.peek().equals("cutoff")) {
            selections.add(new RadialDistribution.Selection(
                    types(compute, "central type"), types(compute, "surrounding type")));
        }
        if (selections.isEmpty()) {
            selections.add(new RadialDistribution.Selection(TypeRange.ALL, TypeRange.ALL));
        }
        double cutoff = arguments.take("cutoff") ? Require.notNegative(arguments.real("cutoff"), "The cutoff") : 0;
        return new RadialDistribution(
                compute.group(), bins, selections, cutoff > 0 ? OptionalDouble.of(cutoff) : OptionalDouble.empty());
    }

    private static Quantity coordination(Definition compute) {
        Arguments arguments = compute.arguments();
        arguments.choice("method", "cutoff");
        double cutoff = arguments.real("cutoff");
        Group partners = arguments.take("group") ? compute.state().group(arguments) : Group.ALL;
        List<TypeRange> ranges = new ArrayList<>();
        while (arguments.hasNext()) {
            ranges.add(types(compute, "type"));
        }
        return new Coordination(compute.group(), partners, cutoff, ranges.isEmpty() ? List.of(TypeRange.ALL) : ranges);
    }

    private static Quantity centrosymmetry(Definition compute) {
        Arguments arguments = compute.arguments();
        int neighbors = arguments.take("fcc")
                ? 12
                : arguments.take("bcc")
                        ? 8
                        : arguments.integer("number of neighbours", 2, Centrosymmetry.MAX_NEIGHBORS);
        return new Centrosymmetry(compute.group(), neighbors, arguments.take("axes") && arguments.flag("axes value"));
    }

    private static Quantity orientationalOrder(Definition compute) {
        Arguments arguments = compute.arguments();
        List<Integer> degrees = List.of(4, 6, 8, 10, 12);
        int neighbors = 12;
        OptionalDouble cutoff = OptionalDouble.empty();
        boolean withW = false, withScaledW = false;
        while (arguments.hasNext()) {
            switch (arguments.choice("keyword", "degrees", "nnn", "cutoff", "wl", "wl/hat", "chunksize")) {
                case "degrees" ->
                    degrees = Stream.generate(() -> arguments.integer("degree", 0, OrientationalOrder.MAX_DEGREE))
                            .limit(arguments.integer("number of degrees", 1, Integer.MAX_VALUE))
                            .toList();
                case "nnn" ->
                    neighbors = arguments.take("NULL")
                            ? 0
                            : arguments.integer("number of neighbours", 1, Centrosymmetry.MAX_NEIGHBORS);
                case "cutoff" -> cutoff = OptionalDouble.of(arguments.real("cutoff"));
                case "wl" -> withW = arguments.flag("wl value");
                case "wl/hat" -> withScaledW = arguments.flag("wl/hat value");
                default -> arguments.integer("chunksize", 1, Integer.MAX_VALUE);
            }
        }
        return new OrientationalOrder(compute.group(), degrees, neighbors, cutoff, withW, withScaledW);
    }

    private static Quantity interaction(Definition compute) {
        Arguments arguments = compute.arguments();
        Group other = compute.state().group(arguments);
        while (arguments.hasNext()) {
            String keyword = arguments.choice("keyword", "pair", "kspace", "boundary", "molecule");
            if (keyword.equals("molecule")) {
                arguments.choice("molecule value", "off");
            } else if (arguments.flag(keyword + " value") != keyword.equals("pair") && !keyword.equals("boundary")) {
                throw new WhirlException(
                        "Compute group/group needs 'pair yes' and 'kspace no': it leaves out what a long-range solver adds");
            }
        }
        return new GroupInteraction(compute.group(), other);
    }

    private static TypeRange types(Definition compute, String what) {
        Arguments.Range range =
                compute.arguments().range(what, compute.state().system().types());
        return new TypeRange(range.first(), range.last());
    }
}
