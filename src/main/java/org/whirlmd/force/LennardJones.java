package org.whirlmd.force;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import org.whirlmd.force.LennardJonesTable.Pair;
import org.whirlmd.model.AtomSystem;
import org.whirlmd.model.PairParameters;
import org.whirlmd.model.PairParameters.Coefficients;
import org.whirlmd.model.Require;
import org.whirlmd.model.WhirlException;

/**
 * The truncated Lennard-Jones potential, {@code lj/cut} in scripts: E = 4 epsilon [(sigma / r)^12 - (sigma / r)^6] for
 * r below the cutoff. Epsilon is an energy; sigma and the cutoff are lengths. Unlike types with no coefficients of
 * their own are mixed.
 */
public final class LennardJones {
    private final Map<Integer, Pair> given = new HashMap<>();
    private final boolean zero;
    private boolean ignoresCoefficients;
    private double cutoff;
    private Mixing mixing = Mixing.GEOMETRIC;
    private boolean shifted;
    private boolean tailCorrected;

    public LennardJones(double cutoff) {
        this(cutoff, false);
    }

    private LennardJones(double cutoff, boolean zero) {
        this.zero = zero;
        setCutoff(cutoff);
    }

    /** The style {@code zero}: no forces, but cutoffs for analysis. Its only coefficient is an optional cutoff. */
    public static LennardJones zero(double cutoff) {
        return new LennardJones(cutoff, true);
    }

    /** The inverse of {@link #parameters()}. */
    public static LennardJones of(PairParameters stored) {
        if (!List.of("lj/cut", "zero").contains(stored.style())) {
            throw new WhirlException("Unknown or unsupported pair style '" + stored.style() + "'");
        }
        LennardJones potential = new LennardJones(
                Double.parseDouble(stored.setting("cutoff")), stored.style().equals("zero"));
        stored.coefficients().forEach(pair -> potential.set(pair.typeI(), pair.typeJ(), pair.values()));
        return potential
                .setMixing(Mixing.valueOf(stored.setting("mix").toUpperCase(Locale.ROOT)))
                .setShifted(Boolean.parseBoolean(stored.setting("shift")))
                .setTailCorrected(Boolean.parseBoolean(stored.setting("tail")))
                .setIgnoresCoefficients(Boolean.parseBoolean(stored.setting("nocoeff")));
    }

    /** Its name in scripts. */
    public String style() {
        return zero ? "zero" : "lj/cut";
    }

    /** All settings, and the coefficients that were given, as restart files hold them. */
    public PairParameters parameters() {
        Map<String, String> settings = Map.of(
                "cutoff", Double.toString(cutoff),
                "mix", mixing.name().toLowerCase(Locale.ROOT),
                "shift", Boolean.toString(shifted),
                "tail", Boolean.toString(tailCorrected),
                "nocoeff", Boolean.toString(ignoresCoefficients));
        List<Coefficients> pairs = given.keySet().stream()
                .sorted()
                .map(key -> coefficients(key % AtomSystem.MAX_TYPES + 1, key / AtomSystem.MAX_TYPES + 1, true))
                .toList();
        return new PairParameters(style(), settings, pairs);
    }

    /** The coefficients of two types as data files list them, mixed if none were given. */
    public Coefficients coefficients(int typeI, int typeJ, boolean withCutoff) {
        Pair pair = pair(typeI, typeJ);
        List<Double> values = List.of(pair.epsilon(), pair.sigma(), pair.cutoff());
        return new Coefficients(typeI, typeJ, values.subList(zero ? 2 : 0, withCutoff ? 3 : 2));
    }

    /** Whether the like pairs' coefficients, without cutoffs, are all that was given. */
    public boolean followsFromLikePairs() {
        return given.entrySet().stream()
                .allMatch(entry -> entry.getValue().cutoff() == cutoff
                        && (zero || entry.getKey() % AtomSystem.MAX_TYPES == entry.getKey() / AtomSystem.MAX_TYPES));
    }

    /** Lets the style {@code zero} pass over lists of coefficients that are meant for another style. */
    public LennardJones setIgnoresCoefficients(boolean value) {
        ignoresCoefficients = value && zero;
        return this;
    }

    public boolean ignoresCoefficients() {
        return ignoresCoefficients;
    }

    /** Sets the default cutoff, and gives it to the pairs that are set already. */
    public LennardJones setCutoff(double value) {
        cutoff = Require.notNegative(value, "The cutoff");
        given.replaceAll((types, pair) -> new Pair(pair.epsilon(), pair.sigma(), value));
        return this;
    }

    /** Sets the coefficients of two types, counted from 1, with the default cutoff. */
    public LennardJones set(int typeI, int typeJ, double epsilon, double sigma) {
        return set(typeI, typeJ, epsilon, sigma, cutoff);
    }

