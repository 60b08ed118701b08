package org.whirlmd.script;

import java.util.LinkedHashMap;
import java.util.Map;
import java.util.function.BiConsumer;
import java.util.function.Function;
import org.whirlmd.model.Group;
import org.whirlmd.model.WhirlException;

/** The styles of {@code compute} or of {@code fix}, to which any family of commands may add. */
final class Styles<T> {
    /** ID and group come first. */
    private static final int STYLE_POSITION = 2;

    private final Map<String, Function<Definition, T>> makers = new LinkedHashMap<>();
    private final String command;
    private final Commands.Entry entry;

    /** Registers the command, which {@code define} carries out, calling {@link #make} when it is ready. */
    Styles(Commands commands, String command, BiConsumer<Styles<T>, Definition> define) {
        this.command = command;
        this.entry = commands.add(command, (state, arguments) -> define.accept(this, read(state, arguments)))
                .styles(STYLE_POSITION);
    }

    /** Adds a style with its keywords, in one line of Markdown. The maker reads the arguments after the style. */
    void add(String style, String keywords, Function<Definition, T> maker) {
        makers.put(style, maker);
        entry.style(style, keywords);
    }

    boolean has(String style) {
        return makers.containsKey(style);
    }

    T make(Definition definition) {
        return ScriptState.find(makers, command + " style", definition.style()).apply(definition);
    }

    private Definition read(ScriptState state, Arguments arguments) {
        String id = arguments.word("ID");
        if (!id.matches("\\w+")) {
            throw new WhirlException(
                    "The ID of a " + command + " may hold only letters, digits and underscores, unlike '" + id + "'");
        }
        Group group = state.group(arguments);
        return new Definition(
                state, id, group, arguments.choice("style", makers.keySet().toArray(String[]::new)), arguments);
    }
}
