package org.whirlmd.script;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Supplier;
import org.whirlmd.analysis.AtomColumn;
import org.whirlmd.analysis.AtomProperties;
import org.whirlmd.analysis.CenterOfMass;
import org.whirlmd.analysis.Dipole;
import org.whirlmd.analysis.Displacement;
import org.whirlmd.analysis.Gyration;
import org.whirlmd.analysis.MeanSquaredDisplacement;
import org.whirlmd.analysis.Quantity;
import org.whirlmd.analysis.Reduce;
import org.whirlmd.analysis.TermReduce;
import org.whirlmd.analysis.VelocityAutocorrelation;
import org.whirlmd.force.PairPotential;
import org.whirlmd.model.Region;
import org.whirlmd.model.WhirlException;

/** The computes that read, follow or reduce the atoms' own properties. */
final class AtomComputes {
    private static final String PROPERTIES =
            "id mol proc type mass q x y z xs ys zs xu yu zu ix iy iz vx vy vz fx fy fz";
    private static final String REDUCE_KEYWORDS =
            "`sum sumsq sumabs ave avesq aveabs min minabs max maxabs`; `replace`, `inputs`";

    private AtomComputes() {}

    static void register(Styles<Quantity> styles) {
        styles.add("property/atom", "`" + PROPERTIES + "`", AtomComputes::properties);
        styles.add("reduce", REDUCE_KEYWORDS, compute -> reduce(compute, () -> Region.EVERYWHERE));
        styles.add("reduce/region", "As `reduce`", compute -> reduce(compute, Inputs.region(compute)));
        styles.add("com", "", compute -> new CenterOfMass(compute.group()));
        styles.add("gyration", "", compute -> new Gyration(compute.group()));
        styles.add("dipole", "`mass geometry`", compute -> new Dipole(compute.group(), isDipoleAboutMass(compute)));
        styles.add("displace/atom", "`refresh`", AtomComputes::displacement);
        styles.add("msd", "`com average`", AtomComputes::meanSquaredDisplacement);
        styles.add(
                "vacf",
                "",
                compute -> new VelocityAutocorrelation(compute.analysis().now(), compute.group()));
    }

    static boolean isDipoleAboutMass(Definition compute) {
        Inputs.requireAttribute(compute.state(), "q");
        if (compute.state()
                .simulation
                .pairPotential()
                .flatMap(PairPotential::fourSiteWater)
                .isPresent()) {
            compute.state()
                    .log
                    .line("WARNING: Compute " + compute.style()
                            + " sees the charge of TIP4P water at the oxygen, not at the M site");
        }
        Arguments arguments = compute.arguments();
        return !arguments.hasNext()
                || arguments.choice("centre", "mass", "geometry").equals("mass");
    }

    private static Quantity displacement(Definition compute) {
        if (!compute.arguments().take("refresh")) {
            return new Displacement(compute.analysis().now(), compute.group());
        }
        String variable = compute.arguments().word("variable");
        return new Displacement(
                compute.analysis().now(), compute.group(), () -> Selections.nonzero(compute.state(), variable));
    }

    private static Quantity properties(Definition compute) {
        List<AtomColumn> columns = new ArrayList<>();
        do {
            columns.add(Inputs.attribute(
                    compute.state(), compute.arguments().choice("property", PROPERTIES.split(" ", -1))));
        } while (compute.arguments().hasNext());
        return new AtomProperties(compute.group(), columns);
    }

    private static Quantity reduce(Definition compute, Supplier<Region> region) {
        Arguments arguments = compute.arguments();
        Reduce.Mode mode = arguments.choice("mode", Reduce.Mode.class);
        List<String> words = Inputs.words(arguments, Inputs.COMPONENTS);
        if (compute.style().equals("reduce") && References.isPerTerm(compute.state(), words.getFirst())) {
            if (arguments.take("inputs")) {
                arguments.choice("kind of inputs", "local");
            }
            return new TermReduce(mode, Inputs.termColumns(compute.state(), words));
        }
        List<AtomColumn> columns = Inputs.atomColumns(compute, words);
        Map<Integer, Integer> replacements = new HashMap<>();
        while (arguments.hasNext()) {
            if (arguments.choice("keyword", "replace", "inputs").equals("inputs")) {
                arguments.choice("kind of inputs", "peratom");
                continue;
            }
            int replaced = arguments.integer("replaced input", 1, columns.size()) - 1;
            int leading = arguments.integer("leading input", 1, columns.size()) - 1;
            if (replaced == leading || replacements.put(replaced, leading) != null) {
                throw new WhirlException(
                        "Input " + (replaced + 1) + " can be replaced only once, and only by way of another input");
            }
        }
        return new Reduce(compute.group(), region, mode, columns, replacements);
    }

    private static Quantity meanSquaredDisplacement(Definition compute) {
        Arguments arguments = compute.arguments();
        boolean removesDrift = false, averagesOrigins = false;
        while (arguments.hasNext()) {
            if (arguments.choice("keyword", "com", "average").equals("com")) {
                removesDrift = arguments.flag("com value");
            } else {
                averagesOrigins = arguments.flag("average value");
            }
        }
        return new MeanSquaredDisplacement(compute.analysis().now(), compute.group(), removesDrift, averagesOrigins);
    }
}
