package org.whirlmd.script;

import java.util.Arrays;
import java.util.function.IntPredicate;
import org.whirlmd.model.AtomEditor;
import org.whirlmd.model.AtomSystem;
import org.whirlmd.model.Group;
import org.whirlmd.model.Ranks;
import org.whirlmd.model.Ranmar;
import org.whirlmd.model.Region;
import org.whirlmd.model.TopologyEditor;
import org.whirlmd.model.WhirlException;

/** {@code delete_atoms} and {@code reset_atoms}. */
final class DeleteCommands {
    private DeleteCommands() {}

    static void register(Commands commands) {
        commands.add("delete_atoms", DeleteCommands::delete)
                .styles(0, "group", "region", "overlap", "variable")
                .style("random", "`fraction count`")
                .keywords("`compress condense bond mol`");
        commands.add("reset_atoms", DeleteCommands::reset)
                .styles(0)
                .style("id", "`sort`")
                .style("image", "")
                .style("mol", "`compress offset single`");
    }

    private static void delete(ScriptState state, Arguments arguments) {
        AtomSystem system = state.system();
        AtomEditor editor = new AtomEditor(system);
        int[] doomed = switch (arguments.choice("style", "group", "region", "overlap", "random", "variable")) {
            case "group" -> system.members(state.group(arguments));
            case "region" -> system.select(system.within(state.region(arguments)));
            case "variable" -> system.select(Selections.nonzero(state, arguments.word("variable")));
            case "random" -> random(state, arguments);
            default -> {
                double distance = arguments.real("cutoff");
                yield editor.overlapping(state.group(arguments), state.group(arguments), distance);
            }
        };
        boolean compresses = true;
        boolean condenses = false;
        boolean cutsBonds = false;
        boolean wholeMolecules = false;
        boolean molecular = system.atoms().style().hasMolecules();
        while (arguments.hasNext()) {
            String keyword = arguments.choice("keyword", "compress", "condense", "bond", "mol");
            boolean on = arguments.flag(keyword + " value");
            switch (keyword) {
                case "compress" -> {
                    compresses = on;
                    condenses &= !on;
                }
                case "condense" -> condenses = on;
                case "bond" -> cutsBonds = on;
                default -> wholeMolecules = on;
            }
        }
        if ((cutsBonds || wholeMolecules) && !molecular) {
            throw new WhirlException("Atom style " + system.atoms().style().spelling()
                    + " has no bonds or molecules for 'bond yes' or 'mol yes'");
        }
        doomed = wholeMolecules ? editor.wholeMolecules(doomed) : doomed;
        int cut = editor.delete(doomed);
        if (cut > 0 && !cutsBonds) {
            state.log.line("WARNING: Also deleted " + cut
                    + " bonded terms that joined deleted atoms to others, as with 'bond yes'");
        }
        if (condenses) {
            editor.closeGapsInIds();
        } else if (compresses && !molecular) {
            editor.renumber();
        }
        state.log.line("Deleted " + system.ranks().sum(doomed.length) + " atoms, new total = " + system.atomCount());
    }

    private static int[] random(ScriptState state, Arguments arguments) {
        AtomSystem system = state.system();
        boolean byCount = arguments.choice("random style", "fraction", "count").equals("count");
        double amount = byCount ? arguments.integer("count", 0, Integer.MAX_VALUE) : Selections.fraction(arguments);
        boolean strict = arguments.flag("exactness");
        Group group = state.group(arguments);
        IntPredicate inside = system.within(arguments.take("NULL") ? Region.EVERYWHERE : state.region(arguments));
        Ranmar random = new Ranmar(arguments.seed());
        int[] eligible = Arrays.stream(system.members(group)).filter(inside).toArray();
        Ranks ranks = system.ranks();
        int all = ranks.sum(eligible.length);
        if (!byCount) {
            return strict
                    ? random.subset(ranks, eligible, (long) (amount * all))
                    : random.filter(ranks, eligible, draw -> draw <= amount);
        }
        if (amount > all && !strict) {
            state.log.line("WARNING: Only " + all + " atoms can be deleted");
            return eligible;
        }
        return random.subset(ranks, eligible, (long) amount);
    }

    private static void reset(ScriptState state, Arguments arguments) {
        switch (arguments.choice("style", "id", "image", "mol")) {
            case "mol" -> TopologyCommands.resetMolecules(state, arguments);
            case "image" -> new TopologyEditor(state.system()).centerImages(state.group(arguments));
            default -> resetIds(new AtomEditor(state.system()), arguments);
        }
    }

    private static void resetIds(AtomEditor editor, Arguments arguments) {
        boolean sorts = arguments.take("sort") && arguments.flag("sort value");
        arguments.end();
        if (sorts) {
            editor.renumberByPosition();
        } else {
            editor.renumber();
        }
    }
}
