package org.whirlmd;

import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.BiFunction;
import java.util.function.DoubleFunction;
import java.util.function.Function;
import org.whirlmd.PairStyles.Style;
import org.whirlmd.force.AnalyticPotential;
import org.whirlmd.force.Born;
import org.whirlmd.force.Buckingham;
import org.whirlmd.force.ChargedPotential;
import org.whirlmd.force.CharmmLennardJones;
import org.whirlmd.force.Coulomb;
import org.whirlmd.force.ExpandedLennardJones;
import org.whirlmd.force.FourSiteWater;
import org.whirlmd.force.LennardJones;
import org.whirlmd.force.PairPotential;
import org.whirlmd.io.Numbers;

/** The pair styles that join a van der Waals part to a Coulomb part, or are the latter alone. */
final class ChargedStyles {
    /** A Coulomb part: the name of its parameter, if it has one, and how it is made from that and its cutoff. */
    private record CoulombForm(String parameter, boolean takesCutoffs, BiFunction<Double, Double, Coulomb> factory) {}

    final Map<String, Style> styles = new LinkedHashMap<>();

    ChargedStyles() {
        String lj = "epsilon sigma", buck = "A rho C", born = "A rho sigma C D";
        Map<String, CoulombForm> forms = new LinkedHashMap<>();
        forms.put("coul/cut", new CoulombForm("", true, (_, cutoff) -> Coulomb.cut(cutoff)));
        forms.put("coul/debye", new CoulombForm("kappa ", true, Coulomb::debye));
        forms.put("coul/long", new CoulombForm("", false, (_, cutoff) -> Coulomb.longRange(cutoff)));
        forms.put("coul/dsf", new CoulombForm("alpha ", false, Coulomb::dampedShiftedForce));
        forms.put("coul/wolf", new CoulombForm("alpha ", false, Coulomb::wolf));
        forms.forEach((name, form) -> numeric(
                name,
                form.parameter() + "cutoff; " + (form.takesCutoffs() ? "[cutoff]" : ""),
                a -> form.factory().apply(a[0], a[a.length - 1])));
        charged("lj/cut", lj, LennardJones::new, forms, "coul/cut", "coul/debye", "coul/long", "coul/dsf", "coul/wolf");
        charged("lj/expand", lj + " delta", ExpandedLennardJones::new, forms, "coul/long");
        charged("buck", buck, Buckingham::new, forms, "coul/cut", "coul/long");
        charged("born", born, Born::new, forms, "coul/long", "coul/dsf", "coul/wolf");
        for (String name : List.of("cut", "long")) {
            String water = "otype htype btype atype qdist cutoff";
            DoubleFunction<Coulomb> law = name.equals("cut") ? Coulomb::cut : Coulomb::longRange;
            fourSite("tip4p/" + name, water + "; ", law, (coulomb, _) -> coulomb);
            fourSite(
                    "lj/cut/tip4p/" + name,
                    water + " [cutoff2]; " + lj + " [cutoff]",
                    law,
                    (coulomb, cutoff) -> new ChargedPotential(new LennardJones(cutoff), coulomb));
        }
        numeric(
                "lj/charmm/coul/long",
                "inner cutoff [cutoff2]; epsilon sigma [epsilon14 sigma14]",
                a -> new ChargedPotential(new CharmmLennardJones(a[0], a[1]), Coulomb.longRange(a[a.length - 1])));
        numeric(
                "lj/charmm/coul/charmm",
                "inner cutoff [inner2 cutoff2]; epsilon sigma [epsilon14 sigma14]",
                a -> new ChargedPotential(
                        new CharmmLennardJones(a[0], a[1]), Coulomb.switched(a[a.length - 2], a[a.length - 1])));
    }

    /** Adds a van der Waals style with each of some Coulomb forms, whose cutoff is the second if there are two. */
    private void charged(
            String name,
            String coefficients,
            DoubleFunction<AnalyticPotential> factory,
            Map<String, CoulombForm> forms,
            String... formNames) {
        for (String formName : formNames) {
            CoulombForm form = Objects.requireNonNull(forms.get(formName));
            numeric(
                    name + "/" + formName,
                    form.parameter() + "cutoff [cutoff2]; " + coefficients
                            + (form.takesCutoffs() ? " [cutoff [cutoff2]]" : " [cutoff]"),
                    a -> new ChargedPotential(
                            factory.apply(a[form.parameter().isEmpty() ? 0 : 1]),
                            form.factory().apply(a[0], a[a.length - 1])));
        }
    }

    /** Adds a style whose first arguments are types. The factory gets the Coulomb part and the first cutoff. */
    private void fourSite(
            String name,
            String usage,
            DoubleFunction<Coulomb> law,
            BiFunction<Coulomb, Double, PairPotential> factory) {
        int types = FourSiteWater.TYPES;
        styles.put(name, new Style(usage, "", words -> {
            Style.requireCount(name, usage, words);
            double[] a = words.stream().skip(types).mapToDouble(Numbers::real).toArray();
            FourSiteWater water = new FourSiteWater(words.subList(0, types), a[0]);
            return factory.apply(law.apply(a[a.length - 1]).onSitesOf(water), a[1]);
        }));
    }

    private void numeric(String name, String usage, Function<double[], PairPotential> factory) {
        styles.put(name, Style.ofNumbers(name, usage, factory));
    }
}
