package org.whirlmd.engine;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;

import java.util.Arrays;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledIf;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;
import org.whirlmd.execution.Backend;
import org.whirlmd.execution.Execution;
import org.whirlmd.execution.ListMode;
import org.whirlmd.execution.Precision;
import org.whirlmd.execution.RunReport;
import org.whirlmd.model.Atoms;
import org.whirlmd.model.Contribution;
import org.whirlmd.model.Shares;
import org.whirlmd.model.WhirlException;

@EnabledIf("org.whirlmd.engine.Target#hasTornado")
class HybridTest {
    private static final Execution DOUBLE =
            Execution.defaults().withPrecision(Precision.DOUBLE).withThreads(3);
    private static final Execution DEVICE = DOUBLE.withBackend(Backend.DEVICE);

    private record Outcome(Atoms atoms, Totals totals, Shares shares, RunReport report) {}

    @ParameterizedTest
    @EnumSource
    void everySplitGivesTheHostsAnswerAndCompilesNothingAgain(ListMode lists) {
        Outcome host = run(DOUBLE.withBackend(Backend.HOST));
        // The buffer takes about a tenth of the list at a time.
        Execution hybrid = DOUBLE.withLists(lists).withStagingBytes(50_000);
        try (Engine engine = new Engine(hybrid.withDynamicSplit())) {
            Outcome dynamic = run(engine);
            assertAgree(dynamic, host);
            assertThat(dynamic.report().meanSplit()).isLessThan(1);
            for (double split : new double[] {0, 0.01, 0.37, 0.99, 1}) {
                engine.setExecution(hybrid.withSplit(split));
                Outcome fixed = run(engine);
                assertAgree(fixed, host);
                assertThat(fixed.report().meanSplit()).isCloseTo(split, within(1e-3));
                assertThat(fixed.report().compileSeconds()).isZero();
            }
        }
    }

    @Test
    void listModesAndBlockSizesChangeNoBit() {
        Execution device = DEVICE.withThreadsPerAtom(32);
        Outcome plain = run(device);
        assertAgree(plain, run(DOUBLE.withBackend(Backend.HOST)));
        assertThat(run(device.withLists(ListMode.MIXED).withBlockSize(32))
                        .atoms()
                        .positions())
                .isEqualTo(plain.atoms().positions());
        assertThat(run(device.withLists(ListMode.HOST).withBlockSize(256))
                        .atoms()
                        .positions())
                .isEqualTo(plain.atoms().positions());
    }

    @Test
    void aStagingBufferThatCannotHoldOneListIsRefusedBeforeTheFirstStep() {
        try (Engine engine = new Engine(DEVICE.withLists(ListMode.HOST).withStagingBytes(100))) {
            assertThatThrownBy(() -> engine.start(Systems.crystal(4, 1)))
                    .isInstanceOf(WhirlException.class)
                    .hasMessageContaining("staging buffer of 100 bytes is too small");
        }
    }

    @Test
    void tooLittleDeviceMemoryIsRefusedBeforeTheFirstStep() {
        assertThat(Engine.devices()).isNotEmpty();
        String cap = System.setProperty("tornado.device.memory", "1MB");
        try (Engine engine = new Engine(DEVICE)) {
            assertThatThrownBy(() -> engine.start(Systems.crystal(10, 1)))
                    .isInstanceOf(WhirlException.class)
                    .hasMessageMatching("This job needs \\d+ MiB of device memory.* 1 MiB");
        } finally {
            System.setProperty("tornado.device.memory", cap);
        }
    }

    private static Outcome run(Execution execution) {
        try (Engine engine = new Engine(execution)) {
            return run(engine);
        }
    }

    /** A column long enough that each side has atoms beyond the other's halo. */
    private static Outcome run(Engine engine) {
        Job job = Systems.crystal(4, 24, 3);
        Run run = engine.start(job);
        for (int steps : new int[] {1, 33, 26}) {
            run.advance(steps, _ -> {});
        }
        return new Outcome(job.atoms(), run.totals(), run.shares(), run.finish());
    }

    private static void assertAgree(Outcome actual, Outcome expected) {
        assertClose(actual.atoms().forces(), expected.atoms().forces());
        assertClose(actual.atoms().velocities(), expected.atoms().velocities());
        assertClose(
                actual.shares().energiesOf(Contribution.all()),
                expected.shares().energiesOf(Contribution.all()));
        assertClose(
                actual.shares().virialsOf(Contribution.all()), expected.shares().virialsOf(Contribution.all()));
        assertClose(sums(actual.totals()), sums(expected.totals()));
    }

    private static double[] sums(Totals totals) {
        return new double[] {
            totals.pairEnergy(),
            totals.virial().trace(),
            totals.virial().yz(),
            totals.kinetic().trace()
        };
    }

    /** To 1e-10 of the largest value. */
    private static void assertClose(double[] actual, double[] expected) {
        double largest = Arrays.stream(expected).map(Math::abs).max().orElseThrow();
        assertThat(actual).containsExactly(expected, within(1e-10 * largest));
    }
}
