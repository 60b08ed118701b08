package org.whirlmd.script;

import java.nio.file.Path;
import java.util.List;
import java.util.Objects;
import java.util.function.Consumer;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;
import org.whirlmd.model.WhirlException;
import org.whirlmd.script.Script.Statement;

/** Which command comes next. */
final class Flow {
    /** Counts files, branches of {@code if}, and the commands of {@code run every}. */
    static final int MAX_DEPTH = 64;

    static final Statement NOWHERE = new Statement("", 0, "");

    /** The next command of a script, and where to go on after that script's end. */
    record Place(Script script, int index, @Nullable Place caller, int depth) {
        /** Moves the innermost file to another script, and keeps or drops the branches that are open in it. */
        private Place movedTo(Script target, int start, boolean keepsBranches) {
            if (!script.isInline || caller == null) {
                return new Place(target, start, caller, depth);
            }
            Place moved = caller.movedTo(target, start, keepsBranches);
            return keepsBranches ? new Place(script, index, moved, depth) : moved;
        }

        private Script file() {
            return script.isInline && caller != null ? caller.file() : script;
        }
    }

    /** Null at the end. */
    @Nullable
    Place place;

    /** Set when {@code next} has used up a variable. */
    boolean skipsJump;

    Statement current = NOWHERE;
    Function<Path, Script> loader = Script::load;
    int exitStatus;
    private final Consumer<String> executor;

    Flow(Consumer<String> executor) {
        this.executor = executor;
    }

    /** Makes a script's commands the next ones. */
    void enter(Script script) {
        if (depth() == MAX_DEPTH) {
            throw new WhirlException("Includes and branches may nest at most " + MAX_DEPTH + " levels deep");
        }
        place = new Place(script, 0, place, depth() + 1);
    }

    void enter(List<String> commands) {
        enter(Script.inline(current, commands));
    }

    /** Executes a script at once. Returns false if it jumped out or quit. */
    boolean run(Script script) {
        Place before = place;
        Statement holder = current;
        int depth = depth();
        enter(script);
        while (advance(depth)) {
            executor.accept(current.text());
        }
        current = holder;
        return Objects.equals(place, before);
    }

    /** Makes the next command the current one, unless there is none left above this depth. */
    boolean advance(int floor) {
        while (place != null && place.depth() > floor) {
            Statement next = place.script().at(place.index());
            if (next != null) {
                current = next;
                place = new Place(place.script(), place.index() + 1, place.caller(), place.depth());
                return true;
            }
            place = place.caller();
        }
        return false;
    }

    /** The file or stream that is being executed. */
    Script self() {
        return Objects.requireNonNull(place).file();
    }

    /** Goes on in a script, from a label or else from its start. */
    void jump(Script target, @Nullable String label) {
        place = Objects.requireNonNull(place).movedTo(target, label == null ? 0 : target.indexOf(label), label == null);
    }

    void quit(int status) {
        place = null;
        exitStatus = status;
    }

    boolean hasEnded() {
        return place == null;
    }

    int depth() {
        return place == null ? 0 : place.depth();
    }
}
