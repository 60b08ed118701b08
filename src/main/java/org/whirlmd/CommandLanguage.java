package org.whirlmd;

import java.util.function.Consumer;
import java.util.function.Supplier;

/**
 * How {@link Simulation#command} finds the script interpreter, which is built on the rest of the API. Programs have no use for it.
 *
 * @hidden
 */
public interface CommandLanguage {
    /** Starts interpreting for a simulation, with {@code shell} off. The output comes in whole lines. */
    Dialogue open(Simulation simulation, Consumer<String> output);

    /** The commands of one simulation, with their variables, fixes and files. */
    interface Dialogue extends AutoCloseable {
        void execute(String text);

        double evaluate(String formula);

        void allowShell(boolean allowed);

        /** Lets what commands have defined take part in a run that Java asked for. */
        <T> T join(long steps, long rampStart, long rampEnd, boolean minimizes, Supplier<T> run);

        @Override
        void close();
    }
}
