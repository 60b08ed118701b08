package org.whirlmd.script;

import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import org.whirlmd.Simulation;
import org.whirlmd.execution.Decomposition;
import org.whirlmd.world.World;

/** What lasts as long as an interpreter does, even through {@code clear}. */
final class Session {
    private static final int ATOMS_WORTH_COLLECTING = 500_000;

    final Simulation simulation;
    final Log log;
    final Progress progress;
    final Commands commands;
    /** Whether this session only follows a script for its check, and must leave the simulation and files alone. */
    final boolean isRehearsal;

    final Variables variables = new Variables(this);
    final Flow flow = new Flow(this::execute);
    final Interruption interruption = new Interruption();
    /** What {@code shell putenv} has set. */
    final Map<String, String> exported = new HashMap<>();

    private final long startNanos = World.nanoTime();

    /** Where relative file names start. */
    Path folder = Path.of("");

    boolean allowsShell = true;
    boolean skipsRuns;
    Optional<Journal> journal = Optional.empty();
    ScriptState state;

    Session(Simulation simulation, Log log, Progress progress, Commands commands, boolean isRehearsal) {
        this.simulation = simulation;
        this.log = log;
        this.progress = progress;
        this.commands = commands;
        this.isRehearsal = isRehearsal;
        this.state = new ScriptState(this);
    }

    private void execute(String line) {
        if (interruption.isDue()) {
            flow.quit(0);
            return;
        }
        log.command(line);
        String code = Syntax.withoutComment(line);
        String substituted = variables.substitute(code);
        if (!substituted.equals(code)) {
            log.command(substituted);
        }
        List<String> words = Syntax.words(substituted);
        if (!words.isEmpty()) {
            World.requireSame(
                    substituted,
                    "The processes disagree about a value in this command. Do all hosts have the same Java and Whirl?");
            commands.execute(state, words);
            // An error in the next command must not end the job while the first process is still writing for this one.
            World.meet();
        }
    }

    /** Starts afresh, but for the variables. Those of style atomfile go with their atoms. */
    void clear() {
        journal.ifPresent(own -> own.noteLeaving(simulation));
        boolean large = simulation.hasBox() && simulation.system().atomCount() > ATOMS_WORTH_COLLECTING;
        state.close();
        simulation.clear();
        simulation.setDecomposition(Decomposition.AUTOMATIC);
        variables.all().forEach((name, variable) -> {
            if (variable.style() == Variable.Style.ATOMFILE) {
                variables.delete(name);
            }
        });
        state = new ScriptState(this);
        if (large) {
            // The next system then reuses the memory, where the heap would rather grow into fresh pages.
            System.gc();
        }
    }

    @Nullable
    String environment(String name) {
        return World.optionalText(() -> Optional.ofNullable(exported.getOrDefault(name, System.getenv(name))))
                .orElse(null);
    }

    /** The wall time since the start. */
    double seconds() {
        return (World.nanoTime() - startNanos) * 1e-9;
    }
}
