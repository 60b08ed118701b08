package org.whirlmd;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.MethodSource;
import org.whirlmd.analysis.Average;
import org.whirlmd.analysis.RadialDistribution;
import org.whirlmd.analysis.Sampling;
import org.whirlmd.analysis.TimeAverage;
import org.whirlmd.dynamics.NoseHoover;
import org.whirlmd.dynamics.Piston;
import org.whirlmd.dynamics.Viscous;
import org.whirlmd.dynamics.constraint.Shake;
import org.whirlmd.dynamics.program.Value;
import org.whirlmd.execution.Backend;
import org.whirlmd.execution.Execution;
import org.whirlmd.execution.Precision;
import org.whirlmd.force.ChargedPotential;
import org.whirlmd.force.Coulomb;
import org.whirlmd.force.LennardJones;
import org.whirlmd.force.bonded.HarmonicAngle;
import org.whirlmd.force.bonded.HarmonicBond;
import org.whirlmd.force.kspace.Kspace;
import org.whirlmd.io.DataReader;
import org.whirlmd.io.Dump;
import org.whirlmd.io.Restart;
import org.whirlmd.model.AtomCreator;
import org.whirlmd.model.AtomEditor;
import org.whirlmd.model.AtomStyle;
import org.whirlmd.model.AtomSystem;
import org.whirlmd.model.Box;
import org.whirlmd.model.Group;
import org.whirlmd.model.Lattice;
import org.whirlmd.model.Molecule;
import org.whirlmd.model.TermKind;
import org.whirlmd.model.UnitCell;
import org.whirlmd.model.Units;
import org.whirlmd.model.Vec3;
import org.whirlmd.model.Velocities;
import org.whirlmd.model.WhirlException;

/** Typed Java does what a script does. The system is 27 molecules of rigid water at constant pressure. */
class TypedApiTest {
    private static Simulation empty() {
        return new Simulation(
                Units.REAL,
                Execution.defaults()
                        .withBackend(Backend.HOST)
                        .withPrecision(Precision.DOUBLE)
                        .withThreads(1));
    }

    private static void setForces(Simulation simulation) {
        simulation.setPairPotential(new ChargedPotential(
                new LennardJones(6).set(1, 1, 0.1553, 3.166).set(2, 2, 0, 1), Coulomb.longRange(6)));
        simulation.setKspace(Kspace.pppm(1e-3).setAlpha(0.4).setMesh(8, 8, 8));
        simulation.setBondedPotential(new HarmonicBond().set(1, 450, 1));
        simulation.setBondedPotential(new HarmonicAngle().set(1, 55, 109.47));
    }

    private static void addFixes(Simulation simulation) {
        AtomSystem system = simulation.system();
        simulation.addFix(new Shake(system, Group.ALL, simulation::equilibrium)
                .holdBonds(1)
                .holdAngles(1));
        simulation.addFix(NoseHoover.npt(Group.ALL, Value.of(300), 50, Piston.isotropic(system.box(), 1, 500)));
    }

    private static Simulation water() {
        Molecule spce = Molecule.builder()
                .atom(1, -0.8476, Vec3.ZERO)
                .atom(2, 0.4238, new Vec3(0.81649, 0.57736, 0))
                .atom(2, 0.4238, new Vec3(-0.81649, 0.57736, 0))
                .term(TermKind.BOND, 1, 1, 2)
                .term(TermKind.BOND, 1, 1, 3)
                .term(TermKind.ANGLE, 1, 2, 1, 3)
                .build();
        Simulation simulation = empty();
        Lattice sites = Lattice.of(UnitCell.SC, 3.4);
        AtomSystem system =
                simulation.createBox(Box.periodic(Vec3.ZERO, sites.spacing().times(3)), 2, AtomStyle.FULL);
        system.setMass(1, 15.9994).setMass(2, 1.008);
        Stream.of(TermKind.BOND, TermKind.ANGLE)
                .forEach(kind -> system.topology().define(kind, 1));
        new AtomCreator(system).fill(sites, spce, 7);
        setForces(simulation);
        addFixes(simulation);
        new Velocities(system, Group.ALL).create(300, 5);
        return simulation;
    }

