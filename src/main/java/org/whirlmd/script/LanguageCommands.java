package org.whirlmd.script;

import java.nio.file.Path;
import org.whirlmd.io.TextFile;
import org.whirlmd.script.formula.Formula;

/** {@code variable} and {@code print}. */
final class LanguageCommands {
    private LanguageCommands() {}

    static void register(Commands commands) {
        commands.add("variable", LanguageCommands::variable);
        commands.add("print", LanguageCommands::print);
    }

    private static void variable(ScriptState state, Arguments arguments) {
        Variables variables = state.variables;
        String name = arguments.word("name");
        switch (arguments.choice("style", "index", "equal", "string", "delete")) {
            case "index" -> variables.defineIndex(name, arguments.rest("value").getFirst());
            case "equal" -> variables.defineEqual(name, Formula.parse(arguments.word("formula")));
            case "string" -> variables.defineString(name, variables.substitute(arguments.word("text")));
            default -> variables.delete(name);
        }
    }

    private static void print(ScriptState state, Arguments arguments) {
        String text = state.variables.substitute(arguments.word("text"));
        boolean screen = true;
        while (arguments.hasNext()) {
            String keyword = arguments.choice("keyword", "file", "append", "screen");
            if (keyword.equals("screen")) {
                screen = arguments.flag("screen value");
            } else {
                try (TextFile file = TextFile.open(Path.of(arguments.word("file name")), keyword.equals("append"))) {
                    file.write(text + "\n");
                }
            }
        }
        if (screen) {
            state.log.line(text);
        }
    }
}
