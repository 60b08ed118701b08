package org.whirlmd.device;

import java.util.List;
import org.whirlmd.device.Graphs.Graph;
import org.whirlmd.model.WhirlException;
import uk.ac.manchester.tornado.api.common.TornadoDevice;
import uk.ac.manchester.tornado.api.enums.TornadoVMBackendType;
import uk.ac.manchester.tornado.api.types.arrays.DoubleArray;
import uk.ac.manchester.tornado.api.types.arrays.FloatArray;
import uk.ac.manchester.tornado.cufft.CuFft;

/**
 * Batches of one-dimensional transforms by NVIDIA's cuFFT. TornadoVM makes their plans before it records a CUDA graph,
 * and runs them on its own stream.
 */
final class CuFftTasks {
    private static final String SETTING = "whirl.fft";
    /** On an H100, Whirl's own transforms take 15 us for 36^3 points against cuFFT's 33, and as long for 108^3. */
    private static final int LEAST_POINTS = 1 << 20;

    private CuFftTasks() {}

    /**
     * Whether a device uses cuFFT, unless the setting says {@code java} or {@code cufft}.
     *
     * @param needed whether the mesh has an edge that is too long for Whirl's own kernels
     */
    static boolean chosen(TornadoDevice device, int points, boolean needed) {
        String choice = System.getProperty(SETTING, "auto");
        if (!List.of("auto", "java", "cufft").contains(choice)) {
            throw new WhirlException(SETTING + " must be auto, java or cufft, not '" + choice + "'");
        }
        boolean wanted = choice.equals("cufft") || (choice.equals("auto") && (needed || points >= LEAST_POINTS));
        boolean chosen = wanted && device.getTornadoVMBackend() == TornadoVMBackendType.CUDA && loads();
        if (choice.equals("cufft") && !chosen) {
            throw new WhirlException(
                    SETTING + "=cufft needs TornadoVM's CUDA back end, its cuFFT module, and libcufft");
        }
        return chosen;
    }

    static void add(Graph graph, String name, FloatArray in, FloatArray out, int n, int lines) {
        graph.tasks().libraryTask(name, CuFft::cufftForwardC2C, in, out, n, lines);
    }

    static void add(Graph graph, String name, DoubleArray in, DoubleArray out, int n, int lines) {
        graph.tasks().libraryTask(name, CuFft::cufftForwardZ2Z, in, out, n, lines);
    }

    /** TornadoVM would find that the library is missing only as it runs a graph. */
    @SuppressWarnings("restricted")
    private static boolean loads() {
        try {
            System.loadLibrary("tornado-cufft");
        } catch (UnsatisfiedLinkError missing) {
            return false;
        }
        return ModuleLayer.boot()
                .findModule("tornado.cufft")
                .map(CuFftTasks.class.getModule()::addReads)
                .isPresent();
    }
}
