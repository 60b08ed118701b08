package org.whirlmd.distributed;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import java.io.IOException;
import java.lang.reflect.InvocationHandler;
import java.lang.reflect.Proxy;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Random;
import java.util.Set;
import java.util.concurrent.CancellationException;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;
import org.whirlmd.Observer;
import org.whirlmd.Simulation;
import org.whirlmd.analysis.Thermo;
import org.whirlmd.distributed.comm.Communicator;
import org.whirlmd.distributed.comm.Threads;
import org.whirlmd.engine.Cargo;
import org.whirlmd.engine.Engine;
import org.whirlmd.engine.HostSide;
import org.whirlmd.engine.Job;
import org.whirlmd.engine.Run;
import org.whirlmd.engine.Systems;
import org.whirlmd.engine.Target;
import org.whirlmd.execution.Backend;
import org.whirlmd.execution.Decomposition;
import org.whirlmd.execution.Decomposition.Balancing;
import org.whirlmd.execution.Execution;
import org.whirlmd.execution.Partition;
import org.whirlmd.execution.Precision;
import org.whirlmd.force.Field;
import org.whirlmd.host.ForkJoinProvider;
import org.whirlmd.host.PathRule;
import org.whirlmd.model.AtomSystem;
import org.whirlmd.model.Contribution;
import org.whirlmd.model.Excerpt;
import org.whirlmd.model.Units;
import org.whirlmd.model.WhirlException;

/** Several processes, played by threads, must give what one gives. */
class DomainsTest {
    static final Execution HOST = Execution.defaults()
            .withBackend(Backend.HOST)
            .withPrecision(Precision.DOUBLE)
            .withThreads(1);

    /** With {@code -Dwhirl.test.backend=device}, a comparison runs only its first number of processes, but on devices. */
    private static final boolean ON_DEVICES =
            System.getProperty("whirl.test.backend", "").equals("device");

    private static final String DROPLET = """
            lattice fcc 0.85
            region cell block 0 16 0 16 0 16
            create_box 1 cell
            region drop sphere 3.9 3.6 3.7 2.4
            create_atoms 1 region drop
            mass 1 1
            velocity all create 0.7 71 loop geom
            pair_style lj/cut 2.5
            pair_coeff 1 1 1 1
            fix move all nve
            """;

    private static final String FOUR_SITES = """
            pair_style lj/cut/tip4p/long 1 2 1 1 0.15 3.5
            pair_coeff * * 0 1
            pair_coeff 1 1 0.16 3.15
            kspace_style pppm/tip4p 1e-3
            fix move all nve
            fix hold all shake 1e-10 50 0 b 1 a 1
            """;

    @TempDir
    static Path folder = Path.of("");

    @BeforeAll
    static void writePotentials() throws IOException {
        try (Simulation simulation = new Simulation(Units.LJ, HOST)) {
            simulation.command(
                    "variable potential index " + folder + "/cu.eam.alloy\ninclude examples/sutton-chen.inc");
        }
        // Stillinger and Weber, Phys. Rev. B 31, 5262 (1985).
        Files.writeString(
                folder.resolve("si.sw"),
                "Si Si Si 2.1683 2.0951 1.8 21 1.2 -0.333333333333 7.049556277 0.6022245584 4 0 0\n");
    }

    @Test
    void liquid() {
        agree(workload("lj", 5, 40), 2, 3, 4, 8);
    }

    @Test
    void metal() {
        agree(copper(5) + "run 20", 2, 3, 4, 8);
    }

    @Test
    void chains() {
        agree("variable data index bench/workloads/chain.data\n" + workload("chain", 1, 15), 2, 3, 4, 8);
    }

