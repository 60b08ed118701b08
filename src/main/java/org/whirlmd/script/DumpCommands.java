package org.whirlmd.script;

import java.util.ArrayList;
import java.util.List;
import org.whirlmd.Observer;
import org.whirlmd.io.Dump;
import org.whirlmd.io.DumpColumn;
import org.whirlmd.model.Group;
import org.whirlmd.model.WhirlException;

/** {@code dump}, {@code dump_modify} and {@code undump}. */
final class DumpCommands {
    /** A dump with the observer that writes its frames. */
    record Scheduled(Dump dump, Observer observer) {}

    private DumpCommands() {}

    static void register(Commands commands) {
        commands.add("dump", DumpCommands::dump);
        commands.add("dump_modify", DumpCommands::modify);
        commands.add("undump", (state, arguments) -> remove(state, arguments.word("ID")));
    }

    private static void dump(ScriptState state, Arguments arguments) {
        String id = arguments.word("ID");
        Group group = state.group(arguments);
        String style = arguments.choice("style", "atom", "custom", "xyz");
        int interval = arguments.integer("interval", 1, Integer.MAX_VALUE);
        String file = arguments.word("file name");
        Dump dump = switch (style) {
            case "atom" -> Dump.atom(file, group);
            case "xyz" -> Dump.xyz(file, group);
            default ->
                Dump.custom(
                        file,
                        group,
                        arguments.rest("attributes").stream()
                                .map(DumpColumn::named)
                                .toList());
        };
        Observer observer = Observer.every(interval, simulation -> dump.write(simulation.step(), simulation.system()));
        if (state.dumps.putIfAbsent(id, new Scheduled(dump, observer)) != null) {
            throw new WhirlException("The dump '" + id + "' exists already");
        }
        state.simulation.addObserver(observer);
    }

    private static void modify(ScriptState state, Arguments arguments) {
        Dump dump = ScriptState.find(state.dumps, "dump", arguments.word("ID")).dump();
        do {
            switch (arguments.choice("keyword", "format", "element", "append", "sort", "flush")) {
                case "format" -> ThermoCommands.format(dump.formats(), dump.columnCount(), arguments);
                case "element" -> {
                    List<String> names = new ArrayList<>();
                    while (names.size() < state.system().types()) {
                        names.add(arguments.word("element for each atom type"));
                    }
                    dump.setElements(names);
                }
                case "append" -> dump.setAppend(arguments.flag("append value"));
                // Frames are always sorted by id and written at once, which satisfies every value of these two.
                case "sort" -> arguments.choice("sort order", "id", "off");
                default -> arguments.flag("flush value");
            }
        } while (arguments.hasNext());
    }

    static void remove(ScriptState state, String id) {
        Scheduled scheduled = ScriptState.find(state.dumps, "dump", id);
        state.dumps.remove(id);
        state.simulation.removeObserver(scheduled.observer());
        scheduled.dump().close();
    }
}
