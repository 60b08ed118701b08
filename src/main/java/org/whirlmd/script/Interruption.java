package org.whirlmd.script;

import java.io.IOException;
import java.nio.file.FileAlreadyExistsException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Optional;
import java.util.UUID;
import org.whirlmd.io.FileErrors;
import org.whirlmd.io.FileNames;
import org.whirlmd.world.World;

/** A request from another thread to end the script early, and the restart file that saves its work. */
final class Interruption {
    /** The exit status that has been asked of this process, or 0. */
    volatile int asked;

    volatile boolean hasWorkToSave;

    /** The status on which all processes have agreed, or 0. */
    int status;

    /** With none, the file gets a name that no other has. */
    Optional<String> name = Optional.empty();

    private String advice = "";

    /** Whether any process has been asked. A collective. */
    boolean isDue() {
        if (status == 0) {
            status = (int) -World.least(-asked);
        }
        return status != 0;
    }

    /** Notes what a run has left undone. */
    void cutShort(RunClock run) {
        advice = run.minimizes()
                ? ", and minimize again"
                : ", and run " + run.stopStep + " upto start " + run.startStep + " stop " + run.stopStep;
    }

    /** Writes the restart file, between commands, and says so. A collective. */
    void save(ScriptState state) {
        String warning = "WARNING: Interrupted at step " + state.simulation.step();
        if (name.equals(Optional.of("none")) || !state.simulation.hasBox()) {
            state.log.line(warning);
            return;
        }
        long step = state.simulation.step();
        // Several jobs in one folder may be told to end at the same moment, so a new name is taken last.
        Path written = name.map(pattern -> FileNames.atStep(pattern, step, 0))
                .orElseGet(() -> World.path(() -> Path.of(".whirl-" + UUID.randomUUID())));
        RestartCommands.capture(state).write(written);
        Path file = name.isPresent() ? written : World.path(() -> giveNewName(written, step));
        state.log.line(warning + ". To go on: read_restart " + file + ", define the fixes and output again" + advice);
    }

    private static Path giveNewName(Path draft, long step) {
        for (int copy = 1; ; copy++) {
            Path file = Path.of("interrupted" + (copy == 1 ? "" : "-" + copy) + "." + step + ".restart");
            try {
                return Files.move(draft, file);
            } catch (FileAlreadyExistsException taken) {
                // The next name is tried.
            } catch (IOException e) {
                throw FileErrors.cannot("rename " + draft + " to", file, e);
            }
        }
    }
}
