package org.whirlmd.differential;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.function.Consumer;
import org.whirlmd.Simulation;
import org.whirlmd.cli.Jobs;
import org.whirlmd.execution.Backend;
import org.whirlmd.execution.Execution;
import org.whirlmd.execution.ListMode;
import org.whirlmd.execution.Precision;
import org.whirlmd.model.Units;
import org.whirlmd.script.Interpreter;
import org.whirlmd.script.Log;
import org.whirlmd.script.Progress;

/**
 * Whirl in this JVM. Its name joins these words with hyphens: {@code host}, {@code device} or {@code split};
 * {@code mixed} in place of double precision; {@code threads} for three host threads; and a number of processes, which
 * threads play, or {@code several} for 2, 3 or 4 by the seed.
 */
record Whirl(String name) implements Runner {
    /** The bounds of docs/accuracy.md on forces in mixed precision, and of docs/potentials.md on tables in double. */
    static final double MIXED_ERROR = 2e-5, DOUBLE_ERROR = 2e-12;

    Whirl {
        if (!name.matches("(host|device|split)(-mixed)?(-threads)?(-several|-[2-9])?")) {
            throw new IllegalArgumentException("There is no runner " + name);
        }
    }

    @Override
    public double error(Sample sample) {
        return is("mixed") ? MIXED_ERROR : DOUBLE_ERROR;
    }

    @Override
    public void run(Sample sample, Path room) throws IOException {
        StringBuilder screen = new StringBuilder();
        try {
            if (processes(sample) == 1) {
                run(sample, room, _ -> {}, screen);
            } else {
                Jobs.together(
                        processes(sample),
                        world -> run(
                                sample,
                                room,
                                simulation -> simulation.distribute(world),
                                world.rank() == 0 ? screen : new StringBuilder()));
            }
        } finally {
            Files.writeString(room.resolve("screen.txt"), screen);
        }
    }

    private void run(Sample sample, Path room, Consumer<Simulation> prepare, StringBuilder screen) {
        Log log = new Log(screen::append, _ -> {}, Log.Echo.NONE);
        try (Simulation simulation = new Simulation(Units.LJ, execution(sample));
                Interpreter interpreter = new Interpreter(simulation, log, Progress.NONE)) {
            prepare.accept(simulation);
            interpreter.command("shell cd \"" + room + "\"");
            interpreter.run(room.resolve("test.in"));
        }
    }

    /** What must not change a result varies with the seed. A thin skin makes even a short run rebuild and migrate. */
    private Execution execution(Sample sample) {
        int seed = sample.seed();
        Execution execution = Execution.defaults()
                .withBackend(is("host") ? Backend.HOST : Backend.DEVICE)
                .withPrecision(is("mixed") ? Precision.MIXED : Precision.DOUBLE)
                .withThreads(is("threads") ? 3 : 1);
        if (!is("host")) {
            execution = execution.withLists(seed % 7 == 0 ? ListMode.HOST : ListMode.DEVICE);
        }
        if (is("split")) {
            execution = execution.withSplit(0.3 + 0.1 * (seed % 5));
        }
        return seed % 4 == 0
                ? execution
                : execution.withSkin(sample.scale().length() * (name.equals("host") ? 0.15 : 0.06));
    }

    private int processes(Sample sample) {
        String last = name.substring(name.lastIndexOf('-') + 1);
        return is("several") ? 2 + sample.seed() % 3 : last.matches("\\d") ? Integer.parseInt(last) : 1;
    }

    private boolean is(String word) {
        return List.of(name.split("-", -1)).contains(word);
    }
}
