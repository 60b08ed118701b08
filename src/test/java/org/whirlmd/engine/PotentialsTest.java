package org.whirlmd.engine;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;

import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.MethodOrderer;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestMethodOrder;
import org.junit.jupiter.params.AfterParameterizedClassInvocation;
import org.junit.jupiter.params.BeforeParameterizedClassInvocation;
import org.junit.jupiter.params.Parameter;
import org.junit.jupiter.params.ParameterizedClass;
import org.junit.jupiter.params.provider.MethodSource;
import org.whirlmd.engine.Materials.Material;
import org.whirlmd.engine.Systems.Kind;
import org.whirlmd.execution.Backend;
import org.whirlmd.execution.Execution;
import org.whirlmd.execution.Precision;
import org.whirlmd.force.Curve;
import org.whirlmd.force.Interactions;
import org.whirlmd.force.Tabulated;
import org.whirlmd.host.PathRule;
import org.whirlmd.model.Atoms;
import org.whirlmd.model.Box;
import org.whirlmd.model.Contribution;
import org.whirlmd.model.PairTable;
import org.whirlmd.model.Shares;
import org.whirlmd.model.Tensor;
import org.whirlmd.model.Units;
import org.whirlmd.model.Vec3;

/**
 * What must hold for every potential on every back end. A style with a formula joins by being registered. A device
 * compiles anew for each kind of box and potential, so it gets few kinds, and tests that share them are adjacent.
 */
@ParameterizedClass(name = "{0}")
@MethodSource("org.whirlmd.engine.Target#all")
@TestMethodOrder(MethodOrderer.MethodName.class)
@SuppressWarnings("NullAway.Init")
class PotentialsTest {
    private static final List<Material> ANALYTIC = Materials.analytic();
    private static final Material EVERYTHING = Materials.everything(),
            METAL = Materials.metal(1),
            BOND_ORDER = Materials.bondOrder();
    private static final List<Material> MANY_BODY =
            List.of(METAL, Materials.metal(2), Materials.stillingerWeber(), BOND_ORDER);
    /** The verdicts on first steps, which are the same for all targets. */
    private static final Map<List<Object>, Gradients> JUDGED = new HashMap<>();

    private static Engine engine;

    @Parameter
    Target target;

    @BeforeParameterizedClassInvocation
    static void open(Target target) {
        engine = target.open();
    }

    @AfterParameterizedClassInvocation
    static void close() {
        engine.close();
    }

    @Test
    void pairFormulasGiveTheirGradients() {
        assertThat(ANALYTIC)
                .hasSizeGreaterThan(9)
                .allSatisfy(material -> assertGradientAtStart(material, Kind.ORDINARY));
    }

    @Test
    void pairFormulasHoldWhereAtomsOverlap() {
        for (String style : List.of("soft", "zbl", "buck")) {
            Interactions pairs = Materials.example(style).interactions(2, Units.LJ);
            for (double distance : style.equals("soft") ? List.of(0.0, 1 / 128.0) : List.of(1 / 1024.0, 1 / 16.0)) {
                Job job = dimer(pairs, distance);
                Run run = engine.start(job);
                run.synchronize();
                Curve.Point expected = pairs.curve(1, 1).at(distance);
                double tolerance = target.tolerance(2e-5, 1e-10);
                assertThat(run.totals().pairEnergy())
                        .as("%s at %s", style, distance)
                        .isCloseTo(expected.value(), within(tolerance * Math.abs(expected.value())));
                assertThat(job.atoms().forces()[0])
                        .as("%s at %s", style, distance)
                        .isCloseTo(expected.slope(), within(tolerance * (1 + Math.abs(expected.slope()))));
            }
        }
    }

    @Test
    void pairTablesReportADistanceBelowThem() {
        PairTable table =
                PairTable.of("WALL", new double[] {0.8, 1.5, 2.5}, new double[] {3, 1, 0}, new double[] {4, 2, 0});
        Interactions pairs = new Tabulated(Tabulated.Interpolation.LINEAR, 100)
                .set(1, 1, table)
                .set(1, 2, table)
                .set(2, 2, table)
                .interactions(2, Units.LJ);
        String[] message = {"atom 1 ", "closer than a table reaches (the table WALL starts at the distance 0.8)"};
        assertThatThrownBy(() -> engine.start(dimer(pairs, 0.79))).hasMessageContainingAll(message);
        Job colliding = dimer(pairs, 1);
        colliding.atoms().velocities()[0] = 20;
        assertThatThrownBy(() -> engine.start(colliding).advance(20, _ -> {})).hasMessageContainingAll(message);
    }

    @Test
    void overlayOfAllGivesItsGradientInEveryKindOfBox() {
        for (Kind kind : onHost() ? List.of(Kind.values()) : List.of(Kind.TINY)) {
            assertGradientAtStart(EVERYTHING, kind);
        }
    }

