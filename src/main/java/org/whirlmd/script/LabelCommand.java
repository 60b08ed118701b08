package org.whirlmd.script;

import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.whirlmd.model.Terms;
import org.whirlmd.model.TypeLabels;

/** {@code labelmap}. */
final class LabelCommand {
    private LabelCommand() {}

    static void register(Commands commands) {
        commands.add("labelmap", LabelCommand::execute)
                .styles(0, "atom", "bond", "angle", "dihedral", "improper", "clear", "write");
    }

    private static void execute(ScriptState state, Arguments arguments) {
        List<TypeLabels> all = Stream.concat(
                        Stream.of(state.system().labels()),
                        state.system().topology().all().stream().map(Terms::labels))
                .toList();
        String style = arguments.choice("style", "atom", "bond", "angle", "dihedral", "improper", "clear", "write");
        switch (style) {
            case "clear" -> all.forEach(TypeLabels::clear);
            case "write" ->
                LanguageCommands.write(
                        state,
                        arguments.word("file name"),
                        false,
                        all.stream()
                                .filter(labels -> !labels.isEmpty())
                                .map(LabelCommand::asCommand)
                                .collect(Collectors.joining()));
            default -> {
                TypeLabels labels = state.labels(style);
                do {
                    labels.set(
                            arguments.integer(style + " type", 1, labels.types()),
                            arguments.word("label").strip());
                } while (arguments.hasNext());
            }
        }
    }

    /** Within triple quotes and blanks, a label may hold any character. */
    private static String asCommand(TypeLabels labels) {
        StringBuilder line = new StringBuilder("labelmap " + labels.noun());
        for (int type = 1; type <= labels.types(); type++) {
            if (labels.label(type).isPresent()) {
                line.append(' ')
                        .append(type)
                        .append(" \"\"\" ")
                        .append(labels.requireLabel(type))
                        .append(" \"\"\"");
            }
        }
        return line.append('\n').toString();
    }
}
