package org.whirlmd;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import java.nio.file.Path;
import java.util.stream.Stream;
import org.junit.jupiter.api.condition.EnabledIfSystemProperty;
import org.junit.jupiter.api.condition.EnabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;
import org.whirlmd.engine.Target;
import org.whirlmd.execution.Backend;
import org.whirlmd.execution.Execution;
import org.whirlmd.execution.Precision;
import org.whirlmd.model.Units;

/** Memory, threads and open files must stay flat. Each test prints what it measured. */
@EnabledOnOs(OS.LINUX)
@EnabledIfSystemProperty(named = "whirl.test.thorough", matches = "true")
class LongRunsTest {
    private static final String LIQUID = """
            lattice fcc 0.8442
            region cell block 0 %d 0 %<d 0 %<d
            create_box 1 cell
            create_atoms 1 box
            mass 1 1
            velocity all create 1.44 5
            pair_style lj/cut 2.5
            pair_coeff * * 1 1
            pair_modify shift yes
            """;

    private static final String OUTPUT = """
            compute spread all msd
            fix mean all ave/time 1 2 2 c_spread[4] file @/mean
            dump movie all atom 10 @/movie.gz
            """;

    static Stream<Target> targets() {
        return Target.all().stream()
                .filter(target -> target.execution().precision() == Precision.MIXED)
                .filter(target -> !target.name().equals("host clusters"));
    }

    @ParameterizedTest
    @MethodSource("targets")
    void aThousandRunCommands(Target target, @TempDir Path folder) {
        try (Simulation simulation = new Simulation(Units.LJ, target.execution())) {
            simulation.command(LIQUID.formatted(5) + OUTPUT.replace("@", folder.toString()));
            Footprint.assertFlat(target + ", 1000 runs", 1000, round -> simulation.command("""
                    fix move all nvt temp 1 1.%d 0.5
                    run 4
                    unfix move
                    """.formatted(round)));
            assertThat(simulation.step()).isEqualTo(4000);
        }
    }

    @ParameterizedTest
    @MethodSource("targets")
    void aThousandSystemsWithClearBetween(Target target, @TempDir Path folder) {
        try (Simulation simulation = new Simulation(Units.LJ, target.execution())) {
            Footprint.assertFlat(target + ", 1000 systems", 1000, _ -> runBriefly(simulation, folder));
        }
    }

    /** Each compiles its kernels anew, so a device gets only as many as {@code whirl.test.simulations} says. */
    @ParameterizedTest
    @MethodSource("targets")
    void aThousandSimulations(Target target, @TempDir Path folder) {
        Execution execution = target.execution();
        int count = execution.backend() == Backend.HOST ? 1000 : Integer.getInteger("whirl.test.simulations", 20);
        Footprint.assertFlat(target + ", " + count + " simulations", count, _ -> {
            try (Simulation simulation = new Simulation(Units.LJ, execution)) {
                runBriefly(simulation, folder);
            }
        });
    }

    /** With 32,000 atoms on a GPU, and 256 elsewhere. */
    @ParameterizedTest
    @MethodSource("targets")
    void aMillionSteps(Target target) {
        boolean gpu = target.execution().backend() != Backend.HOST
                && Simulation.devices().getFirst().gpu();
        Execution execution = gpu && target.execution().backend() == Backend.DEVICE
                ? Execution.defaults().withBackend(Backend.DEVICE)
                : target.execution();
        try (Simulation simulation = new Simulation(Units.LJ, execution)) {
            simulation.command(LIQUID.formatted(gpu ? 20 : 4) + "fix move all nve\ntimestep 0.002\nrun 2000");
            double energy = simulation.evaluate("etotal");
            Footprint footprint = new Footprint();
            simulation.addObserver(Observer.every(100_000, _ -> footprint.sample()));
            double seconds = simulation.run(1_000_000).loopSeconds();
            IO.println(target + ": " + seconds + " s, energy per atom from " + energy + " to "
                    + simulation.evaluate("etotal"));
            footprint.assertFlat(target + ", a million steps");
            assertThat(simulation.evaluate("etotal")).isCloseTo(energy, within(5e-3));
        }
    }

    private static void runBriefly(Simulation simulation, Path folder) {
        simulation.command(
                "clear\n" + LIQUID.formatted(5) + OUTPUT.replace("@", folder.toString()) + "fix move all nve\nrun 4");
        assertThat(simulation.evaluate("c_spread[4]")).isBetween(1e-3, 2e-3);
    }
}
