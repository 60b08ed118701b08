package org.whirlmd.script;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.function.IntSupplier;
import java.util.function.Supplier;
import java.util.zip.Deflater;
import org.whirlmd.io.Dump;
import org.whirlmd.io.DumpColumn;
import org.whirlmd.io.ImageDump;
import org.whirlmd.model.Group;
import org.whirlmd.model.Ranks;
import org.whirlmd.model.WhirlException;

/** {@code dump}, {@code write_dump} and {@code undump}. */
final class DumpCommands {
    private static final List<String> STYLES = List.of(
            "atom",
            "custom",
            "xyz",
            "extxyz",
            "cfg",
            "dcd",
            "image",
            "local",
            "yaml",
            "atom/gz",
            "custom/gz",
            "local/gz",
            "xyz/gz",
            "cfg/gz");

    /** Closes a script's dumps at its end. */
    private record Closer(ScriptState state) implements AutoCloseable {
        /** Closes the rest even if one fails. */
        @Override
        public void close() {
            for (String id : state.dumps.keySet().stream().limit(1).toList()) {
                try (var _ = this) {
                    remove(state, id);
                }
            }
        }
    }

    private DumpCommands() {}

    static void register(Commands commands) {
        commands.add("dump", DumpCommands::dump)
                .styles(2, STYLES.toArray(String[]::new))
                .style("image", ImageStyle.KEYWORDS);
        commands.add("write_dump", DumpCommands::writeOnce)
                .styles(1, STYLES.toArray(String[]::new))
                .keywords("`modify`");
        commands.add("undump", (state, arguments) -> remove(state, arguments.word("ID")));
        DumpModify.register(commands);
    }

    private static void dump(ScriptState state, Arguments arguments) {
        String id = arguments.word("ID");
        if (state.dumps.containsKey(id)) {
            throw new WhirlException("The dump '" + id + "' exists already");
        }
        Group group = state.group(arguments);
        String style = arguments.choice("style", STYLES.toArray(String[]::new));
        ScriptDump output = read(state, group, style, arguments.integer("interval", 1, Integer.MAX_VALUE), arguments);
        arguments.end();
        if (List.of("cfg", "image").contains(output.style)
                && !output.dump.files().isSeries()) {
            throw new WhirlException("A file of style " + style + " holds one frame, so its name needs a *");
        }
        if (state.dumps.values().stream().anyMatch(other -> other.dump.files().sharesNames(output.dump.files()))) {
            state.log.line("WARNING: Another dump writes to the same file, so each will overwrite the other's frames");
        }
        state.part(Closer.class, Closer::new);
        state.dumps.put(id, output);
        output.schedule();
    }

    private static void writeOnce(ScriptState state, Arguments arguments) {
        Group group = state.group(arguments);
        String style = arguments.choice("style", STYLES.toArray(String[]::new));
        try (ScriptDump output = read(state, group, style, 1, arguments)) {
            if (arguments.take("modify")) {
                new DumpModify(state, output, arguments).execute();
            }
            arguments.end();
            output.write();
        }
    }

    private static ScriptDump read(ScriptState state, Group group, String style, int interval, Arguments arguments) {
        String file = state.path(arguments.word("file name")).toString();
        OutputInterval steps = new OutputInterval.Steps(interval);
        if (style.equals("image")) {
            ImageStyle picture = new ImageStyle(state, arguments);
            return new ScriptDump(state, style, new ImageDump(file, group, picture::compose), picture, steps);
        }
        String plain = style.replace("/gz", "");
        Dump dump = switch (plain) {
            case "atom" -> Dump.atom(file, group);
            case "custom" -> Dump.custom(file, group, columns(state, arguments));
            case "yaml" -> Dump.yaml(file, group, columns(state, arguments));
            case "cfg" -> Dump.cfg(file, group, columns(state, arguments));
            case "local" -> local(state, file, words(arguments));
            case "xyz" -> Dump.xyz(file, group);
            case "extxyz" -> Dump.extendedXyz(file, group);
            default -> Dump.dcd(file, group, interval);
        };
        if (!plain.equals(style)) {
            dump.files().setCompression(Deflater.DEFAULT_COMPRESSION);
        }
        return new ScriptDump(state, plain, dump, null, steps);
    }

    private static List<String> words(Arguments arguments) {
        List<String> words = new ArrayList<>();
        do {
            words.add(arguments.word("attributes"));
        } while (arguments.hasNext() && !arguments.peek().equals("modify"));
        return words;
    }

    private static List<DumpColumn> columns(ScriptState state, Arguments arguments) {
        return References.expand(state, words(arguments), References.Over.ATOM_COLUMNS).stream()
                .map(word -> column(state, word))
                .toList();
    }

    private static Dump local(ScriptState state, String file, List<String> words) {
        List<DumpColumn> columns = new ArrayList<>();
        List<Supplier<double[]>> sources = new ArrayList<>();
        IntSupplier rows = () -> commonLength(state.system().ranks(), sources, file);
        for (String word : References.expand(state, words, References.Over.TERM_COLUMNS)) {
            if (word.equals("index")) {
                columns.add(new DumpColumn(word, DumpColumn.Kind.INTEGER, system -> {
                    long before = system.ranks()
                            .starts(rows.getAsInt())[system.ranks().rank()];
                    return row -> (double) (before + row + 1);
                }));
            } else {
                sources.add(References.perTerm(state, word));
                columns.add(column(word, sources.getLast()));
            }
        }
        if (sources.isEmpty()) {
            throw new WhirlException("A local dump needs the values of a compute");
        }
        return Dump.local(file, columns, rows);
    }

    private static int commonLength(Ranks ranks, List<Supplier<double[]>> sources, String file) {
        long[] own = sources.stream().mapToLong(source -> source.get().length).toArray();
        long[] lengths = Arrays.stream(ranks.sum(own.clone())).distinct().toArray();
        if (ranks.any(Arrays.stream(own).anyMatch(length -> length != own[0]))) {
            throw new WhirlException("The columns of " + file
                    + (lengths.length > 1
                            ? " differ in length: " + Arrays.toString(lengths)
                            : " are not about the same terms"));
        }
        return (int) own[0];
    }

    /** An attribute of atoms, or a reference to per-atom values. */
    static DumpColumn column(ScriptState state, String word) {
        if (!References.isReference(word)) {
            Inputs.requireAttribute(state, word);
            return DumpColumn.named(word);
        }
        return column(word, References.perAtom(state, word));
    }

    private static DumpColumn column(String name, Supplier<double[]> source) {
        return new DumpColumn(name, DumpColumn.Kind.REAL, _ -> {
            double[] values = source.get();
            return atom -> values[atom];
        });
    }

    private static void remove(ScriptState state, String id) {
        ScriptDump output = ScriptState.find(state.dumps, "dump", id);
        state.dumps.remove(id);
        output.close();
    }
}
