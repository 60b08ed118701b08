package org.whirlmd.engine;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.util.List;
import java.util.function.Function;
import java.util.function.ToDoubleFunction;
import org.junit.jupiter.api.Test;
import org.whirlmd.dynamics.minimize.Minimization;
import org.whirlmd.dynamics.minimize.Minimizer;
import org.whirlmd.execution.Backend;
import org.whirlmd.execution.DeviceInfo;
import org.whirlmd.execution.Execution;
import org.whirlmd.execution.Precision;
import org.whirlmd.force.LennardJonesTable;
import org.whirlmd.force.LennardJonesTable.Pair;
import org.whirlmd.model.Box;
import org.whirlmd.model.Vec3;
import org.whirlmd.model.WhirlException;
import org.whirlmd.neighbor.Geometry;

class ChoiceTest {
    private static final Execution AUTO = Execution.defaults().withThreads(2);
    private static final List<DeviceInfo> GPU = List.of(new DeviceInfo(0, "card", "CUDA", true, 1));
    private static final List<DeviceInfo> CPU = List.of(new DeviceInfo(0, "cpu", "OPENCL", false, 1));
    private static final List<DeviceInfo> NONE = List.of();

    @Test
    void autoTakesARealGpuOnlyForABigJob() {
        assertThat(choose(100_000, AUTO, 0, GPU).execution().backend()).isEqualTo(Backend.DEVICE);
        assertThat(choose(100, AUTO, 0, GPU).reason()).contains("too small");
        assertThat(choose(100_000, AUTO, 0, CPU).reason()).contains("no GPU");
        assertThat(choose(100_000, AUTO, 0, NONE).reason()).isEqualTo("no SDK");
    }

    /** On an H100 with 16 cores, 32,000 atoms take 0.5 ms a step on the host, and the device 4 s to start. */
    @Test
    void autoChangesSidesNearWhereMeasuredTimesCross() {
        Job one = Systems.crystal(20, 1);
        Execution sixteen = AUTO.withThreads(16);
        assertThat(Choice.of(lasting(one, 6_000), sixteen, 0.8442, 0, () -> GPU).onDevice())
                .isFalse();
        assertThat(Choice.of(lasting(one, 13_000), sixteen, 0.8442, 0, () -> GPU)
                        .onDevice())
                .isTrue();
    }

    @Test
    void theHostThinsTheSkinIfListsThenMeetOneImage() {
        Job small = lasting(Systems.crystal(4, 1), 1);
        double half = small.box().length(0) / 2;
        for (double cutoff : new double[] {half - 0.2, half + 0.2}) {
            Job job = Systems.job(
                    small.box(), small.atoms(), new LennardJonesTable(1, List.of(new Pair(1, 1, cutoff)), true));
            double skin = Choice.of(job, AUTO, 0.8442, 0, () -> GPU)
                    .execution()
                    .pinned()
                    .skin()
                    .orElseThrow();
            Geometry geometry = new Geometry(job.box(), job.atoms(), cutoff, skin, 0, 0.8442, false, false);
            assertThat(geometry.copyBits() == 0).isEqualTo(cutoff < half);
            assertThat(skin < 0.2).isEqualTo(cutoff < half);
        }
    }

    @Test
    void onlyAnAuditThinsTheSkinOfLongLists() {
        Job job = lasting(Systems.crystal(10, 1), 1);
        Execution device = AUTO.withBackend(Backend.DEVICE);
        ToDoubleFunction<Execution> skin = execution -> Choice.of(job, execution, 5, 0, () -> GPU)
                .execution()
                .pinned()
                .skin()
                .orElseThrow();
        assertThat(skin.applyAsDouble(device)).isEqualTo(0.3);
        System.setProperty("whirl.audit", "on");
        try {
            assertThat(skin.applyAsDouble(device)).isLessThan(0.3);
            assertThat(skin.applyAsDouble(device.withSplit(0.5))).isEqualTo(0.3);
        } finally {
            System.clearProperty("whirl.audit");
        }
    }

    @Test
    void manyShortRunsAddUpToABigJob() {
        assertThat(choose(100, AUTO, 10, GPU).execution().backend()).isEqualTo(Backend.DEVICE);
    }

    @Test
    void aDeviceThatWasAskedForAndCannotRunIsAnError() {
        assertThatThrownBy(() -> choose(1, AUTO.withBackend(Backend.DEVICE), 0, NONE))
                .hasMessage("no SDK");
        assertThatThrownBy(() -> choose(1, AUTO.withDevice(3), 0, GPU)).hasMessageContaining("no device 3");
    }

    @Test
    void runZeroIsInDouble() {
        assertThat(choose(0, AUTO, 0, GPU).execution().precision()).isEqualTo(Precision.DOUBLE);
        assertThat(choose(1, AUTO, 0, GPU).execution().precision()).isEqualTo(Precision.MIXED);
    }

    @Test
    void aVerySkewedBoxIsInDouble() {
        Job job = lasting(Systems.crystal(4, 1), 1);
        Box upright = Box.periodic(new Vec3(0, 0, 0), new Vec3(1000, 1000, 10));
        Function<Box, Precision> precision = box -> Choice.of(job.with(box, job.atoms()), AUTO, 0.8442, 0, () -> GPU)
                .execution()
                .precision();
        assertThat(precision.apply(upright.withTilt(500, 100, 100))).isEqualTo(Precision.MIXED);
        assertThat(precision.apply(upright.withTilt(0, 400, 0))).isEqualTo(Precision.DOUBLE);
        assertThat(precision.apply(upright.withTilt(0, 0, 400))).isEqualTo(Precision.DOUBLE);
    }

    @Test
    void aMinimizationIsJudgedByItsToleranceAndIsInDouble() {
        Job one = Systems.crystal(40, 1);
        for (double tolerance : new double[] {1e-4, 0}) {
            Minimization settings = Minimization.until(tolerance, 0, 10_000, 100_000);
            Job job = lasting(one, settings.expectedEvaluations()).with(new Minimizer(settings, List.of(), 0));
            Execution chosen = Choice.of(job, AUTO, 0.8442, 0, () -> GPU).execution();
            assertThat(chosen.backend()).isEqualTo(tolerance == 0 ? Backend.DEVICE : Backend.HOST);
            assertThat(chosen.precision()).isEqualTo(Precision.DOUBLE);
        }
    }

    private static Job lasting(Job one, long steps) {
        return new Job(
                one.box(), one.atoms(), one.masses(), one.field(), one.kinds(), one.dynamics(), 0.3, false, 0, steps);
    }

    private static Choice choose(long steps, Execution execution, double forgone, List<DeviceInfo> devices) {
        return Choice.of(lasting(Systems.crystal(10, 1), steps), execution, 0.8442, forgone, () -> {
            if (devices.isEmpty()) {
                throw new WhirlException("no SDK");
            }
            return devices;
        });
    }
}
