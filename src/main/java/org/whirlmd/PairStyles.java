package org.whirlmd;

import java.util.ArrayList;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.SequencedMap;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.whirlmd.force.Born;
import org.whirlmd.force.Buckingham;
import org.whirlmd.force.EmbeddedAtom;
import org.whirlmd.force.ExpandedLennardJones;
import org.whirlmd.force.ExpressionPairs;
import org.whirlmd.force.Gauss;
import org.whirlmd.force.Hybrid;
import org.whirlmd.force.LennardJones;
import org.whirlmd.force.LennardJones96;
import org.whirlmd.force.Morse;
import org.whirlmd.force.PairPotential;
import org.whirlmd.force.ShiftedForceLennardJones;
import org.whirlmd.force.Soft;
import org.whirlmd.force.StillingerWeber;
import org.whirlmd.force.Tabulated;
import org.whirlmd.force.Tabulated.Interpolation;
import org.whirlmd.force.Tersoff;
import org.whirlmd.force.Vashishta;
import org.whirlmd.force.Yukawa;
import org.whirlmd.force.Zbl;
import org.whirlmd.force.Zero;
import org.whirlmd.io.Numbers;
import org.whirlmd.model.PairTable;
import org.whirlmd.model.Require;
import org.whirlmd.model.WhirlException;

/** The pair styles by the words that scripts and restart files use for them. */
public final class PairStyles {
    /**
     * How a style is written and made.
     *
     * @param usage the arguments of {@code pair_style}, and after a semicolon those of {@code pair_coeff}
     * @param example for a style with a formula, the same with numbers that suit atoms of diameter 1; otherwise empty
     */
    public record Style(String usage, String example, Function<List<String>, PairPotential> factory) {
        /** A style whose arguments are numbers. Its usage names them, the optional ones in brackets. */
        public static Style ofNumbers(String name, String usage, Function<double[], PairPotential> factory) {
            return new Style(usage, "", words -> {
                requireCount(name, usage, words);
                return factory.apply(words.stream().mapToDouble(Numbers::real).toArray());
            });
        }

        static void requireCount(String name, String usage, List<String> words) {
            String arguments = usage.substring(0, usage.indexOf(';'));
            int least = arguments.replaceAll(" \\[.*", "").split(" ", -1).length,
                    most = arguments.split(" ", -1).length;
            PairStyles.requireCount(name, words, words.size() > least ? most : least);
        }
    }

    private static final SequencedMap<String, Style> STYLES = new LinkedHashMap<>();

    static {
        analytic("lj/cut", "cutoff; epsilon sigma [cutoff]", "2.5; 1 1", a -> new LennardJones(a[0]));
        analytic(
                "lj/expand",
                "cutoff; epsilon sigma delta [cutoff]",
                "2.2; 1 0.8 0.15",
                a -> new ExpandedLennardJones(a[0]));
        analytic(
                "lj/smooth/linear",
                "cutoff; epsilon sigma [cutoff]",
                "2.5; 1 1",
                a -> new ShiftedForceLennardJones(a[0]));
        STYLES.put("lj/sf", STYLES.lastEntry().getValue());
        analytic("lj96/cut", "cutoff; epsilon sigma [cutoff]", "2.5; 1 1", a -> new LennardJones96(a[0]));
        analytic("morse", "cutoff; D0 alpha r0 [cutoff]", "2.5; 1 4 1.1", a -> new Morse(a[0]));
        analytic("buck", "cutoff; A rho C [cutoff]", "2.5; 9000 0.13 2", a -> new Buckingham(a[0]));
        analytic("born", "cutoff; A rho sigma C D [cutoff]", "2.5; 2 0.2 1 2 1.5", a -> new Born(a[0]));
        analytic("yukawa", "kappa cutoff; A [cutoff]", "1.8 2.5; 30", a -> new Yukawa(a[0], a[1]));
        analytic("soft", "cutoff; A [cutoff]", "1.9; 8", a -> new Soft(a[0]));
        analytic("gauss", "cutoff; A B [cutoff]", "2.5; -12 1.3", a -> new Gauss(a[0]));
        analytic("zbl", "inner cutoff; Zi Zj", "1.4 2.2; 29 29", a -> new Zbl(a[0], a[1]));
        STYLES.putAll(new ChargedStyles().styles);
        numeric("lepton", "cutoff; expression [cutoff]", a -> new ExpressionPairs(a[0]));
        add("zero", "cutoff [nocoeff] [full]; [cutoff]", PairStyles::zero);
        add("table", "lookup|linear|spline|bitmap N; file keyword [cutoff]", PairStyles::table);
        plain("eam", "; file", EmbeddedAtom::ofElements);
        plain("eam/alloy", "; file elements", EmbeddedAtom::alloy);
        plain("eam/fs", "; file elements", EmbeddedAtom::finnisSinclair);
        add(
                "sw",
                "[threebody on|off]; file elements",
                words -> new StillingerWeber(
                        option("sw", words, "threebody").map(PairStyles::flag).orElse(true)));
        add(
                "tersoff",
                "[shift delta]; file elements",
                words -> new Tersoff(
                        option("tersoff", words, "shift").map(Numbers::real).orElse(0.0)));
        plain("vashishta", "; file elements", Vashishta::new);
        // Every pair formula is tabulated to within rounding, so the size of the table is only a hint.
        numeric("vashishta/table", "N inner; file elements", _ -> new Vashishta());
        add("hybrid", "styles; style [M] coefficients", words -> Hybrid.exclusive(parts(words)));
        add("hybrid/overlay", "styles; style [M] coefficients", words -> Hybrid.overlay(parts(words)));
    }

