package org.whirlmd.script;

import java.util.List;
import java.util.OptionalLong;
import org.whirlmd.Simulation;
import org.whirlmd.model.WhirlException;

/** The arguments of a {@code run} command. */
final class RunRequest {
    static final List<String> NO_COMMANDS = List.of("NULL");

    long steps;
    boolean reportsEachPart = true;
    /** These follow each part. */
    List<String> commands = List.of();

    private long stepsPerPart = Long.MAX_VALUE;
    private OptionalLong start = OptionalLong.empty();
    private OptionalLong stop = OptionalLong.empty();

    RunRequest(Arguments arguments, long now) {
        long count = arguments.integer("number of steps");
        boolean upto = false;
        while (arguments.hasNext()) {
            switch (arguments.choice("keyword", "upto", "start", "stop", "pre", "post", "every")) {
                case "upto" -> upto = true;
                case "start" -> start = OptionalLong.of(arguments.integer("start step"));
                case "stop" -> stop = OptionalLong.of(arguments.integer("stop step"));
                // Every run starts from fresh lists and forces, which is never wrong.
                case "pre" -> arguments.flag("pre value");
                case "post" -> reportsEachPart = arguments.flag("post value");
                default -> {
                    stepsPerPart = arguments.integer("interval", 1, Integer.MAX_VALUE);
                    List<String> given = arguments.rest("commands");
                    commands = given.equals(NO_COMMANDS) ? List.of() : given;
                }
            }
        }
        long least = upto ? now : 0;
        long most = Simulation.MAX_STEP - now + least;
        if (count < least || count > most) {
            throw new WhirlException("The " + (upto ? "last step" : "number of steps") + " must be from " + least
                    + " to " + most + ", not " + count);
        }
        steps = count - least;
        if (start.orElse(now) < 0 || start.orElse(now) > now || stop.orElse(Long.MAX_VALUE) < now + steps) {
            throw new WhirlException(
                    "The start and stop steps must enclose the run, which goes from " + now + " to " + (now + steps));
        }
    }

    boolean hasParts() {
        return stepsPerPart < Long.MAX_VALUE;
    }

    /** The next part, when so many steps are left. */
    RunClock part(long first, long left) {
        long last = first + Math.min(left, stepsPerPart);
        return new RunClock(first, last, start.orElse(first), stop.orElse(last));
    }
}
