package org.whirlmd.script;

import java.util.ArrayList;
import java.util.List;
import java.util.function.IntPredicate;
import org.whirlmd.io.Numbers;
import org.whirlmd.model.AtomSystem;
import org.whirlmd.model.Atoms;
import org.whirlmd.model.Group;
import org.whirlmd.model.WhirlException;

/** {@code group}. */
final class GroupCommand {
    private GroupCommand() {}

    static void register(Commands commands) {
        commands.add("group", GroupCommand::execute);
    }

    private static void execute(ScriptState state, Arguments arguments) {
        AtomSystem system = state.system();
        String name = arguments.word("ID");
        String style = arguments.choice(
                "style", "region", "type", "id", "union", "intersect", "subtract", "empty", "clear", "delete");
        switch (style) {
            case "delete" -> delete(state, system.group(name));
            case "clear" -> system.clearGroup(system.group(name));
            default -> {
                Group group = system.defineGroup(name, selection(state, style, arguments));
                state.log.line(system.members(group).length + " atoms in group " + name);
            }
        }
    }

    private static void delete(ScriptState state, Group group) {
        if (state.fixes.values().stream().anyMatch(fix -> fix.group().equals(group))
                || state.dumps.values().stream()
                        .anyMatch(output -> output.dump().group().equals(group))) {
            throw new WhirlException(
                    "The group '" + group.name() + "' is used by a fix or dump, so it cannot be deleted");
        }
        state.system().deleteGroup(group);
    }

    private static IntPredicate selection(ScriptState state, String style, Arguments arguments) {
        AtomSystem system = state.system();
        Atoms atoms = system.atoms();
        return switch (style) {
            case "empty" -> atom -> false;
            case "region" -> system.within(state.region(arguments));
            case "type", "id" -> {
                IntPredicate wanted = numbers(arguments);
                int[] values = style.equals("type") ? atoms.types() : atoms.ids();
                yield atom -> wanted.test(values[atom]);
            }
            default -> {
                int first = state.group(arguments).bit();
                int others = !arguments.hasNext() && style.equals("union")
                        ? 0
                        : arguments.rest("second group").stream()
                                .mapToInt(name -> system.group(name).bit())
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

    /** A comparison such as {@code <= 5} or {@code <> 2 7}, or a list of numbers and sequences. */
    private static IntPredicate numbers(Arguments arguments) {
        if (!List.of("<", "<=", ">", ">=", "==", "!=", "<>").contains(arguments.peek())) {
            List<Sequence> sequences = new ArrayList<>();
            for (String word : arguments.rest("values")) {
                sequences.add(Sequence.parse(word));
            }
            return value -> sequences.stream().anyMatch(sequence -> sequence.contains(value));
        }
        String operator = arguments.word("operator");
        long bound = arguments.integer("value");
        long upper = operator.equals("<>") ? arguments.integer("upper value") : bound;
        return switch (operator) {
            case "<" -> value -> value < bound;
            case "<=" -> value -> value <= bound;
            case ">" -> value -> value > bound;
            case ">=" -> value -> value >= bound;
            case "!=" -> value -> value != bound;
            default -> value -> value >= bound && value <= upper;
        };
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
