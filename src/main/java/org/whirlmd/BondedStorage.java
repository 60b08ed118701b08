package org.whirlmd;

import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import org.whirlmd.force.bonded.BondedPotential;
import org.whirlmd.force.bonded.HybridTerms;
import org.whirlmd.io.DataFile;
import org.whirlmd.model.SourceLines;
import org.whirlmd.model.TermKind;
import org.whirlmd.model.Terms;
import org.whirlmd.model.WhirlException;

/**
 * Carries a simulation's bonded potentials to and from the words that a topology holds for data and restart files.
 *
 * @hidden
 */
public final class BondedStorage {
    /** Stands before the style of a potential that only a Java program can make, and that of the part which makes it so. */
    private static final String FROM_JAVA = "java";

    private BondedStorage() {}

    /** Gives the coefficients of a data file to the potentials. Those of a kind that has none stay words. */
    public static void apply(Simulation simulation, DataFile data) {
        for (Terms terms : data.topology().all()) {
            simulation.bondedPotential(terms.kind()).ifPresent(potential -> {
                apply(potential, terms, data.sourceLines());
                terms.clearCoefficients();
            });
        }
    }

    /** Writes the potentials to the system's topology, for a file. What came from a table file or from Java is left out. */
    public static void record(Simulation simulation) {
        for (Terms terms : simulation.system().topology().all()) {
            terms.setPotential(List.of());
            simulation.bondedPotential(terms.kind()).ifPresent(potential -> record(potential, terms));
        }
    }

    /** The same for a data file, which lists the coefficients of all types of a kind or of none. Returns the kinds left out. */
    public static List<TermKind> recordComplete(Simulation simulation) {
        record(simulation);
        List<Terms> partial = simulation.system().topology().all().stream()
                .filter(terms -> simulation.bondedPotential(terms.kind()).isPresent()
                        && terms.coefficients().size() < terms.typeCount())
                .toList();
        partial.forEach(Terms::clearCoefficients);
        return partial.stream().map(Terms::kind).toList();
    }

    /** The inverse of {@link #record}. For a kind that was saved without a potential, the simulation keeps its own. */
    static void restore(Simulation simulation) {
        for (Terms terms : simulation.system().topology().all()) {
            List<String> saved = terms.potential();
            if (saved.size() == 3 && saved.getFirst().equals(FROM_JAVA)) {
                Checkpoints.requireOwn(
                        simulation.bondedPotential(terms.kind()).map(BondedPotential::style),
                        saved.get(1),
                        terms.kind().noun() + " style " + saved.get(2));
            } else if (!saved.isEmpty()) {
                BondedPotential potential = BondedStyles.create(terms.kind(), terms.potential());
                apply(potential, terms, SourceLines.NONE);
                simulation.setBondedPotential(potential);
            }
        }
    }

    private static void record(BondedPotential potential, Terms terms) {
        terms.clearCoefficients();
        List<BondedPotential> parts = potential instanceof HybridTerms hybrid ? hybrid.parts() : List.of(potential);
        for (BondedPotential part : parts) {
            if (!BondedStyles.all(part.kind()).containsKey(part.style())) {
                terms.setPotential(List.of(FROM_JAVA, potential.style(), part.style()));
                return;
            }
        }
        terms.setPotential(Stream.concat(Stream.of(potential.style()), potential.arguments().stream())
                .toList());
        for (int type = 1; type <= terms.typeCount(); type++) {
            Optional<List<String>> words = BondedStyles.words(potential, type);
            if (words.isPresent()) {
                terms.setCoefficients(potential.style(), type, words.get());
            }
        }
    }

    private static void apply(BondedPotential potential, Terms terms, SourceLines sourceLines) {
        terms.coefficients()
                .forEach((type, words) -> sourceLines.about(List.of(terms.kind(), type), () -> {
                    try {
                        BondedStyles.set(potential, type, words, (_, _) -> {
                            throw new WhirlException("A table cannot be named in this file");
                        });
                    } catch (WhirlException e) {
                        throw new WhirlException(
                                "%s Coeffs, type %s: %s".formatted(terms.kind().title(), type, e.getMessage()), e);
                    }
                }));
    }
}
