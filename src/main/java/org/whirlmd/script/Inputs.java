package org.whirlmd.script;

import java.util.ArrayList;
import java.util.List;
import java.util.function.Supplier;
import org.whirlmd.analysis.AtomColumn;
import org.whirlmd.analysis.Chunks;
import org.whirlmd.analysis.Temperature;
import org.whirlmd.io.DumpColumn;
import org.whirlmd.model.AtomStyle;
import org.whirlmd.model.Region;
import org.whirlmd.model.WhirlException;

/** What computes and fixes take as input. Each is checked at once, and looked up again at each use, since scripts may redefine it. */
final class Inputs {
    /** The attributes that need no {@code compute property/atom}. */
    static final List<String> COMPONENTS = List.of("x", "y", "z", "vx", "vy", "vz", "fx", "fy", "fz");

    private Inputs() {}

    /** Takes references and these attributes, up to the first other word. There must be at least one. */
    static List<String> words(Arguments arguments, List<String> attributes) {
        List<String> words = new ArrayList<>();
        do {
            String word = arguments.word("values");
            if (!References.isReference(word) && !attributes.contains(word)) {
                throw arguments.unsupported("value", word);
            }
            words.add(word);
        } while (References.isReference(arguments.peek()) || attributes.contains(arguments.peek()));
        return words;
    }

    /** Expands wildcards. */
    static List<AtomColumn> atomColumns(Definition user, List<String> words) {
        return References.expand(user.state(), words, References.Over.ATOM_COLUMNS).stream()
                .map(word -> atomColumn(user, word))
                .toList();
    }

    /** The same for values of bonded terms. */
    static List<Supplier<double[]>> termColumns(ScriptState state, List<String> words) {
        return References.expand(state, words, References.Over.TERM_COLUMNS).stream()
                .map(word -> References.perTerm(state, word))
                .toList();
    }

    /** A reference or an attribute. A formula is evaluated only for the user's group, since it may fail for other atoms. */
    static AtomColumn atomColumn(Definition user, String word) {
        if (!References.isReference(word)) {
            return attribute(user.state(), word);
        }
        Supplier<double[]> values = References.perAtom(user.state(), word);
        return word.startsWith("v_")
                ? now -> user.state().variables.perAtom(word.substring(2), user.group())
                : now -> values.get();
    }

    static AtomColumn attribute(ScriptState state, String name) {
        requireAttribute(state, name);
        return AtomColumn.of(
                name.equals("proc")
                        ? system -> atom -> 0
                        : DumpColumn.named(name).values());
    }

    /** Refuses a charge or molecule id that the atom style lacks, at the line that asks for it. */
    static void requireAttribute(ScriptState state, String name) {
        AtomStyle style = MolecularSettings.of(state).style();
        if ((name.equals("q") && !style.hasCharges()) || (name.equals("mol") && !style.hasMolecules())) {
            throw new WhirlException("Atom style " + style.spelling() + " has no attribute '" + name + "'");
        }
    }

    static Supplier<Region> region(Definition definition) {
        return region(definition.state(), definition.arguments());
    }

    static Supplier<Region> region(ScriptState state, Arguments arguments) {
        String id = arguments.word("region");
        return checked(() -> ScriptState.find(state.regions, "region", id));
    }

    static Supplier<Temperature> temperature(ScriptState state, Arguments arguments) {
        String id = arguments.word("temperature compute");
        return checked(() -> Analysis.of(state).temperature(id));
    }

    static Supplier<Chunks> chunks(Definition user) {
        String id = user.arguments().word("chunk compute");
        return checked(() -> user.analysis().quantity(id, Chunks.class, "have style chunk/atom"));
    }

    static <T> Supplier<T> checked(Supplier<T> lookUp) {
        T _ = lookUp.get();
        return lookUp;
    }
}
