package org.whirlmd.distributed.comm;

import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.Set;
import org.whirlmd.model.WhirlException;

/** The {@code WHIRL_COLL_*} variables, checked and clamped. Every process computes the same from the same variables. */
final class Settings {
    static final String PREFIX = "WHIRL_COLL_";

    /** The largest power of two that MPI's int counts can hold. */
    static final int LARGEST_MESSAGE = 1 << 30;

    private static final long SMALLEST_SEGMENT = 64;
    private static final long SMALLEST_SCRATCH = 1 << 10;
    private static final long DEFAULT_SCRATCH = 8 << 20;
    private static final long DEFAULT_LIMIT_PER_PROCESS = 8 << 10;

    /** Which algorithms the tuner may consider. */
    enum Choice {
        AUTO,
        MPI,
        OWN
    }

    /** @param fanOut 0 leaves it to the tuner */
    record Trees(Choice choice, Optional<Tree.Shape> shape, int fanOut) {}

    /** @param limit the most bytes, of all blocks together, for which dissemination is used */
    record Spread(Choice choice, long limit) {}

    final int largestMessage;
    final long largestSegment;
    final OptionalLong segment;
    final Trees broadcast;
    final Trees scatter;
    final Trees gather;
    final Spread allGather;
    final Spread allToAll;

    private final Map<String, String> variables;
    private final int processes;
    private final Set<String> known = new HashSet<>();
    private final List<String> clamps = new ArrayList<>();

    Settings(Map<String, String> variables, int processes) {
        this.variables = variables;
        this.processes = processes;
        long scratch = size("SCRATCH").orElse(DEFAULT_SCRATCH);
        if (scratch < SMALLEST_SCRATCH) {
            throw new WhirlException(
                    stated("SCRATCH") + " is too small: collectives need at least " + Sizes.text(SMALLEST_SCRATCH));
        }
        largestMessage = (int) clamped("MAX_MESSAGE", SMALLEST_SEGMENT, LARGEST_MESSAGE, "the largest count of MPI")
                .orElse(LARGEST_MESSAGE);
        largestSegment = Math.min(scratch / 2, largestMessage);
        segment = clamped(
                "SEGMENT",
                SMALLEST_SEGMENT,
                largestSegment,
                largestSegment < largestMessage ? "half the scratch space" : "the largest message");
        broadcast = trees("BROADCAST_");
        scatter = trees("SCATTER_");
        gather = trees("GATHER_");
        allGather = spread("ALLGATHER", Long.MAX_VALUE);
        allToAll = spread("ALLTOALL", scratch / 2);
        for (String name : variables.keySet()) {
            if (name.startsWith(PREFIX) && !known.contains(name)) {
                throw new WhirlException(name + " is not a setting; docs/mpi.md lists them");
            }
        }
    }

    /** One sentence on all the values that were changed. */
    Optional<String> warning() {
        return clamps.isEmpty()
                ? Optional.empty()
                : Optional.of(String.join("; ", clamps.stream().distinct().toList()));
    }

    private Trees trees(String operation) {
        List<String> shapes = List.of("auto", "mpi", "flat", "chain", "nary", "knomial");
        String word = word(operation + "TREE", shapes, word("TREE", shapes, "auto"));
        Choice choice = choice(word);
        Optional<Tree.Shape> shape = choice == Choice.OWN
                ? Optional.of(Tree.Shape.valueOf(word.toUpperCase(Locale.ROOT)))
                : Optional.empty();
        OptionalLong common = size("FANOUT");
        String fanOut = size(operation + "FANOUT").isPresent() || common.isEmpty() ? operation + "FANOUT" : "FANOUT";
        long least = word.equals("knomial") || choice == Choice.AUTO ? 2 : 1;
        return new Trees(choice, shape, (int) clamped(fanOut, least, Math.max(2, processes), "the number of processes")
                .orElse(0));
    }

    private Spread spread(String operation, long room) {
        String word = word(operation, List.of("auto", "mpi", "own"), "auto");
        String total = operation + "_LIMIT", each = total + "_PER_PROCESS";
        OptionalLong asTotal = size(total), asEach = size(each);
        long fromEach = Math.min(asEach.orElse(DEFAULT_LIMIT_PER_PROCESS), Long.MAX_VALUE / processes) * processes;
        long limit = asEach.isEmpty() ? asTotal.orElse(fromEach) : Math.min(fromEach, asTotal.orElse(fromEach));
        long used = Math.min(limit, room);
        String using = ", so the limit is " + Sizes.text(used) + " in all";
        if (asTotal.isPresent() && asEach.isPresent() && asTotal.getAsLong() != fromEach) {
            clamps.add(stated(total) + " and " + stated(each) + " disagree" + using);
        } else if (used < limit && (asTotal.isPresent() || asEach.isPresent())) {
            clamps.add(stated(asTotal.isPresent() ? total : each) + " exceeds half the scratch space" + using);
        }
        return new Spread(choice(word), used);
    }

    private static Choice choice(String word) {
        return switch (word) {
            case "auto" -> Choice.AUTO;
            case "mpi" -> Choice.MPI;
            default -> Choice.OWN;
        };
    }

    private OptionalLong clamped(String name, long least, long most, String bound) {
        OptionalLong given = size(name);
        if (given.isEmpty()) {
            return given;
        }
        long used = Math.clamp(given.getAsLong(), least, most);
        if (used != given.getAsLong()) {
            clamps.add(stated(name) + (used > given.getAsLong() ? " is too small" : " exceeds " + bound) + ", so "
                    + Sizes.text(used) + " is used");
        }
        return OptionalLong.of(used);
    }

    private OptionalLong size(String name) {
        Optional<String> text = text(name);
        OptionalLong size = Sizes.parse(text.orElse(""));
        if (text.isPresent() && size.isEmpty()) {
            throw new WhirlException(stated(name) + " is not a whole number, such as 4, 64K or 8M");
        }
        return size;
    }

    private String word(String name, List<String> allowed, String otherwise) {
        String word = text(name).orElse(otherwise).toLowerCase(Locale.ROOT);
        if (!allowed.contains(word)) {
            throw new WhirlException(stated(name) + " is none of " + String.join(", ", allowed));
        }
        return word;
    }

    private Optional<String> text(String name) {
        known.add(PREFIX + name);
        return Optional.ofNullable(variables.get(PREFIX + name))
                .map(String::strip)
                .filter(text -> !text.isEmpty());
    }

    private String stated(String name) {
        return PREFIX + name + "=" + variables.get(PREFIX + name);
    }
}