    private PairStyles() {}

    /** Whirl's own, and then those of {@link Extension}s. */
    public static SequencedMap<String, Style> all() {
        SequencedMap<String, Style> styles = new LinkedHashMap<>(STYLES);
        Extensions.addStyles("pair", Extension::pairStyles, styles::containsKey, styles::put);
        return Collections.unmodifiableSequencedMap(styles);
    }

    /** A potential with no coefficients yet, from the words after {@code pair_style}. */
    public static PairPotential create(String style, List<String> arguments) {
        Style found = all().get(style);
        if (found == null) {
            throw new WhirlException("Unknown or unsupported pair style '" + style + "'; supported: "
                    + String.join(", ", all().keySet()));
        }
        return found.factory().apply(arguments);
    }

    /** The name under which a potential reports a style that has several. */
    public static String canonical(String style) {
        if (style.equals("vashishta/table")) {
            return "vashishta";
        }
        return STYLES.entrySet().stream()
                .filter(entry -> entry.getValue().equals(STYLES.get(style)))
                .map(Map.Entry::getKey)
                .findFirst()
                .orElse(style);
    }

    /** A style whose arguments are numbers. Those in brackets come all or not at all. */
    private static void numeric(String name, String usage, Function<double[], PairPotential> factory) {
        STYLES.put(name, Style.ofNumbers(name, usage, factory));
    }

    private static void add(String name, String usage, Function<List<String>, PairPotential> factory) {
        STYLES.put(name, new Style(usage, "", factory));
    }

    private static void plain(String name, String usage, Supplier<PairPotential> factory) {
        add(name, usage, words -> {
            requireCount(name, words, 0);
            return factory.get();
        });
    }

    private static void analytic(String name, String usage, String example, Function<double[], PairPotential> factory) {
        numeric(name, usage, factory);
        STYLES.put(name, new Style(usage, example, STYLES.lastEntry().getValue().factory()));
    }

    private static PairPotential zero(List<String> words) {
        // The keyword full picks a form of neighbour list, which changes no result.
        List<String> others = words.stream()
                .filter(word -> !List.of("nocoeff", "full").contains(word))
                .toList();
        requireCount("zero", others, 1);
        return new Zero(Numbers.real(others.getFirst()), words.contains("nocoeff"));
    }

    private static PairPotential table(List<String> words) {
        requireCount("table", words, 2);
        Interpolation interpolation = Stream.of(Interpolation.values())
                .filter(each -> each.name().toLowerCase(Locale.ROOT).equals(words.getFirst()))
                .findAny()
                .orElseThrow(() -> unsupported("table", words.getFirst()));
        return new Tabulated(
                interpolation,
                Require.between(
                        Numbers.integer(words.getLast()), 2, PairTable.MOST_POINTS, "The size of a pair table"));
    }

    /** A sub-style starts at the name of a style. Only names hold a slash, so unknown ones are reported as such. */
    private static List<PairPotential> parts(List<String> words) {
        List<PairPotential> parts = new ArrayList<>();
        for (int from = 0, to = 1; from < words.size(); from = to++) {
            while (to < words.size()
                    && !all().containsKey(words.get(to))
                    && !words.get(to).contains("/")) {
                to++;
            }
            if (words.get(from).startsWith("hybrid")) {
                throw new WhirlException("A hybrid cannot be a sub-style");
            }
            parts.add(create(words.get(from), words.subList(from + 1, to)));
        }
        return parts;
    }

    private static Optional<String> option(String style, List<String> words, String keyword) {
        if (words.isEmpty()) {
            return Optional.empty();
        }
        if (!words.getFirst().equals(keyword)) {
            throw unsupported(style, words.getFirst());
        }
        requireCount(style, words, 2);
        return Optional.of(words.getLast());
    }

    private static boolean flag(String word) {
        return switch (word) {
            case "on", "yes", "true", "1" -> true;
            case "off", "no", "false", "0" -> false;
            default -> throw new WhirlException("Expected on or off, not '" + word + "'");
        };
    }

    private static void requireCount(String style, List<String> words, int count) {
        if (words.size() > count) {
            throw unsupported(style, words.get(count));
        }
        if (words.size() < count) {
            throw new WhirlException(
                    "The pair style " + style + " is missing an argument; it takes: " + arguments(style));
        }
    }

    private static WhirlException unsupported(String style, String word) {
        return new WhirlException("Unknown or unsupported keyword '" + word + "' after the pair style " + style
                + "; it takes: " + arguments(style));
    }

    private static String arguments(String style) {
        String usage = Objects.requireNonNull(all().get(style)).usage();
        return usage.startsWith(";") ? "nothing" : usage.substring(0, usage.indexOf(';'));
    }
}
