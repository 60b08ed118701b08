package org.whirlmd.script;

import java.nio.file.InvalidPathException;
import java.util.List;
import org.whirlmd.Simulation;
import org.whirlmd.io.LineReader;
import org.whirlmd.model.WhirlException;

/** Runs LAMMPS commands on a simulation. Closing it closes the script's files, not the simulation. */
public final class Interpreter implements AutoCloseable {
    private final Commands commands = new Commands();
    private final ScriptState state;

    public Interpreter(Simulation simulation, Log log, Progress progress) {
        state = new ScriptState(simulation, log, progress);
    }

    /** Defines an index variable, which then wins over the script's own index definition. */
    public void defineVariable(String name, String value) {
        state.variables.defineIndex(name, value);
    }

    /** Runs a script to its end. The message of a failure starts with the file and line. */
    public void run(LineReader script) {
        for (String line = script.next(); line != null; line = script.next()) {
            int number = script.number();
            try {
                command(withContinuations(line, script));
            } catch (WhirlException | InvalidPathException e) {
                throw new WhirlException(script.name() + ":" + number + ": " + e.getMessage(), e);
            } catch (StackOverflowError e) {
                throw new WhirlException(script.name() + ":" + number + ": Variables and formulas nest too deeply", e);
            }
        }
    }

    /** Runs one command. */
    public void command(String line) {
        state.log.command(line);
        String code = Syntax.withoutComment(line);
        String substituted = state.variables.substitute(code);
        if (!substituted.equals(code)) {
            state.log.command(substituted);
        }
        List<String> words = Syntax.words(substituted);
        if (!words.isEmpty()) {
            commands.execute(state, words);
        }
    }

    /** Joins the lines that follow a final {@code &} or lie within triple quotes. */
    private static String withContinuations(String first, LineReader script) {
        String text = first;
        while (true) {
            String trimmed = text.stripTrailing();
            boolean continued = trimmed.endsWith("&");
            boolean quoted = text.split(Syntax.TRIPLE_QUOTE, -1).length % 2 == 0;
            if (!continued && !quoted) {
                return text;
            }
            String next = script.next();
            if (next == null) {
                throw new WhirlException("The script ends " + (continued ? "after an &" : "within triple quotes"));
            }
            text = (continued ? trimmed.substring(0, trimmed.length() - 1) : text + "\n") + next;
        }
    }

    @Override
    public void close() {
        List.copyOf(state.dumps.keySet()).forEach(id -> DumpCommands.remove(state, id));
        state.closeParts();
    }
}
