package org.whirlmd.script;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.offset;
import static org.assertj.core.api.Assertions.withinPercentage;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import java.util.Set;
import java.util.function.DoubleUnaryOperator;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.IntRange;
import org.apache.commons.math3.special.Erf;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.MethodSource;
import org.whirlmd.Observer;
import org.whirlmd.Simulation;
import org.whirlmd.engine.Target;
import org.whirlmd.execution.Backend;
import org.whirlmd.execution.Execution;
import org.whirlmd.execution.Precision;
import org.whirlmd.force.kspace.Kspace;
import org.whirlmd.model.AtomSystem;
import org.whirlmd.model.Atoms;
import org.whirlmd.model.Contribution;
import org.whirlmd.model.Shares;
import org.whirlmd.model.Tally;
import org.whirlmd.model.Tensor;
import org.whirlmd.model.Units;
import org.whirlmd.model.Vec3;
import org.whirlmd.model.WhirlException;

class KspaceTest {
    private static final Execution HOST =
            Execution.defaults().withBackend(Backend.HOST).withPrecision(Precision.DOUBLE);
    private static final Set<Contribution> KSPACE = Set.of(Contribution.KSPACE);
    private static final String TILT = "change_box all triclinic xy final 3 xz final -2 yz final 4 remap units box\n";

    /** Disordered ions with a net charge, in a box of 15.5 by 18.6 by 21.7 Angstrom. */
    private static String ions(String faces) {
        return """
                units real
                atom_style charge
                boundary p p %s
                lattice sc 3.1
                region box block 0 5 0 6 0 7
                create_box 1 box
                region in block 0 5 0 6 0.5 6.5
                create_atoms 1 region in
                mass 1 20
                variable q atom sin(id*id)
                variable x atom 0.9*sin(3*id*id)
                variable y atom 0.9*sin(5*id*id)
                variable w atom 0.9*sin(7*id*id)
                set group all charge v_q
                displace_atoms all move v_x v_y v_w units box
                pair_style coul/long 7
                pair_coeff * *
                """.formatted(faces);
    }

    private static Simulation simulate(Execution execution, String script) {
        Simulation simulation = new Simulation(Units.LJ, execution);
        simulation.command(script);
        return simulation;
    }

    private static Shares sharesOfNextRun(Simulation simulation, int steps) {
        List<Shares> shares = new ArrayList<>();
        Observer observer = Observer.every(Math.max(1, steps), now -> shares.add(now.shares()));
        simulation.addObserver(observer);
        simulation.command("reset_timestep 0\nrun " + steps);
        simulation.removeObserver(observer);
        return shares.getLast();
    }

    private static double[] components(Tensor tensor) {
        return new double[] {tensor.xx(), tensor.yy(), tensor.zz(), tensor.xy(), tensor.xz(), tensor.yz()};
    }

    /** The waves that an Ewald sum leaves out all err to one side in the virial, so it asks for more digits. */
    static Stream<Object[]> solvers() {
        return Target.all().stream()
                .flatMap(target -> Stream.of(
                        new Object[] {target, 1.0, TILT + "kspace_style pppm 1e-6\n"},
                        new Object[] {target, 1.0, TILT + "kspace_style ewald 1e-7\n"},
                        new Object[] {target, 4.0, "kspace_style pppm 1e-6\nkspace_modify slab 4 diff ad order 7\n"}));
    }

    @ParameterizedTest
    @MethodSource("solvers")
    void solversAgreeWithThePlainSumAsTheBoxChanges(Target target, double slab, String solver) {
        try (Simulation simulation = simulate(target.execution(), ions(slab > 1 ? "f" : "p") + solver + """
                kspace_modify gewald 0.56
                velocity all create 300 4711
                fix move all nph x 2e5 2e5 100 y -2e5 -2e5 100
                timestep 0.5
                """)) {
            Shares shares = sharesOfNextRun(simulation, 6);
            assertThat(simulation.system().box().length(0)).isLessThan(0.998 * 15.5);
            PlainEwald exact = new PlainEwald(simulation.system(), slab);
            Tally tally = simulation.thermo().tally();
            assertThat(exact.error(simulation.forces())).isLessThan(1e-6 * Units.REAL.coulomb());
            assertThat(tally.energyOf(Contribution.all())).isCloseTo(exact.energy(), offset(0.02));
            assertThat(shares.energiesOf(Contribution.all())).containsExactly(exact.energies, offset(1e-3));

            simulation.setExecution(HOST);
            simulation.command("kspace_style ewald 1e-9\nkspace_modify gewald 0.56" + (slab > 1 ? " slab 4" : ""));
            assertThat(shares.virialsOf(KSPACE))
                    .containsExactly(sharesOfNextRun(simulation, 0).virialsOf(KSPACE), offset(5e-3));
            assertThat(components(tally.virialOf(KSPACE)))
                    .containsExactly(components(simulation.thermo().tally().virialOf(KSPACE)), offset(0.05));
        }
    }

