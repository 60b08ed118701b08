package org.whirlmd.script;

import java.util.Arrays;
import java.util.Locale;
import java.util.stream.Collectors;
import org.whirlmd.MinimizationReport;
import org.whirlmd.Simulation;
import org.whirlmd.dynamics.minimize.Height;
import org.whirlmd.dynamics.minimize.Stop;
import org.whirlmd.execution.Backend;
import org.whirlmd.execution.RunReport;
import org.whirlmd.io.CFormat;
import org.whirlmd.model.Units;
import org.whirlmd.world.World;

/** The lines after a run: LAMMPS's {@code Loop time} and {@code Performance}, then where time and memory went. */
final class RunSummary {
    private static final double SECONDS_PER_DAY = 86_400;

    private RunSummary() {}

    static void writeLoopTime(RunReport report, Log log) {
        log.line("Loop time of " + CFormat.format("%g", report.loopSeconds()) + " on "
                + (World.isAlone() ? report.placement().threads() : World.size()) + " procs for " + report.steps()
                + " steps with " + report.atoms()
                + " atoms");
        log.line("");
    }

    static void writeDetails(RunReport report, Simulation simulation, Log log) {
        if (report.steps() > 0 && report.loopSeconds() > 0) {
            log.line("Performance: " + performance(simulation, report.steps() / report.loopSeconds(), report.atoms()));
            writeCosts(report, log);
        }
        writeCompilation(report, log);
    }

    static void writeMinimization(MinimizationReport report, Log log) {
        Height first = report.first(), last = report.last();
        writeLoopTime(report.run(), log);
        log.line("Minimization stats:");
        log.line("  Stopping criterion = " + criterion(report.stop()));
        log.line("  Energy initial, next-to-last, final = ");
        log.line("    " + numbers("%18.15g", first.energy(), report.previousEnergy(), last.energy()));
        log.line("  Force two-norm initial, final = " + numbers("%.8g", first.forceNorm(), last.forceNorm()));
        log.line(
                "  Force max component initial, final = " + numbers("%.8g", first.largestForce(), last.largestForce()));
        log.line("  Final line search alpha, max atom move = "
                + numbers("%.8g", report.alpha(), report.alpha() * last.largestForce()));
        log.line("  Iterations, force evaluations = " + report.iterations() + " " + report.evaluations());
        if (report.iterations() > 0 && report.run().loopSeconds() > 0) {
            writeCosts(report.run(), log);
        }
        writeCompilation(report.run(), log);
    }

    /** The words that readers of LAMMPS logs look for. */
    private static String criterion(Stop stop) {
        return switch (stop) {
            case ENERGY_TOLERANCE -> "energy tolerance";
            case FORCE_TOLERANCE -> "force tolerance";
            case MAX_ITERATIONS -> "max iterations";
            case MAX_EVALUATIONS -> "max force evaluations";
            case NOT_DOWNHILL -> "search direction is not downhill";
            case NO_STEP -> "linesearch alpha is zero";
            case FLAT -> "quadratic factors are zero";
            case UPHILL -> "max iterations with v.f negative";
            case INTERRUPTED -> "walltime limit reached";
        };
    }

    private static String numbers(String format, double... values) {
        return Arrays.stream(values)
                .mapToObj(value -> CFormat.format(format, value))
                .collect(Collectors.joining(" "));
    }

    private static void writeCompilation(RunReport report, Log log) {
        if (report.compileSeconds() > 0) {
            log.line(CFormat.format("Kernel compilation time: %.3f s", report.compileSeconds()));
        }
    }

    private static String performance(Simulation simulation, double stepsPerSecond, int atoms) {
        Units units = simulation.units();
        double timePerDay = stepsPerSecond * simulation.timestep() * SECONDS_PER_DAY;
        String unit = units == Units.ELECTRON ? "fs" : "ns";
        double perDay = units == Units.ELECTRON || units == Units.LJ ? timePerDay : timePerDay * units.nanoseconds();
        String simulated = units == Units.LJ
                ? fixed(perDay) + " tau/day"
                : fixed(perDay) + " " + unit + "/day, " + fixed(24 / perDay) + " hours/" + unit;
        double rate = stepsPerSecond * atoms;
        int thousands = Math.clamp((long) (Math.log10(rate) / 3), 0, 3);
        String prefix = thousands == 0 ? "" : "kMG".substring(thousands - 1, thousands);
        return simulated + ", " + fixed(stepsPerSecond) + " timesteps/s, " + fixed(rate / Math.pow(1000, thousands))
                + " " + prefix + "atom-step/s";
    }

    private static String fixed(double value) {
        return CFormat.format("%.3f", value);
    }

    private static void writeCosts(RunReport report, Log log) {
        log.line("");
        log.line("Phase                    Seconds  %loop");
        report.phaseSeconds()
                .forEach((phase, seconds) -> log.line(String.format(
                        Locale.ROOT,
                        "%-22s %9.4f %6.1f",
                        phase.label(),
                        seconds,
                        100 * seconds / report.loopSeconds())));
        log.line("");
        writeTraffic(report, log);
        if (report.placement().backend() == Backend.HYBRID) {
            log.line("Mean split = " + fixed(report.meanSplit()));
        }
        if (!report.liveValues().isEmpty()) {
            log.line("Paused at every step for " + String.join(", ", report.liveValues()));
        }
        log.line("Neighbor list builds = " + report.rebuilds());
        log.line(CFormat.format("Bytes per atom = %.0f", report.bytesPerAtom()));
        if (report.deviceBytes() > 0) {
            log.line(CFormat.format("Peak device memory = %.1f MiB", report.deviceBytes() / 0x1p20));
        }
    }

    private static void writeTraffic(RunReport report, Log log) {
        if (!report.traffic().isEmpty()) {
            double steps = (double) report.steps();
            log.line("First process sent  Messages/step  Bytes/step");
            report.traffic()
                    .forEach((kind, sent) -> log.line(String.format(
                            Locale.ROOT,
                            "%-18s %14.2f %11.0f",
                            kind.label(),
                            sent.messages() / steps,
                            sent.bytes() / steps)));
            log.line("");
        }
    }
}
