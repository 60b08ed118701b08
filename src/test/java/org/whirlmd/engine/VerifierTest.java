package org.whirlmd.engine;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.lang.reflect.Proxy;
import java.util.List;
import java.util.concurrent.atomic.AtomicReference;
import java.util.function.Consumer;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.whirlmd.execution.Backend;
import org.whirlmd.execution.Execution;
import org.whirlmd.execution.Precision;
import org.whirlmd.host.ForkJoinProvider;
import org.whirlmd.host.PathRule;
import org.whirlmd.model.WhirlException;

/** Verification must notice a back end that errs. {@link PhysicsTest} shows that it passes those that do not. */
class VerifierTest {
    @Test
    void oneWrongAtomAmongThousandsIsNamed() {
        assertRefused(forces -> forces[3 * 776 + 1] += 0.1, "atom 777 feels the force");
        assertRefused(forces -> forces[3 * 776] = Double.NaN, "atom 777 feels the force (NaN");
    }

    @Test
    void soIsASmallErrorEverywhere() {
        assertRefused(forces -> IntStream.range(0, forces.length).forEach(at -> forces[at] *= 1.0003), "RMS error");
    }

    @Test
    void aPairExactlyAtTheCutoffIsNoAlarm() {
        Job job = Systems.crystal(4, 0);
        job.atoms().removeIf(atom -> atom > 1);
        System.arraycopy(
                new double[] {0.1, 1, 1, 2.6 - 1e-12, 1, 1}, 0, job.atoms().positions(), 0, 6);
        try (Engine engine = new Engine(execution())) {
            assertThat(engine.start(job).placement().description()).contains("verified");
        }
    }

    @Test
    void norAreForcesThatCancel() {
        Job lone = Systems.crystal(1, 0);
        lone.atoms().removeIf(atom -> atom > 0);
        try (Engine engine = new Engine(execution())) {
            for (Job job : List.of(lone, Systems.crystal(4, 0))) {
                assertThat(engine.start(job).placement().description()).contains("verified");
            }
        }
    }

    @Test
    void itChangesNoLaterChoiceOfKernels() {
        assertThat(runsUntilClusters(execution()))
                .isGreaterThan(3)
                .isEqualTo(runsUntilClusters(execution().withVerification(false)));
    }

    private static int runsUntilClusters(Execution execution) {
        try (Engine engine = new Engine(execution)) {
            return IntStream.range(0, 1000)
                    .filter(_ -> engine.start(Systems.crystal(10, 1))
                            .placement()
                            .description()
                            .contains("cluster"))
                    .findFirst()
                    .orElseThrow();
        }
    }

    private static Execution execution() {
        return Execution.defaults().withBackend(Backend.HOST).withVerification(true);
    }

    private static void assertRefused(Consumer<double[]> damage, String message) {
        Job job = Systems.crystal(10, 1);
        try (Engine engine = new Engine(execution())) {
            Run warming = engine.start(job);
            warming.advance(20, _ -> {});
            warming.finish();
        }
        HostProvider faulty = (precision, threads) -> {
            HostSide sound = ForkJoinProvider.open(precision, threads, PathRule.ROWS);
            return precision == Precision.DOUBLE ? sound : damaging(sound, damage);
        };
        try (Engine engine = new Engine(execution(), faulty)) {
            assertThatThrownBy(() -> engine.start(job))
                    .isInstanceOf(WhirlException.class)
                    .hasMessageContainingAll("Verification failed at step 0", message);
        }
    }

    private static HostSide damaging(HostSide side, Consumer<double[]> damage) {
        AtomicReference<double[]> forces = new AtomicReference<>(new double[0]);
        return (HostSide) Proxy.newProxyInstance(
                HostSide.class.getClassLoader(), new Class<?>[] {HostSide.class}, (_, method, arguments) -> {
                    Object result = method.invoke(side, arguments);
                    if (method.getName().equals("load")) {
                        forces.set(((Setup) arguments[0]).job().atoms().forces());
                    } else if (method.getName().equals("store")) {
                        damage.accept(forces.get());
                    }
                    return result;
                });
    }
}
