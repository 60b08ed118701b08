package org.whirlmd.script;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.whirlmd.BondedStyles;
import org.whirlmd.force.bonded.BondedPotential;
import org.whirlmd.force.bonded.HybridTerms;
import org.whirlmd.io.FileErrors;
import org.whirlmd.io.TableFile;
import org.whirlmd.model.TermKind;
import org.whirlmd.model.Terms;
import org.whirlmd.model.TypeLabels;
import org.whirlmd.model.WhirlException;

/** {@code bond_style} and {@code bond_coeff}, and their counterparts for angles, dihedrals and impropers. */
final class BondedCommands {
    private BondedCommands() {}

    static void register(Commands commands) {
        for (TermKind kind : TermKind.values()) {
            Commands.Entry entry = commands.add(
                            kind.noun() + "_style", (state, arguments) -> style(kind, state, arguments))
                    .styles(0, "none");
            BondedStyles.all(kind)
                    .forEach((name, usage) -> entry.style(name, usage.isEmpty() ? "" : "Coefficients `" + usage + "`"));
            commands.add(kind.noun() + "_coeff", (state, arguments) -> coefficients(kind, state, arguments));
        }
    }

    /** The potentials that are set. */
    static Stream<BondedPotential> potentials(ScriptState state) {
        return Stream.of(TermKind.values()).flatMap(kind -> state.simulation.bondedPotential(kind).stream());
    }

    static void warnOfIdleTerms(ScriptState state) {
        for (Terms terms : state.system().topology().all()) {
            if (terms.typeCount() > 0
                    && state.simulation.bondedPotential(terms.kind()).isEmpty()
                    && state.system().count(terms.kind()) > 0) {
                state.log.line("WARNING: There are %1$ss but no %1$s_style, so they exert no force"
                        .formatted(terms.kind().noun()));
            }
        }
    }

    /** Reads one type of a bonded term, by its number or its label, or a range of them. */
    static Arguments.Range types(Terms terms, Arguments arguments) {
        if (terms.typeCount() == 0) {
            throw new WhirlException("The system has no " + terms.kind().noun() + " types");
        }
        if (TypeLabels.isLabel(arguments.peek())) {
            int type = terms.labels().requireType(arguments.word("label"));
            return new Arguments.Range(type, type);
        }
        return arguments.range(terms.kind().noun() + " type", terms.typeCount());
    }

    private static void style(TermKind kind, ScriptState state, Arguments arguments) {
        List<String> words =
                arguments.rest("style").stream().map(AcceleratorCommands::plain).toList();
        if (words.equals(List.of("none"))) {
            state.simulation.removeBondedPotential(kind);
        } else {
            state.simulation.setBondedPotential(BondedStyles.create(kind, words));
        }
    }

    private static void coefficients(TermKind kind, ScriptState state, Arguments arguments) {
        Terms terms = state.system().topology().of(kind);
        BondedPotential potential = state.simulation
                .bondedPotential(kind)
                .orElseThrow(() -> new WhirlException("This command needs " + kind.noun() + "_style before it"));
        Arguments.Range types = types(terms, arguments);
        List<String> words = arguments.hasNext() ? arguments.rest("coefficients") : new ArrayList<>();
        if (potential instanceof HybridTerms && !words.isEmpty()) {
            words.set(0, AcceleratorCommands.plain(words.getFirst()));
        }
        List<Path> read = new ArrayList<>();
        try {
            types.stream()
                    .forEach(type -> BondedStyles.set(potential, type, words, (file, keyword) -> {
                        read.add(PairCoefficients.locate(state, file));
                        return TableFile.readTerms(read.getLast(), keyword, state.simulation.units());
                    }));
        } catch (WhirlException e) {
            throw read.isEmpty() ? e : FileErrors.naming(read.getLast(), e);
        }
    }
}
