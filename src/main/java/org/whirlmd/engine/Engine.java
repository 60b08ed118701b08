package org.whirlmd.engine;

import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.ServiceLoader;
import org.whirlmd.execution.DeviceInfo;
import org.whirlmd.execution.Execution;
import org.whirlmd.execution.Precision;
import org.whirlmd.model.WhirlException;

/** Starts runs, and keeps their back ends open so that a later run compiles nothing again. */
public final class Engine implements AutoCloseable {
    private record Key(int device, Precision precision) {}

    private final Execution execution;
    private final HostProvider host;
    private final Map<Key, Stepper> steppers = new HashMap<>();
    private double secondsForgone;

    public Engine(Execution execution) {
        this(execution, find(HostProvider.class).orElseThrow());
    }

    public Engine(Execution execution, HostProvider host) {
        this.host = host;
        this.execution = execution;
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

    /** Picks a back end, builds the lists and computes the forces at the job's first step. */
    public Run start(Job job) {
        double density = Run.prepare(job, job.firstStep(), false);
        Choice choice = Choice.of(
                job, execution, density, secondsForgone, () -> deviceProvider().devices());
        secondsForgone += Math.max(0, Choice.deviceSaving(job, execution, density));
        Stepper stepper = steppers.computeIfAbsent(new Key(choice.device(), choice.precision()), this::open);
        return new Run(job, stepper, choice, density);
    }

    @Override
    public void close() {
        steppers.values().forEach(Stepper::close);
        steppers.clear();
    }

    private Stepper open(Key key) {
        return key.device() == Choice.HOST
                ? host.open(key.precision(), execution.threads())
                : deviceProvider().open(key.device(), key.precision(), execution);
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
