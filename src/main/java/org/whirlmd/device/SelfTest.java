package org.whirlmd.device;

import static org.whirlmd.device.Control.BLOCK;
import static uk.ac.manchester.tornado.api.common.TaskPackage.createPackage;
import static uk.ac.manchester.tornado.api.enums.DataTransferMode.EVERY_EXECUTION;

import java.util.Random;
import org.whirlmd.dynamics.program.Noise;
import org.whirlmd.model.WhirlException;
import org.whirlmd.neighbor.Cells;
import org.whirlmd.neighbor.Frame;
import org.whirlmd.neighbor.Rows;
import uk.ac.manchester.tornado.api.annotations.Parallel;
import uk.ac.manchester.tornado.api.common.TornadoDevice;

/**
 * Runs the arithmetic that kernels rely on, and that a compiler or driver could get silently wrong, on the device and
 * on the host, and compares the two.
 */
final class SelfTest {
    private static final String[] CHECKS = {
        "fixed-point conversion",
        "integer wrap-around",
        "cell numbering",
        "list unpacking",
        "comparison with NaN",
        "double precision",
        "random numbers"
    };

    private SelfTest() {}

    static void pass(TornadoDevice device) {
        Random random = new Random(1);
        double[] reals = random.doubles(BLOCK, -3, 3).toArray();
        reals[0] = Double.NaN;
        long[] bits = random.longs(BLOCK).toArray();
        int[] grid = new int[Frame.GRID_SIZE];
        grid[Frame.CELLS] = 1000;
        grid[Frame.FOLD] = 3;
        long[] results = new long[CHECKS.length * BLOCK], expected = new long[results.length];
        int[] ranInJava = new int[1];
        try (Graphs graphs = new Graphs(device)) {
            Graphs.Graph graph = graphs.add("selfTest", false);
            graph.tasks().transferToDevice(EVERY_EXECUTION, reals, bits, grid, ranInJava);
            graph.add(
                    "checks",
                    BLOCK,
                    BLOCK,
                    (name, blocks) ->
                            createPackage(name, SelfTest::runChecks, reals, bits, grid, results, ranInJava, blocks));
            graph.tasks().transferToHost(EVERY_EXECUTION, results);
            graph.execute();
        }
        // The flag is never copied back, so only a fallback to sequential Java can set the host's copy.
        if (ranInJava[0] != 0) {
            throw failure(device, "TornadoVM ran the kernel as sequential Java");
        }
        runChecks(reals, bits, grid, expected, ranInJava, 1);
        for (int index = 0; index < results.length; index++) {
            if (results[index] != expected[index]) {
                throw failure(device, CHECKS[index / BLOCK] + " gives wrong results");
            }
        }
    }

    static void runChecks(double[] reals, long[] bits, int[] grid, long[] results, int[] ran, int blocks) {
        for (@Parallel int index = 0; index < blocks * BLOCK; index++) {
            double finite = reals[Math.max(1, index)];
            int low = (int) bits[index], high = Cells.anchor(bits[index]);
            results[index] = Cells.fixedPoint(finite);
            results[BLOCK + index] = (int) (0.5f * (float) (low - high));
            results[2 * BLOCK + index] = Cells.along(0, low, grid);
            results[3 * BLOCK + index] = Rows.entry(bits[index], 0, 0, Rows.RELATIVE)
                    ^ Rows.entry(bits[index], 0, 0, Rows.WIDE)
                    ^ Rows.entry(bits[index], 0, 0, Rows.NARROW)
                    ^ Rows.entry(bits[index], 2, 0, Rows.WIDE);
            results[4 * BLOCK + index] = reals[index] < 1 ? 1 : 0;
            results[5 * BLOCK + index] = Cells.fixedPoint(finite / 3.3);
            results[6 * BLOCK + index] = Cells.fixedPoint(Noise.uniform(Noise.draw(Noise.key(low, index), high), 1));
            ran[0] = 1;
        }
    }

    private static WhirlException failure(TornadoDevice device, String cause) {
        return new WhirlException(TornadoProvider.nameOf(device) + " fails Whirl's self-test through "
                + device.getTornadoVMBackend() + ": " + cause);
    }
}
