package org.whirlmd.script;

import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import org.whirlmd.Simulation;
import org.whirlmd.io.FileNames;
import org.whirlmd.io.LineReader;
import org.whirlmd.model.WhirlException;

/**
 * Runs LAMMPS commands on a simulation. A script is {@linkplain #check(Path) checked} before its first command. The
 * message of a failure starts with the file and line. Closing it closes the script's files, not the simulation.
 */
public final class Interpreter implements AutoCloseable {
    final Session session;

    public Interpreter(Simulation simulation, Log log, Progress progress) {
        session = new Session(simulation, log, progress, new Commands(), false);
    }

    /** Defines an index variable, which then wins over the script's own index definition. */
    public void defineVariable(String name, List<String> values) {
        if (values.isEmpty()) {
            throw new WhirlException("The variable '" + name + "' needs a value");
        }
        session.variables.define(name, new Variable.Texts(Variable.Style.INDEX, List.copyOf(values), 0));
    }

    /** Makes every {@code shell} command an error. Other commands can still read and write files. */
    public void forbidShell() {
        session.allowsShell = false;
    }

    /**
     * From now on notes what runs and newly defined computes yield.
     *
     * @hidden
     */
    public void keep(Journal journal) {
        session.journal = Optional.of(journal);
    }

    /**
     * Ends the script after the step or command under way, and writes a restart file. Any thread of any process may call
     * this. The script then returns the given status, which must be positive.
     *
     * @return whether a run has begun, so that there may be work to lose
     * @hidden
     */
    public boolean interrupt(int status) {
        session.interruption.asked = status;
        return session.interruption.hasWorkToSave;
    }

    /**
     * Whether the script has ended by {@link #interrupt}.
     *
     * @hidden
     */
    public boolean wasInterrupted() {
        return session.interruption.status != 0;
    }

    /**
     * Names the file that {@link #interrupt} writes, or "none".
     *
     * @hidden
     */
    public void rescueTo(String name) {
        if (!name.equals("none")) {
            FileNames.requireFolder(name);
        }
        session.interruption.name = Optional.of(name);
    }

    /** Passes over every run, so that the other commands can be tried quickly. */
    public void skipRuns() {
        session.skipsRuns = true;
    }

    /**
     * Looks through a script and the files that it includes, without running anything. Logs a warning for each problem
     * that the script may get around.
     *
     * @throws ScriptRefusal if the script cannot reach its end
     */
    public void check(Path file) {
        Check.inspect(session, Script.load(file), file, true);
    }

    /** Like {@link #check(Path)}, for all of a stream. */
    public void check(LineReader stream) {
        Check.inspect(session, Script.load(stream), null, true);
    }

    /** Runs a script to its end. Returns the status that its {@code quit} gave, or else 0. */
    public int run(Path file) {
        Script script = Script.load(file);
        Check.inspect(session, script, file, true);
        return execute(script);
    }

    /** Like {@link #run(Path)}, but executes each line as it arrives. The check sees those that are there already. */
    public int run(LineReader stream) {
        Script script = Script.streaming(stream);
        Check.inspect(session, script.arrived(), null, false);
        return execute(script);
    }

    /** Runs one command. */
    public void command(String line) {
        execute(Script.inline(Flow.NOWHERE, List.of(line)));
    }

    int execute(Script script) {
        Flow flow = session.flow;
        try {
            flow.run(script);
            if (session.interruption.isDue()) {
                session.interruption.save(session.state);
                return session.interruption.status;
            }
            return flow.exitStatus;
        } catch (WhirlException | InvalidPathException e) {
            throw new WhirlException(flow.current.locate(e.getMessage()), e);
        } catch (StackOverflowError e) {
            throw new WhirlException(flow.current.locate("Variables, computes or fixes nest too deeply"), e);
        } catch (OutOfMemoryError e) {
            throw new WhirlException(flow.current.locate(WhirlException.describe(e)), e);
        } finally {
            flow.quit(0);
        }
    }

    @Override
    public void close() {
        session.journal.ifPresent(journal -> journal.noteLeaving(session.simulation));
        session.state.close();
    }
}
