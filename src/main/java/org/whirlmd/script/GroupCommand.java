package org.whirlmd.script;

import java.util.Arrays;
import java.util.List;
import java.util.function.IntPredicate;
import java.util.function.LongSupplier;
import java.util.function.UnaryOperator;
import org.whirlmd.io.Numbers;
import org.whirlmd.model.AtomEditor;
import org.whirlmd.model.AtomSystem;
import org.whirlmd.model.Atoms;
import org.whirlmd.model.Group;
import org.whirlmd.model.WhirlException;

/** {@code group}. */
final class GroupCommand {
    private static final List<String> STYLES = List.of(
            "region",
            "type",
            "id",
            "molecule",
            "include",
            "variable",
            "union",
            "intersect",
            "subtract",
            "empty",
            "clear",
            "delete",
            "dynamic",
            "static");

    private GroupCommand() {}

    static void register(Commands commands) {
        commands.add("group", GroupCommand::execute)
                .styles(1, STYLES.toArray(String[]::new))
                .style("dynamic", "`region var every`");
    }

    private static void execute(ScriptState state, Arguments arguments) {
        AtomSystem system = state.system();
        String name = arguments.word("ID");
        String style = arguments.choice("style", STYLES.toArray(String[]::new));
        switch (style) {
            case "delete" -> delete(state, system.group(name));
            case "clear" -> system.clearGroup(system.group(name));
            case "dynamic" -> DynamicGroups.of(state).define(name, arguments);
            case "static" -> DynamicGroups.of(state).freeze(system.group(name));
            default -> {
                Group group = system.defineGroup(name, selection(state, name, style, arguments));
                state.log.line(system.count(group) + " atoms in group " + name);
            }
        }
    }

    private static void delete(ScriptState state, Group group) {
        if (state.fixes.values().stream().anyMatch(fix -> fix.group().equals(group))
                || Analysis.of(state).uses(group)
                || state.dumps.values().stream()
                        .anyMatch(output -> output.dump.group().equals(group))) {
            throw new WhirlException(
                    "The group '" + group.name() + "' is used by a fix, compute or dump, so it cannot be deleted");
        }
        DynamicGroups.of(state).requireNoChild(group);
        state.system().deleteGroup(group);
        DynamicGroups.of(state).freeze(group);
    }

    private static IntPredicate selection(ScriptState state, String id, String style, Arguments arguments) {
        AtomSystem system = state.system();
        Atoms atoms = system.atoms();
        return switch (style) {
            case "empty" -> atom -> false;
            case "region" -> system.within(state.region(arguments));
            case "variable" -> Selections.nonzero(state, arguments.word("variable"));
            case "include" -> {
                arguments.choice("include value", "molecule");
                int[] whole = new AtomEditor(system).wholeMolecules(system.members(system.group(id)));
                yield atom -> Arrays.binarySearch(whole, atom) >= 0;
            }
            case "type", "id", "molecule" -> {
                IntPredicate wanted =
                        numbers(arguments, style.equals("type") ? arguments::numbered : UnaryOperator.identity());
                int[] values =
                        style.equals("type") ? atoms.types() : style.equals("id") ? atoms.ids() : atoms.molecules();
                yield atom -> wanted.test(values[atom]);
            }
            default -> {
                int first = bit(system, arguments.word("group"));
                int others = !arguments.hasNext() && style.equals("union")
                        ? 0
                        : arguments.rest("second group").stream()
                                .mapToInt(name -> bit(system, name))
                                .reduce(0, (a, b) -> a | b);
                int[] bits = atoms.groups();
                yield switch (style) {
                    case "union" -> atom -> (bits[atom] & (first | others)) != 0;
                    case "intersect" -> atom -> (~bits[atom] & (first | others)) == 0;
                    default -> atom -> (bits[atom] & first) != 0 && (bits[atom] & others) == 0;
                };
            }
        };
    }

    private static int bit(AtomSystem system, String name) {
        return system.requireStatic(system.group(name), "A combination of groups")
                .bit();
    }

    /** A comparison such as {@code <= 5} or {@code <> 2 7}, or a list of numbers and sequences. */
    private static IntPredicate numbers(Arguments arguments, UnaryOperator<String> labelToNumber) {
        LongSupplier bounds = () -> Numbers.integer(labelToNumber.apply(arguments.word("value")));
        if (arguments.take("<>")) {
            long lower = bounds.getAsLong();
            long upper = bounds.getAsLong();
            return value -> value >= lower && value <= upper;
        }
        if (Comparison.SYMBOLS.contains(arguments.peek())) {
            Comparison comparison = Comparison.read(arguments);
            long bound = bounds.getAsLong();
            return value -> comparison.holds(value, (double) bound);
        }
        List<Sequence> all = arguments.rest("values").stream()
                .map(labelToNumber)
                .map(Sequence::parse)
                .toList();
        // Generated scripts list thousands of single ids.
        long[] singles = all.stream().mapToLong(Sequence::first).sorted().toArray();
        List<Sequence> longer = all.stream()
                .filter(sequence -> sequence.last() > sequence.first())
                .toList();
        return value -> Arrays.binarySearch(singles, value) >= 0
                || longer.stream().anyMatch(sequence -> sequence.contains(value));
    }

    /** {@code first}, {@code first:last} or {@code first:last:stride}. */
    private record Sequence(long first, long last, long stride) {
        static Sequence parse(String word) {
            String[] parts = word.split(":", 3);
            long first = Numbers.integer(parts[0]);
            long last = parts.length > 1 ? Numbers.integer(parts[1]) : first;
            long stride = parts.length > 2 ? Numbers.integer(parts[2]) : 1;
            if (last < first || stride < 1) {
                throw new WhirlException("The sequence '" + word + "' must rise");
            }
            return new Sequence(first, last, stride);
        }

        boolean contains(int value) {
            return value >= first && value <= last && (value - first) % stride == 0;
        }
    }
}
