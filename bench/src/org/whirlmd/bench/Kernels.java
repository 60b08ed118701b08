package org.whirlmd.bench;

import java.util.Arrays;
import java.util.Locale;
import java.util.stream.DoubleStream;
import org.whirlmd.ForceEvaluator;
import org.whirlmd.Simulation;
import org.whirlmd.execution.Backend;
import org.whirlmd.execution.Execution;
import org.whirlmd.force.CustomPairs;
import org.whirlmd.model.Box;
import org.whirlmd.model.Units;

/** The force evaluator, and a lambda potential. Arguments: the threads, the seconds for each figure, the back ends, the sizes. */
final class Kernels {
    private static final double TIMESTEP = 0.005;

    private Kernels() {}

    public static void main(String[] arguments) {
        double seconds = Double.parseDouble(arguments[1]);
        for (String backend : arguments[2].split(",", -1)) {
            Execution execution = Execution.defaults()
                    .withThreads(Integer.parseInt(arguments[0]))
                    .withBackend(Backend.valueOf(backend.toUpperCase(Locale.ROOT)));
            for (String size : Arrays.copyOfRange(arguments, 3, arguments.length)) {
                try (Simulation simulation = Liquid.crystal(Integer.parseInt(size), execution)) {
                    simulation.run(Liquid.MELTING_STEPS);
                    IO.println(simulation.system().atomCount() + " atoms, " + backend + ":");
                    timeEvaluator(simulation, seconds);
                    double builtIn = SplitSweep.rate(SplitSweep.median(simulation, execution, seconds));
                    simulation.setPairPotential(new CustomPairs(2.5)
                            .set(1, 1, r -> r.pow(-12).subtract(r.pow(-6)).multiply(4)));
                    double lambda = SplitSweep.rate(SplitSweep.median(simulation, execution, seconds));
                    print(
                            "  Java API: built-in %.1f, lambda %.1f million atom-steps/s; ratio %.2f",
                            builtIn, lambda, lambda / builtIn);
                }
            }
        }
    }

    /** Integrates the liquid with leapfrog in plain Java, and times only the calls. A first round warms the code up. */
    private static void timeEvaluator(Simulation liquid, double seconds) {
        double[] positions = liquid.positions(),
                velocities = liquid.velocities(),
                forces = new double[positions.length];
        Box box = liquid.system().box();
        try (ForceEvaluator evaluator = ForceEvaluator.of(
                        liquid.pairPotential().orElseThrow(), Units.LJ, positions.length / 3)
                .execution(liquid.execution())
                .open()) {
            evaluator.compute(positions, box, forces);
            double[] times = {};
            long rebuilds = 0;
            for (int round = 0; round < 2; round++) {
                rebuilds = evaluator.rebuilds();
                DoubleStream.Builder calls = DoubleStream.builder();
                for (long end = System.nanoTime() + (long) (1e9 * seconds); System.nanoTime() - end < 0; ) {
                    for (int at = 0; at < positions.length; at++) {
                        velocities[at] += TIMESTEP * forces[at];
                        positions[at] += TIMESTEP * velocities[at];
                    }
                    long start = System.nanoTime();
                    evaluator.compute(positions, box, forces);
                    calls.add((System.nanoTime() - start) / 1e6);
                }
                times = calls.build().sorted().toArray();
            }
            print(
                    "  Evaluator: mean %.3f ms, median %.3f ms over %d calls with %d list builds; %d compilations in all",
                    Arrays.stream(times).average().orElseThrow(),
                    times[times.length / 2],
                    times.length,
                    evaluator.rebuilds() - rebuilds,
                    evaluator.compilations());
        }
    }

    private static void print(String format, Object... values) {
        IO.println(String.format(Locale.ROOT, format, values));
    }
}
