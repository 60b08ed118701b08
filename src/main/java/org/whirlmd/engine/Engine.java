package org.whirlmd.engine;

import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.ServiceLoader;
import java.util.function.Consumer;
import java.util.function.Supplier;
import org.whirlmd.execution.Backend;
import org.whirlmd.execution.DeviceInfo;
import org.whirlmd.execution.Execution;
import org.whirlmd.execution.Precision;
import org.whirlmd.model.WhirlException;

/** Starts runs, and keeps their back ends open so that a later run compiles nothing again. */
public final class Engine implements AutoCloseable {
    private record Key(Backend backend, Optional<DeviceInfo> device, Precision precision, int threads) {}

    private final HostProvider host;
    private final Map<Key, Stepper> steppers = new HashMap<>();
    private final Tunings tunings = new Tunings(this::stepper);
    /** By whether the jobs took steps in time, since minimisers need kernels of their own. */
    private final Map<Boolean, Double> savingsForgone = new HashMap<>();

    private Execution execution;
    private Processes processes = Processes.ALONE;

    public Engine(Execution execution) {
        this(execution, hostProvider());
    }

    public Engine(Execution execution, HostProvider host) {
        this.execution = execution;
        this.host = host;
    }

    public static HostProvider hostProvider() {
        return find(HostProvider.class).orElseThrow();
    }

    /** The devices, best first; empty without TornadoVM. */
    public static List<DeviceInfo> devices() {
        return whyNoDevices().isPresent() ? List.of() : deviceProvider().devices();
    }

    public static Optional<String> whyNoDevices() {
        try {
            deviceProvider().devices();
            return Optional.empty();
        } catch (WhirlException noDevice) {
            return Optional.ofNullable(noDevice.getMessage());
        }
    }

    public static int vectorBits() {
        return hostProvider().vectorBits();
    }

    public Execution execution() {
        return execution;
    }

    /** Changes the settings of later runs. */
    public void setExecution(Execution value) {
        execution = value;
    }

    /** Shares later runs among some processes, each of which must have an engine that gets the same calls. */
    public void setProcesses(Processes value) {
        close();
        processes = value;
    }

    public Processes processes() {
        return processes;
    }

    /** Picks a back end, builds the lists and computes the forces at the job's first step. */
    public Run start(Job job) {
        return start(job, _ -> {});
    }

    /**
     * The same for a job whose fixes may have live values.
     *
     * @param beforeAsking hears that the run has paused, and is about to ask for them
     */
    public Run start(Job given, Consumer<Run> beforeAsking) {
        int atoms = given.atoms().total();
        double density = Residence.prepare(given, given.firstStep(), false);
        Job job = given.atoms().total() == atoms
                ? given
                : given.with(given.field().afterLoss().get());
        Supplier<List<DeviceInfo>> devices = () -> deviceProvider().devices();
        double secondsForgone = savingsForgone.getOrDefault(job.integrates(), 0.0);
        Choice choice = processes.count() == 1
                ? Choice.of(job, execution, density, secondsForgone, devices)
                : Choice.among(processes, job, execution, density, secondsForgone, devices);
        savingsForgone.merge(job.integrates(), Math.max(0, Choice.deviceSaving(job, execution, density)), Double::sum);
        Choice tuned = job.integrates() ? tunings.apply(job, choice, execution, density) : choice;
        Choice checked = execution.verifies() ? verify(job, tuned, density) : tuned;
        return new Run(job, stepper(checked), checked, density, beforeAsking);
    }

    /** Picks a back end for a job whose caller moves the atoms, by their first positions. */
    public Evaluator evaluate(Job given, double[] positions) {
        Job job = given.withFix(new Evaluator.Caller());
        Choice choice = Choice.of(
                job,
                execution,
                Evaluator.prepare(job, positions),
                0,
                () -> deviceProvider().devices());
        return new Evaluator(job, stepper(choice), choice);
    }

    @Override
    public void close() {
        steppers.values().forEach(Stepper::close);
        steppers.clear();
    }

    private Choice verify(Job job, Choice choice, double density) {
        if (!choice.onDevice() && choice.execution().precision() == Precision.DOUBLE) {
            return choice;
        }
        Stepper reference = steppers.computeIfAbsent(
                new Key(Backend.HOST, Optional.empty(), Precision.DOUBLE, execution.threads()), this::open);
        return choice.noting(new Verifier(job, choice.execution(), density, reference).check(stepper(choice)));
    }

    private Stepper stepper(Choice choice) {
        Execution settled = choice.execution();
        return steppers.computeIfAbsent(
                new Key(settled.backend(), choice.device(), settled.precision(), choice.hostThreads()), this::open);
    }

    private Stepper open(Key key) {
        if (key.device().isEmpty()) {
            return processes.share(host.open(key.precision(), key.threads()));
        }
        DeviceSide device = deviceProvider().open(key.device().get().index(), key.precision());
        return key.backend() == Backend.DEVICE
                ? processes.share(device)
                : hybrid(device, host.open(key.precision(), key.threads()));
    }

    private Stepper hybrid(DeviceSide device, HostSide hostSide) {
        return processes.count() == 1
                ? new HybridStepper(device, hostSide)
                : processes.share(new HybridBrick(device, hostSide));
    }

    private static DeviceProvider deviceProvider() {
        return find(DeviceProvider.class)
                .orElseThrow(() -> new WhirlException(
                        "Whirl was built without TornadoVM: install its SDK and set TORNADOVM_HOME to use a GPU"));
    }

    private static <T> Optional<T> find(Class<T> service) {
        return ServiceLoader.load(service, Engine.class.getClassLoader()).findFirst();
    }
}
