package org.whirlmd.script;

import org.whirlmd.io.TextFile;

/** {@code print}, {@code log}, {@code echo} and {@code clear}. */
final class LanguageCommands {
    private LanguageCommands() {}

    static void register(Commands commands) {
        commands.add("print", LanguageCommands::print).keywords("`file append screen universe`");
        commands.add("log", LanguageCommands::log).keywords("`none append`");
        commands.add("echo", (state, arguments) -> state.log.setEcho(arguments.choice("style", Log.Echo.class)))
                .styles(0, "none", "screen", "log", "both");
        commands.add("clear", (state, arguments) -> {
            arguments.end();
            state.session.clear();
        });
    }

    private static void print(ScriptState state, Arguments arguments) {
        String text = state.variables.substitute(arguments.word("text"));
        boolean screen = true;
        while (arguments.hasNext()) {
            String keyword = arguments.choice("keyword", "file", "append", "screen", "universe");
            switch (keyword) {
                case "screen" -> screen = arguments.flag("screen value");
                // One process is the whole universe.
                case "universe" -> arguments.flag("universe value");
                default -> write(state, arguments.word("file name"), keyword.equals("append"), text + "\n");
            }
        }
        if (screen) {
            state.log.line(text);
        }
    }

    static void write(ScriptState state, String name, boolean append, String text) {
        try (TextFile file = TextFile.open(state.path(name), append)) {
            file.write(text);
        }
    }

    private static void log(ScriptState state, Arguments arguments) {
        String name = arguments.word("file name");
        boolean append = arguments.take("append");
        arguments.end();
        state.log.switchTo(name.equals("none") ? TextFile.none() : TextFile.open(state.path(name), append));
    }
}
