package org.whirlmd.script;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;
import org.whirlmd.engine.Target;
import org.whirlmd.execution.Backend;
import org.whirlmd.execution.Execution;
import org.whirlmd.execution.Precision;

/** Every back end minimises as one host thread does, and sees what the commands in between do to the atoms. */
class MinimizeEverywhereTest {
    /** The first minimisation needs the most of a device, so that the rest can use its kernels. */
    private static final String SCRIPT = """
            replicate 2 2 2
            dump forces all custom 1000 FILE id xu yu zu fx fy fz
            dump_modify forces sort id format float %.15g
            fix relax all box/relax tri 2 vmax 0.005
            minimize 0 0 12 100
            unfix relax
            reset_timestep 1000
            run 0
            set atom 5 type 1
            displace_atoms heavy move 0.1 0 0.05 units box
            reset_timestep 2000
            run 0
            fix hold heavy setforce 0 NULL 0
            min_style fire
            minimize 0 0 30 100
            reset_timestep 3000
            run 0
            """;

    static Stream<Target> targets() {
        return Target.all().stream()
                .filter(target -> target.execution().precision() == Precision.DOUBLE)
                .filter(target -> !target.name().equals("host clusters"));
    }

    @ParameterizedTest
    @MethodSource("targets")
    void positionsAndForcesAreThoseOfTheHost(Target target, @TempDir Path folder) throws IOException {
        Execution alone = Execution.defaults().withBackend(Backend.HOST).withThreads(1);
        double[] expected = frames(alone, folder.resolve("expected"));
        double[] actual = frames(target.execution(), folder.resolve("actual"));
        assertThat(expected).hasSize(4 * 8 * 143 * 7);
        assertThat(actual).containsExactly(expected, within(1e-7));
    }

    private static double[] frames(Execution execution, Path file) throws IOException {
        Scripts.run(Scripts.resource("minimize/crystal.in") + SCRIPT.replace("FILE", file.toString()), execution);
        return Files.readAllLines(file).stream()
                .map(line -> List.of(line.split(" ", -1)))
                .filter(words -> words.size() == 7)
                .flatMap(List::stream)
                .mapToDouble(Double::parseDouble)
                .toArray();
    }
}
