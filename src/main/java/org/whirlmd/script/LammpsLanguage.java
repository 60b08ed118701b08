package org.whirlmd.script;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.ByteArrayInputStream;
import java.util.function.Consumer;
import java.util.function.Supplier;
import org.whirlmd.CommandLanguage;
import org.whirlmd.Simulation;
import org.whirlmd.io.LineReader;

/**
 * Serves {@link Simulation#command}.
 *
 * @hidden
 */
public final class LammpsLanguage implements CommandLanguage {
    /** For {@code ServiceLoader}. */
    public LammpsLanguage() {}

    @Override
    public Dialogue open(Simulation simulation, Consumer<String> output) {
        Interpreter interpreter = new Interpreter(simulation, new Log(output, _ -> {}, Log.Echo.NONE), Progress.NONE);
        interpreter.forbidShell();
        return new Open(interpreter, interpreter.session);
    }

    private record Open(Interpreter interpreter, Session session) implements Dialogue {
        @Override
        public void execute(String text) {
            interpreter.execute(Script.load(new LineReader(new ByteArrayInputStream(text.getBytes(UTF_8)), "command")));
        }

        @Override
        public double evaluate(String formula) {
            return session.variables.evaluate(formula);
        }

        @Override
        public void allowShell(boolean allowed) {
            session.allowsShell = allowed;
        }

        @Override
        public <T> T join(long steps, long rampStart, long rampEnd, boolean minimizes, Supplier<T> run) {
            if (session.state.run != null) {
                return run.get();
            }
            long first = session.simulation.step();
            RunClock clock = minimizes
                    ? RunClock.ofMinimization(first, steps)
                    : new RunClock(first, first + steps, rampStart, rampEnd);
            return RunCommand.within(session.state, clock, _ -> run.get());
        }

        @Override
        public void close() {
            try (Log _ = session.log) {
                interpreter.close();
            }
        }
    }
}
