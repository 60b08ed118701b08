package org.whirlmd.differential;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Set;
import java.util.stream.IntStream;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;
import org.whirlmd.differential.Grammar.Option;
import org.whirlmd.engine.Target;

/** A few generated scripts; {@code bench/differential} tries any number. */
class DifferentialTest {
    private static final int SURVEYED = 1000;

    private static Folder folder;

    @BeforeAll
    static void prepare(@TempDir Path path) throws IOException {
        folder = Folder.prepare(path);
    }

    static IntStream seeds() {
        return IntStream.concat(seeds(true).limit(16), seeds(false).limit(8));
    }

    private static IntStream seeds(boolean likeLammps) {
        return IntStream.rangeClosed(1, SURVEYED)
                .filter(seed -> Composer.compose(seed).isLikeLammps() == likeLammps);
    }

    @ParameterizedTest
    @MethodSource("seeds")
    void hostsAgreeWithEachOtherAndWithLammps(int seed) throws IOException, InterruptedException {
        List<Runner> others =
                new ArrayList<>(List.of(new Whirl(seed % 2 == 0 ? "host-several" : "host-mixed-threads")));
        Lammps.find().ifPresent(others::add);
        assertAgree(seed, others);
    }

    /** Shows as skipped where the test above has had to do without LAMMPS. */
    @Test
    void mostScriptsAreComparedWithLammps() {
        assumeTrue(Lammps.find().isPresent(), Lammps.MISSING);
        assertThat(seeds(true).count()).isGreaterThan(SURVEYED / 2);
    }

    /** One script for each target, since a CPU device takes seconds to compile for it. */
    @Test
    void devicesAgreeWithTheHost() throws IOException, InterruptedException {
        assumeTrue(Target.hasTornado(), "There is no TornadoVM");
        for (Target target : Target.all()) {
            if (!target.name().startsWith("host")) {
                String precision = target.toString().endsWith("MIXED") ? "-mixed" : "";
                assertAgree(shortSeed(), List.of(new Whirl(target.name() + precision)));
            }
        }
    }

    @Test
    void aWrongNumberIsNoticed() {
        Sample sample = Composer.compose(1);
        double size = 1000 * sample.scale().energy();
        Table expected = new Table("thermo", List.of("Step", "PotEng"), List.of(new double[] {5, size}));
        for (double wrong : new double[] {size * (1 + 2e-9), Double.NaN}) {
            Table found = new Table("thermo", expected.columns(), List.of(new double[] {5, wrong}));
            assertThat(found.differenceFrom(expected, sample, 1e-9, true).orElseThrow())
                    .contains("Step 5: PotEng");
        }
    }

    /** A misspelt fact would silently close an option. */
    @Test
    void everyOptionIsDrawn() {
        Set<Option> drawn = Collections.newSetFromMap(new IdentityHashMap<>());
        IntStream.rangeClosed(1, 3000).forEach(seed -> Composer.compose(seed, drawn::add));
        assertThat(Grammar.OF_SCRIPTS.options())
                .filteredOn(option -> !drawn.contains(option))
                .isEmpty();
    }

    @Test
    void aSeedAlwaysGivesTheSameScript() {
        assertThat(Composer.compose(7)).isEqualTo(Composer.compose(7)).isNotEqualTo(Composer.compose(8));
    }

    /** The first script that has a single run. */
    private static int shortSeed() {
        return IntStream.iterate(1, seed -> seed + 1)
                .filter(seed -> Composer.compose(seed)
                                .script()
                                .lines()
                                .filter(line -> line.matches("(run|minimize) .*"))
                                .count()
                        == 1)
                .findFirst()
                .orElseThrow();
    }

    private static void assertAgree(int seed, List<Runner> others) throws IOException, InterruptedException {
        Trial trial = Trial.of(seed, others, folder);
        assertThat(trial.failures()).withFailMessage(trial::report).isEmpty();
        assertThat(trial.compared()).isNotEmpty();
    }
}