    @Test
    void overlayOfAllGivesEachAtomTheSameSharesEverywhere() {
        Kind kind = onHost() ? Kind.TILTED : Kind.TINY;
        Target plain = new Target(
                "reference",
                Execution.defaults().withBackend(Backend.HOST).withPrecision(Precision.DOUBLE),
                PathRule.ROWS);
        for (Material material : onHost() ? List.of(EVERYTHING, METAL) : List.of(EVERYTHING)) {
            Shares found = engine.start(Systems.random(kind, material.interactions(), 5))
                    .shares();
            try (Engine reference = plain.open()) {
                Shares expected = reference
                        .start(Systems.random(kind, material.interactions(), 5))
                        .shares();
                assertThat(found.energiesOf(Contribution.all()))
                        .containsExactly(
                                expected.energiesOf(Contribution.all()), within(target.tolerance(2e-4, 1e-10)));
                assertThat(found.virialsOf(Contribution.all()))
                        .containsExactly(expected.virialsOf(Contribution.all()), within(target.tolerance(1e-3, 1e-9)));
            }
        }
    }

    @Test
    void manyBodyPotentialsGiveTheirGradients() {
        for (Material material : onHost() ? MANY_BODY : List.of(METAL)) {
            for (Kind kind : onHost() ? List.of(Kind.ORDINARY, Kind.TILTED_OPEN, Kind.TINY) : List.of(Kind.ORDINARY)) {
                assertGradientAtStart(material, kind);
            }
        }
    }

    @Test
    void manyBodyMetalStaysRightOverRebuildsAndRepeatsBitForBit() {
        assertRightAfterSteps(METAL);
    }

    @Test
    void threeBodyForcesStayRightOverRebuildsAndRepeatBitForBit() {
        assertRightAfterSteps(BOND_ORDER);
    }

    @Test
    void threeBodyRoomGrowsWhereAtomsCrowd() {
        Job job = tallCrystal(BOND_ORDER);
        double[] x = job.atoms().positions();
        for (int atom = 1; atom <= 8; atom++) {
            for (int axis = 0; axis < 3; axis++) {
                x[3 * (100 + atom) + axis] = x[axis] + (0.4 + 0.01 * atom) * (((atom >> axis) & 1) * 2 - 1);
            }
        }
        Run run = engine.start(job);
        run.synchronize();
        assertAgrees(run, job, new Gradients(BOND_ORDER, job.box(), job.atoms()), "a crowd");
    }

    private boolean onHost() {
        return target.execution().backend() == Backend.HOST;
    }

    private static Job dimer(Interactions pairs, double distance) {
        Atoms atoms = new Atoms();
        atoms.add(1, 1, Vec3.ZERO);
        atoms.add(2, 1, new Vec3(distance, 0, 0));
        return Systems.job(Box.periodic(Vec3.ZERO, new Vec3(8, 8, 8)), atoms, pairs);
    }

    /** Tall enough that a split leaves atoms outside both halos. */
    private static Job tallCrystal(Material material) {
        Job crystal = Systems.crystal(3, 24, 2);
        for (int atom = 0; atom < crystal.atoms().count(); atom += 3) {
            crystal.atoms().types()[atom] = material.interactions().types();
        }
        return Systems.job(crystal.box(), crystal.atoms(), material.interactions());
    }

    private void assertRightAfterSteps(Material material) {
        List<Job> jobs = List.of(tallCrystal(material), tallCrystal(material));
        for (Job job : jobs) {
            Run run = engine.start(job);
            run.advance(60, _ -> {});
            assertThat(run.finish().rebuilds()).isGreaterThan(2);
            if (job.equals(jobs.getFirst())) {
                assertAgrees(run, job, new Gradients(material, job.box(), job.atoms()), material.name());
            }
        }
        assertThat(jobs.getLast().atoms().positions())
                .isEqualTo(jobs.getFirst().atoms().positions());
    }

    private void assertGradientAtStart(Material material, Kind kind) {
        Job job = Systems.random(kind, material.interactions(), 5);
        Gradients judge = JUDGED.computeIfAbsent(
                List.of(material.name(), kind), _ -> new Gradients(material, job.box(), job.atoms()));
        Run run = engine.start(job);
        run.synchronize();
        assertAgrees(run, job, judge, material.name() + " in " + kind);
    }

    /** In double precision, the central differences set the bound. */
    private void assertAgrees(Run run, Job job, Gradients judge, String what) {
        double tolerance = target.tolerance(2e-5, 2e-8), errors = 0, sizes = 0;
        for (int atom = 0; atom < judge.forces.length; atom++) {
            Vec3 error = Vec3.at(job.atoms().forces(), atom).minus(judge.forces[atom]);
            errors += error.dot(error);
            sizes += judge.forces[atom].dot(judge.forces[atom]);
        }
        assertThat(Math.sqrt(errors)).as("forces of %s", what).isLessThanOrEqualTo(tolerance * Math.sqrt(sizes));
        double scale = tolerance * Math.sqrt(sizes * judge.forces.length);
        assertThat(run.totals().pairEnergy()).as("energy of %s", what).isCloseTo(judge.energy, within(scale / 4));
        Tensor off = run.totals().virial().plus(judge.virial.times(-1));
        assertThat(List.of(off.xx(), off.yy(), off.zz(), off.xy(), off.xz(), off.yz()))
                .as("virial of %s", what)
                .allMatch(error -> Math.abs(error) <= scale);
    }
}