    public LennardJones set(int typeI, int typeJ, double epsilon, double sigma, double pairCutoff) {
        if (!Double.isFinite(epsilon)) {
            throw new WhirlException("Epsilon must be finite, not " + epsilon);
        }
        Require.between(typeI, 1, AtomSystem.MAX_TYPES, "An atom type");
        Require.between(typeJ, 1, AtomSystem.MAX_TYPES, "An atom type");
        given.put(
                key(typeI, typeJ),
                new Pair(epsilon, Require.notNegative(sigma, "Sigma"), Require.notNegative(pairCutoff, "The cutoff")));
        return this;
    }

    /** Sets coefficients as scripts and data files list them: epsilon, sigma and, optionally, the cutoff. */
    public LennardJones set(int typeI, int typeJ, List<Double> values) {
        if (zero) {
            if (values.size() > 1 && !ignoresCoefficients) {
                throw new WhirlException(
                        "The pair style zero takes only a cutoff; with nocoeff it ignores coefficients");
            }
            return set(typeI, typeJ, 0, 0, values.isEmpty() || ignoresCoefficients ? cutoff : values.getFirst());
        }
        if (values.size() != 2 && values.size() != 3) {
            throw new WhirlException("lj/cut takes epsilon, sigma and an optional cutoff, but atom types " + typeI + " "
                    + typeJ + " have " + values.size() + " coefficients");
        }
        return set(typeI, typeJ, values.get(0), values.get(1), values.size() == 3 ? values.get(2) : cutoff);
    }

    public LennardJones setMixing(Mixing value) {
        mixing = value;
        return this;
    }

    /** Whether each pair's energy is shifted to zero at its cutoff. */
    public LennardJones setShifted(boolean value) {
        shifted = value;
        return this;
    }

    /** Whether energy and pressure include an estimate for the pairs beyond the cutoff. */
    public LennardJones setTailCorrected(boolean value) {
        tailCorrected = value;
        return this;
    }

    /** The parameters of every pair of this many types. */
    public LennardJonesTable table(int types) {
        given.keySet()
                .forEach(key -> Require.between(
                        key / AtomSystem.MAX_TYPES + 1, 1, types, "An atom type with pair coefficients"));
        List<Pair> pairs = new ArrayList<>();
        for (int typeI = 1; typeI <= types; typeI++) {
            for (int typeJ = 1; typeJ <= types; typeJ++) {
                pairs.add(pair(typeI, typeJ));
            }
        }
        return new LennardJonesTable(types, pairs, shifted);
    }

    /** The integrals of energy and virial from each cutoff to infinity, at g(r) = 1. */
    public TailCorrection tail(AtomSystem system) {
        if (!tailCorrected) {
            return TailCorrection.NONE;
        }
        if (shifted || system.box().dimension() == 2) {
            throw new WhirlException("Tail corrections need an unshifted potential and three dimensions");
        }
        int[] counts = system.countByType();
        double energy = 0;
        double virial = 0;
        for (int i = 0; i < counts.length; i++) {
            for (int j = 0; j < counts.length; j++) {
                Pair pair = pair(i + 1, j + 1);
                if (pair.cutoff() > 0) {
                    double ratio3 = Math.pow(pair.sigma() / pair.cutoff(), 3);
                    double ratio9 = ratio3 * ratio3 * ratio3;
                    double scale = 8 * Math.PI / 9 * counts[i] * counts[j] * pair.epsilon() * Math.pow(pair.sigma(), 3);
                    energy += scale * (ratio9 - 3 * ratio3);
                    virial += scale * (4 * ratio9 - 6 * ratio3);
                }
            }
        }
        return new TailCorrection(energy, virial);
    }

    private Pair pair(int typeI, int typeJ) {
        Pair explicit = given.get(key(typeI, typeJ));
        if (explicit != null) {
            return explicit;
        }
        if (typeI == typeJ) {
            throw new WhirlException("The pair coefficients of atom types " + typeI + " " + typeJ + " are not set");
        }
        Pair first = pair(typeI, typeI);
        Pair second = pair(typeJ, typeJ);
        double epsilon = mixing.energy(first.epsilon(), second.epsilon(), first.sigma(), second.sigma());
        if (Double.isNaN(epsilon)) {
            throw new WhirlException(
                    "Atom types " + typeI + " and " + typeJ + " cannot be mixed: their epsilons differ in sign");
        }
        return new Pair(
                epsilon, mixing.length(first.sigma(), second.sigma()), mixing.length(first.cutoff(), second.cutoff()));
    }

    private static int key(int typeI, int typeJ) {
        return (Math.max(typeI, typeJ) - 1) * AtomSystem.MAX_TYPES + Math.min(typeI, typeJ) - 1;
    }
}
