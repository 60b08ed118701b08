package org.whirlmd.script;

import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.whirlmd.model.WhirlException;

/** The registry of commands. Each family adds its own. */
final class Commands {
    /** Takes its arguments and acts. Words that it leaves are an error. */
    @FunctionalInterface
    interface Command {
        void execute(ScriptState state, Arguments arguments);
    }

    private final Map<String, Command> byName = new HashMap<>();

    Commands() {
        SettingCommands.register(this);
        AcceleratorCommands.register(this);
        LatticeCommand.register(this);
        RegionCommand.register(this);
        CreationCommands.register(this);
        GroupCommand.register(this);
        SetCommands.register(this);
        VelocityCommand.register(this);
        PairCommands.register(this);
        FixCommands.register(this);
        ThermoCommands.register(this);
        DumpCommands.register(this);
        RunCommand.register(this);
        LanguageCommands.register(this);
    }

    void add(String name, Command command) {
        byName.put(name, command);
    }

    void execute(ScriptState state, List<String> words) {
        String name = words.getFirst();
        Command command = byName.get(name);
        if (command == null) {
            throw new WhirlException("Unknown or unsupported command '" + name + "'");
        }
        Arguments arguments = new Arguments(name, words.subList(1, words.size()));
        command.execute(state, arguments);
        arguments.end();
    }
}
