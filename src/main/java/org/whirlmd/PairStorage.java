package org.whirlmd;

import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.whirlmd.force.ExpressionPairs;
import org.whirlmd.force.Hybrid;
import org.whirlmd.force.Mixing;
import org.whirlmd.force.PairPotential;
import org.whirlmd.force.Parametric;
import org.whirlmd.force.Zero;
import org.whirlmd.io.DataFile;
import org.whirlmd.io.Numbers;
import org.whirlmd.model.AtomSystem;
import org.whirlmd.model.PairParameters;
import org.whirlmd.model.PairParameters.Coefficients;
import org.whirlmd.model.Require;
import org.whirlmd.model.WhirlException;

/**
 * Carries a simulation's pair potential to and from data and restart files. What was read from a potential file is not
 * stored, and must be set again.
 *
 * @hidden
 */
public final class PairStorage {
    /** In a hybrid, each list of coefficients begins with the number of its part, or with one of these marks. */
    private static final double NO_PARTS = -1, ASSIGNED = -2;

    /** The setting that names a style which only a Java program can make. */
    private static final String FROM_JAVA = "java";
    /** Begins the names of the settings that hold expressions. */
    private static final String EXPRESSION = "expression ";

    private PairStorage() {}

    /** The style, its settings and the coefficients that were given. */
    public static PairParameters save(Simulation simulation) {
        return simulation
                .pairPotential()
                .map(potential -> {
                    Map<String, String> settings =
                            new TreeMap<>(Map.of("arguments", String.join(" ", potential.arguments())));
                    saveSettings(potential, "", settings);
                    (potential instanceof Hybrid hybrid ? hybrid.parts() : List.of(potential))
                            .stream()
                                    .filter(part -> !PairStyles.all().containsKey(part.style()))
                                    .forEach(part -> settings.put(FROM_JAVA, part.style()));
                    return new PairParameters(
                            potential.style(),
                            settings,
                            switch (potential) {
                                case Parametric parametric -> parametric.given();
                                case Hybrid hybrid ->
                                    saveParts(hybrid, simulation.system().types(), settings);
                                default -> List.of();
                            });
                })
                .orElse(PairParameters.NONE);
    }

    /** The inverse of {@link #save}. If no potential was saved, the simulation keeps its own. So it does, and must have one, in place of one that was defined in Java. */
    public static void restore(Simulation simulation, PairParameters saved) {
        if (saved.equals(PairParameters.NONE)) {
            return;
        }
        if (saved.settings().containsKey(FROM_JAVA)) {
            Checkpoints.requireOwn(
                    simulation.pairPotential().map(PairPotential::style),
                    saved.style(),
                    "pair style " + saved.setting(FROM_JAVA));
            return;
        }
        PairPotential potential = PairStyles.create(
                saved.style(),
                Stream.of(saved.setting("arguments").split(" ", -1))
                        .filter(word -> !word.isEmpty())
                        .toList());
        restoreSettings(potential, "", saved);
        if (potential instanceof Hybrid hybrid) {
            restoreParts(hybrid, saved);
        } else {
            saved.coefficients().forEach(pair -> apply(potential, pair));
        }
        simulation.setPairPotential(potential);
    }

    /**
     * The coefficients for a data file: of every pair of types with cutoffs, or else of like pairs without. Only a style
     * with one formula has any.
     */
    public static PairParameters list(Simulation simulation, boolean allPairs) {
        int types = simulation.system().types();
        return parametric(simulation)
                .map(potential -> {
                    List<Coefficients> pairs = new ArrayList<>();
                    for (int typeI = 1; typeI <= types; typeI++) {
                        for (int typeJ = typeI; typeJ <= (allPairs ? types : typeI); typeJ++) {
                            pairs.add(potential.coefficients(typeI, typeJ, allPairs));
                        }
                    }
                    return new PairParameters(
                            simulation.pairPotential().orElseThrow().style(), Map.of(), pairs);
                })
                .orElse(PairParameters.NONE);
    }

