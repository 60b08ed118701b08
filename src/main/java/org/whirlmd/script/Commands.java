package org.whirlmd.script;

import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.stream.Stream;
import org.whirlmd.model.WhirlException;

/** The registry of commands. Each family adds its own. */
final class Commands {
    /** Takes its arguments and acts. Words that it leaves are an error. */
    @FunctionalInterface
    interface Command {
        void execute(ScriptState state, Arguments arguments);
    }

    /** A command with what the check before a run and the page of commands know of it. */
    static final class Entry {
        final Map<String, String> keywordsByStyle = new LinkedHashMap<>();
        private final Command command;
        String keywords = "";
        int stylePosition;

        private Entry(Command command) {
            this.command = command;
        }

        /** Lists the command's keywords for the reader, in one line of Markdown. */
        Entry keywords(String line) {
            keywords = line;
            return this;
        }

        /**
         * Says which argument is the style, counting from 0 after the command's name, and adds styles that have no
         * keywords of their own. The check refuses any style that is not listed.
         */
        Entry styles(int position, String... names) {
            stylePosition = position;
            Stream.of(names).forEach(name -> style(name, ""));
            return this;
        }

        /** Adds a style, with its keywords in one line of Markdown. */
        Entry style(String name, String keywords) {
            keywordsByStyle.put(name, keywords);
            return this;
        }
    }

    private final SortedMap<String, Entry> byName = new TreeMap<>();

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
        ComputeCommands.register(this);
        FixCommands.register(this);
        ThermoCommands.register(this);
        DumpCommands.register(this);
        RunCommand.register(this);
        LanguageCommands.register(this);
    }

    Entry add(String name, Command command) {
        Entry entry = new Entry(command);
        byName.put(name, entry);
        return entry;
    }

    void execute(ScriptState state, List<String> words) {
        String name = words.getFirst();
        Entry entry = byName.get(name);
        if (entry == null) {
            throw new WhirlException("Unknown or unsupported command '" + name + "'");
        }
        Arguments arguments = new Arguments(name, words.subList(1, words.size()), state.atomLabels());
        entry.command.execute(state, arguments);
        arguments.end();
    }
}
