package org.whirlmd.script;

import org.whirlmd.model.TypeLabels;

/** {@code labelmap}. */
final class LabelCommand {
    private LabelCommand() {}

    static void register(Commands commands) {
        commands.add("labelmap", LabelCommand::execute).styles(0, "atom", "clear", "write");
    }

    private static void execute(ScriptState state, Arguments arguments) {
        TypeLabels labels = state.system().labels();
        int types = state.system().types();
        switch (arguments.choice("style", "atom", "clear", "write")) {
            case "atom" -> {
                do {
                    labels.set(
                            arguments.integer("atom type", 1, types),
                            arguments.word("label").strip());
                } while (arguments.hasNext());
            }
            case "clear" -> labels.clear();
            default ->
                LanguageCommands.write(
                        state, arguments.word("file name"), false, labels.isEmpty() ? "" : asCommand(labels, types));
        }
    }

    /** Within triple quotes and blanks, a label may hold any character. */
    private static String asCommand(TypeLabels labels, int types) {
        StringBuilder line = new StringBuilder("labelmap atom");
        for (int type = 1; type <= types; type++) {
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
