package org.whirlmd.distributed;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import java.lang.reflect.InvocationHandler;
import java.lang.reflect.Method;
import java.lang.reflect.Proxy;
import java.util.Arrays;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import org.junit.jupiter.api.Test;
import org.whirlmd.distributed.comm.Threads;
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
import org.whirlmd.model.Vec3;

/** A device that packs its own leavers and ghosts must give the bits that it gives when the host does that. */
class DeviceMigrationTest {
    /** Stands between a process and its device, and counts the list builds by the way that they take. */
    private static final class Gate implements InvocationHandler {
        private @Nullable BrickSide side;
        boolean sifts;
        int onDevice, throughHost, madeWhole;

        @Override
        public @Nullable Object invoke(Object proxy, Method method, Object[] arguments) throws Exception {
            if (method.getName().equals("sift") && !sifts) {
                return false;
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

    @Test
    void givesTheBitsOfMigrationThroughTheHost() {
        assumeTrue(Target.hasTornado());
        Threads.run(2, Map.of(), world -> {
            Domains domains = new Domains();
            domains.setCommunicator(world);
            Gate gate = new Gate();
            try (Engine engine =
                    new Engine(Execution.defaults().withBackend(Backend.DEVICE).withThreads(1))) {
                engine.setProcesses(gate.before(domains));
                double[] expected = velocitiesAfter(30, 5, engine, gate, false);
                assertThat(velocitiesAfter(30, 5, engine, gate, true)).isEqualTo(expected);
                assertThat(gate.onDevice).isGreaterThan(3);
                assertThat(gate.throughHost + gate.madeWhole)
                        .as("only the first load")
                        .isOne();

                // Atoms this fast skip the cells in which the device's sort would look for them.
                expected = velocitiesAfter(4, 500, engine, gate, false);
                assertThat(velocitiesAfter(4, 500, engine, gate, true)).isEqualTo(expected);
                assertThat(gate.madeWhole).isPositive();
            }
        });
    }

    /** Of a crystal that flies through the planes. */
    private static double[] velocitiesAfter(int steps, double speed, Engine engine, Gate gate, boolean sifts) {
        gate.sifts = sifts;
        gate.onDevice = gate.throughHost = gate.madeWhole = 0;
        Job job = Systems.crystal(4, 10, 1.44);
        double[] velocities = job.atoms().velocities();
        job.atoms()
                .indices()
                .forEach(atom ->
                        Vec3.at(velocities, atom).plus(new Vec3(0, 0, speed)).store(velocities, atom));
        Run run = engine.start(job);
        run.advance(steps, _ -> {});
        run.finish();
        return Arrays.copyOf(job.atoms().velocities(), 3 * job.atoms().count());
    }

    private static <T> T proxy(Class<T> type, InvocationHandler handler) {
        return type.cast(Proxy.newProxyInstance(type.getClassLoader(), new Class<?>[] {type}, handler));
    }
}
