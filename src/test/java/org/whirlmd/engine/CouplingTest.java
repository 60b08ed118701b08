package org.whirlmd.engine;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.DoubleStream;
import java.util.stream.Stream;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;
import org.whirlmd.dynamics.BerendsenBarostat;
import org.whirlmd.dynamics.BoxControl;
import org.whirlmd.dynamics.Course;
import org.whirlmd.dynamics.Deform;
import org.whirlmd.dynamics.Langevin;
import org.whirlmd.dynamics.NoseHoover;
import org.whirlmd.dynamics.Piston;
import org.whirlmd.dynamics.PressureTarget;
import org.whirlmd.dynamics.StochasticRescaling;
import org.whirlmd.dynamics.Thermometer;
import org.whirlmd.dynamics.Thermostat;
import org.whirlmd.dynamics.ThresholdRescaling;
import org.whirlmd.dynamics.program.Dynamics;
import org.whirlmd.dynamics.program.Fix;
import org.whirlmd.dynamics.program.Value;
import org.whirlmd.execution.Backend;
import org.whirlmd.execution.Execution;
import org.whirlmd.execution.Precision;
import org.whirlmd.host.PathRule;
import org.whirlmd.model.Box;
import org.whirlmd.model.Group;
import org.whirlmd.model.Units;
import org.whirlmd.model.Vec3;

/** Thermostats, barostats and deformation, all in one run so that a device compiles one set of kernels. */
class CouplingTest {
    private static final int STEPS = 60;
    private static final double[] EXPECTED = outcome(new Target(
            "reference",
            Execution.defaults()
                    .withBackend(Backend.HOST)
                    .withPrecision(Precision.DOUBLE)
                    .withThreads(1),
            PathRule.ROWS));

    @ParameterizedTest
    @MethodSource("org.whirlmd.engine.Target#all")
    void everyBackEndFollowsTheHost(Target target) {
        assertThat(outcome(target)).containsExactly(EXPECTED, within(target.tolerance(2e-3, 1e-9)));
    }

    private static double[] outcome(Target target) {
        Job crystal = Systems.crystal(4, 2);
        // A tilt of two cells leaves the crystal whole, and the first steps flip it.
        Box box = crystal.box().withTilt(crystal.box().length(0) / 2, 0, 0);
        PressureTarget pressure = new PressureTarget(1, 2, 1);
        NoseHoover npt = NoseHoover.npt(
                Group.ALL, Value.ramp(1, 2), 0.3, new Piston(control(Map.of(1, pressure, 5, pressure)), 3));
        Langevin langevin =
                new Langevin(Group.ALL, Value.of(1.5), 1, 3).setTallies(true).setCancelsNoise(true);
        Thermostat csvr = new StochasticRescaling(Group.ALL, Value.of(1), 0.5, 4);
        csvr.setThermometer(Thermometer.of(Group.ALL).withoutDrift());
        Thermostat rescale = new ThresholdRescaling(Group.ALL, Value.of(1.2), 7, 0, 0.5);
        List<Fix> fixes = List.of(
                npt,
                langevin,
                csvr,
                rescale,
                new BerendsenBarostat(control(Map.of(2, pressure)), 50),
                new Deform(Group.ALL, box, Map.of(0, new Course.Wiggle(0.1, 0.2), 3, new Course.Speed(1)), 1));
        Job job = Systems.with(
                crystal.with(box, crystal.atoms()), new Dynamics(Units.LJ, 0.004, fixes, 0, STEPS, 0), false);
        try (Engine engine = target.open()) {
            Run run = engine.start(job);
            run.advance(STEPS, _ -> {});
            run.finish();
            assertThat(run.box().tilt().x()).as("The box has flipped").isNegative();
            return DoubleStream.concat(
                            Stream.of(npt, langevin, csvr, rescale)
                                    .mapToDouble(fix ->
                                            fix.coupledEnergy() / job.atoms().count()),
                            DoubleStream.concat(
                                    DoubleStream.of(
                                            run.box().volume(), run.box().tilt().z()),
                                    Arrays.stream(job.atoms().velocities())))
                    .toArray();
        }
    }

    private static BoxControl<PressureTarget> control(Map<Integer, PressureTarget> targets) {
        return new BoxControl<>(targets, Set.of(), Set.of(), Vec3.ZERO, Group.ALL);
    }
}
