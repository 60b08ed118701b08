package org.whirlmd.engine;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.stream.Stream;
import org.whirlmd.PairStyles;
import org.whirlmd.force.AnalyticPotential;
import org.whirlmd.force.EmbeddedAtom;
import org.whirlmd.force.Hybrid;
import org.whirlmd.force.Interactions;
import org.whirlmd.force.PairPotential;
import org.whirlmd.force.StillingerWeber;
import org.whirlmd.force.Tersoff;
import org.whirlmd.model.EamTables;
import org.whirlmd.model.Samples;
import org.whirlmd.model.TripletTable;
import org.whirlmd.model.Units;
import org.whirlmd.model.Vec3;

/** Potentials for atoms of diameter 1 and two types, each beside its energy as the textbook writes it. */
final class Materials {
    /** A neighbour of an atom. */
    record Near(int type, Vec3 separation) {
        double distance() {
            return separation.norm();
        }

        double cosine(Near other) {
            return separation.dot(other.separation) / (distance() * other.distance());
        }
    }

    /** The energy that belongs to one atom. */
    interface SiteEnergy {
        double of(int type, List<Near> neighbors);
    }

    /** A potential is the sum of pair potentials and many-body site energies, each of which has its own reach. */
    record Material(
            String name, Interactions interactions, List<Interactions> pairs, Map<Double, SiteEnergy> sitesByReach) {}

    private static final double METAL_CUTOFF = 2.1;
    private static final List<String> ELEMENTS = List.of("A", "B");

    private Materials() {}

    /** Every registered style with a formula. In a hybrid, even Lennard-Jones is tabulated. */
    static List<Material> analytic() {
        return PairStyles.all().entrySet().stream()
                .filter(entry -> !entry.getValue().example().isEmpty())
                .map(entry -> {
                    Interactions tabulated = overlay(example(entry.getKey()));
                    return new Material(entry.getKey(), tabulated, List.of(tabulated), Map.of());
                })
                .toList();
    }

    /** A style with its example's coefficients, varied by type. */
    static AnalyticPotential example(String style) {
        String[] halves =
                Objects.requireNonNull(PairStyles.all().get(style)).example().split("; ", -1);
        AnalyticPotential potential = (AnalyticPotential) PairStyles.create(style, List.of(halves[0].split(" ", -1)));
        double[] values = Stream.of(halves[1].split(" ", -1))
                .mapToDouble(Double::parseDouble)
                .toArray();
        potential.set(1, 1, values);
        potential.set(1, 2, Arrays.stream(values).map(value -> 0.97 * value).toArray());
        return potential.set(
                2, 2, Arrays.stream(values).map(value -> 0.93 * value).toArray());
    }

    static Material metal(int types) {
        return new Material(
                "eam/fs of " + types,
                eam(types).interactions(types, Units.LJ),
                List.of(),
                Map.of(METAL_CUTOFF, Materials::metalEnergy));
    }

    static Material stillingerWeber() {
        return new Material(
                "sw", sw().interactions(2, Units.LJ), List.of(), Map.of(1.8, Materials::stillingerWeberEnergy));
    }

    static Material bondOrder() {
        return new Material(
                "tersoff", tersoff().interactions(2, Units.LJ), List.of(), Map.of(1.65, Materials::tersoffEnergy));
    }

    /** Every kind of term at once, the metal twice, with cutoffs that differ. */
    static Material everything() {
        AnalyticPotential morse = example("morse"), soft = example("soft");
        return new Material(
                "overlay",
                overlay(morse, soft, eam(2), eam(2), sw(), tersoff()),
                List.of(overlay(morse), overlay(soft)),
                Map.of(
                        METAL_CUTOFF,
                        (type, near) -> 2 * metalEnergy(type, near),
                        1.8,
                        Materials::stillingerWeberEnergy,
                        1.65,
                        Materials::tersoffEnergy));
    }

    private static Interactions overlay(PairPotential... parts) {
        Hybrid hybrid = Hybrid.overlay(List.of(parts));
        Stream.of(parts)
                .forEach(part -> hybrid.assign(1, 1, part).assign(1, 2, part).assign(2, 2, part));
        return hybrid.interactions(2, Units.LJ);
    }

    private static double density(int source, int host, double r) {
        return (1 + 0.3 * source - 0.2 * host) * Math.pow(Math.max(0, METAL_CUTOFF - r), 4);
    }

    private static double embedding(int type, double density) {
        return -(2 + type) * Math.sqrt(density + 1);
    }

    private static double repulsion(int first, int second, double r) {
        return (2 + 0.4 * (first + second)) * Math.pow(Math.max(0, METAL_CUTOFF - r), 5) / (r + 0.2);
    }