    @Test
    void trajectoryDumpAndAveragesEqualAScripts(@TempDir Path folder) throws IOException {
        try (Simulation typed = water();
                Simulation scripted = empty();
                Dump dump = Dump.atom(folder.resolve("typed").toString(), Group.ALL)) {
            Average pressure = TimeAverage.ofScalar(
                    Sampling.atEvery(5), now -> now.thermo().pressure());
            Average structure = TimeAverage.ofArray(Sampling.atEvery(5), RadialDistribution.of(Group.ALL, 6));
            Stream.of(Observer.sampling(pressure), Observer.sampling(structure), Observer.writing(10, dump))
                    .forEach(typed::addObserver);
            typed.run(10);
            typed.run(10);
            scripted.command("""
                    atom_style full
                    lattice sc 3.4
                    region cell block 0 3 0 3 0 3
                    create_box 2 cell bond/types 1 angle/types 1
                    mass 1 15.9994
                    mass 2 1.008
                    molecule spce examples/spce.mol
                    create_atoms 0 box mol spce 7
                    """);
            setForces(scripted);
            scripted.command("""
                    fix hold all shake 1e-4 20 0 b 1 a 1
                    fix move all npt temp 300 300 50 iso 1 1 500
                    velocity all create 300 5
                    compute g all rdf 6
                    fix g all ave/time 5 1 5 c_g[*] mode vector ave running
                    fix p all ave/time 5 1 5 c_thermo_press ave running
                    dump movie all atom 10 %s
                    run 10
                    run 10
                    """.formatted(folder.resolve("scripted")));

            assertThat(typed.positions()).containsExactly(scripted.positions(), within(1e-9));
            assertThat(typed.system().density()).isCloseTo(0.76, within(0.02));
            assertThat(Snapshots.of(typed).scalar(pressure)).isCloseTo(scripted.evaluate("f_p"), within(1e-5));
            assertThat(Snapshots.of(typed).array(structure)[1][3])
                    .isPositive()
                    .isCloseTo(scripted.evaluate("f_g[4][2]"), within(1e-9));
            assertThat(Files.readAllLines(folder.resolve("typed")))
                    .hasSize(3 * 90)
                    .endsWith(Files.readAllLines(folder.resolve("scripted")).getLast());
        }
    }

    @Test
    void anAverageFollowsRenumberedSteps() {
        try (Simulation simulation = water()) {
            List<Long> steps = new ArrayList<>();
            simulation.addObserver(Observer.sampling(TimeAverage.ofScalar(Sampling.atEvery(2), now -> {
                steps.add(now.step());
                return 0;
            })));
            for (long start : new long[] {0, 3, 101, 2}) {
                simulation.setStep(start, 0);
                simulation.run(3);
            }
            assertThat(steps).containsExactly(0L, 2L, 4L, 6L, 102L, 104L, 2L, 4L);
        }
    }

    @Test
    void aRestartKeepsTheThermostatAndTheBarostat(@TempDir Path folder) {
        try (Simulation whole = water();
                Simulation resumed = empty()) {
            whole.run(20);
            Checkpoints.write(whole, folder.resolve("restart"));
            whole.run(20);

            Restart restart = Checkpoints.read(resumed, folder.resolve("restart"));
            assertThatThrownBy(() -> Checkpoints.resumeFixes(resumed, restart)).hasMessageContaining("NoseHoover '1'");
            addFixes(resumed);
            Checkpoints.resumeFixes(resumed, restart);
            resumed.run(20);
            assertThat(resumed.positions()).containsExactly(whole.positions(), within(1e-9));
        }
    }

