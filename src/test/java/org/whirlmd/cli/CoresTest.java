package org.whirlmd.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.math.BigInteger;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.whirlmd.distributed.comm.Threads;

class CoresTest {
    private static final int ALL = 0xffff;

    private static Cores cores(int available, int mask) {
        return new Cores("host", available, BigInteger.valueOf(mask), BigInteger.valueOf(ALL));
    }

    private static List<Integer> threads(Cores... processes) {
        return Threads.collect(processes.length, Map.of(), world -> processes[world.rank()].agreeOnThreads(world));
    }

    @Test
    void processesShareTheCoresThatTheyHaveInCommon() {
        Cores unbound = cores(16, ALL), lower = cores(8, 0xff), upper = cores(8, 0xff00);
        assertThat(threads(unbound, unbound, unbound)).containsOnly(5);
        assertThat(threads(lower, upper)).containsOnly(8);
        assertThat(threads(lower, upper, lower)).containsOnly(4);
        assertThat(threads(cores(1, 1), cores(1, 1))).containsOnly(1);
    }

    @Test
    void aQuotaOrAnUnknownBindingIsSharedByAll() {
        assertThat(threads(cores(6, 0xff), cores(6, 0xff00))).containsOnly(3);
        assertThat(threads(cores(8, 0), cores(8, 0))).containsOnly(4);
    }

    @Test
    void aBindingThatIdlesHalfTheHostIsPointedOut() {
        assertThat(cores(1, 1).warning(1, 2).orElseThrow()).contains("2 of this host's 16 cores", "--bind-to none");
        assertThat(cores(1, 1).warning(1, 16)).isEmpty();
        assertThat(cores(4, ALL).warning(2, 2)).isEmpty();
    }
}