    private static EmbeddedAtom eam(int types) {
        List<Samples> embeddings = new ArrayList<>(), densities = new ArrayList<>(), pairs = new ArrayList<>();
        for (int first : List.of(1, 2)) {
            embeddings.add(Samples.of(density -> embedding(first, density), 0.005, 20_000));
            for (int second : List.of(1, 2)) {
                densities.add(Samples.of(r -> density(first, second, r), 0.001, 2200));
                pairs.add(Samples.of(r -> r * repulsion(first, second, r), 0.001, 2200));
            }
        }
        return EmbeddedAtom.finnisSinclair()
                .set(
                        new EamTables(ELEMENTS, List.of(1.0, 1.5), METAL_CUTOFF, 99, embeddings, densities, pairs),
                        ELEMENTS.subList(0, types).toArray(String[]::new));
    }

    private static double metalEnergy(int type, List<Near> neighbors) {
        double density = 0, pairs = 0;
        for (Near near : neighbors) {
            density += density(near.type(), type, near.distance());
            pairs += repulsion(type, near.type(), near.distance()) / 2;
        }
        return embedding(type, density) + pairs;
    }

    private interface Entry {
        List<Double> of(int i, int j, int k);
    }

    private static TripletTable table(Entry entry) {
        Map<List<String>, List<Double>> entries = new HashMap<>();
        for (int at = 0; at < 8; at++) {
            entries.put(
                    List.of(ELEMENTS.get(at / 4), ELEMENTS.get(at / 2 % 2), ELEMENTS.get(at % 2)),
                    entry.of(at / 4 + 1, at / 2 % 2 + 1, at % 2 + 1));
        }
        return new TripletTable(entries);
    }

    private static double sigma(int i, int j) {
        return 1.1 - 0.05 * (i + j);
    }

    private static PairPotential sw() {
        return new StillingerWeber()
                .set(
                        table((i, j, k) -> List.of(
                                1.0,
                                sigma(i, k),
                                1.8,
                                18.0 + i + j * k,
                                1.2,
                                -0.1 * (i + j + k),
                                7.05,
                                0.6,
                                4.0,
                                0.5,
                                0.0)),
                        "A",
                        "B");
    }

    private static double stillingerWeberEnergy(int i, List<Near> all) {
        List<Near> bonds = all.stream()
                .filter(near -> near.distance() < 1.8 * sigma(i, near.type()))
                .toList();
        double energy = 0;
        double[] decays = new double[bonds.size()];
        for (int at = 0; at < bonds.size(); at++) {
            Near j = bonds.get(at);
            double ratio = sigma(i, j.type()) / j.distance(), exponent = 1 / (1 / ratio - 1.8);
            energy += 7.05 * (0.6 * Math.pow(ratio, 4) - Math.sqrt(ratio)) * Math.exp(exponent) / 2;
            decays[at] = Math.exp(1.2 * exponent);
            for (int before = 0; before < at; before++) {
                Near k = bonds.get(before);
                energy += (18 + i + j.type() * k.type())
                        * Math.pow(j.cosine(k) + 0.1 * (i + j.type() + k.type()), 2)
                        * decays[at]
                        * decays[before];
            }
        }
        return energy;
    }

    private static double middle(int i, int j, int k) {
        return 1.5 - 0.04 * (i + k) + (j == k ? 0 : 0.05);
    }

    private static PairPotential tersoff() {
        return new Tersoff(0.02)
                .set(
                        table((i, j, k) -> List.of(
                                2.0 * i - 1,
                                0.5 + 0.1 * k,
                                1.3 * (k - 1),
                                4.8,
                                2.0,
                                -0.2 * j,
                                i == 1 ? 22.9 : 0.8,
                                0.3,
                                3.0,
                                90.0 + i,
                                middle(i, j, k),
                                0.15,
                                7.0,
                                3000.0 + 50 * i)),
                        "A",
                        "B");
    }

    private static double tersoffEnergy(int i, List<Near> bonds) {
        double energy = 0;
        for (Near j : bonds) {
            double r = j.distance() + 0.02, zeta = 0, n = i == 1 ? 22.9 : 0.8;
            for (Near k : bonds) {
                double g = (0.5 + 0.1 * k.type())
                        * (1 + 4.8 * 4.8 / 4 - 4.8 * 4.8 / (4 + Math.pow(j.cosine(k) + 0.2 * j.type(), 2)));
                zeta += k.equals(j)
                        ? 0
                        : taper(k.distance() + 0.02, middle(i, j.type(), k.type()))
                                * g
                                * Math.exp(Math.pow(1.3 * (k.type() - 1) * (j.distance() - k.distance()), 2 * i - 1));
            }
            double order = Math.pow(1 + Math.pow(0.3 * zeta, n), -0.5 / n);
            energy += taper(r, middle(i, j.type(), j.type()))
                    * ((3000 + 50 * i) * Math.exp(-7 * r) - order * (90 + i) * Math.exp(-3 * r))
                    / 2;
        }
        return energy;
    }

    private static double taper(double r, double middle) {
        return 0.5 - 0.5 * Math.sin(Math.PI / 2 * Math.clamp((r - middle) / 0.15, -1, 1));
    }
}
