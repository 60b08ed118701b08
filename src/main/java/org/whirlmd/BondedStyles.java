package org.whirlmd;

import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Optional;
import java.util.SequencedMap;
import java.util.function.BiFunction;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.whirlmd.force.bonded.BondedPotential;
import org.whirlmd.force.bonded.CharmmAngle;
import org.whirlmd.force.bonded.CharmmDihedral;
import org.whirlmd.force.bonded.CosineAngle;
import org.whirlmd.force.bonded.CvffImproper;
import org.whirlmd.force.bonded.DeltaCosineAngle;
import org.whirlmd.force.bonded.ExpressionTerms;
import org.whirlmd.force.bonded.FeneBond;
import org.whirlmd.force.bonded.FourierDihedral;
import org.whirlmd.force.bonded.HarmonicAngle;
import org.whirlmd.force.bonded.HarmonicBond;
import org.whirlmd.force.bonded.HarmonicDihedral;
import org.whirlmd.force.bonded.HarmonicImproper;
import org.whirlmd.force.bonded.HybridTerms;
import org.whirlmd.force.bonded.MorseBond;
import org.whirlmd.force.bonded.MultiHarmonicDihedral;
import org.whirlmd.force.bonded.OplsDihedral;
import org.whirlmd.force.bonded.ParametricPotential;
import org.whirlmd.force.bonded.PolynomialDihedral;
import org.whirlmd.force.bonded.ShiftedCosineAngle;
import org.whirlmd.force.bonded.SquaredCosineAngle;
import org.whirlmd.force.bonded.TabulatedTerms;
import org.whirlmd.force.bonded.UmbrellaImproper;
import org.whirlmd.force.bonded.ZeroTerms;
import org.whirlmd.io.Numbers;
import org.whirlmd.model.TermKind;
import org.whirlmd.model.TermTable;
import org.whirlmd.model.WhirlException;

/**
 * The bond, angle, dihedral and improper styles by the words that scripts and files use for them.
 *
 * @hidden
 */
public final class BondedStyles {
    private static final List<Supplier<ParametricPotential>> PARAMETRIC = List.of(
            HarmonicBond::new,
            FeneBond::new,
            MorseBond::new,
            HarmonicAngle::new,
            CharmmAngle::new,
            CosineAngle::new,
            SquaredCosineAngle::new,
            ShiftedCosineAngle::new,
            DeltaCosineAngle::new,
            OplsDihedral::new,
            HarmonicDihedral::new,
            CharmmDihedral::new,
            FourierDihedral::new,
            MultiHarmonicDihedral::new,
            PolynomialDihedral::new,
            HarmonicImproper::new,
            CvffImproper::new,
            UmbrellaImproper::new);

    private BondedStyles() {}

    /** The styles of a kind, each with the names of its coefficients. */
    public static SequencedMap<String, String> all(TermKind kind) {
        SequencedMap<String, String> styles = new LinkedHashMap<>();
        made(PARAMETRIC, kind).forEach(potential -> styles.put(potential.style(), potential.parameters()));
        if (kind == TermKind.BOND || kind == TermKind.ANGLE) {
            styles.put("lepton", (kind == TermKind.BOND ? "r0" : "theta0") + " expression");
        }
        if (TabulatedTerms.serves(kind)) {
            styles.put("table", "file keyword");
        }
        styles.put("zero", "");
        styles.put("hybrid", "style ...");
        Extensions.addStyles(
                kind.noun(),
                extension -> made(extension.bondedStyles(), kind)
                        .collect(Collectors.toMap(BondedPotential::style, ParametricPotential::parameters)),
                styles::containsKey,
                styles::put);
        return styles;
    }

    /** The potential for the words after {@code bond_style} or the like. */
    public static BondedPotential create(TermKind kind, List<String> words) {
        String style = words.getFirst();
        List<String> arguments = words.subList(1, words.size());
        BondedPotential potential = switch (style) {
            case "hybrid" -> new HybridTerms(kind, parts(kind, arguments));
            case "lepton" -> new ExpressionTerms(kind, !arguments.contains("no_offset"));
            case "zero" -> new ZeroTerms(kind, arguments.contains("nocoeff"));
            case "table" -> table(kind, arguments);
            default ->
                parametric(kind)
                        .filter(each -> each.style().equals(style))
                        .findAny()
                        .orElseThrow(() -> new WhirlException("Unknown or unsupported %s style '%s'; supported: %s"
                                .formatted(
                                        kind.noun(),
                                        style,
                                        String.join(", ", all(kind).keySet()))));
        };
        if (arguments.size() > potential.arguments().size()
                || (potential instanceof ExpressionTerms
                        && !potential.arguments().containsAll(arguments))) {
            throw new WhirlException(
                    "Unknown or unsupported word '" + arguments.getLast() + "' after the " + potential);
        }
        return potential;
    }

