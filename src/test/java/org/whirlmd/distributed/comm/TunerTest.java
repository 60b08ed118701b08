package org.whirlmd.distributed.comm;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import java.util.Map;
import java.util.concurrent.atomic.AtomicLong;
import org.junit.jupiter.api.Test;

class TunerTest {
    private static final int FIRST_TRIAL_END = Tuner.CALLS_BEFORE_TRIAL + 3 * Tuner.SAMPLES;

    private interface Cost {
        long of(String algorithm, long bytes, int rank, int call);
    }

    /** Each process's choices after so many calls of each of two sizes, on clocks that only the costs advance. */
    private static List<List<String>> choices(int calls, Cost cost) {
        return Threads.onTransports(3, transport -> {
            try (Workspace work = new Workspace(transport, 1024);
                    Reducer reducer = new Reducer(work.exchange(), work.rank(), work.size())) {
                AtomicLong clock = new AtomicLong();
                Tuner<String> tuner = new Tuner<>(
                        "op",
                        new Tuner.Jury(new Dissemination(work), reducer, clock::get),
                        1024,
                        _ -> List.of("mpi", "a", "b"));
                for (int call = 0; call < calls; call++) {
                    for (long bytes : new long[] {8, 512}) {
                        var contest = tuner.contest(bytes + call % 8, true, true);
                        clock.addAndGet(cost.of(contest.begin(), bytes, work.rank(), call));
                        contest.end();
                    }
                }
                return tuner.choices();
            }
        });
    }

    @Test
    void eachSizeGetsWhatIsFastestOnTheSlowestProcess() {
        assertThat(choices(FIRST_TRIAL_END, (algorithm, bytes, rank, _) -> switch (algorithm) {
                    case "a" -> bytes == 8 || rank < 2 ? 10 : 500;
                    case "b" -> 50;
                    default -> 100;
                }))
                .containsOnly(List.of("op from 8: a", "op from 512: b"));
    }

    @Test
    void aNarrowOrUnsteadyLeadDoesNotDisplaceMpi() {
        assertThat(choices(FIRST_TRIAL_END, (algorithm, _, _, call) -> switch (algorithm) {
                    case "a" -> 97;
                    case "b" -> call % 2 == 0 ? 10 : 300;
                    default -> 100;
                }))
                .containsOnly(List.of("op from 8: mpi", "op from 512: mpi"));
    }

    @Test
    void aLaterTrialRevisesTheChoice() {
        Cost slowAtFirst = (algorithm, _, _, call) -> algorithm.equals("b") && call > FIRST_TRIAL_END ? 10 : 100;
        assertThat(choices(FIRST_TRIAL_END * (Tuner.INTERVAL_GROWTH + 1), slowAtFirst))
                .containsOnly(List.of("op from 8: b", "op from 512: b"));
    }

    @Test
    void callsDuringATrialAreRightAndAllProcessesAgree() {
        List<List<String>> choices = Threads.collect(5, Map.of(), world -> {
            try (Checks checks = new Checks(world)) {
                for (int call = 0; call < Tuner.CALLS_BEFORE_TRIAL + 5 * Tuner.SAMPLES; call++) {
                    checks.collectives(call, 100, true);
                }
                return world.choices();
            }
        });
        assertThat(choices).containsOnly(choices.getFirst());
    }
}
