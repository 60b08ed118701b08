package org.whirlmd.bench;

import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.TimeUnit;
import org.openjdk.jmh.annotations.AuxCounters;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.BenchmarkMode;
import org.openjdk.jmh.annotations.Fork;
import org.openjdk.jmh.annotations.Level;
import org.openjdk.jmh.annotations.Measurement;
import org.openjdk.jmh.annotations.Mode;
import org.openjdk.jmh.annotations.OperationsPerInvocation;
import org.openjdk.jmh.annotations.OutputTimeUnit;
import org.openjdk.jmh.annotations.Param;
import org.openjdk.jmh.annotations.Scope;
import org.openjdk.jmh.annotations.Setup;
import org.openjdk.jmh.annotations.State;
import org.openjdk.jmh.annotations.TearDown;
import org.openjdk.jmh.annotations.Warmup;
import org.openjdk.jmh.infra.BenchmarkParams;
import org.whirlmd.Simulation;
import org.whirlmd.dynamics.Verlet;
import org.whirlmd.dynamics.program.Dynamics;
import org.whirlmd.engine.Engine;
import org.whirlmd.engine.Job;
import org.whirlmd.engine.Run;
import org.whirlmd.engine.Totals;
import org.whirlmd.execution.Backend;
import org.whirlmd.execution.Execution;
import org.whirlmd.execution.ListMode;
import org.whirlmd.execution.Phase;
import org.whirlmd.execution.Precision;
import org.whirlmd.force.Field;
import org.whirlmd.model.Group;
import org.whirlmd.model.Units;

/**
 * The stages of a step of the Lennard-Jones liquid. Trials share one JVM, so that TornadoVM starts once and each
 * liquid is melted once.
 */
@State(Scope.Thread)
@BenchmarkMode(Mode.AverageTime)
@OutputTimeUnit(TimeUnit.MICROSECONDS)
@Warmup(iterations = 2, time = 300, timeUnit = TimeUnit.MILLISECONDS)
@Measurement(iterations = 3, time = 200, timeUnit = TimeUnit.MILLISECONDS)
@Fork(0)
public class Stages {
    private static final int STEPS = 100;
    /** Where stages are timed one by one, nothing would tell a balancer how to share. */
    private static final double STAGE_SPLIT = 0.9;

    private static final Map<Integer, Simulation> LIQUIDS = new HashMap<>();

    @Param({"32000", "256000"})
    public int atoms;

    @Param
    public Precision precision;

    @Param({"HOST", "DEVICE", "HYBRID"})
    public Backend backend;

    private Engine engine;
    private Run run;

    /** The part of a host-built rebuild that is upload and repacking. */
    @State(Scope.Thread)
    @AuxCounters(AuxCounters.Type.EVENTS)
    public static class Packing {
        public double packingSeconds;
        public double packings;

        public Packing() {}
    }

    public Stages() {}

    @Setup(Level.Trial)
    public void start(BenchmarkParams trial) {
        Simulation liquid = LIQUIDS.computeIfAbsent(atoms, Stages::melt);
        Execution execution = Execution.defaults().withBackend(backend).withPrecision(precision);
        if (backend == Backend.HYBRID && !trial.getBenchmark().endsWith("wholeStep")) {
            execution = execution.withSplit(STAGE_SPLIT);
        }
        engine = new Engine(
                trial.getBenchmark().endsWith("listPacking") ? execution.withLists(ListMode.HOST) : execution);
        run = engine.start(new Job(
                liquid.system().box(),
                liquid.system().atoms(),
                List.of(1.0),
                Field.of(liquid.pairPotential().orElseThrow().interactions(1, liquid.units())),
                (type, _) -> type,
                Dynamics.of(Units.LJ, liquid.timestep(), new Verlet(Group.ALL)),
                0.3,
                false,
                0,
                Long.MAX_VALUE / 2));
    }

    @TearDown(Level.Trial)
    public void stop() {
        engine.close();
    }

    /** Sorting and listing. */
    @Benchmark
    public void listBuild() {
        run.rebuildLists();
    }

    /** A whole rebuild on the host for the device, of which the counters hold the packing. */
    @Benchmark
    public void listPacking(Packing packing) {
        double before = run.seconds(Phase.DEVICE_PACKING);
        run.rebuildLists();
        packing.packingSeconds += run.seconds(Phase.DEVICE_PACKING) - before;
        packing.packings++;
    }

    /** Forces with energy, virial and their sums. */
    @Benchmark
    public Totals forces() {
        return run.computeForces();
    }

    /** With its share of rebuilds, and of one output in a hundred steps. */
    @Benchmark
    @OperationsPerInvocation(STEPS)
    public void wholeStep() {
        run.advance(STEPS, _ -> {});
    }

    private static Simulation melt(int count) {
        Simulation simulation = Liquid.crystal(count, Execution.defaults());
        simulation.run(Liquid.MELTING_STEPS);
        simulation.close();
        return simulation;
    }
}
