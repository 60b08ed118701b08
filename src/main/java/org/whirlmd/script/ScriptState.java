package org.whirlmd.script;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.SequencedMap;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;
import org.whirlmd.Simulation;
import org.whirlmd.model.AtomSystem;
import org.whirlmd.model.Boundary;
import org.whirlmd.model.Group;
import org.whirlmd.model.Lattice;
import org.whirlmd.model.Region;
import org.whirlmd.model.TermKind;
import org.whirlmd.model.TypeLabels;
import org.whirlmd.model.Vec3;
import org.whirlmd.model.WhirlException;

/** What a script has named or set since the last {@code clear}, beside the simulation itself. */
final class ScriptState {
    final Session session;
    final Simulation simulation;
    final Log log;
    final Progress progress;
    final Variables variables;
    final Map<String, Region> regions = new HashMap<>();
    final Map<String, FixCommands.Fix> fixes = new LinkedHashMap<>();
    final Map<String, ScriptDump> dumps = new LinkedHashMap<>();
    final List<RunHook> runHooks = new ArrayList<>();
    /** By the name of the command that chooses the style. */
    final Map<String, String> activeStyles = new HashMap<>(
            Map.of("atom_style", "atomic", "comm_style", "brick", "run_style", "verlet", "min_style", "cg"));

    private final SequencedMap<Class<?>, Object> parts = new LinkedHashMap<>();

    /** Set by a soft halt. */
    boolean skipsRuns;

    int dimension = 3;
    List<Boundary> boundaries = List.of(Boundary.PERIODIC, Boundary.PERIODIC, Boundary.PERIODIC);
    Lattice lattice = LatticeCommand.none(1);

    @Nullable
    RunClock run;

    ScriptState(Session session) {
        this.session = session;
        this.simulation = session.simulation;
        this.log = session.log;
        this.progress = session.progress;
        this.variables = session.variables;
    }

    /** The file that a script means by a name. Relative names follow {@code shell cd}. */
    Path path(String name) {
        return session.folder.resolve(name);
    }

    /** An environment variable, which {@code shell putenv} may have set. */
    @Nullable
    String environment(String name) {
        return session.environment(name);
    }

    /** The state of a family of commands, made when first asked for. It lasts until {@code clear}. */
    <T> T part(Class<T> type, Function<ScriptState, T> maker) {
        // Not computeIfAbsent: a maker may ask for other parts.
        if (!parts.containsKey(type)) {
            parts.put(type, maker.apply(this));
        }
        return type.cast(Objects.requireNonNull(parts.get(type)));
    }

    /** Closes the parts that are {@link AutoCloseable}, the newest first, and all of them even if one fails. */
    void close() {
        if (parts.isEmpty()) {
            return;
        }
        Map.Entry<Class<?>, Object> newest = parts.lastEntry();
        try {
            if (newest.getValue() instanceof AutoCloseable closeable) {
                closeable.close();
            }
        } catch (RuntimeException e) {
            throw e;
        } catch (Exception e) {
            throw new WhirlException(String.valueOf(e.getMessage()), e);
        } finally {
            parts.remove(newest.getKey());
            close();
        }
    }

    AtomSystem system() {
        if (!simulation.hasBox()) {
            throw new WhirlException("This needs a simulation box: use create_box or read_data first");
        }
        return simulation.system();
    }

    /** There are none before there is a box. */
    TypeLabels atomLabels() {
        return simulation.hasBox() ? system().labels() : new TypeLabels(0);
    }

    /** Those of the bonded terms that a word begins with, such as "bond", or else those of atoms. */
    TypeLabels labels(String kind) {
        return TermKind.starting(kind)
                .filter(_ -> simulation.hasBox())
                .map(terms -> system().topology().of(terms).labels())
                .orElseGet(this::atomLabels);
    }

    void requireNoBox() {
        if (simulation.hasBox()) {
            throw new WhirlException("This command is not allowed once the simulation box is defined");
        }
    }

    RunClock run() {
        if (run == null) {
            throw new WhirlException("Elapsed steps and times have a value only during a run");
        }
        return run;
    }

    boolean isMinimizing() {
        return run != null && run.minimizes();
    }

    /** The step of an output's next turn: as scheduled, or now if a minimisation is ending early. */
    long outputStep(long scheduled) {
        if (run == null) {
            return Long.MAX_VALUE;
        }
        return run.minimizes() && simulation.isStopping() ? Math.min(scheduled, simulation.step()) : scheduled;
    }

    Group group(Arguments arguments) {
        return system().group(arguments.word("group"));
    }

    Region region(Arguments arguments) {
        return find(regions, "region", arguments.word("region"));
    }

    /** Reads the value of a {@code units} keyword, as the lengths of one unit along x, y and z. */
    Vec3 lengthUnits(Arguments arguments) {
        return arguments.choice("units", "lattice", "box").equals("box") ? new Vec3(1, 1, 1) : lattice.spacing();
    }

    static <T> T find(Map<String, T> named, String kind, String name) {
        T found = named.get(name);
        if (found == null) {
            throw new WhirlException("There is no " + kind + " '" + name + "'");
        }
        return found;
    }
}