    @ParameterizedTest
    @CsvSource({"pppm, ik, 5", "pppm, ik, 4", "pppm, ad, 6", "ewald, ik, 5"})
    void theErrorOnRandomChargesIsWithinTheAccuracy(String style, String differentiation, int order) {
        try (Simulation simulation = simulate(HOST, """
                units metal
                atom_style charge
                region box prism 0 24 0 27 0 22 3 0 -2
                create_box 2 box
                create_atoms 1 random 400 4711 NULL overlap 0.5
                create_atoms 2 random 200 815 NULL overlap 0.5
                mass * 20
                set type 1 charge 0.5
                set type 2 charge -1
                pair_style coul/long 9
                pair_coeff * *
                """)) {
            PlainEwald exact = new PlainEwald(simulation.system(), 1);
            for (double accuracy : new double[] {1e-3, 1e-4, 1e-5, 1e-6}) {
                simulation.command("kspace_style %s %s\nkspace_modify diff %s order %d\nrun 0"
                        .formatted(style, accuracy, differentiation, order));
                double error = exact.error(simulation.forces()) / Units.METAL.coulomb();
                assertThat(error).isBetween(0.4 * accuracy, accuracy);
                assertThat(simulation.kspacePlan().orElseThrow().error()).isCloseTo(error, withinPercentage(25));
            }
        }
    }

    /** The cell is far thinner than the cutoff, and in SI units its numbers would leave a float's range. */
    @ParameterizedTest
    @CsvSource({"ewald 1e-12, metal, 0, 1e-10", "pppm 1e-9, metal, 0, 1e-8", "pppm 1e-7, si, 1, 2e-6"})
    void rockSaltHasItsMadelungConstant(String solver, String units, int steps, double bound) {
        Units system = Units.valueOf(units.toUpperCase(Locale.ROOT));
        double spacing = 2.82 * system.angstrom(), charge = system.elementaryCharge();
        try (Simulation simulation = simulate(HOST.withPrecision(Precision.MIXED), """
                units %s
                atom_style charge
                lattice sc %s
                region box block 0 2 0 2 0 2
                create_box 1 box
                create_atoms 1 box
                mass 1 1
                variable q atom %s*(1-2*(round((x+y+z)/%2$s)%%2))
                set group all charge v_q
                pair_style coul/long %s
                pair_coeff * *
                kspace_style %s
                kspace_modify order 7
                run %d
                """.formatted(
                        units, spacing, charge, 3.1 * spacing, solver, steps))) {
            double madelung = -simulation.evaluate("pe") / 4 * spacing / (system.coulomb() * charge * charge);
            assertThat(madelung).isCloseTo(1.747564594633182, offset(bound));
        }
    }

