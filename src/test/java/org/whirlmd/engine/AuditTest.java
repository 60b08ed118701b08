package org.whirlmd.engine;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledIf;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;
import org.whirlmd.execution.Backend;
import org.whirlmd.execution.Execution;
import org.whirlmd.execution.Precision;
import org.whirlmd.execution.RunReport;

/** A device that keeps its lists until a pair is really missing. */
@EnabledIf("org.whirlmd.engine.Target#hasTornado")
class AuditTest {
    private static final Execution THIN_SKIN =
            Execution.defaults().withPrecision(Precision.DOUBLE).withSkin(0.2);

    /** A pair that is missed for one step changes a velocity by 2e-4. */
    @Test
    void listsLastLongerAndMissNoPair() {
        System.setProperty("whirl.audit", "on");
        try (Engine host = new Engine(THIN_SKIN.withBackend(Backend.HOST));
                Engine device = new Engine(THIN_SKIN.withBackend(Backend.DEVICE))) {
            for (double drift : new double[] {0, 3}) {
                Job plain = drifting(drift), audited = drifting(drift);
                long built = run(host, plain, 200).rebuilds(),
                        needed = run(device, audited, 200).rebuilds();
                assertThat(audited.atoms().velocities())
                        .containsExactly(plain.atoms().velocities(), within(1e-8));
                assertThat(needed).isLessThan(drift == 0 ? built : built + 1);
            }
        } finally {
            System.clearProperty("whirl.audit");
        }
    }

    /** From this size, a device's cells are a whole list radius wide. A dynamic split both shares and leaves the device alone. */
    @ParameterizedTest
    @EnumSource(names = {"DEVICE", "HYBRID"})
    void broadCellsMissNoPair(Backend backend) {
        System.setProperty("whirl.audit", "on");
        try (Engine host = new Engine(THIN_SKIN.withBackend(Backend.HOST));
                Engine device = new Engine(THIN_SKIN.withBackend(backend))) {
            Job plain = Systems.crystal(21, 2), audited = Systems.crystal(21, 2);
            run(host, plain, 60);
            RunReport report = run(device, audited, 60);
            assertThat(report.rebuilds()).isGreaterThan(2);
            assertThat(report.meanSplit() < 1).isEqualTo(backend == Backend.HYBRID);
            assertThat(audited.atoms().velocities())
                    .containsExactly(plain.atoms().velocities(), within(1e-8));
        } finally {
            System.clearProperty("whirl.audit");
        }
    }

    /** With a drift, all atoms stray at once. */
    private static Job drifting(double speed) {
        Job job = Systems.crystal(6, 9, 2);
        for (int atom = 0; atom < job.atoms().count(); atom++) {
            job.atoms().velocities()[3 * atom] += speed;
        }
        return job;
    }

    private static RunReport run(Engine engine, Job job, int steps) {
        Run run = engine.start(job);
        run.advance(steps, _ -> {});
        return run.finish();
    }
}
