package org.whirlmd.distributed.comm;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.stream.Collectors;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.whirlmd.model.WhirlException;

class SettingsTest {
    private static Map<String, String> variables(String assignments) {
        return Arrays.stream(assignments.split(" ", -1))
                .map(assignment -> assignment.split("=", -1))
                .collect(Collectors.toMap(parts -> Settings.PREFIX + parts[0], parts -> parts[1]));
    }

    @Test
    void anOverrideBeatsTheDefault() {
        Settings settings = new Settings(
                variables(
                        "TREE=nary FANOUT=3 GATHER_TREE=knomial SCATTER_FANOUT=4 BROADCAST_TREE=mpi ALLGATHER_LIMIT_PER_PROCESS=1k"),
                8);
        assertThat(settings.scatter)
                .isEqualTo(new Settings.Trees(Settings.Choice.OWN, Optional.of(Tree.Shape.NARY), 4));
        assertThat(settings.gather)
                .isEqualTo(new Settings.Trees(Settings.Choice.OWN, Optional.of(Tree.Shape.KNOMIAL), 3));
        assertThat(settings.broadcast.choice()).isEqualTo(Settings.Choice.MPI);
        assertThat(settings.allGather.limit()).isEqualTo(8192);
        assertThat(settings.warning()).isEmpty();
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            SEGMENT=1M SCRATCH=64K | SEGMENT=1M exceeds half the scratch space, so 32K is used
            SEGMENT=1M MAX_MESSAGE=4K | SEGMENT=1M exceeds the largest message, so 4K is used
            SEGMENT=0 | SEGMENT=0 is too small, so 64 is used
            MAX_MESSAGE=4G | MAX_MESSAGE=4G exceeds the largest count of MPI, so 1G is used
            FANOUT=99 | FANOUT=99 exceeds the number of processes, so 4 is used
            TREE=knomial GATHER_FANOUT=1 | GATHER_FANOUT=1 is too small, so 2 is used
            ALLTOALL_LIMIT=1G | ALLTOALL_LIMIT=1G exceeds half the scratch space, so the limit is 4M in all
            ALLGATHER_LIMIT=1K ALLGATHER_LIMIT_PER_PROCESS=100 | ALLGATHER_LIMIT=1K and WHIRL_COLL_ALLGATHER_LIMIT_PER_PROCESS=100 disagree, so the limit is 400 in all
            """)
    void aClampStatesTheValueUsed(String assignments, String warning) {
        assertThat(new Settings(variables(assignments), 4).warning()).contains(Settings.PREFIX + warning);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            SCRATCH=100 | SCRATCH=100 is too small: collectives need at least 1K
            SEGMENT=-1 | SEGMENT=-1 is not a whole number
            FANOUT=many GATHER_FANOUT=2 | FANOUT=many is not a whole number
            TREE=oak | TREE=oak is none of auto, mpi, flat
            SEGMNET=1K | SEGMNET is not a setting
            """)
    void aBadValueIsAnError(String assignments, String error) {
        assertThatThrownBy(() -> new Settings(variables(assignments), 4))
                .isInstanceOf(WhirlException.class)
                .hasMessageStartingWith(Settings.PREFIX + error);
    }

    @Test
    void allProcessesFollowTheFirstWhichWarnsOnce() {
        List<String> warnings = new CopyOnWriteArrayList<>();
        List<List<String>> choices = Threads.onTransports(4, transport -> {
            String own = transport.rank() == 0 ? "TREE=nary FANOUT=9 SEGMENT=1M SCRATCH=2K" : "TREE=flat SEGMENT=1";
            try (Communicator world = Communicator.over(transport, variables(own), warnings::add);
                    Checks checks = new Checks(world)) {
                checks.collectives(3, 5000, true);
                return world.choices();
            }
        });
        assertThat(warnings).singleElement().asString().contains("so 1K is used", "so 4 is used");
        assertThat(choices).containsOnly(choices.getFirst());
        assertThat(choices.getFirst()).contains("broadcast from 4K: nary 4, segments of 1K");
    }
}
