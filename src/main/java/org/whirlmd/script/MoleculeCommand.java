package org.whirlmd.script;

import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.whirlmd.io.MoleculeFile;
import org.whirlmd.model.Molecule;
import org.whirlmd.model.Terms;
import org.whirlmd.model.WhirlException;

/** {@code molecule}, and the templates that it has defined. */
final class MoleculeCommand {
    private static final List<String> KINDS = List.of("atom", "bond", "angle", "dihedral", "improper");
    private static final List<String> OFFSETS = List.of("toff", "boff", "aoff", "doff", "ioff");

    private final Map<String, Molecule> templates = new HashMap<>();

    private MoleculeCommand() {}

    static void register(Commands commands) {
        commands.add("molecule", MoleculeCommand::define).keywords("One file; `offset toff boff aoff doff ioff scale`");
    }

    static Map<String, Molecule> templates(ScriptState state) {
        return state.part(MoleculeCommand.class, _ -> new MoleculeCommand()).templates;
    }

    private static void define(ScriptState state, Arguments arguments) {
        String id = arguments.word("ID");
        if (templates(state).containsKey(id)) {
            throw new WhirlException("There is a molecule template '" + id + "' already");
        }
        Path file = state.path(arguments.word("file name"));
        Map<String, Integer> offsets = new HashMap<>();
        double scale = 1;
        while (arguments.hasNext()) {
            String keyword = arguments.choice("keyword", "offset", "toff", "boff", "aoff", "doff", "ioff", "scale");
            if (keyword.equals("scale")) {
                scale = arguments.real("scale");
                continue;
            }
            for (String kind : keyword.equals("offset") ? KINDS : List.of(KINDS.get(OFFSETS.indexOf(keyword)))) {
                offsets.put(kind, arguments.integer("offset of " + kind + " types", 0, Terms.MAX_TYPES));
            }
        }
        Molecule molecule = MoleculeFile.read(file, new MoleculeFile.Settings(offsets, state::labels, scale));
        templates(state).put(id, molecule);
        state.log.line(
                "Read molecule template " + id + " with " + molecule.atoms().count() + " atoms");
    }
}
