package org.whirlmd.script;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * Remembers how the check of a script has arrived at each jump and fork, so that it ends. The first arrivals go on as
 * they are. Later ones keep only the facts that all of them share, and stop once those no longer change.
 */
final class Courses {
    /** Enough for a loop over a list of styles or files, and short enough to add little to the start-up time. */
    private static final int EXACT_ARRIVALS = 16;

    /**
     * What two courses must have in common to be merged.
     *
     * @param faultless whether no problem lay on the way
     */
    record Position(Flow.@Nullable Place place, boolean skipsJump, Path folder, boolean faultless) {}

    /** The variables, and the names of the files that may have been written. */
    record Facts(Map<String, Variable> variables, Set<String> written) {
        private Facts sharedWith(Facts other) {
            Map<String, Variable> shared = new HashMap<>(variables);
            shared.putAll(other.variables);
            shared.replaceAll((name, variable) ->
                    Objects.equals(variables.get(name), other.variables.get(name)) ? variable : new Variable.Unknown());
            Set<String> either = new HashSet<>(written);
            either.addAll(other.written);
            return new Facts(shared, either);
        }
    }

    /** One way through a script, as far as it has been followed. */
    record Course(Position position, Facts facts) {}

    private final Map<Position, List<Facts>> arrivals = new HashMap<>();

    /** The course to go on with, unless it could show nothing new. */
    Optional<Course> arrive(Course course) {
        List<Facts> earlier = arrivals.computeIfAbsent(course.position(), _ -> new ArrayList<>());
        Facts facts = earlier.size() < EXACT_ARRIVALS
                ? course.facts()
                : course.facts().sharedWith(earlier.getLast());
        if (earlier.contains(facts)) {
            return Optional.empty();
        }
        if (earlier.size() > EXACT_ARRIVALS) {
            earlier.removeLast();
        }
        earlier.add(facts);
        return Optional.of(new Course(course.position(), facts));
    }
}
