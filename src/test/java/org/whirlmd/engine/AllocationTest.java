package org.whirlmd.engine;

import static org.assertj.core.api.Assertions.assertThat;

import com.sun.management.ThreadMXBean;
import java.lang.management.ManagementFactory;
import java.util.function.LongConsumer;
import org.junit.jupiter.api.Test;
import org.whirlmd.execution.Backend;
import org.whirlmd.execution.Execution;
import org.whirlmd.host.PathRule;

class AllocationTest {
    /** Vector code allocates until it is compiled, which no test can wait for, so this runs the per-atom kernels. */
    @Test
    void hostStepsAndRebuildsAllocateNothing() {
        ThreadMXBean threads = (ThreadMXBean) ManagementFactory.getThreadMXBean();
        Execution execution = Execution.defaults().withBackend(Backend.HOST).withThreads(2);
        try (Engine engine = new Target("host", execution, PathRule.ROWS).open()) {
            Run run = engine.start(Systems.crystal(5, 1.44));
            LongConsumer progress = _ -> {};
            run.advance(200, progress);
            long before = threads.getCurrentThreadAllocatedBytes();
            run.advance(4000, progress);
            assertThat(threads.getCurrentThreadAllocatedBytes() - before).isLessThan(4000);
        }
    }
}