    /** Whether a list of like pairs alone would lose coefficients. */
    public static boolean needsAllPairs(Simulation simulation) {
        return !parametric(simulation).map(Parametric::followsFromLikePairs).orElse(true);
    }

    /** Gives the coefficients of a data file to the potential. */
    public static void apply(Simulation simulation, DataFile data) {
        for (Coefficients pair : data.pairs().coefficients()) {
            PairPotential potential = simulation
                    .pairPotential()
                    .orElseThrow(
                            () -> new WhirlException(
                                    "The data file has pair coefficients: set the pair style before it is read, or use nocoeff"));
            data.sourceLines().about(pair, () -> apply(potential, pair));
        }
    }

    private static void apply(PairPotential potential, Coefficients pair) {
        if (potential instanceof Hybrid hybrid && !pair.subStyle().isEmpty()) {
            applyToPart(hybrid, pair);
        } else if (pair.subStyle().isEmpty() || (potential instanceof Zero zero && zero.ignoresCoefficients())) {
            requireParametric(potential).set(pair.typeI(), pair.typeJ(), pair.values());
        } else {
            throw new WhirlException("The pair coefficients of atom types " + pair.typeI() + " " + pair.typeJ()
                    + " begin with '" + pair.subStyle() + "', which only a hybrid takes from a data file");
        }
    }

    private static void applyToPart(Hybrid hybrid, Coefficients pair) {
        if (pair.subStyle().equals("none")) {
            hybrid.assignNone(pair.typeI(), pair.typeJ());
            return;
        }
        List<PairPotential> named = hybrid.parts(PairStyles.canonical(pair.subStyle()));
        List<Double> values = pair.values();
        PairPotential part = named.getFirst();
        if (named.size() > 1) {
            long number = values.isEmpty() || values.getFirst() % 1 != 0
                    ? 0
                    : values.getFirst().longValue();
            part = named.get(
                    Require.between(number, 1, named.size(), "The number of the " + part.style() + " sub-style") - 1);
            values = values.subList(1, values.size());
        }
        requireParametric(part).set(pair.typeI(), pair.typeJ(), values);
        hybrid.assign(pair.typeI(), pair.typeJ(), part);
    }

    private static Optional<Parametric> parametric(Simulation simulation) {
        return simulation.pairPotential().filter(Parametric.class::isInstance).map(Parametric.class::cast);
    }

    private static Parametric requireParametric(PairPotential potential) {
        if (potential instanceof Parametric parametric) {
            return parametric;
        }
        throw new WhirlException(
                "The pair style " + potential.style() + " cannot take the file's pair coefficients: use nocoeff");
    }

    private static void saveSettings(PairPotential potential, String prefix, Map<String, String> settings) {
        settings.put(prefix + "mix", potential.mixing().name().toLowerCase(Locale.ROOT));
        settings.put(prefix + "shift", Boolean.toString(potential.isShifted()));
        settings.put(prefix + "tail", Boolean.toString(potential.isTailCorrected()));
        settings.put(prefix + "compute", Boolean.toString(potential.isComputed()));
        potential.specialVanDerWaals().ifPresent(weights -> settings.put(prefix + "special/lj", words(weights)));
        potential.specialCoulomb().ifPresent(weights -> settings.put(prefix + "special/coul", words(weights)));
        if (potential instanceof ExpressionPairs written) {
            written.given()
                    .forEach(entry -> settings.put(
                            prefix + EXPRESSION + entry.typeI() + " " + entry.typeJ() + " " + entry.cutoff(),
                            entry.energy().text()));
        }
    }

