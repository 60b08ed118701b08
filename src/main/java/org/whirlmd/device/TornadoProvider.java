package org.whirlmd.device;

import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.util.Comparator;
import java.util.List;
import java.util.Objects;
import java.util.Properties;
import java.util.stream.IntStream;
import org.whirlmd.engine.DeviceProvider;
import org.whirlmd.engine.DeviceSide;
import org.whirlmd.execution.DeviceInfo;
import org.whirlmd.execution.Precision;
import org.whirlmd.model.WhirlException;
import uk.ac.manchester.tornado.api.TornadoRuntime;
import uk.ac.manchester.tornado.api.common.TornadoDevice;
import uk.ac.manchester.tornado.api.enums.TornadoDeviceType;
import uk.ac.manchester.tornado.api.runtime.TornadoRuntimeProvider;

/** Finds TornadoVM's devices and opens the device back end. It loads, and says what is missing, on plain Java too. */
public final class TornadoProvider implements DeviceProvider {
    /** TornadoVM's back ends, fastest first. */
    private static final List<String> DRIVERS = List.of("CUDA", "OPENCL", "PTX", "SPIRV", "METAL");

    private static final String BAILOUT = "tornado.recover.bailout";

    public TornadoProvider() {}

    @Override
    public List<DeviceInfo> devices() {
        List<TornadoDevice> devices = all();
        return Graphs.alone(() -> IntStream.range(0, devices.size())
                .mapToObj(index -> describe(index, devices.get(index)))
                .toList());
    }

    @Override
    public DeviceSide open(int index, Precision precision) {
        TornadoDevice device = all().get(index);
        return precision == Precision.MIXED ? new DeviceStepperMixed(device) : new DeviceStepperDouble(device);
    }

    static String nameOf(TornadoDevice device) {
        return device.getPhysicalDevice().getDeviceName().strip();
    }

    static boolean isGpu(TornadoDevice device) {
        return device.getDeviceType() == TornadoDeviceType.GPU;
    }

    /** One line, without TornadoVM's colours, stack traces, and offers to run sequentially, which Whirl never takes. */
    static WhirlException failed(String attempt, Throwable failure) {
        String cause = Objects.requireNonNullElse(failure.getMessage(), failure.toString())
                .replaceAll("\\e\\[\\d+m|\\[WARNING]|Deoptimizing to sequential execution\\.|(?s:Stacktrace:.*)", "")
                .replace("Bailout is disabled.", "")
                .replace("[TornadoVM] Error - Recover option disabled", "it gave no reason; -Dtornado.debug=true may")
                .replaceAll("\\s+", " ")
                .strip();
        return new WhirlException("TornadoVM could not " + attempt + ": " + cause, failure);
    }

    private static List<TornadoDevice> all() {
        if (ModuleLayer.boot().findModule("tornado.runtime").isEmpty()) {
            throw new WhirlException(
                    "Java was not started through TornadoVM: set TORNADOVM_HOME and use bin/whirl, or use tornado");
        }
        applyDefaultSettings();
        List<TornadoDevice> devices;
        try {
            TornadoRuntime runtime = TornadoRuntimeProvider.getTornadoRuntime();
            devices = IntStream.range(0, runtime.getNumBackends())
                    .mapToObj(runtime::getBackend)
                    .flatMap(backend ->
                            IntStream.range(0, backend.getNumDevices()).mapToObj(backend::getDevice))
                    .sorted(Comparator.comparing((TornadoDevice device) -> !isGpu(device))
                            .thenComparingInt(device ->
                                    DRIVERS.indexOf(device.getTornadoVMBackend().name())))
                    .toList();
        } catch (RuntimeException | LinkageError | InternalError failure) {
            throw failed("start its drivers", Objects.requireNonNullElse(failure.getCause(), failure));
        }
        if (fallsBackToJava()) {
            throw new WhirlException("TornadoVM is set to run a kernel that fails as sequential Java, with no error:"
                    + " start Java with the options in tornado-conf/tornado.args, and do not override " + BAILOUT);
        }
        if (devices.isEmpty()) {
            throw new WhirlException("TornadoVM finds no device");
        }
        return devices;
    }

    /** The property alone does not tell, since a program may have started TornadoVM before Whirl set it. */
    private static boolean fallsBackToJava() {
        try {
            return Class.forName("uk.ac.manchester.tornado.runtime.common.TornadoOptions")
                    .getField("RECOVER_BAILOUT")
                    .getBoolean(null);
        } catch (ReflectiveOperationException otherVersion) {
            return Boolean.getBoolean(BAILOUT);
        }
    }

    private static DeviceInfo describe(int index, TornadoDevice device) {
        return new DeviceInfo(
                index, nameOf(device), device.getTornadoVMBackend().name(), isGpu(device), device.getMaxGlobalMemory());
    }

    /** TornadoVM reads its settings from system properties, once, when it starts. */
    private static void applyDefaultSettings() {
        Properties arguments = new Properties();
        try (InputStream in = TornadoProvider.class.getResourceAsStream("tornado.args")) {
            arguments.load(in);
        } catch (IOException failure) {
            throw new UncheckedIOException(failure);
        }
        for (String argument : arguments.stringPropertyNames()) {
            System.getProperties().putIfAbsent(argument.substring("-D".length()), arguments.getProperty(argument));
        }
    }
}
