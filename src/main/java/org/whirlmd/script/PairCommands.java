package org.whirlmd.script;

import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import org.whirlmd.PairStyles;
import org.whirlmd.force.Hybrid;
import org.whirlmd.force.Mixing;
import org.whirlmd.force.PairPotential;
import org.whirlmd.io.TableFile;
import org.whirlmd.model.AtomSystem;
import org.whirlmd.model.PairTable;
import org.whirlmd.model.Require;
import org.whirlmd.model.Spacing;
import org.whirlmd.model.WhirlException;

/** {@code pair_style}, {@code pair_modify} and {@code pair_write}. */
final class PairCommands {
    private PairCommands() {}

    static void register(Commands commands) {
        Commands.Entry entry = commands.add("pair_style", PairCommands::style).styles(0, "none");
        PairStyles.all().forEach((name, style) -> {
            String arguments = style.usage().substring(0, style.usage().indexOf(';'));
            entry.style(name, arguments.isEmpty() ? "" : "`" + arguments.replace("|", "/") + "`");
        });
        commands.add("pair_coeff", PairCoefficients::execute);
        commands.add("pair_modify", PairCommands::modify)
                .keywords("`mix shift tail compute pair special`; hints: `table tabinner nofdotr neigh/trim`");
        commands.add("pair_write", PairCommands::write).keywords("`r rsq bitmap`");
    }

    static PairPotential potential(ScriptState state) {
        ExpressionVariables.attach(state);
        return state.simulation
                .pairPotential()
                .orElseThrow(() -> new WhirlException("This command needs a pair_style before it"));
    }

    /** Reads the name of a sub-style, and its number if the hybrid has it more than once. */
    static PairPotential part(Hybrid hybrid, Arguments arguments) {
        String name = AcceleratorCommands.plain(arguments.word("sub-style"));
        List<PairPotential> named = hybrid.parts(PairStyles.canonical(name));
        return named.size() == 1
                ? named.getFirst()
                : named.get(arguments.integer("number of the " + name + " sub-style", 1, named.size()) - 1);
    }

    /** What is wrong with a style and its arguments, as far as they are known before the script runs. */
    static Optional<String> whyRefused(List<String> words) {
        try {
            if (words.stream().noneMatch(Unknowable::isIn)) {
                create(words);
            }
            return Optional.empty();
        } catch (WhirlException e) {
            return Optional.ofNullable(e.getMessage());
        }
    }

    private static PairPotential create(List<String> words) {
        List<String> plain = words.stream().map(AcceleratorCommands::plain).toList();
        return PairStyles.create(plain.getFirst(), plain.subList(1, plain.size()));
    }

    private static void style(ScriptState state, Arguments arguments) {
        List<String> words = arguments.rest("style");
        if (words.equals(List.of("none"))) {
            state.simulation.setPairPotential(null);
            return;
        }
        PairPotential potential = create(words);
        state.simulation
                .pairPotential()
                .filter(earlier -> earlier.style().equals(potential.style()))
                .ifPresent(potential::inherit);
        state.simulation.setPairPotential(potential);
    }

    private static void modify(ScriptState state, Arguments arguments) {
        PairPotential potential = potential(state);
        boolean isPart = arguments.take("pair");
        if (isPart) {
            if (!(potential instanceof Hybrid hybrid)) {
                throw new WhirlException("pair_modify pair needs a hybrid pair style");
            }
            potential = part(hybrid, arguments);
        }
        do {
            switch (arguments.choice(
                    "keyword",
                    "mix",
                    "shift",
                    "tail",
                    "compute",
                    "special",
                    "table",
                    "tabinner",
                    "nofdotr",
                    "neigh/trim")) {
                case "mix" -> potential.setMixing(arguments.choice("mixing rule", Mixing.class));
                case "shift" -> potential.setShifted(arguments.flag("shift value"));
                case "tail" -> potential.setTailCorrected(arguments.flag("tail value"));
                case "compute" -> potential.setComputed(arguments.flag("compute value"));
                case "special" -> special(potential, isPart, arguments);
                // These trade the accuracy of Coulomb terms for speed.
                case "table" -> arguments.integer("number of table bits", 0, Integer.SIZE);
                case "tabinner" -> arguments.real("inner cutoff");
                // These choose among ways to the same result.
                case "neigh/trim" -> arguments.flag("neigh/trim value");
                default -> {}
            }
        } while (arguments.hasNext());
    }

    private static void special(PairPotential part, boolean isPart, Arguments arguments) {
        if (!isPart) {
            throw new WhirlException(
                    "pair_modify special is for a sub-style of a hybrid: name one with pair, or use special_bonds");
        }
        String which = arguments.choice("kind of weights", "lj/coul", "lj", "coul");
        List<Double> weights = List.of(arguments.real("weight"), arguments.real("weight"), arguments.real("weight"));
        if (which.startsWith("lj")) {
            part.setSpecialVanDerWaals(weights);
        }
        if (which.endsWith("coul")) {
            part.setSpecialCoulomb(weights);
        }
    }

    private static void write(ScriptState state, Arguments arguments) {
        AtomSystem system = state.system();
        PairPotential potential = potential(state);
        int typeI = arguments.type("atom type", system.types()), typeJ = arguments.type("atom type", system.types());
        int size = arguments.integer("number of points", 2, PairTable.MOST_POINTS);
        Spacing spacing = arguments.choice("spacing", Spacing.class);
        double inner = arguments.real("inner distance"), outer = arguments.real("outer distance");
        Path file = state.path(arguments.word("file"));
        String keyword = arguments.word("keyword");
        double charges = arguments.hasNext() ? arguments.real("charge") * arguments.real("second charge") : 1;
        arguments.end();
        int count = spacing == Spacing.BITMAP
                ? 1
                        << Require.between(
                                size, 2, Integer.numberOfTrailingZeros(PairTable.MOST_POINTS), "The number of bits")
                : size;
        PairTable table =
                state.simulation.pairs().tabulate(typeI, typeJ, charges, keyword, spacing, count, inner, outer);
        TableFile.append(
                file,
                table,
                "Pair potential " + potential.style() + " for atom types " + typeI + " " + typeJ + ": i,r,energy,force",
                system.units());
    }
}
