package org.whirlmd.script;

import java.util.Collections;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;
import org.whirlmd.Simulation;
import org.whirlmd.analysis.MeanSquaredDisplacement;
import org.whirlmd.analysis.Quantity;
import org.whirlmd.analysis.RadialDistribution;
import org.whirlmd.execution.Phase;
import org.whirlmd.execution.RunReport;
import org.whirlmd.model.AtomSystem;
import org.whirlmd.model.Units;

/**
 * What a script has done, for a report. It notes only values that the script computed anyway, so it changes no result,
 * and its size is bounded. To read it while the script runs, synchronise on it and leave the {@link #system()} alone.
 *
 * @hidden
 */
public final class Journal {
    /**
     * Thermo output over steps, from consecutive runs with the same columns.
     *
     * @param columns in the order of their titles
     */
    public record Series(boolean minimizes, Units units, List<String> titles, List<Trace> columns, Trace steps) {}

    private final Ends<Series> series = new Ends<>(2, 4);
    private final Ends<Measurement> measurements = new Ends<>(2, 6);
    private final Ends<RunReport> runs = new Ends<>(5, 10);
    private final Map<Phase, Double> phaseSeconds = new EnumMap<>(Phase.class);
    private final Trace split = new Trace();
    private @Nullable Series current;
    private @Nullable AtomSystem system;
    private double loopSeconds;
    private double atomSteps;
    private long steps;
    private long stepsInRun;
    private double deviceStepsInRun;

    public Ends<Series> series() {
        return series;
    }

    public Ends<Measurement> measurements() {
        return measurements;
    }

    /** The runs and minimisations that ended without error. */
    public Ends<RunReport> runs() {
        return runs;
    }

    /** Summed over those runs. */
    public Map<Phase, Double> phaseSeconds() {
        return Collections.unmodifiableMap(phaseSeconds);
    }

    /** Summed over those runs. */
    public double loopSeconds() {
        return loopSeconds;
    }

    /** Summed over those runs. */
    public double atomSteps() {
        return atomSteps;
    }

    /** The steps and iterations of all runs, also of one that failed. */
    public long steps() {
        return steps;
    }

    /** The device's share of the atoms, 0 to 1, over {@link #steps()}. */
    public Trace split() {
        return split;
    }

    /** The last system that had atoms, even if the script has cleared it since. */
    public Optional<AtomSystem> system() {
        return Optional.ofNullable(system);
    }

    synchronized void noteRow(Simulation simulation, boolean minimizes, List<String> titles, double[] values) {
        double step = (double) simulation.step();
        if (current == null
                || current.minimizes != minimizes
                || !current.titles.equals(titles)
                || step < current.steps.last().x()) {
            List<Trace> columns = titles.stream().map(_ -> new Trace()).toList();
            current = new Series(minimizes, simulation.units(), titles, columns, new Trace());
            series.add(current);
        }
        current.steps.add(step, step);
        for (int column = 0; column < values.length; column++) {
            current.columns.get(column).add(step, values[column]);
        }
    }

    synchronized void noteStart() {
        stepsInRun = 0;
        deviceStepsInRun = 0;
    }

    /** Takes the mean split of the run so far, and keeps that of the steps since the last call. */
    synchronized void noteProgress(long stepsDone, double meanSplit) {
        if (stepsDone > stepsInRun) {
            double deviceSteps = meanSplit * stepsDone;
            double share = Math.clamp((deviceSteps - deviceStepsInRun) / (stepsDone - stepsInRun), 0, 1);
            split.add((double) steps, share);
            steps += stepsDone - stepsInRun;
            split.add((double) steps, share);
            stepsInRun = stepsDone;
            deviceStepsInRun = deviceSteps;
        }
    }

    synchronized void noteEnd(RunReport report) {
        runs.add(report);
        report.phaseSeconds().forEach((phase, seconds) -> phaseSeconds.merge(phase, seconds, Double::sum));
        loopSeconds += report.loopSeconds();
        atomSteps += (double) report.atoms() * report.steps();
    }

    /** Called before a system is cleared, and at the end. */
    synchronized void noteLeaving(Simulation simulation) {
        current = null;
        if (simulation.hasBox() && simulation.system().atomCount() > 0) {
            system = simulation.system();
        }
    }

    /** What takes the global values of a compute, as columns, if they are of interest. */
    Optional<Consumer<double[][]>> follow(String id, Quantity compute, Simulation simulation) {
        Measurement measurement = switch (compute) {
            case RadialDistribution distribution -> new Measurement.Structure(id, simulation.units(), distribution);
            case MeanSquaredDisplacement _ -> new Measurement.Diffusion(id, simulation.units());
            default -> null;
        };
        return Optional.ofNullable(measurement).map(own -> columns -> noteSample(own, simulation, columns));
    }

    private synchronized void noteSample(Measurement measurement, Simulation simulation, double[][] columns) {
        if (measurement.samples() == 0) {
            measurements.add(measurement);
        }
        measurement.sample(simulation.step(), simulation.time(), columns);
    }
}
