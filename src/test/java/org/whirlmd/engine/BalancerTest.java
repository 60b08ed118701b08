package org.whirlmd.engine;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import java.util.Random;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.DoubleRange;
import org.junit.jupiter.api.Test;

class BalancerTest {
    /** Two sides with simulated clocks. Paces are the seconds for a step of all atoms. */
    private static final class Machine {
        private static final int INTERVAL = 10;

        final Balancer balancer = new Balancer();
        final Random random = new Random(1);
        double devicePace, hostPace, exchange, noise;

        Machine(double devicePace, double hostPace) {
            this.devicePace = devicePace;
            this.hostPace = hostPace;
        }

        /** Returns the mean seconds for a step. */
        double run(int steps) {
            double total = 0;
            for (int step = 0; step < steps; step += INTERVAL) {
                double share = balancer.share();
                assertThat(share).isBetween(0.0, 1.0);
                double device = share * devicePace * jitter(), host = (1 - share) * hostPace * jitter();
                double wall = Math.max(device, host) + (share > 0 && share < 1 ? exchange : 0);
                balancer.observe(INTERVAL, INTERVAL * device, INTERVAL * host, INTERVAL * wall);
                total += INTERVAL * wall;
            }
            return total / steps;
        }

        double ideal() {
            return 1 / (1 / devicePace + 1 / hostPace);
        }

        private double jitter() {
            return 1 + noise * random.nextDouble(-1, 1);
        }
    }

    @Test
    void equalSidesSettleOnHalvesAndStayThere() {
        Machine machine = new Machine(1, 1);
        machine.run(50);
        for (int interval = 0; interval < 100; interval++) {
            assertThat(machine.balancer.share()).isCloseTo(0.5, within(0.011));
            machine.run(10);
        }
    }

    @Property(tries = 200, seed = "1")
    void anyTwoSidesRunWithinAFewPercentOfTheBestWay(
            @ForAll @DoubleRange(min = -3, max = 3) double decades,
            @ForAll @DoubleRange(min = 0, max = 1) double exchange) {
        Machine machine = new Machine(1, Math.pow(10, decades));
        machine.exchange = exchange;
        machine.run(200);
        double best = Math.min(machine.ideal() + exchange, Math.min(machine.devicePace, machine.hostPace));
        assertThat(machine.run(20_000)).isLessThan(1.05 * best);
    }

    @Test
    void aSideAHundredTimesSlowerIsLeftOut() {
        for (Machine machine : new Machine[] {new Machine(1, 100), new Machine(100, 1)}) {
            machine.run(200);
            assertThat(machine.balancer.share()).isEqualTo(machine.devicePace == 1 ? 1 : 0);
            assertThat(machine.run(100_000)).isLessThan(1.02);
        }
    }

    @Test
    void noiseIsAveragedOut() {
        Machine machine = new Machine(1, 3);
        machine.noise = 0.2;
        machine.run(200);
        int near = 0;
        for (int interval = 0; interval < 1000; interval++) {
            near += Math.abs(machine.balancer.share() - 0.75) < 0.04 ? 1 : 0;
            machine.run(10);
        }
        assertThat(near).isGreaterThan(900);
    }

    @Test
    void oneSlowIntervalDoesNotEndTheSharing() {
        Machine machine = new Machine(1, 1);
        machine.run(100);
        machine.balancer.observe(10, 5, 5, 30);
        assertThat(machine.run(200)).isLessThan(0.52);
    }

    @Test
    void theSplitFollowsASideThatSlowsDown() {
        Machine machine = new Machine(1, 1);
        machine.run(500);
        machine.devicePace = 3;
        machine.run(100);
        assertThat(machine.balancer.share()).isCloseTo(0.25, within(0.02));
    }

    @Test
    void eitherExtremeIsLeftOnceTheIdleSideBecomesUseful() {
        for (Machine machine : new Machine[] {new Machine(1, 100), new Machine(100, 1)}) {
            machine.run(500);
            machine.devicePace = 1;
            machine.hostPace = 1;
            machine.run(100_000);
            assertThat(machine.run(5000)).isLessThan(0.52);
        }
    }

    @Test
    void zeroTimesLeaveAValidShare() {
        for (Machine machine : new Machine[] {new Machine(0, 0), new Machine(0, 1), new Machine(1, 0)}) {
            machine.run(200);
            assertThat(machine.run(2000)).isLessThan(0.01);
        }
    }
}
