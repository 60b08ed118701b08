package org.whirlmd.engine;

import java.util.ArrayList;
import java.util.List;
import java.util.regex.Pattern;
import org.whirlmd.execution.Backend;
import org.whirlmd.execution.Execution;
import org.whirlmd.execution.ListMode;
import org.whirlmd.execution.Precision;
import org.whirlmd.host.ForkJoinProvider;
import org.whirlmd.host.PathRule;

/** One way to run a job. Each physical test runs on all of them; those on a device exist only where TornadoVM does. */
public record Target(String name, Execution execution, PathRule rule) {
    /** The property {@code whirl.test.targets} narrows them to those whose names hold a regular expression. */
    public static List<Target> all() {
        List<Target> targets = new ArrayList<>();
        for (Precision precision : Precision.values()) {
            Execution host = Execution.defaults().withBackend(Backend.HOST).withPrecision(precision);
            targets.add(new Target("host rows", host.withThreads(2), PathRule.ROWS));
            targets.add(new Target("host clusters", host.withThreads(3), PathRule.CLUSTERS));
            if (hasTornado()) {
                Execution device = host.withBackend(Backend.DEVICE);
                targets.add(new Target("device", device.withThreadsPerAtom(1), PathRule.ROWS));
                // The two remaining kernels, for shared atoms and for repacking, run on the device's side of a split.
                Execution split = device.withSplit(0.63).withThreadsPerAtom(4).withThreads(2);
                targets.add(new Target(
                        "split",
                        precision == Precision.MIXED ? split : split.withLists(ListMode.HOST),
                        PathRule.CLUSTERS));
            }
        }
        Pattern chosen = Pattern.compile(System.getProperty("whirl.test.targets", ""));
        return targets.stream()
                .filter(target -> chosen.matcher(target.toString()).find())
                .toList();
    }

    /** Having TornadoVM but no working device must fail the tests, and not skip them. */
    public static boolean hasTornado() {
        return ModuleLayer.boot().findModule("tornado.runtime").isPresent();
    }

    public Engine open() {
        return new Engine(execution, (precision, threads) -> ForkJoinProvider.open(precision, threads, rule));
    }

    /** The bound that applies to this target's precision. */
    public double tolerance(double mixed, double inDouble) {
        return execution.precision() == Precision.MIXED ? mixed : inDouble;
    }

    @Override
    public String toString() {
        return name + ", " + execution.precision();
    }
}