    /** NIST's terms in kelvin, to their six digits: dispersion, tail, real, Fourier, self and intramolecular. */
    @ParameterizedTest
    @CsvSource({
        "1, 9.95387e4, -8.23715e2, -5.58889e5, 6.27009e3, -2.84469e6, 2.80999e6",
        "2, 1.93712e5, -3.29486e3, -1.19295e6, 6.03495e3, -5.68938e6, 5.61998e6",
        "3, 3.54344e5, -7.41343e3, -1.96297e6, 5.24461e3, -8.53407e6, 8.42998e6",
        "4, 4.48593e5, -1.37286e4, -3.57226e6, 7.58785e3, -1.42235e7, 1.41483e7"
    })
    void waterHasNistsEnergies(
            int sample, double dispersion, double tail, double real, double fourier, double self, double intra) {
        Path file = Path.of(
                Objects.requireNonNullElse(System.getenv("NIST_SPCE"), "."),
                "spce_sample_config_periodic_cubic" + sample + ".LAMMPS");
        assumeTrue(Files.exists(file), "NIST_SPCE does not lead to NIST's configurations");
        try (Simulation simulation = simulate(HOST, """
                units real
                atom_style full
                bond_style zero
                angle_style zero
                pair_style lj/cut/coul/long 10
                read_data "%s"
                bond_coeff *
                angle_coeff *
                pair_coeff * * 0 1
                pair_coeff 1 1 0.15539421659476232 3.16555789
                pair_modify tail yes
                """.formatted(file))) {
            // NIST's constants differ from LAMMPS's in the seventh digit, so each kind of term gets its own kelvin.
            double kelvin = 0.15539421659476232 / 78.19743111, chargeKelvin = Units.REAL.coulomb() / 167100.9566;
            double edge = simulation.system().box().length(0), alpha = 5.6 / edge;
            Atoms atoms = simulation.system().atoms();
            double own = -Units.REAL.coulomb()
                    * alpha
                    / Math.sqrt(Math.PI)
                    * atoms.indices()
                            .mapToDouble(atom -> Math.pow(atoms.charges()[atom], 2))
                            .sum();
            simulation.setKspace(
                    Kspace.ewald(1e-4).setAlpha(alpha).setWaveCutoff(2 * Math.PI / edge * Math.sqrt(26.5)));
            simulation.run(0);
            double coulomb = simulation.evaluate("ecoul"), corrected = simulation.evaluate("etail");
            double[] found = {
                (simulation.evaluate("evdwl") - corrected) / kelvin, corrected / kelvin, 0,
                (simulation.evaluate("elong") - own) / chargeKelvin, own / chargeKelvin, 0
            };
            // The pairs within a molecule take back their part of the sum over waves, which ecoul includes.
            double within = intramolecular(simulation.system(), r -> Erf.erf(alpha * r) / r);
            found[5] = -within / chargeKelvin;
            found[2] = (coulomb + within) / chargeKelvin;
            double[] published = {dispersion, tail, real, fourier, self, intra};
            for (int term = 0; term < found.length; term++) {
                assertThat(found[term]).as("term " + term).isCloseTo(published[term], withinPercentage(5e-4));
            }
        }
    }

    private static double intramolecular(AtomSystem water, DoubleUnaryOperator law) {
        Atoms atoms = water.atoms();
        double sum = 0, edge = water.box().length(0);
        for (int i = 0; i < atoms.count(); i++) {
            for (int j = 0; j < i; j++) {
                if (atoms.molecules()[i] == atoms.molecules()[j]) {
                    Vec3 d = Vec3.at(atoms.positions(), i).minus(Vec3.at(atoms.positions(), j));
                    double r = new Vec3(
                                    Math.IEEEremainder(d.x(), edge),
                                    Math.IEEEremainder(d.y(), edge),
                                    Math.IEEEremainder(d.z(), edge))
                            .norm();
                    sum += atoms.charges()[i] * atoms.charges()[j] * law.applyAsDouble(r);
                }
            }
        }
        return Units.REAL.coulomb() * sum;
    }