    @Test
    void aDataFileKeepsTheCoefficients(@TempDir Path folder) {
        try (Simulation written = water();
                Simulation read = empty()) {
            Checkpoints.writeData(written, folder.resolve("data"));
            setForces(read);
            read.setPairPotential(new ChargedPotential(new LennardJones(6), Coulomb.longRange(6)));
            read.setBondedPotential(new HarmonicBond());
            read.load(new DataReader().inStyle(AtomStyle.FULL).read(folder.resolve("data")));
            addFixes(read);
            written.run(0);
            read.run(0);
            assertThat(read.thermo().totalEnergy()).isCloseTo(written.thermo().totalEnergy(), within(1e-9));
        }
    }

    @Test
    void badValuesAreNamed() {
        Molecule.Builder pair = Molecule.builder().atom(1, 0, Vec3.ZERO).atom(1, 0, new Vec3(1, 0, 0));
        assertThatThrownBy(() -> pair.atom(1, Double.NaN, Vec3.ZERO)).hasMessageContainingAll("Atom 3", "finite");
        assertThatThrownBy(() -> pair.term(TermKind.BOND, 1, 1, 3))
                .hasMessageContainingAll("atom of the molecule", "3");
        assertThatThrownBy(() -> pair.term(TermKind.BOND, 1, 1, 1)).hasMessageContaining("2 different atoms");
        assertThatThrownBy(() -> pair.term(TermKind.BOND, 0, 1, 2)).isInstanceOf(WhirlException.class);
        assertThatThrownBy(() -> Value.of(Double.NaN)).hasMessageContaining("finite");
    }

    @Test
    void aClosedDumpKeepsItsFrames(@TempDir Path folder) throws IOException {
        try (Simulation simulation = water()) {
            try (Dump dump = Dump.xyz(folder.resolve("movie").toString(), Group.ALL)) {
                simulation.addObserver(Observer.writing(1, dump));
                simulation.run(2);
            }
            assertThatThrownBy(() -> simulation.run(1)).hasMessageContainingAll("movie", "closed");
        }
        assertThat(Files.readAllLines(folder.resolve("movie"))).hasSize(3 * 83);
    }

    static Stream<Arguments> mistakes() {
        return Stream.of(
                mistake(
                        "Atom 1 has the type 7",
                        simulation -> simulation.system().atoms().types()[0] = 7),
                mistake(
                        "Atom 2 has the charge NaN",
                        simulation -> simulation.system().atoms().charges()[1] = Double.NaN),
                mistake(
                        "group 'foreign'",
                        simulation -> simulation.addFix(new Viscous(new Group("foreign", 8), 1, Map.of()))),
                mistake(
                        "NoseHoover has been added",
                        simulation -> simulation.addFix(simulation.fixes().getLast())),
                mistake("time must be finite", simulation -> simulation.setStep(0, Double.NaN)),
                mistake("atom to delete", simulation -> new AtomEditor(simulation.system()).delete(new int[] {5, 2})),
                mistake(
                        "finite position",
                        simulation -> new AtomCreator(simulation.system()).single(1, new Vec3(Double.NaN, 0, 0), true)),
                mistake("in LJ units", simulation -> {
                    AtomSystem reduced =
                            new AtomSystem(Units.LJ, simulation.system().box(), 1);
                    simulation.clear();
                    simulation.setUnits(Units.REAL);
                    simulation.adopt(reduced);
                }));
    }

    @ParameterizedTest
    @MethodSource("mistakes")
    void aMistakeIsNamedBeforeTheFirstStep(String message, Consumer<Simulation> mistake) {
        try (Simulation simulation = water()) {
            assertThatThrownBy(() -> {
                        mistake.accept(simulation);
                        simulation.run(1);
                    })
                    .isInstanceOf(WhirlException.class)
                    .hasMessageContaining(message);
        }
    }

    private static Arguments mistake(String message, Consumer<Simulation> change) {
        return Arguments.of(message, change);
    }
}
