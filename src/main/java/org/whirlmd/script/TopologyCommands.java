package org.whirlmd.script;

import java.util.Arrays;
import java.util.BitSet;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.IntStream;
import org.whirlmd.model.AtomSystem;
import org.whirlmd.model.Atoms;
import org.whirlmd.model.Group;
import org.whirlmd.model.Require;
import org.whirlmd.model.TermKind;
import org.whirlmd.model.Terms;
import org.whirlmd.model.Topology;
import org.whirlmd.model.TopologyEditor;
import org.whirlmd.model.TypeLabels;
import org.whirlmd.model.WhirlException;

/** {@code create_bonds} and {@code delete_bonds}, and what {@code set} and {@code reset_atoms} do to molecules. */
final class TopologyCommands {
    private TopologyCommands() {}

    static void register(Commands commands) {
        commands.add("create_bonds", TopologyCommands::create)
                .styles(0, "many", "single/bond", "single/angle", "single/dihedral", "single/improper")
                .keywords("With no effect `special`");
        commands.add("delete_bonds", TopologyCommands::delete)
                .styles(1, "multi", "atom", "bond", "angle", "dihedral", "improper", "stats")
                .keywords("`any undo remove special`");
    }

    /** Reads a type, and gives it to the terms of a kind whose atoms are all selected. Returns how many there are. */
    static int setTypes(ScriptState state, TermKind kind, int[] selected, Arguments arguments) {
        Terms terms = state.system().topology().of(kind);
        int type = type(terms, arguments);
        BitSet chosen =
                new TopologyEditor(state.system()).select(kind, atom -> Arrays.binarySearch(selected, atom) >= 0, true);
        chosen.stream().forEach(term -> terms.types()[term] = type);
        terms.switchedOff().andNot(chosen);
        return chosen.cardinality();
    }

    static void resetMolecules(ScriptState state, Arguments arguments) {
        TopologyEditor editor = new TopologyEditor(state.system());
        Group group = state.group(arguments);
        Atoms atoms = state.system().atoms();
        boolean compresses = true, single = false;
        int offset = -1;
        while (arguments.hasNext()) {
            switch (arguments.choice("keyword", "compress", "offset", "single")) {
                case "compress" -> compresses = arguments.flag("compress value");
                case "single" -> single = arguments.flag("single value");
                default -> offset = arguments.integer("offset", -1, Integer.MAX_VALUE);
            }
        }
        if (offset < 0) {
            offset = atoms.ranks()
                    .max(atoms.indices()
                            .filter(atom -> !group.contains(atoms, atom))
                            .map(atom -> atoms.molecules()[atom])
                            .max()
                            .orElse(0));
        }
        state.log.line("Numbered " + editor.numberMolecules(group, offset, compresses, single) + " molecules");
    }

    private static int type(Terms terms, Arguments arguments) {
        if (arguments.peek().contains("*") && !TypeLabels.isLabel(arguments.peek())) {
            throw new WhirlException("Expected one " + terms.kind().noun() + " type, not '" + arguments.peek() + "'");
        }
        return BondedCommands.types(terms, arguments).first();
    }

    private static void create(ScriptState state, Arguments arguments) {
        TopologyEditor editor = new TopologyEditor(state.system());
        Topology topology = state.system().topology();
        String style =
                arguments.choice("style", "many", "single/bond", "single/angle", "single/dihedral", "single/improper");
        if (style.equals("many")) {
            Group first = state.group(arguments), second = state.group(arguments);
            int type = type(topology.of(TermKind.BOND), arguments);
            double shortest = arguments.real("shortest distance"), longest = arguments.real("longest distance");
            Require.notNegative(longest - shortest, "The longest distance less the shortest");
            int added = editor.bondNear(first, second, type, shortest, longest);
            state.log.line(
                    "Added " + added + " bonds, new total = " + state.system().count(TermKind.BOND));
        } else {
            TermKind kind =
                    TermKind.starting(style.substring("single/".length())).orElseThrow();
            int type = type(topology.of(kind), arguments);
            editor.add(
                    kind,
                    type,
                    IntStream.range(0, kind.atoms())
                            .map(_ -> arguments.integer("atom id", 1, Integer.MAX_VALUE))
                            .toArray());
        }
        // LAMMPS lets a script put off finding the special pairs, which Whirl does as a run starts.
        if (arguments.take("special")) {
            arguments.flag("special value");
        }
        topology.forgetRemovedBonds();
    }

    private static void delete(ScriptState state, Arguments arguments) {
        AtomSystem system = state.system();
        Atoms atoms = system.atoms();
        TopologyEditor editor = new TopologyEditor(system);
        Group group = state.group(arguments);
        String style = arguments.choice("style", "multi", "atom", "bond", "angle", "dihedral", "improper", "stats");
        Optional<TermKind> only = TermKind.starting(style);
        Arguments.Range types = style.equals("atom")
                ? arguments.range("atom type", system.types())
                : only.map(kind -> typesFromZero(system.topology().of(kind), arguments))
                        .orElse(new Arguments.Range(0, 0));
        Set<String> keywords = new HashSet<>();
        while (arguments.hasNext()) {
            keywords.add(arguments.choice("keyword", "any", "undo", "remove", "special"));
        }
        for (Terms terms : system.topology().all()) {
            TermKind kind = terms.kind();
            BitSet members = editor.select(kind, atom -> group.contains(atoms, atom), !keywords.contains("any"));
            BitSet typed = style.equals("atom")
                    ? editor.select(kind, atom -> types.contains(atoms.types()[atom]), false)
                    : new BitSet();
            members.stream()
                    .filter(term -> style.equals("multi")
                            || typed.get(term)
                            || (only.equals(Optional.of(kind)) && types.contains(terms.types()[term])))
                    .forEach(term -> terms.switchedOff().set(term, !keywords.contains("undo")));
            if (keywords.contains("remove")) {
                members.and(terms.switchedOff());
                system.topology().remove(kind, members);
                terms.dealFrom(system.ranks(), terms.count());
            }
            if (terms.typeCount() > 0) {
                int all = system.count(kind),
                        off = system.ranks().sum(terms.switchedOff().cardinality());
                state.log.line(
                        "  %s total %ss, %s turned on, %s turned off".formatted(all, kind.noun(), all - off, off));
            }
        }
        if (keywords.contains("special")) {
            system.topology().forgetRemovedBonds();
        }
    }

    /** Type 0 is that of a bond that a potential has broken, which none does here. */
    private static Arguments.Range typesFromZero(Terms terms, Arguments arguments) {
        if (arguments.take("0")) {
            return new Arguments.Range(0, 0);
        }
        List<String> word = List.of(arguments.word("type").replaceFirst("^0\\*", "*"));
        return BondedCommands.types(terms, new Arguments("delete_bonds", word, terms.labels()));
    }
}
