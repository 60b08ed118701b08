package org.whirlmd.distributed;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import java.lang.reflect.InvocationHandler;
import java.lang.reflect.Method;
import java.lang.reflect.Proxy;
import java.util.Arrays;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import org.junit.jupiter.api.Test;
import org.whirlmd.distributed.comm.Communicator;
import org.whirlmd.distributed.comm.Threads;
import org.whirlmd.engine.Arrival;
import org.whirlmd.engine.BrickSide;
import org.whirlmd.engine.Cargo;
import org.whirlmd.engine.Engine;
import org.whirlmd.engine.Job;
import org.whirlmd.engine.Processes;
import org.whirlmd.engine.Run;
import org.whirlmd.engine.Systems;
import org.whirlmd.engine.Target;
import org.whirlmd.execution.Backend;
import org.whirlmd.execution.Execution;

/** A device that packs its own leavers and ghosts must give the bits that it gives when the host does that. */
class DeviceMigrationTest {
    /** Stands between a process and its device, and counts the list builds by the way that they take. */
    private static final class Gate implements InvocationHandler {
        private @Nullable BrickSide side;
        private boolean sifts;
        int onDevice, throughHost, madeWhole, overlapped;

        void open(boolean toSifting) {
            sifts = toSifting;
            onDevice = throughHost = madeWhole = 0;
        }

        @Override
        public @Nullable Object invoke(Object proxy, Method method, Object[] arguments) throws Exception {
            if (method.getName().equals("sift") && !sifts) {
                return false;
            }
            if (method.getName().equals("exchange") && arguments[0] instanceof Arrival arrival) {
                Thread caller = Thread.currentThread();
                arguments[0] = proxy(Arrival.class, (_, call, _) -> {
                    overlapped += caller.equals(Thread.currentThread()) ? 0 : 1;
                    return call.invoke(arrival);
                });
            }
            boolean wasWhole = method.getName().equals("admit") && ((Cargo) arguments[1]).isWhole();
            Object result = method.invoke(side, arguments);
            if (method.getName().equals("admit")) {
                boolean isWhole = ((Cargo) arguments[1]).isWhole();
                throughHost += wasWhole ? 1 : 0;
                madeWhole += isWhole && !wasWhole ? 1 : 0;
                onDevice += isWhole ? 0 : 1;
            }
            return result;
        }

        Processes before(Domains domains) {
            InvocationHandler sharing = (_, method, arguments) -> {
                if (method.getName().equals("share")) {
                    side = (BrickSide) arguments[0];
                    return domains.share(proxy(BrickSide.class, this));
                }
                return method.invoke(domains, arguments);
            };
            return proxy(Processes.class, sharing);
        }
    }

    /** One shape of kernels serves both checks, since compiling takes most of the time. */
    @Test
    void givesTheBitsOfMigrationThroughTheHostWhileItOverlaps() {
        assumeTrue(Target.hasTornado());
        System.setProperty("whirl.overlap", "on");
        try {
            Threads.run(2, Map.of(), DeviceMigrationTest::compare);
        } finally {
            System.clearProperty("whirl.overlap");
        }
    }

    private static void compare(Communicator world) {
        Domains domains = new Domains();
        domains.setCommunicator(world);
        Gate gate = new Gate();
        Execution execution = Execution.defaults().withThreads(1);
        try (Engine host = new Engine(execution.withBackend(Backend.HOST));
                Engine engine = new Engine(execution.withBackend(Backend.DEVICE).withThreadsPerAtom(2))) {
            host.setProcesses(domains);
            engine.setProcesses(gate.before(domains));
            double[] expected = velocitiesAfter(30, 5, engine, world);
            assertThat(expected).containsExactly(velocitiesAfter(30, 5, host, world), within(2e-3));
            assertThat(gate.overlapped).isGreaterThan(20);
            gate.open(true);
            assertThat(velocitiesAfter(30, 5, engine, world)).isEqualTo(expected);
            assertThat(gate.onDevice).isGreaterThan(3);
            assertThat(gate.throughHost + gate.madeWhole)
                    .as("only the first load")
                    .isOne();

            // Atoms this fast skip the cells in which the device's sort would look for them.
            gate.open(false);
            expected = velocitiesAfter(4, 500, engine, world);
            gate.open(true);
            assertThat(velocitiesAfter(4, 500, engine, world)).isEqualTo(expected);
            assertThat(gate.madeWhole).isPositive();
        }
    }

    /** Of a process's share of a crystal that flies through the planes. */
    private static double[] velocitiesAfter(int steps, double speed, Engine engine, Communicator world) {
        Job job = DomainsTest.divided(Systems.crystal(4, 12, 1.44), world);
        double[] velocities = job.atoms().velocities();
        job.atoms().indices().forEach(atom -> velocities[3 * atom + 2] += speed);
        Run run = engine.start(job);
        run.advance(steps, _ -> {});
        run.finish();
        return Arrays.copyOf(job.atoms().velocities(), 3 * job.atoms().count());
    }

    private static <T> T proxy(Class<T> type, InvocationHandler handler) {
        return type.cast(Proxy.newProxyInstance(type.getClassLoader(), new Class<?>[] {type}, handler));
    }
}
