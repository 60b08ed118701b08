package org.whirlmd.engine;

import java.util.List;
import org.whirlmd.execution.DeviceInfo;
import org.whirlmd.execution.Precision;

/** The service through which the engine finds the device back end, which is absent from a build without TornadoVM. */
public interface DeviceProvider {
    /**
     * The devices, best first.
     *
     * @throws org.whirlmd.model.WhirlException if there are none, saying why
     */
    List<DeviceInfo> devices();

    DeviceSide open(int device, Precision precision);
}