    @Test
    void water() {
        agree("variable data index bench/workloads/water.data\n" + workload("water", 1, 10), 2, 3, 4, 8);
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "kspace_style ewald 1e-4\nfix move all nve\nfix hold all rattle 1e-10 50 0 b 1 a 1",
                "kspace_modify diff ad\nfix move all npt temp 300 300 50 aniso 1 1 200",
                "change_box all triclinic xy final 2 remap\nkspace_style pppm 1e-3\nfix move all nve",
                "fix move all rigid/nvt/small molecule temp 300 300 50",
                FOUR_SITES
            })
    void moleculesAndCharges(String method) {
        agree(molecules("p", 9) + method + "\nrun 25", 3);
    }

    @ParameterizedTest
    @ValueSource(
            strings = {"kspace_style pppm 1e-2\nfix move all nve\nfix hold all shake 1e-10 50 0 b 1 a 1", FOUR_SITES})
    void moleculesFlowFurtherThanAProcessForesees(String method) {
        agree(stream(method), 3);
    }

    @Test
    void slabOfWaterLeavesProcessesWithOnlyTheMesh() {
        agree("processors 1 1 *\n" + molecules("f", 2) + "kspace_modify slab 3\nfix move all nve\nrun 15", 4);
    }

    @Test
    void partnersFarBeyondTheCutoffBecomeGhosts() {
        agree("processors 1 1 *\n" + molecules("p", 9) + """
                kspace_style none
                pair_style lj/cut 0.3
                pair_coeff * * 0.1 0.2
                neighbor 0.1 bin
                fix move all nve
                run 15
                """, 4);
    }

    @Test
    void threeBodyForcesReachThroughGhosts() {
        agree("variable potential index " + folder + "/si.sw\n" + """
                units metal
                lattice diamond 5.431
                region cell block 0 2 0 2 0 8
                create_box 1 cell
                create_atoms 1 box
                mass 1 28.0855
                pair_style sw
                pair_coeff * * ${potential} Si
                velocity all create 3000 52817 loop geom
                neighbor 0.4 bin
                fix move all npt temp 3000 3000 0.1 iso 0 0 1
                run 40
                """, 2, 4);
    }

    @Test
    void tiltedBoxUnderPressure() {
        agree(fluid("prism 0 5 0 6 0 7 1 -2 2") + "fix move all npt temp 1.4 1.4 0.5 tri 6 6 1\nrun 40", 2, 3, 4, 8);
    }

    @Test
    void shearFlipsTheBox() {
        agree(fluid("prism 0 5 0 5 0 4 2 0 0") + """
                fix move all nvt temp 1.4 1.4 0.5
                fix shear all deform 1 xy erate 1.0 remap x
                run 40
                """, 4);
    }

    @Test
    void dropletLeavesMostProcessesEmpty() {
        agree(DROPLET + "run 40", 2, 3, 4, 8);
    }

    @Test
    void dropletFliesThroughAnOpenBox() {
        agree("boundary s f m\n" + DROPLET + "velocity all set 0 25 15 sum yes\nrun 80", 8);
    }

    @Test
    void cutoffSpansSeveralBricksAndImagesOfTheBox() {
        agree("processors 1 1 *\n" + fluid("block 0 1 0 2 0 5") + "fix move all nve\nrun 30", 2, 8);
        agree(fluid("block 0 1 0 1 0 1") + "fix move all nve\nrun 30", 8);
    }

    @Test
    void planeWithWallsAndFixesThatKeepColumns() {
        agree("""
                dimension 2
                boundary p f p
                lattice hex 0.8
                region cell block 0 14 -0.7 8.2 -0.1 0.1
                create_box 1 cell
                region inner block INF INF 0 7.6 INF INF
                create_atoms 1 region inner
                mass 1 1
                velocity all create 1 5 loop geom
                pair_style lj/cut 2.5
                pair_coeff 1 1 1 1
                fix move all nve
                fix walls all wall/lj93 ylo EDGE 1 1 2.5 yhi EDGE 1 1 2.5
                fix tether all spring/self 0.5
                fix bath all langevin 1 1 1 77 zero yes tally yes
                fix flat all enforce2d
                run 40
                """, 4);
    }

    @ParameterizedTest
    @ValueSource(strings = {"cg", "fire"})
    void minimisers(String style) {
        agree(
                fluid("block 0 4 0 4 0 5") + "displace_atoms all random 0.1 0.1 0.1 3\nmin_style " + style
                        + "\nminimize 0 0 10 100",
                3);
    }

    @Test
    void atomsJumpPastTheNeighbouringBricks() {
        agree("processors * 1 1\n" + DROPLET + "fix jump all recenter 12 NULL NULL\nrun 10", 8);
    }

    @Test
    void clusterKernelsOnSeveralThreads() {
        for (String system : List.of(
                fluid("block 0 5 0 5 0 10") + "fix move all nve",
                copper(6),
                molecules("p", 9) + FOUR_SITES,
                molecules("p", 9).replace("block 0 3 0 4", "block 0 5 0 5") + "fix move all nve")) {
            agree(withClusters(system, 2), 2);
        }
    }

    /** Layers that are thick or thin, two or more, along each axis. */
    @ParameterizedTest
    @CsvSource({"2, 1, 1", "2, 2, 2", "1, 3, 2", "4, 1, 1", "1, 1, 5"})
    void oneProcessComputesEachPairAcrossAPlane(int x, int y, int z) {
        String grid = "processors %d %d %d\n".formatted(x, y, z);
        agree(
                withClusters(
                        grid + fluid("prism 0 8 0 4 0 4 1 0 0") + "fix move all npt temp 1.4 1.4 0.5 tri 6 6 1", 1),
                x * y * z);
    }

    @Test
    void clustersOfGhostsInAVastBox() {
        String twins = DROPLET.replace("block 0 16", "block 0 1000")
                .replace("create_box", "region twin sphere 504 3.7 3.6 2.4\ncreate_box")
                .replace("mass", "create_atoms 1 region twin\nmass");
        agree(withClusters("processors 1 2 1\n" + twins + "displace_atoms all move 0 4 0", 1), 2);
    }

    @Test
    void ghostsReturnDensitiesAndForcesAmongMoleculesAndEmptyBricks() {
        agree(withClusters(copper(4), 1), 4);
        agree(withClusters(molecules("p", 9) + "fix move all nve\nfix hold all shake 1e-10 50 0 b 1 a 1", 1), 3);
        agree(withClusters("boundary p p f\n" + DROPLET + "velocity all set 9 9 9 sum yes", 1), 8);
    }

    @Test
    void devicesTakeBricks() {
        assumeTrue(Target.hasTornado());
        Execution device = HOST.withBackend(Backend.DEVICE);
        for (String script :
                List.of(fluid("block 0 4 0 4 0 6") + "fix move all nve\nrun 25", molecules("p", 5) + """
                        fix move all npt temp 300 300 50 iso 1 1 200
                        fix hold all shake 1e-10 50 0 b 1
                        run 25
                        """)) {
            agree(
                    simulation -> {
                        simulation.setExecution(simulation.processes() == 1 ? HOST : device);
                        simulation.command(script);
                    },
                    2);
        }
    }

    @Test
    void anyPlanesGiveTheSameResult() {
        Random random = new Random(8);
        for (int trial = 0; trial < 6; trial++) {
            int[] grid = {1 + random.nextInt(2), 1 + random.nextInt(2), 1 + random.nextInt(3)};
            Decomposition settings = Decomposition.AUTOMATIC.withGrid(grid[0], grid[1], grid[2]);
            for (int axis = 0; axis < 3; axis++) {
                // Sixths put planes onto atoms, onto each other and onto the faces.
                settings = settings.withPlanes(
                        axis,
                        random.ints(grid[axis] - 1L, 0, 7)
                                .sorted()
                                .mapToObj(sixths -> sixths / 6.0)
                                .toList());
            }
            Decomposition chosen = settings.withGhostCutoff(random.nextInt(2) * 4.0);
            String script = (random.nextBoolean() ? "" : "boundary p p m\n")
                    + fluid("prism 0 3 0 3 0 6 " + (random.nextInt(3) - 1) + " 0 0") + "fix move all nve\nrun 7";
            agree(
                    simulation -> {
                        simulation.command(script);
                        simulation.addObserver(Observer.every(
                                10,
                                now -> now.setDecomposition(now.processes() == 1 ? Decomposition.AUTOMATIC : chosen)));
                        simulation.run(15);
                    },
                    grid[0] * grid[1] * grid[2]);
        }
    }

    @Test
    void anAtomThatNoProcessOwnsStopsTheRun() {
        Threads.run(2, Map.of(), world -> {
            HostSide host = ForkJoinProvider.open(Precision.DOUBLE, 1, PathRule.ROWS);
            InvocationHandler leaky = (_, method, arguments) -> {
                Object result = method.invoke(host, arguments);
                if (method.getName().equals("release") && world.rank() == 1) {
                    Cargo cargo = (Cargo) arguments[0];
                    cargo.truncate(cargo.owned() - 1);
                }
                return result;
            };
            try (Engine engine = engineOver(world, leaky)) {
                Run run = engine.start(divided(Systems.crystal(4, 1.44), world));
                assertThatThrownBy(() -> run.advance(50, _ -> {}))
                        .hasMessage("Lost atoms: the processes hold 255 where there should be 256");
            }
        });
    }

    @Test
    void balancingEvensOutADropletAndChangesNoResult() {
        Consumer<Simulation> balanced = simulation -> {
            simulation.command(DROPLET + "velocity all set 5 5 5 sum yes");
            simulation.setDecomposition(
                    Decomposition.AUTOMATIC.withBalancing(Optional.of(new Balancing(5, 1.05, Set.of(0, 1, 2)))));
            simulation.run(40);
        };
        agree(balanced, 3, 8);
        Partition last = onEach(8, simulation -> {
                    balanced.accept(simulation);
                    return simulation.partition();
                })
                .getFirst();
        assertThat(last.grid()).containsExactly(2, 2, 2);
        assertThat(last.imbalance()).isLessThan(1.6);
    }

    @Test
    void planesCanShiftOnce() {
        onEach(4, simulation -> {
            simulation.command(DROPLET + "displace_atoms all random 0.4 0.4 0.4 3");
            simulation.setDecomposition(Decomposition.AUTOMATIC.withGrid(4, 1, 1));
            assertThat(simulation.partition().imbalance()).isGreaterThan(2);
            simulation.balance(Set.of(0), 1);
            return assertThat(simulation.partition().imbalance()).isLessThan(1.03);
        });
    }

    @Test
    void runsRepeatBitForBitInMixedPrecision() {
        Function<Simulation, double[]> run = simulation -> {
            simulation.setExecution(HOST.withPrecision(Precision.MIXED));
            simulation.command(fluid("block 0 4 0 4 0 4") + "fix move all nvt temp 1 1 0.5\nrun 30");
            return whole(simulation, simulation.velocities());
        };
        double[] first = onEach(4, run).getFirst();
        assertThat(onEach(4, run).getLast()).isEqualTo(first);
        assertThat(first).containsExactly(onEach(1, run).getFirst(), within(2e-3));
    }

    /** A process whose ghosts are late computes its whole interior first, and one that is late itself none of it. */
    @Test
    void lateMessagesChangeNoBit() {
        List<double[]> results = new ArrayList<>();
        for (int late = 0; late < 2; late++) {
            int slow = late;
            results.add(Threads.collect(2, Map.of(), world -> {
                        HostSide host = ForkJoinProvider.open(Precision.MIXED, 2, PathRule.CLUSTERS);
                        try (Engine engine = engineOver(world, (_, method, arguments) -> {
                            Thread.sleep(
                                    world.rank() == slow && method.getName().equals("exchange") ? 5 : 0);
                            return method.invoke(host, arguments);
                        })) {
                            engine.setExecution(HOST.withPrecision(Precision.MIXED));
                            Run run = engine.start(divided(Systems.crystal(4, 9, 3), world));
                            run.advance(25, _ -> {});
                            assertThat(run.rebuilds()).isPositive();
                            return run.shares().energiesOf(Contribution.all());
                        }
                    })
                    .getFirst());
        }
        assertThat(results.getLast()).isEqualTo(results.getFirst());
    }

    @Test
    void allProcessesReportTheSameFault() {
        String lost = "boundary f f f\n" + DROPLET + "velocity all set -30 0 0\nrun 100";
        String broken = "variable data index bench/workloads/chain.data\n" + workload("chain", 1, 0)
                + "\ngroup one id 17\nvelocity one set 100 0 0\nrun 5";
        for (String script : List.of(lost, broken)) {
            Function<Simulation, String> failure = simulation -> {
                try {
                    simulation.command(script);
                    return "none";
                } catch (WhirlException fault) {
                    return String.valueOf(fault.getMessage());
                }
            };
            List<String> messages = onEach(4, failure);
            assertThat(messages).containsOnly(messages.getFirst());
            assertThat(messages.getFirst()).contains(script.equals(lost) ? "Lost atoms" : "FENE bond");
        }
    }

    @Test
    void lostAtomsCanBeDropped() {
        agree("boundary f f f\n" + DROPLET + "thermo_modify lost ignore\nvelocity all set -20 0 0 sum yes\nrun 40", 4);
    }

    @Test
    void oneProcessCancelsAll() {
        List<Long> steps = onEach(3, simulation -> {
            simulation.command(DROPLET);
            simulation.addObserver(Observer.every(3, now -> {
                if (now.step() == 3 && now.communicator().orElseThrow().rank() == 1) {
                    now.cancel();
                }
            }));
            assertThatThrownBy(() -> simulation.run(100)).isInstanceOf(CancellationException.class);
            return simulation.step();
        });
        assertThat(steps).containsOnly(3L);
    }

    @Test
    void refusesWhatCannotWork() {
        refuses(
                "A grid of 3 by * by *",
                simulation -> simulation.setDecomposition(Decomposition.AUTOMATIC.withGrid(3, 0, 0)));
        refuses(
                "different runs",
                simulation -> simulation.setTimestep(
                        0.001 * (1 + simulation.communicator().orElseThrow().rank())));
    }

    /** Runs 15 steps of a run that is long enough to get the cluster kernels. */
    private static Consumer<Simulation> withClusters(String system, int threads) {
        return simulation -> {
            simulation.setExecution(simulation.execution().withThreads(threads));
            simulation.command(system);
            simulation.addObserver(Observer.every(15, now -> {
                if (now.step() > 0) {
                    now.stop();
                }
            }));
            assertThat(simulation.run(1_000_000).placement().description())
                    .contains(Simulation.vectorBits() >= 256 ? "cluster" : "kernels");
        };
    }

    /** A process's share of a job with plain pair forces. */
    static Job divided(Job whole, Communicator world) {
        AtomSystem system =
                new AtomSystem(Units.LJ, whole.box(), 1, whole.atoms().sharedAmong(world.ranks()), () -> {});
        Field field = whole.field();
        return whole.with(whole.box(), system.atoms())
                .with(new Field(
                        field.pairs(),
                        field.omissions(),
                        List.of(),
                        field.afterLoss(),
                        deal -> new Field.Piece(Excerpt.dealt(system, deal, Excerpt.Retinue.NONE), field)));
    }

    /** An engine for one of several processes, whose host back end is played by a handler. */
    private static Engine engineOver(Communicator world, InvocationHandler host) {
        Domains domains = new Domains();
        domains.setCommunicator(world);
        Engine engine = new Engine(HOST, (_, _) -> (HostSide)
                Proxy.newProxyInstance(HostSide.class.getClassLoader(), new Class<?>[] {HostSide.class}, host));
        engine.setProcesses(domains);
        return engine;
    }

    private static void refuses(String message, Consumer<Simulation> change) {
        onEach(2, simulation -> {
            simulation.command(DROPLET);
            change.accept(simulation);
            return assertThatThrownBy(() -> simulation.run(1))
                    .isInstanceOf(WhirlException.class)
                    .hasMessageContaining(message);
        });
    }

    private static String workload(String name, int size, int steps) {
        return "variable n index %d\nvariable warm index 5\nvariable steps index %d\ninclude bench/workloads/%s.in"
                .formatted(size, steps, name);
    }

    static String fluid(String region) {
        return """
                lattice fcc 0.8442
                region cell %s
                create_box 1 cell
                create_atoms 1 box
                mass 1 1
                velocity all create 1.44 52817 loop geom
                pair_style lj/cut 2.5
                pair_coeff 1 1 1 1
                """.formatted(region);
    }

    /** Flexible water in so many of a box's nine layers. */
    static String molecules(String boundary, int layers) {
        return """
                units real
                atom_style full
                boundary p p %s
                lattice sc 3.1
                region cell block 0 3 0 4 -0.5 8.5
                region filled block INF INF INF INF 0.5 %d.5
                create_box 2 cell bond/types 1 angle/types 1 extra/bond/per/atom 2 extra/angle/per/atom 1 &
                    extra/special/per/atom 2
                mass 1 15.9994
                mass 2 1.008
                molecule spce examples/spce.mol
                create_atoms 0 region filled mol spce 2718
                pair_style lj/cut/coul/long 4
                pair_coeff 1 1 0.1553 3.166
                pair_coeff 2 2 0 1
                bond_style harmonic
                bond_coeff 1 500 1
                angle_style harmonic
                angle_coeff 1 50 109.47
                kspace_style pppm 1e-3
                neighbor 0.5 bin
                velocity all create 300 3141
                """.formatted(boundary, layers);
    }

    /** A tube of water that moves by 25 Angstroms, which is about a brick. */
    static String stream(String method) {
        return "processors 1 1 *\n" + molecules("p", 27).replace("-0.5 8.5", "-0.5 27.5") + method
                + "\nvelocity all set 0 0 0.5 sum yes units box\nrun 50";
    }

    private static String copper(int cells) {
        return """
                units metal
                lattice fcc 3.615
                region cell block 0 4 0 %d 0 %d
                create_box 1 cell
                create_atoms 1 box
                pair_style eam/alloy
                pair_coeff * * %s/cu.eam.alloy Cu
                velocity all create 1600 52817 loop geom
                neighbor 0.6 bin
                timestep 0.005
                fix move all nve
                """.formatted(cells, cells + 1, folder);
    }

    static void agree(String script, int... processes) {
        agree(simulation -> simulation.command(script), processes);
    }

    /** Compares the totals at every fifth step, all atoms' shares at some, and their last state, on every process. */
    static void agree(Consumer<Simulation> job, int... processes) {
        Function<Simulation, List<double[]>> record = simulation -> {
            List<double[]> seen = new ArrayList<>();
            simulation.addObserver(Observer.every(5, now -> {
                Thermo thermo = now.thermo();
                seen.add(new double[] {thermo.temperature()});
                seen.add(new double[] {thermo.potentialEnergy()});
                seen.add(new double[] {thermo.pressure()});
                if (now.step() == 10) {
                    seen.add(whole(now, now.shares().energiesOf(Contribution.all())));
                    seen.add(whole(now, now.shares().virialsOf(Contribution.all())));
                }
            }));
            job.accept(simulation);
            Stream.of(simulation.unwrappedPositions(), simulation.velocities(), simulation.forces())
                    .forEach(share -> seen.add(wholeById(simulation, share)));
            return seen;
        };
        List<double[]> expected = onEach(1, record).getFirst();
        assertThat(expected).hasSizeGreaterThan(10);
        for (int count : Arrays.copyOf(processes, ON_DEVICES ? 1 : processes.length)) {
            List<List<double[]>> results = onEach(count, simulation -> {
                simulation.setExecution(HOST.withBackend(ON_DEVICES ? Backend.DEVICE : Backend.HOST));
                return record.apply(simulation);
            });
            List<double[]> found = results.getFirst();
            assertThat(found).hasSameSizeAs(expected);
            for (int index = 0; index < expected.size(); index++) {
                double[] wanted = expected.get(index), actual = found.get(index);
                double scale = Arrays.stream(wanted).map(Math::abs).max().orElse(0), error = 0;
                assertThat(actual).hasSameSizeAs(wanted);
                for (int at = 0; at < wanted.length; at++) {
                    error = Math.max(error, Math.abs(actual[at] - wanted[at]));
                }
                assertThat(error)
                        .as("error in record %d of %d on %d processes", index, expected.size(), count)
                        .isLessThanOrEqualTo(1e-9 * scale + 1e-12);
                assertThat(Arrays.equals(results.getLast().get(index), actual))
                        .as("all processes have the same bits")
                        .isTrue();
            }
        }
    }

    /** Joins vectors that each process has in the order of its own ids, which need not follow those of the last. */
    private static double[] wholeById(Simulation simulation, double[] share) {
        var atoms = simulation.system().atoms();
        double[] ids = whole(
                simulation,
                Arrays.stream(atoms.ids(), 0, atoms.count())
                        .sorted()
                        .asDoubleStream()
                        .toArray());
        double[] vectors = whole(simulation, share);
        return IntStream.range(0, ids.length)
                .boxed()
                .sorted(Comparator.comparingDouble(atom -> ids[atom]))
                .flatMapToDouble(atom -> Arrays.stream(vectors, 3 * atom, 3 * atom + 3))
                .toArray();
    }

    private static double[] whole(Simulation simulation, double[] share) {
        return simulation.system().ranks().concatenate(share);
    }

    static <T> List<T> onEach(int processes, Function<Simulation, T> part) {
        return Threads.collect(processes, Map.of(), world -> {
            try (Simulation simulation = new Simulation(Units.LJ, HOST)) {
                simulation.distribute(world);
                return part.apply(simulation);
            }
        });
    }
}
