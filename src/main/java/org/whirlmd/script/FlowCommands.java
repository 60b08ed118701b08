package org.whirlmd.script;

import java.util.ArrayList;
import java.util.List;
import org.whirlmd.model.WhirlException;
import org.whirlmd.script.formula.Condition;

/** {@code if}, {@code include}, {@code jump}, {@code label}, {@code next} and {@code quit}. */
final class FlowCommands {
    /** A part of an {@code if}. The condition has not had its {@code $} references replaced. */
    record Branch(String condition, List<String> commands) {}

    private FlowCommands() {}

    static void register(Commands commands) {
        commands.add("if", FlowCommands::choose).keywords("`then elif else`");
        commands.add("include", (state, arguments) -> {
            Flow flow = state.session.flow;
            flow.enter(flow.loader.apply(state.path(state.variables.substitute(arguments.word("file name")))));
        });
        commands.add("jump", FlowCommands::jump).keywords("`SELF`");
        commands.add("label", (state, arguments) -> arguments.word("name"));
        commands.add("next", FlowCommands::next);
        commands.add(
                "quit",
                (state, arguments) ->
                        state.session.flow.quit(arguments.hasNext() ? arguments.integer("exit status", 0, 255) : 0));
    }

    private static void choose(ScriptState state, Arguments arguments) {
        for (Branch branch : branches(arguments)) {
            if (Condition.holds(state.variables.substitute(branch.condition()))) {
                state.session.flow.enter(branch.commands());
                return;
            }
        }
    }

    static List<Branch> branches(Arguments arguments) {
        List<Branch> branches = new ArrayList<>();
        String condition = arguments.word("condition");
        if (!arguments.take("then")) {
            throw new WhirlException(
                    "The if command needs 'then' after its condition; quote a condition that has blanks");
        }
        branches.add(new Branch(condition, commands(arguments)));
        while (arguments.take("elif")) {
            branches.add(new Branch(arguments.word("condition"), commands(arguments)));
        }
        if (arguments.take("else")) {
            branches.add(new Branch("1", commands(arguments)));
        }
        arguments.end();
        return branches;
    }

    private static List<String> commands(Arguments arguments) {
        List<String> commands = new ArrayList<>();
        do {
            commands.add(arguments.word("command"));
        } while (arguments.hasNext() && !List.of("elif", "else").contains(arguments.peek()));
        return commands;
    }

    private static void jump(ScriptState state, Arguments arguments) {
        Flow flow = state.session.flow;
        String file = arguments.word("file name");
        String label = arguments.hasNext() ? arguments.word("label") : null;
        if (flow.skipsJump) {
            flow.skipsJump = false;
        } else {
            flow.jump(file.equals("SELF") ? flow.self() : flow.loader.apply(state.path(file)), label);
        }
    }

    private static void next(ScriptState state, Arguments arguments) {
        List<String> names = arguments.rest("variable");
        if (names.stream()
                        .map(name -> state.variables.get(name).style())
                        .distinct()
                        .count()
                > 1) {
            throw new WhirlException("All variables of a next command must have the same style");
        }
        for (String name : names) {
            state.session.flow.skipsJump |= !state.variables.advance(name);
        }
    }
}
