package org.whirlmd.script;

import java.util.EnumSet;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;
import org.whirlmd.analysis.AtomColumn;
import org.whirlmd.analysis.AtomKineticEnergy;
import org.whirlmd.analysis.AtomPotentialEnergy;
import org.whirlmd.analysis.AtomStress;
import org.whirlmd.analysis.Bias;
import org.whirlmd.analysis.HeatFlux;
import org.whirlmd.analysis.KineticEnergy;
import org.whirlmd.analysis.Momentum;
import org.whirlmd.analysis.PotentialEnergy;
import org.whirlmd.analysis.Pressure;
import org.whirlmd.analysis.Quantity;
import org.whirlmd.analysis.Temperature;
import org.whirlmd.model.Contribution;
import org.whirlmd.model.Group;
import org.whirlmd.model.WhirlException;

/** The computes of temperature, energy, pressure and heat flux. */
final class ThermodynamicComputes {
    private static final String ENERGY_TERMS = "pair bond angle dihedral improper kspace fix";
    private static final String VIRIAL_TERMS = "ke virial " + ENERGY_TERMS;

    private ThermodynamicComputes() {}

    static void register(Styles<Quantity> styles) {
        styles.add("temp", "", compute -> new Temperature(compute.group(), Bias.NONE));
        styles.add("temp/partial", "", ThermodynamicComputes::partialTemperature);
        styles.add("temp/com", "", compute -> new Temperature(compute.group(), new Bias.Drift()));
        styles.add(
                "temp/region",
                "",
                compute -> new Temperature(compute.group(), new Bias.Outside(Inputs.region(compute))));
        styles.add("temp/ramp", "`units`", compute -> new Temperature(compute.group(), FlowBias.Ramped.read(compute)));
        styles.add(
                "temp/deform", "", compute -> new Temperature(compute.group(), new FlowBias.Carried(compute.state())));
        styles.add("momentum", "", compute -> new Momentum(compute.group()));
        styles.add("ke", "", compute -> new KineticEnergy(compute.group()));
        styles.add("ke/atom", "", compute -> new AtomKineticEnergy(compute.group()));
        styles.add("pe", "`" + ENERGY_TERMS + "`", compute -> new PotentialEnergy(terms(ofAll(compute), ENERGY_TERMS)));
        styles.add(
                "pe/atom",
                "`" + ENERGY_TERMS + "`",
                compute -> new AtomPotentialEnergy(compute.group(), terms(compute, ENERGY_TERMS)));
        styles.add(
                "pressure",
                "`NULL`; `" + VIRIAL_TERMS + "`",
                compute -> new Pressure(temperature(ofAll(compute)), terms(compute, VIRIAL_TERMS)));
        styles.add(
                "stress/atom",
                "`NULL`; `" + VIRIAL_TERMS + "`",
                compute -> new AtomStress(compute.group(), temperature(compute), terms(compute, VIRIAL_TERMS)));
        styles.add("heat/flux", "", ThermodynamicComputes::heatFlux);
    }

    private static Quantity partialTemperature(Definition compute) {
        Arguments arguments = compute.arguments();
        Bias.Components kept = new Bias.Components(
                arguments.integer("x flag", 0, 1) == 1,
                arguments.integer("y flag", 0, 1) == 1,
                arguments.integer("z flag", 0, 1) == 1);
        if (kept.z() && compute.state().system().dimension() == 2) {
            throw new WhirlException("A 2-D temperature has no z component: the z flag must be 0");
        }
        return new Temperature(compute.group(), kept);
    }

    private static Quantity heatFlux(Definition compute) {
        AtomColumn kinetic = Inputs.atomColumn(compute, reference(compute, "ke/atom", AtomKineticEnergy.class));
        AtomColumn potential = Inputs.atomColumn(compute, reference(compute, "pe/atom", AtomPotentialEnergy.class));
        String stress = reference(compute, "stress/atom", AtomStress.class);
        return new HeatFlux(compute.group(), kinetic, potential, Inputs.atomColumns(compute, List.of(stress + "[*]")));
    }

    private static String reference(Definition compute, String style, Class<? extends Quantity> type) {
        String id = compute.arguments().word(style + " compute");
        compute.analysis().quantity(id, type, "have style " + style);
        return "c_" + id;
    }

    private static Definition ofAll(Definition compute) {
        if (!compute.group().equals(Group.ALL)) {
            throw new WhirlException(
                    "Compute " + compute.style() + " is for the whole system, so its group must be 'all'");
        }
        return compute;
    }

    private static @Nullable Supplier<Temperature> temperature(Definition compute) {
        return compute.arguments().take("NULL") ? null : Inputs.temperature(compute.state(), compute.arguments());
    }

    /** No keyword means every term. */
    private static Set<Contribution> terms(Definition compute, String keywords) {
        Arguments arguments = compute.arguments();
        Set<Contribution> terms = arguments.hasNext() ? EnumSet.noneOf(Contribution.class) : Contribution.all();
        while (arguments.hasNext()) {
            String keyword = arguments.choice("keyword", keywords.split(" ", -1));
            switch (keyword) {
                case "ke" -> terms.add(Contribution.KINETIC);
                case "virial" -> terms.addAll(Contribution.potential());
                default -> terms.add(Contribution.valueOf(keyword.toUpperCase(Locale.ROOT)));
            }
        }
        return terms;
    }
}
