package org.whirlmd.script;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.whirlmd.Checkpoints;
import org.whirlmd.io.FileNames;
import org.whirlmd.io.Restart;
import org.whirlmd.io.RestartFile;
import org.whirlmd.model.Box;
import org.whirlmd.model.PairParameters;

/** {@code restart}, {@code write_restart} and {@code read_restart}. */
final class RestartCommands {
    private static final List<String> KEYWORDS = List.of("nfile", "fileper");

    private RestartCommands() {}

    static void register(Commands commands) {
        commands.add("restart", RestartCommands::schedule).keywords("With no effect `nfile fileper`");
        commands.add("write_restart", RestartCommands::write).keywords("With no effect `nfile fileper`");
        commands.add("read_restart", RestartCommands::read);
    }

    private static void schedule(ScriptState state, Arguments arguments) {
        RestartOutput output = state.part(RestartOutput.class, RestartOutput::new);
        if (arguments.take("0")) {
            output.stop();
            return;
        }
        OutputInterval interval = OutputInterval.ofSteps(state, arguments);
        List<String> names = new ArrayList<>(List.of(name(state, arguments)));
        if (arguments.hasNext() && !KEYWORDS.contains(arguments.peek())) {
            names.add(name(state, arguments));
        } else if (!FileNames.isSeries(names.getFirst())) {
            names.set(0, names.getFirst() + ".*");
        }
        readKeywords(arguments);
        output.schedule(interval, names);
    }

    private static void write(ScriptState state, Arguments arguments) {
        Path file = FileNames.atStep(name(state, arguments), state.simulation.step(), 0);
        readKeywords(arguments);
        capture(state).write(file);
    }

    static RestartFile capture(ScriptState state) {
        state.system().fitBox();
        return Checkpoints.capture(state.simulation, FixStates.collect(state));
    }

    private static void read(ScriptState state, Arguments arguments) {
        state.requireNoBox();
        Path file = FileNames.latest(name(state, arguments));
        // Atoms are wrapped into the box in any case.
        if (!arguments.take("remap")) {
            arguments.take("noremap");
        }
        arguments.end();
        Restart restart = Checkpoints.read(state.simulation, file);
        MolecularSettings.of(state).adopt(state.system());
        FixStates.of(state).offer(restart.fixes());
        Box box = state.system().box();
        state.dimension = box.dimension();
        state.boundaries = box.boundaries();
        if (!restart.pairs().equals(PairParameters.NONE)) {
            state.activeStyles.put("pair_style", restart.pairs().style());
        }
        BondedCommands.potentials(state)
                .forEach(potential -> state.activeStyles.put(potential.kind().noun() + "_style", potential.style()));
        state.log.line("Read " + state.system().atomCount() + " atoms at step " + restart.step() + " from " + file
                + ", " + CreationCommands.describe(box));
        ProcessCommands.layOut(state);
    }

    /** A {@code %} asks for a base file and one more for each process. The base file alone holds everything. */
    private static String name(ScriptState state, Arguments arguments) {
        return state.path(FileNames.ofProcess(arguments.word("file name"), "base"))
                .toString();
    }

    private static void readKeywords(Arguments arguments) {
        while (arguments.hasNext()) {
            arguments.integer(
                    arguments.choice("keyword", KEYWORDS.toArray(String[]::new)) + " value", 1, Integer.MAX_VALUE);
        }
    }
}
