package org.whirlmd.script;

import java.util.List;
import org.whirlmd.force.LennardJones;
import org.whirlmd.force.Mixing;
import org.whirlmd.io.Numbers;
import org.whirlmd.model.WhirlException;

/** {@code pair_style}, {@code pair_coeff} and {@code pair_modify}. */
final class PairCommands {
    private PairCommands() {}

    static void register(Commands commands) {
        commands.add("pair_style", PairCommands::style)
                .styles(0, "lj/cut", "none")
                .style("zero", "`nocoeff full`");
        commands.add("pair_coeff", PairCommands::coefficients);
        commands.add("pair_modify", PairCommands::modify).keywords("`mix shift tail`; hints: `table tabinner`");
    }

    private static void style(ScriptState state, Arguments arguments) {
        String style = arguments.choice("style", "lj/cut", "zero", "none");
        if (style.equals("none")) {
            state.simulation.setPairPotential(null);
            return;
        }
        double cutoff = arguments.real("cutoff");
        boolean zero = style.equals("zero");
        boolean ignoresCoefficients = false;
        while (zero && arguments.hasNext()) {
            // The keyword full picks a form of neighbour list, which changes no result.
            ignoresCoefficients |=
                    arguments.choice("keyword", "nocoeff", "full").equals("nocoeff");
        }
        // Naming the same style again keeps its coefficients and settings.
        state.simulation.setPairPotential(state.simulation
                .pairPotential()
                .filter(potential -> potential.style().equals(style))
                .orElseGet(() -> zero ? LennardJones.zero(cutoff) : new LennardJones(cutoff))
                .setIgnoresCoefficients(ignoresCoefficients)
                .setCutoff(cutoff));
    }

    private static void coefficients(ScriptState state, Arguments arguments) {
        int types = state.system().types();
        LennardJones potential = potential(state);
        Arguments.Range first = arguments.range("atom type", types);
        Arguments.Range second = arguments.range("atom type", types);
        List<String> words = arguments.hasNext() ? arguments.rest("coefficients") : List.of();
        List<Double> values = potential.ignoresCoefficients()
                ? List.of()
                : words.stream().map(Numbers::real).toList();
        if (first.first() == first.last() && second.first() == second.last()) {
            potential.set(first.first(), second.first(), values);
        } else if (first.first() > second.last()) {
            throw new WhirlException("These ranges of atom types hold no pair I J with I <= J");
        } else {
            first.stream().forEach(i -> second.stream().filter(j -> i <= j).forEach(j -> potential.set(i, j, values)));
        }
    }

    private static void modify(ScriptState state, Arguments arguments) {
        LennardJones potential = potential(state);
        do {
            switch (arguments.choice("keyword", "mix", "shift", "tail", "table", "tabinner")) {
                case "mix" -> potential.setMixing(arguments.choice("mixing rule", Mixing.class));
                case "shift" -> potential.setShifted(arguments.flag("shift value"));
                // These trade the accuracy of Coulomb terms for speed.
                case "table" -> arguments.integer("number of table bits", 0, Integer.SIZE);
                case "tabinner" -> arguments.real("inner cutoff");
                default -> potential.setTailCorrected(arguments.flag("tail value"));
            }
        } while (arguments.hasNext());
    }

    private static LennardJones potential(ScriptState state) {
        return state.simulation
                .pairPotential()
                .orElseThrow(() -> new WhirlException("This command needs a pair_style before it"));
    }
}
