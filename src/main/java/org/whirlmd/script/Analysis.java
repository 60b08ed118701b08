package org.whirlmd.script;

import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;
import org.whirlmd.Observer;
import org.whirlmd.Simulation;
import org.whirlmd.analysis.Bias;
import org.whirlmd.analysis.PotentialEnergy;
import org.whirlmd.analysis.Pressure;
import org.whirlmd.analysis.Quantity;
import org.whirlmd.analysis.Snapshot;
import org.whirlmd.analysis.Temperature;
import org.whirlmd.model.Contribution;
import org.whirlmd.model.Group;
import org.whirlmd.model.WhirlException;

/** A script's computes, and the snapshot that they share within a step. */
final class Analysis implements RunHook, Observer, AutoCloseable {
    static final String THERMO_TEMP = "thermo_temp", THERMO_PRESS = "thermo_press", THERMO_PE = "thermo_pe";

    /** A compute in force. */
    record Compute(String style, Group group, Quantity quantity) {}

    final Map<String, Compute> computes = new LinkedHashMap<>();
    private final Map<String, Consumer<double[][]>> witnesses = new HashMap<>();
    private final ScriptState state;
    private final LastingForces forces;
    private @Nullable Snapshot snapshot;

    private Analysis(ScriptState state) {
        this.state = state;
        this.forces = new LastingForces(state.simulation);
        state.runHooks.add(this);
        state.simulation.addObserver(this);
        add(THERMO_TEMP, new Compute("temp", Group.ALL, new Temperature(Group.ALL, Bias.NONE)));
        add(
                THERMO_PRESS,
                new Compute("pressure", Group.ALL, new Pressure(() -> temperature(THERMO_TEMP), Contribution.all())));
        add(THERMO_PE, new Compute("pe", Group.ALL, new PotentialEnergy(Contribution.potential())));
    }

    static Analysis of(ScriptState state) {
        return state.part(Analysis.class, Analysis::new);
    }

    /** Between runs any command may change the atoms, so nothing is remembered then. */
    Snapshot now() {
        Simulation simulation = state.simulation;
        if (snapshot == null
                || !simulation.isRunning()
                || !snapshot.isRunning()
                || snapshot.step() != simulation.step()) {
            snapshot = new Snapshot(state.system(), simulation.step(), simulation.isRunning(), forces);
        }
        return snapshot;
    }

    /** For whoever looks at the atoms in the middle of a step, which is not how its output must see them. */
    void forgetNow() {
        snapshot = null;
    }

    void add(String id, Compute compute) {
        if (computes.putIfAbsent(id, compute) != null) {
            compute.quantity().release();
            throw new WhirlException("The compute '" + id + "' exists already: uncompute it first");
        }
        state.session
                .journal
                .flatMap(journal -> journal.follow(id, compute.quantity(), state.simulation))
                .ifPresent(witness -> witnesses.put(id, witness));
    }

    void remove(String id) {
        quantity(id).release();
        computes.remove(id);
        witnesses.remove(id);
    }

    Quantity quantity(String id) {
        return ScriptState.find(computes, "compute", id).quantity();
    }

    /** A compute of a certain kind. Otherwise the message says that it must {@code need}. */
    <T extends Quantity> T quantity(String id, Class<T> type, String need) {
        Quantity quantity = quantity(id);
        if (!type.isInstance(quantity)) {
            throw new WhirlException("The compute '" + id + "' must " + need);
        }
        return type.cast(quantity);
    }

    Temperature temperature(String id) {
        return quantity(id, Temperature.class, "compute a temperature");
    }

    Pressure pressure(String id) {
        return quantity(id, Pressure.class, "compute a pressure");
    }

    /** Whether a compute is defined on this group. */
    boolean uses(Group group) {
        return computes.values().stream().anyMatch(compute -> compute.group().equals(group));
    }

    boolean has(String name) {
        return (name.startsWith("c_") ? computes : state.fixes).containsKey(name.substring(2));
    }

    Source source(String name) {
        String id = name.substring(2);
        return switch (name.charAt(0)) {
            case 'c' ->
                new Source(
                        name,
                        quantity(id),
                        true,
                        this::now,
                        columns -> witnesses.getOrDefault(id, _ -> {}).accept(columns));
            case 'v' -> new Source(name, new VariableQuantity(state.variables, id), false, this::now);
            default -> {
                Quantity values =
                        ScriptState.find(state.fixes, "fix", id).action().values();
                yield new Source(name, values, false, () -> whenCurrent(name, values.interval()));
            }
        };
    }

    /** A run's first and last step, minimisations and the time between runs get the latest values. */
    private Snapshot whenCurrent(String name, long interval) {
        long step = state.simulation.step();
        RunClock run = state.run;
        if (run != null && !run.minimizes() && step % interval != 0 && step != run.firstStep && step != run.lastStep) {
            throw new WhirlException(
                    name + " has values only every " + interval + " steps, but is needed at step " + step);
        }
        return now();
    }

    @Override
    public void starting(RunClock run) {
        forces.forget();
        Snapshot start = now();
        computes.values().forEach(compute -> compute.quantity().runStarting(start));
    }

    @Override
    public long nextStep(long from) {
        return state.run != null && from == state.run.firstStep ? from : Long.MAX_VALUE;
    }

    @Override
    public void observe(Simulation simulation) {
        computes.values().forEach(compute -> compute.quantity().runStarted(now()));
    }

    @Override
    public void runEnding(Simulation simulation) {
        if (computes.values().stream().anyMatch(compute -> compute.quantity().needsShares())) {
            forces.keep(now());
        }
    }

    @Override
    public void close() {
        state.simulation.removeObserver(this);
        computes.values().forEach(compute -> compute.quantity().release());
    }
}
