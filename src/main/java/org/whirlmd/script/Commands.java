package org.whirlmd.script;

import java.util.Collections;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.stream.Stream;
import org.apache.commons.text.similarity.LevenshteinDistance;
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

    /** Longer than any name. */
    private static final int LONGEST_COMPARED = 64;

    private final SortedMap<String, Entry> byName = new TreeMap<>();

    Commands() {
        SettingCommands.register(this);
        AcceleratorCommands.register(this);
        LatticeCommand.register(this);
        RegionCommand.register(this);
        CreationCommands.register(this);
        DataCommands.register(this);
        RestartCommands.register(this);
        DeleteCommands.register(this);
        DisplaceCommands.register(this);
        ChangeBoxCommand.register(this);
        GroupCommand.register(this);
        SetCommands.register(this);
        VelocityCommand.register(this);
        PairCommands.register(this);
        BondedCommands.register(this);
        KspaceCommands.register(this);
        TopologyCommands.register(this);
        MolecularSettings.register(this);
        MoleculeCommand.register(this);
        ComputeCommands.register(this);
        FixCommands.register(this);
        ThermoCommands.register(this);
        DumpCommands.register(this);
        RunCommand.register(this);
        MinimizeCommands.register(this);
        LanguageCommands.register(this);
        VariableCommand.register(this);
        FlowCommands.register(this);
        ShellCommand.register(this);
        LabelCommand.register(this);
        InfoCommand.register(this);
        ProcessCommands.register(this);
        BalanceCommand.register(this);
        Timeout.register(this);
    }

    Entry add(String name, Command command) {
        Entry entry = new Entry(command);
        byName.put(name, entry);
        return entry;
    }

    SortedMap<String, Entry> all() {
        return Collections.unmodifiableSortedMap(byName);
    }

    boolean has(String name) {
        return byName.containsKey(name);
    }

    boolean hasStyle(String name, String style) {
        Entry entry = byName.get(name);
        return entry != null && entry.keywordsByStyle.containsKey(AcceleratorCommands.plain(style));
    }

    /** Says so if the command or its style is not in the registry, and names the nearest that is. */
    Optional<String> whyUnsupported(List<String> words) {
        String name = words.getFirst();
        Entry entry = byName.get(name);
        if (entry == null) {
            return Optional.of(unsupported("command", name, byName.keySet()));
        }
        if (entry.keywordsByStyle.isEmpty() || words.size() <= entry.stylePosition + 1) {
            return Optional.empty();
        }
        // After a hybrid, only the names of sub-styles have a slash. Those without one take a parser to tell from
        // arguments.
        List<String> styles = words.subList(entry.stylePosition + 1, words.size());
        boolean hybrid = name.endsWith("_style") && styles.getFirst().startsWith("hybrid");
        return Stream.concat(Stream.of(styles.getFirst()), styles.stream().filter(word -> hybrid && word.contains("/")))
                .filter(style -> !hasStyle(name, style) && !Unknowable.isIn(style))
                .findFirst()
                .map(style -> unsupported(name + " style", style, entry.keywordsByStyle.keySet()))
                .or(() -> hybrid && name.equals("pair_style") ? PairCommands.whyRefused(styles) : Optional.empty());
    }

    private static String unsupported(String what, String word, Set<String> supported) {
        String start = AcceleratorCommands.plain(word.substring(0, Math.min(word.length(), LONGEST_COMPARED)));
        String nearest = Collections.min(
                supported,
                Comparator.comparing(
                        name -> LevenshteinDistance.getDefaultInstance().apply(start.toLowerCase(Locale.ROOT), name)));
        return "Unknown or unsupported " + what + " '" + word + "'; nearest supported: " + nearest;
    }

    Arguments arguments(ScriptState state, List<String> words) {
        return new Arguments(words.getFirst(), words.subList(1, words.size()), state.atomLabels());
    }

    void execute(ScriptState state, List<String> words) {
        String name = words.getFirst();
        Entry entry = byName.get(name);
        if (entry == null) {
            throw new WhirlException(unsupported("command", name, byName.keySet()));
        }
        Arguments arguments = arguments(state, words);
        String first = arguments.peek();
        entry.command.execute(state, arguments);
        arguments.end();
        if (name.endsWith("_style")) {
            state.activeStyles.put(name, AcceleratorCommands.plain(first));
        }
    }
}