    /** LAMMPS 22 Jul 2025 printed the energy, three pressures, and atom 7's energy and two of its stresses. */
    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            p | pppm 1e-5 | compute yes | -2197.5797109 5560.8762713 -2915.4671421 1852.2154909 58.042337737 3582254.791 775343.43722
            p | pppm 1e-4 | gewald 0.4 mesh 24 27 30 order 4 | -2161.1763297 6176.316759 -2669.1990633 1422.6663754 55.85657476 3895678.298 803156.62931
            f | pppm 1e-4 | gewald 0.4 mesh 24 27 90 slab 3 | -2507.9403036 4802.3617894 -3701.7343454 2232.1444241 -84.018296904 3343059.2756 102228.25409
            p | ewald 1e-4 | gewald 0.4 kmax/ewald 6 7 8 | -2161.1479905 6184.1610491 -2664.7206788 1421.9090201 55.862704169 3896065.716 803164.13712
            f | ewald 1e-4 | gewald 0.4 kmax/ewald 6 7 24 slab 3 | -2508.0498101 4811.8245268 -3693.4132106 2231.456174 -84.018626049 3342823.8919 102295.8998
            """)
    void theSameSettingsGiveLammpsNumbers(String faces, String style, String settings, String printed) {
        List<String> screen = Scripts.run(ions(faces) + """
                kspace_style %s
                kspace_modify %s
                compute e all pe/atom kspace
                compute s all stress/atom NULL kspace
                compute p all pressure NULL kspace
                compute r all reduce sum c_e c_s[1]
                thermo_style custom step elong c_p[*] c_r[*]
                run 0
                print "$(elong) $(c_p[1]) $(c_p[3]) $(c_p[5]) $(C_e[7]) $(C_s[7][2]) $(C_s[7][6])"
                """.formatted(style, settings));
        assertThat(screen).anyMatch(line -> line.startsWith("WARNING: System is not charge neutral, net charge = "));
        String[] found = screen.getLast().split(" ", -1), expected = printed.split(" ", -1);
        for (int at = 0; at < expected.length; at++) {
            assertThat(Double.parseDouble(found[at]))
                    .isCloseTo(Double.parseDouble(expected[at]), withinPercentage(1e-5));
        }
    }

    /** Meshes may be narrower than a stencil, and even or odd along each edge. */
    @Property(tries = 15, seed = "6")
    void anyMeshConservesMomentumAndSharesItsTotalsOut(
            @ForAll @IntRange(min = 2, max = 27) int x,
            @ForAll @IntRange(min = 2, max = 27) int y,
            @ForAll @IntRange(min = 2, max = 27) int z,
            @ForAll @IntRange(min = 2, max = 7) int order) {
        try (Simulation simulation = simulate(HOST, ions("p") + TILT + "pair_modify compute no")) {
            simulation.setKspace(
                    Kspace.pppm(1e-3).setMesh(x, y, z).setOrder(order).setAlpha(0.3));
            Shares shares = sharesOfNextRun(simulation, 0);
            Tally tally = simulation.thermo().tally();
            double[] forces = simulation.forces(), virials = shares.virialsOf(KSPACE);
            assertThat(sums(forces, 3)).containsExactly(new double[3], offset(1e-9));
            assertThat(sums(shares.energiesOf(KSPACE), 1)[0]).isCloseTo(tally.energyOf(KSPACE), offset(1e-8));
            assertThat(sums(virials, 6)).containsExactly(components(tally.virialOf(KSPACE)), offset(1e-8));
        }
    }

    private static double[] sums(double[] rows, int width) {
        double[] sums = new double[width];
        IntStream.range(0, rows.length).forEach(at -> sums[at % width] += rows[at]);
        return sums;
    }

    @Test
    void withDiffAdEvenACoarseMeshGivesTheGradientOfItsEnergy() {
        try (Simulation simulation = simulate(HOST, ions("p") + TILT + "pair_modify compute no\ngroup one id 7")) {
            simulation.setKspace(
                    Kspace.pppm(1e-2).setAlpha(0.3).setMesh(6, 8, 9).setDifferentiation(Kspace.Differentiation.AD));
            simulation.command("run 0");
            double force = simulation.evaluate("fy[7]");
            simulation.command("displace_atoms one move 0 1e-4 0 units box\nrun 0");
            double ahead = simulation.evaluate("pe");
            simulation.command("displace_atoms one move 0 -2e-4 0 units box\nrun 0");
            assertThat((simulation.evaluate("pe") - ahead) / 2e-4).isCloseTo(force, offset(1e-6));
        }
    }

    @Test
    void aRestartKeepsTheSolverForAsLongAsThePairStyleNeedsOne(@TempDir Path folder) {
        String read = "clear\nread_restart \"%s\"\n".formatted(folder.resolve("ions"));
        try (Simulation simulation = simulate(HOST, ions("f") + """
                kspace_style pppm 1e-3
                kspace_modify slab 2.5 order 4 diff ad
                run 0
                write_restart "%s"
                """.formatted(folder.resolve("ions")))) {
            double energy = simulation.evaluate("pe");
            simulation.command(read + "run 0");
            assertThat(simulation.evaluate("pe")).isCloseTo(energy, offset(1e-8));
            simulation.command(read + "pair_style zero 5\npair_coeff * *\nrun 0");
            assertThat(simulation.evaluate("pe")).isZero();
        }
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            p | kspace_modify mesh 1 8 8 | kspace mesh along x must be from 2 to 16384, not 1
            p | kspace_modify mesh 4000 4000 4000 | kspace mesh of 4000 4000 4000 is too large
            p | kspace_style pppm 1e-30 | is too large for the memory
            p | kspace_style pppm 0 | accuracy must be positive
            p | kspace_modify order 8 | order must be from 2 to 7
            p | kspace_modify slab 3 | slab needs boundary p p f
            s | kspace_modify slab 3 | slab needs boundary p p f
            f | kspace_modify gewald 0.3 | needs boundary p p p
            f | kspace_modify slab 0.5 | slab factor must be above 1
            f | kspace_modify slab nozforce | unsupported kspace_modify slab value
            p | kspace_style none | set a kspace_style
            p | kspace_style none; kspace_modify order 4 | needs a kspace_style first
            p | kspace_style msm 1e-4 | unsupported kspace_style style
            """)
    void impossibleSettingsAreNamed(String faces, String commands, String message) {
        assertThatThrownBy(() ->
                        Scripts.run(ions(faces) + "kspace_style pppm 1e-4\n" + commands.replace(';', '\n') + "\nrun 0"))
                .isInstanceOf(WhirlException.class)
                .hasMessageContaining("test.in")
                .hasMessageContaining(message);
    }
}
