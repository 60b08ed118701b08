package org.whirlmd.distributed.comm;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Consumer;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.IntRange;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class CommunicatorTest {
    @Property(seed = "8", tries = 40)
    void collectivesDeliverEveryByteUnderAnySettings(
            @ForAll @IntRange(min = 1, max = 19) int processes,
            @ForAll Tree.Shape shape,
            @ForAll @IntRange(min = 1, max = 5) int fanOut,
            @ForAll @IntRange(min = 64, max = 700) int segment,
            @ForAll @IntRange(min = 0, max = 400) int bytes,
            @ForAll boolean even,
            @ForAll boolean disseminate,
            @ForAll long seed) {
        Map<String, String> variables = Map.of(
                "WHIRL_COLL_TREE",
                shape.name(),
                "WHIRL_COLL_FANOUT",
                "" + fanOut,
                "WHIRL_COLL_SEGMENT",
                "" + segment,
                "WHIRL_COLL_MAX_MESSAGE",
                "512",
                "WHIRL_COLL_ALLGATHER_LIMIT",
                disseminate ? "1M" : "0",
                "WHIRL_COLL_ALLTOALL_LIMIT",
                disseminate ? "1M" : "0");
        Threads.run(processes, variables, world -> {
            try (Checks checks = new Checks(world)) {
                checks.collectives(seed, bytes, even);
            }
        });
    }

    @ParameterizedTest
    @ValueSource(ints = {1, 2, 3, 6, 8, 13})
    void sumsHaveTheSameBitsEverywhere(int processes) {
        List<Long> bits = Threads.collect(processes, Map.of(), world -> {
            try (Checks checks = new Checks(world)) {
                long few = checks.reductions(3);
                assertThat(checks.reductions(5001)).isEqualTo(few);
                return few;
            }
        });
        assertThat(bits).hasSize(processes).containsOnly(bits.getFirst());
    }

    @ParameterizedTest
    @ValueSource(ints = {0, 1, 63, 64, 65, 128, 1000})
    void messagesLongerThanTheLargestArriveWhole(int bytes) {
        Map<String, String> variables = Map.of("WHIRL_COLL_MAX_MESSAGE", "64");
        Consumer<Communicator> ring = world -> {
            try (Checks checks = new Checks(world)) {
                checks.ring(bytes);
            }
        };
        Threads.run(3, variables, ring);
        try (Communicator alone = Communicator.over(new LoneTransport(), variables, _ -> {})) {
            ring.accept(alone);
        }
    }

    @Test
    void aLongStreamPassesThroughLittleScratchSpace() {
        Threads.run(5, Map.of("WHIRL_COLL_SCRATCH", "1K", "WHIRL_COLL_TREE", "chain"), world -> {
            try (Checks checks = new Checks(world)) {
                checks.collectives(1, 70_000, true);
                assertThat(world.choices())
                        .contains("gather from 256K: chain, segments of 512", "all-to-all from 256K: direct");
            }
        });
    }

    @Test
    void nobodyLeavesABarrierBeforeAllHaveCome() {
        AtomicInteger arrivals = new AtomicInteger();
        Threads.run(7, Map.of(), world -> {
            for (int round = 1; round <= 20; round++) {
                arrivals.incrementAndGet();
                world.barrier();
                assertThat(arrivals.get()).isGreaterThanOrEqualTo(7 * round);
            }
        });
    }

    @Test
    void treesHaveTheirShapes() {
        assertThat(childrenOfRoot(Tree.BINOMIAL)).containsExactly(8, 4, 2, 1);
        assertThat(childrenOfRoot(new Tree(Tree.Shape.KNOMIAL, 3))).containsExactly(9, 6, 3, 2, 1);
        assertThat(childrenOfRoot(new Tree(Tree.Shape.NARY, 3))).containsExactly(7, 4, 1);
        assertThat(childrenOfRoot(new Tree(Tree.Shape.CHAIN, 0))).containsExactly(1);
        assertThat(childrenOfRoot(Tree.FLAT)).hasSize(9);
    }

    @Test
    void aBufferGrowsByHalfAgainAndKeepsItsContents() {
        try (Buffer buffer = new Buffer().reset(1000).clear()) {
            buffer.putDouble(0.1).resize(1001);
            assertThat(buffer.capacity()).isEqualTo(1500);
            assertThat(buffer.getDouble(0)).isEqualTo(0.1);
            assertThatThrownBy(() -> buffer.getLong(1000)).isInstanceOf(IndexOutOfBoundsException.class);
        }
    }

    @Test
    void misuseIsCaughtBeforeItReachesNativeCode() {
        Job.run(_ -> {}, world -> {
            try (Buffer data = new Buffer().putLong(1);
                    Buffer other = new Buffer()) {
                Exchange exchange = world.exchange(0);
                assertThatThrownBy(() -> exchange.send(data, 1)).isInstanceOf(IndexOutOfBoundsException.class);
                assertThatThrownBy(() -> exchange.send(data, 4, 8, 0)).isInstanceOf(IndexOutOfBoundsException.class);
                assertThatThrownBy(() -> world.gather(data, other, new Blocks(1).setEach(9), 0))
                        .hasMessage("The buffer has 8 bytes, not 9");
                exchange.send(data, 0);
                assertThat(exchange.isDone()).isFalse();
                assertThatThrownBy(() -> data.resize(1000)).hasMessageContaining("not been awaited");
                assertThatThrownBy(() -> exchange.receive(other, 9, 0))
                        .hasMessageContaining("8 bytes came in place of one of 9");
            }
        });
    }

    private static List<Integer> childrenOfRoot(Tree tree) {
        List<Integer> children = new ArrayList<>();
        for (int end = 10; end > 1; end = children.getLast()) {
            children.add(tree.childBefore(end, 0, 10));
        }
        return children;
    }
}