    private static void restoreSettings(PairPotential potential, String prefix, PairParameters saved) {
        potential
                .setMixing(choice(saved, prefix + "mix", Mixing.values()))
                .setShifted(choice(saved, prefix + "shift", true, false))
                .setTailCorrected(choice(saved, prefix + "tail", true, false))
                .setComputed(choice(saved, prefix + "compute", true, false));
        weights(saved, prefix + "special/lj").ifPresent(potential::setSpecialVanDerWaals);
        weights(saved, prefix + "special/coul").ifPresent(potential::setSpecialCoulomb);
        saved.settings().forEach((name, energy) -> {
            if (potential instanceof ExpressionPairs written && name.startsWith(prefix + EXPRESSION)) {
                String[] words = name.split(" ", -1);
                Require.between(words.length, 4, 4, "The number of words in the name of a stored expression");
                written.set(type(words[1]), type(words[2]), energy, Numbers.real(words[3]));
            }
        });
    }

    private static int type(String word) {
        return Require.between(Numbers.integer(word), 1, AtomSystem.MAX_TYPES, "An atom type");
    }

    @SafeVarargs
    private static <T> T choice(PairParameters saved, String name, T... choices) {
        for (T choice : choices) {
            if (choice.toString().equalsIgnoreCase(saved.setting(name))) {
                return choice;
            }
        }
        throw new WhirlException("The stored pair style has the unknown value '" + saved.setting(name)
                + "' for its setting '" + name + "'");
    }

    private static String words(List<Double> weights) {
        return weights.stream().map(String::valueOf).collect(Collectors.joining(" "));
    }

    private static Optional<List<Double>> weights(PairParameters saved, String name) {
        return Optional.ofNullable(saved.settings().get(name))
                .map(words -> Stream.of(words.split(" ", -1)).map(Numbers::real).toList());
    }

    private static List<Coefficients> saveParts(Hybrid hybrid, int types, Map<String, String> settings) {
        List<Coefficients> rows = new ArrayList<>();
        List<PairPotential> parts = hybrid.parts();
        for (int index = 0; index < parts.size(); index++) {
            saveSettings(parts.get(index), index + "/", settings);
            for (Coefficients pair :
                    parts.get(index) instanceof Parametric parametric ? parametric.given() : List.<Coefficients>of()) {
                rows.add(new Coefficients(
                        pair.typeI(),
                        pair.typeJ(),
                        Stream.concat(Stream.of((double) index), pair.values().stream())
                                .toList()));
            }
        }
        for (int typeI = 1; typeI <= types; typeI++) {
            for (int typeJ = typeI; typeJ <= types; typeJ++) {
                if (hybrid.isSet(typeI, typeJ)) {
                    rows.add(new Coefficients(typeI, typeJ, List.of(NO_PARTS)));
                }
                for (PairPotential part : hybrid.assigned(typeI, typeJ)) {
                    rows.add(new Coefficients(typeI, typeJ, List.of(ASSIGNED, (double) parts.indexOf(part))));
                }
            }
        }
        return rows;
    }

    private static void restoreParts(Hybrid hybrid, PairParameters saved) {
        List<PairPotential> parts = hybrid.parts();
        for (int index = 0; index < parts.size(); index++) {
            restoreSettings(parts.get(index), index + "/", saved);
        }
        for (Coefficients row : saved.coefficients()) {
            List<Double> values = row.values();
            Require.positive(values.size(), "The number of stored values for a pair of types");
            if (values.getFirst() == NO_PARTS) {
                hybrid.assignNone(row.typeI(), row.typeJ());
            } else if (values.getFirst() == ASSIGNED) {
                hybrid.assign(row.typeI(), row.typeJ(), part(parts, values.getLast()));
            } else {
                requireParametric(part(parts, values.getFirst()))
                        .set(row.typeI(), row.typeJ(), values.subList(1, values.size()));
            }
        }
    }

    private static PairPotential part(List<PairPotential> parts, double index) {
        return parts.get(Require.between((long) index, 0, parts.size() - 1, "The index of a stored sub-style"));
    }
}