    /**
     * Sets a type from the words that follow it in {@code bond_coeff} or the like, or in a data file.
     *
     * @param tables reads the table with a file name and a keyword
     */
    public static void set(
            BondedPotential potential, int type, List<String> words, BiFunction<String, String, TermTable> tables) {
        switch (potential) {
            case HybridTerms hybrid -> {
                String name = words.isEmpty() ? "" : words.getFirst();
                BondedPotential part = name.equals("none") && words.size() == 1 ? null : part(hybrid, name);
                if (part != null) {
                    set(part, type, words.subList(1, words.size()), tables);
                }
                hybrid.assign(type, part);
            }
            case ExpressionTerms written -> {
                if (words.size() != 2) {
                    throw new WhirlException(
                            "The " + potential + " takes a rest value and an expression, in quotes if it has blanks");
                }
                written.set(type, Numbers.real(words.getFirst()), words.getLast());
            }
            case TabulatedTerms tabulated -> {
                if (words.size() != 2) {
                    throw new WhirlException("The " + potential + " needs a file and a keyword");
                }
                tabulated.set(type, tables.apply(words.getFirst(), words.getLast()));
            }
            case ZeroTerms zero when zero.ignoresCoefficients() -> zero.set(type);
            case ParametricPotential parametric ->
                parametric.set(type, words.stream().mapToDouble(Numbers::real).toArray());
            default -> throw new WhirlException("The " + potential + " cannot take its coefficients from words");
        }
    }

    /** The inverse of {@link #set}, if the type has been set from numbers. */
    public static Optional<List<String>> words(BondedPotential potential, int type) {
        return switch (potential) {
            case HybridTerms hybrid
            when hybrid.partOf(type).isEmpty() -> hybrid.lawOf(type).map(_ -> List.of("none"));
            case HybridTerms hybrid -> {
                BondedPotential part = hybrid.partOf(type).orElseThrow();
                yield words(part, type)
                        .map(rest -> Stream.concat(Stream.of(part.style()), rest.stream())
                                .toList());
            }
            case ExpressionTerms written ->
                written.given(type)
                        .map(entry -> List.of(
                                Double.toString(entry.rest()), entry.energy().text()));
            // Whole numbers have no point, as LAMMPS wants a multiplicity.
            case ParametricPotential parametric ->
                parametric
                        .coefficientsOf(type)
                        .map(values -> values.stream()
                                .map(value -> value.toString().replaceFirst("\\.0$", ""))
                                .toList());
            default -> Optional.empty();
        };
    }

    private static Stream<ParametricPotential> parametric(TermKind kind) {
        return Stream.concat(
                made(PARAMETRIC, kind),
                Extensions.all().stream().flatMap(extension -> made(extension.bondedStyles(), kind)));
    }

    private static Stream<ParametricPotential> made(List<Supplier<ParametricPotential>> makers, TermKind kind) {
        return makers.stream().map(Supplier::get).filter(potential -> potential.kind() == kind);
    }

    private static TabulatedTerms table(TermKind kind, List<String> words) {
        if (words.size() < 2 || !List.of("linear", "spline").contains(words.getFirst())) {
            throw new WhirlException("The style table takes linear or spline, and a number of points");
        }
        return new TabulatedTerms(kind, words.getFirst().equals("linear"), Numbers.integer(words.get(1)));
    }

    private static List<BondedPotential> parts(TermKind kind, List<String> words) {
        List<BondedPotential> parts = new ArrayList<>();
        for (int from = 0, to = 1; from < words.size(); from = to++) {
            while (to < words.size() && !all(kind).containsKey(words.get(to))) {
                to++;
            }
            if (words.lastIndexOf(words.get(from)) > from) {
                throw new WhirlException("A hybrid cannot have the style " + words.get(from) + " twice");
            }
            parts.add(create(kind, words.subList(from, to)));
        }
        return parts;
    }

    private static BondedPotential part(HybridTerms hybrid, String name) {
        return hybrid.parts().stream()
                .filter(part -> part.style().equals(name))
                .findAny()
                .orElseThrow(() ->
                        new WhirlException("The coefficients of %s must begin with none or one of '%s', not '%s'"
                                .formatted(hybrid, String.join(" ", hybrid.arguments()), name)));
    }
}
