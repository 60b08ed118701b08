package org.whirlmd.engine;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;

import java.util.Arrays;
import java.util.List;
import java.util.OptionalDouble;
import java.util.Random;
import org.apache.commons.math3.special.Erf;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;
import org.whirlmd.execution.Backend;
import org.whirlmd.execution.Execution;
import org.whirlmd.execution.Precision;
import org.whirlmd.force.AnalyticPotential;
import org.whirlmd.force.ChargedPotential;
import org.whirlmd.force.CharmmLennardJones;
import org.whirlmd.force.Coulomb;
import org.whirlmd.force.Curve;
import org.whirlmd.force.Field;
import org.whirlmd.force.FourSiteWater;
import org.whirlmd.force.Hybrid;
import org.whirlmd.force.Kernels;
import org.whirlmd.force.LennardJones;
import org.whirlmd.force.LennardJonesTable;
import org.whirlmd.force.Mixing;
import org.whirlmd.force.PairBinding;
import org.whirlmd.force.PairFields;
import org.whirlmd.force.PairPotential;
import org.whirlmd.force.WaterSites;
import org.whirlmd.host.PathRule;
import org.whirlmd.model.AtomStyle;
import org.whirlmd.model.AtomSystem;
import org.whirlmd.model.Atoms;
import org.whirlmd.model.Box;
import org.whirlmd.model.Contribution;
import org.whirlmd.model.Excerpt;
import org.whirlmd.model.Kinds;
import org.whirlmd.model.Shares;
import org.whirlmd.model.SpecialBonds;
import org.whirlmd.model.TermKind;
import org.whirlmd.model.Terms;
import org.whirlmd.model.Units;
import org.whirlmd.model.Vec3;

/** Charged molecules with special weights, on every back end, against sums over all pairs and images. */
class ChargedPairsTest {
    private static final double CUTOFF = 2.6,
            COULOMB_CUTOFF = 3,
            ALPHA = 0.9,
            DIELECTRIC = 0.4,
            BOND = 0.45,
            ANGLE = 1.8,
            M = 0.08;
    private static final List<Double> VAN_DER_WAALS = List.of(0.0, 0.25, 1.0), COULOMB = List.of(0.0, 0.5, 0.8);
    private static final double[] EPSILON = {0.7, 0, 0.4}, SIGMA = {0.8, 0.3, 0.5};
    private static final int OXYGEN = 1, HYDROGEN = 2, BEAD = 3, CHAIN = 5;
    private static final Box BOX =
            Box.periodic(Vec3.ZERO, new Vec3(8.4, 8.8, 9)).withTilt(1.1, -0.7, 0.6);

    /** Each atom's force, energy and virial, and the total Coulomb energy. */
    private static final class Sums {
        final double[] forces, energies, virials;
        double coulomb;

        Sums(int atoms) {
            forces = new double[3 * atoms];
            energies = new double[atoms];
            virials = new double[6 * atoms];
        }
    }

    @ParameterizedTest
    @MethodSource("org.whirlmd.engine.Target#all")
    void tabulatedStyleAgreesWithAllPairs(Target target) {
        AtomSystem system = molecules(BOX, 1);
        // Two bonded charges almost coincide, and one chain has no pairs of its own.
        Atoms atoms = system.atoms();
        Vec3.at(atoms.positions(), 0).plus(new Vec3(1e-4, 0, 0)).store(atoms.positions(), 1);
        system.exclusions().excludeMolecules(system.defineGroup("first", atom -> atoms.molecules()[atom] == 2), true);
        system.exclusions()
                .excludeMolecules(system.defineGroup("apart", atom -> atoms.molecules()[atom] % 7 == 3), false);
        check(target, system, false, true);
    }

    @ParameterizedTest
    @MethodSource("org.whirlmd.engine.Target#all")
    void fourSiteWaterAgreesWithAllPairs(Target target) {
        check(target, molecules(BOX, 2), true, false);
    }

    @ParameterizedTest
    @ValueSource(ints = {1, 2, 3, 4, 5, 6})
    void onlyTheNearestImageIsSpecialInAThinBox(int seed) {
        Box box = Box.periodic(Vec3.ZERO, new Vec3(4.2, 4.4 + seed / 10.0, 6)).withTilt(0.1 * seed, 0, -0.2);
        Execution host = Execution.defaults().withBackend(Backend.HOST).withPrecision(Precision.DOUBLE);
        check(new Target("host rows", host, PathRule.ROWS), molecules(box, seed), seed % 2 == 0, seed % 3 == 0);
    }

    @Test
    void nothingIsAddedWhereNothingRemains() {
        AtomSystem system = molecules(BOX, 3);
        system.topology()
                .setSpecialBonds(new SpecialBonds(List.of(0.0, 1.0, 1.0), List.of(0.5, 0.5, 0.5), false, false));
        Job job = job(system, coefficients(new LennardJones(CUTOFF)));
        assertThat(job.field().addends()).isEmpty();
        assertThat(job.field().omissions().isEmpty()).isFalse();
    }

    @Test
    void lennardJonesWithChargesRunsInClosedFormAlsoAsAnOverlay() {
        Hybrid overlay =
                Hybrid.overlay(List.of(coefficients(new LennardJones(CUTOFF)), Coulomb.longRange(COULOMB_CUTOFF)));
        for (int pair = 0; pair < 9; pair++) {
            for (PairPotential part : overlay.parts()) {
                overlay.assign(1 + pair / 3, 1 + pair % 3, part);
            }
        }
        assertThat(job(molecules(BOX, 3), overlay).pairs()).isInstanceOf(LennardJonesTable.class);
        assertThat(job(molecules(BOX, 3), potential(false, false)).pairs()).isInstanceOf(LennardJonesTable.class);
        assertThat(job(molecules(BOX, 3), potential(false, true)).pairs().features() & Kernels.TABULATED)
                .isNotZero();
    }

    /** Also after some steps, and at last with a water that has come apart. */
    private static void check(Target target, AtomSystem system, boolean water, boolean switched) {
        try (Engine engine = target.open()) {
            Run run = engine.start(job(system, potential(water, switched)));
            compare(target, run, system, water, switched);
            run.advance(12, _ -> {});
            compare(target, run, system, water, switched);
            if (water) {
                Vec3.at(system.atoms().positions(), 0)
                        .plus(new Vec3(0.9, 0.9, 0.9))
                        .store(system.atoms().positions(), 2);
                assertThatThrownBy(() -> engine.start(job(system, potential(true, switched))))
                        .hasMessageContaining("TIP4P oxygen 1 ");
            }
        }
    }

    private static void compare(Target target, Run run, AtomSystem system, boolean water, boolean switched) {
        run.synchronize();
        Sums expected = sum(system, water, switched);
        double bound = target.tolerance(2e-5, 1e-10);
        assertClose(system.atoms().forces(), expected.forces, bound);
        double size = Arrays.stream(expected.energies).map(Math::abs).sum();
        assertThat(run.totals().tally().coulombEnergy()).isCloseTo(expected.coulomb, within(bound * size));
        assertThat(run.totals().pairEnergy())
                .isCloseTo(Arrays.stream(expected.energies).sum(), within(bound * size));
        Shares shares = run.shares();
        assertClose(shares.energiesOf(Contribution.all()), expected.energies, bound);
        assertClose(shares.virialsOf(Contribution.all()), expected.virials, bound);
    }

    private static void assertClose(double[] found, double[] expected, double bound) {
        double error = 0, size = 0;
        for (int at = 0; at < expected.length; at++) {
            error += (found[at] - expected[at]) * (found[at] - expected[at]);
            size += expected[at] * expected[at];
        }
        assertThat(Math.sqrt(error / size)).isLessThan(bound);
    }

    private static PairPotential potential(boolean water, boolean switched) {
        Coulomb coulomb = Coulomb.longRange(COULOMB_CUTOFF);
        return new ChargedPotential(
                coefficients(switched ? new CharmmLennardJones(2, CUTOFF) : new LennardJones(CUTOFF)),
                water ? coulomb.onSitesOf(new FourSiteWater(OXYGEN, HYDROGEN, 1, 1, M)) : coulomb);
    }

    private static AnalyticPotential coefficients(AnalyticPotential potential) {
        for (int type = 1; type <= 3; type++) {
            potential.set(type, type, EPSILON[type - 1], SIGMA[type - 1]);
        }
        potential.setMixing(Mixing.ARITHMETIC);
        return potential;
    }

    private static Job job(AtomSystem system, PairPotential potential) {
        Kinds kinds = new Kinds(system);
        OptionalDouble alpha =
                potential.longRangeCutoff().isPresent() ? OptionalDouble.of(ALPHA) : OptionalDouble.empty();
        PairFields.Bound bound = new PairFields()
                .bind(
                        PairBinding.of(potential, system, alpha),
                        Excerpt.whole(system),
                        kinds,
                        potential
                                .fourSiteWater()
                                .map(water -> WaterSites.of(water, Excerpt.whole(system), BOND, ANGLE)),
                        List.of());
        Field field = new Field(bound.pairs(), bound.omissions(), bound.addends(), () -> Field.of(bound.pairs()));
        return new Job(
                system.box(),
                system.atoms(),
                List.of(90.0, 90.0, 90.0),
                field,
                kinds::of,
                Systems.newtonian(0.004),
                0.3,
                false,
                0,
                1);
    }

    /** Waters and chains of five in turn on a grid, each drifting as a whole. */
    private static AtomSystem molecules(Box box, long seed) {
        Random random = new Random(seed);
        AtomSystem system = new AtomSystem(Units.LJ, box, 3, new Atoms(AtomStyle.FULL), () -> {});
        system.setDielectric(DIELECTRIC);
        system.topology().setSpecialBonds(new SpecialBonds(VAN_DER_WAALS, COULOMB, false, false));
        Terms bonds = system.topology().define(TermKind.BOND, 1);
        Atoms atoms = system.atoms();
        int across = (int) (box.length(0) / 2), layers = (int) (box.length(2) / 1.45);
        for (int molecule = 0; molecule < across * across * layers; molecule++) {
            Vec3 origin = box.point(new Vec3(
                    (double) (molecule % across) / across,
                    (double) (molecule / across % across) / across,
                    Math.floorDiv(molecule, across * across) / (double) layers));
            boolean water = molecule % 2 == 0;
            Vec3 velocity = noise(random).times(3);
            for (int place = 0, first = atoms.count() + 1; place < (water ? 3 : CHAIN); place++) {
                Vec3 offset = water
                        ? new Vec3(
                                        place == 0 ? 0 : Math.cos(ANGLE / 2),
                                        (place == 0 ? 0 : 3 - 2 * place) * Math.sin(ANGLE / 2),
                                        0)
                                .times(BOND)
                        : new Vec3(0.33 * place - 0.6, 0.35 * (place % 2), 0);
                int atom = atoms.add(
                        first + place,
                        water ? place == 0 ? OXYGEN : HYDROGEN : BEAD,
                        origin.plus(offset).plus(noise(random).times(0.04)));
                atoms.molecules()[atom] = molecule + 1;
                atoms.charges()[atom] = random.nextDouble(-1, 1);
                velocity.store(atoms.velocities(), atom);
                if (place > 0) {
                    bonds.add(1, water ? first : first + place - 1, first + place);
                }
            }
        }
        return system;
    }

    private static Vec3 noise(Random random) {
        return new Vec3(random.nextDouble(-1, 1), random.nextDouble(-1, 1), random.nextDouble(-1, 1));
    }

    private static Sums sum(AtomSystem system, boolean water, boolean switched) {
        Atoms atoms = system.atoms();
        Box box = system.box();
        double weight = M / (2 * BOND * Math.cos(ANGLE / 2));
        Vec3[] shifts = new Vec3[atoms.count()];
        Arrays.setAll(
                shifts,
                atom -> water && atoms.types()[atom] == OXYGEN
                        ? apart(system, atom + 1, atom)
                                .plus(apart(system, atom + 2, atom))
                                .times(weight)
                        : Vec3.ZERO);
        Sums sums = new Sums(atoms.count());
        for (int i = 0; i < atoms.count(); i++) {
            for (int j = 0; j < atoms.count(); j++) {
                Vec3 nearest = apart(system, i, j);
                for (int image = 0; image < 27 && !system.exclusions().excludes(atoms, i, j); image++) {
                    Vec3 d = nearest.plus(box.span(new Vec3(image % 3 - 1, image / 3 % 3 - 1, image / 9 - 1)));
                    if (d.norm() > 0 && d.norm() < COULOMB_CUTOFF + 1) {
                        int bonds = image == 13 ? bonds(atoms, i, j) : 0;
                        book(
                                sums,
                                i,
                                d,
                                lennardJones(atoms.types()[i], atoms.types()[j], d.norm(), switched)
                                        .times(bonds == 0 ? 1 : VAN_DER_WAALS.get(bonds - 1)),
                                0);
                        Vec3 sites = d.plus(shifts[i]).minus(shifts[j]);
                        Curve.Point charges = coulomb(sites.norm(), bonds == 0 ? 1 : COULOMB.get(bonds - 1))
                                .times(atoms.charges()[i] * atoms.charges()[j] / DIELECTRIC);
                        book(sums, i, sites, charges, shifts[i].equals(Vec3.ZERO) ? 0 : weight);
                        sums.coulomb += charges.value() / 2;
                    }
                }
            }
        }
        return sums;
    }

    private static Vec3 apart(AtomSystem system, int i, int j) {
        return system.box()
                .nearestImage(Vec3.at(system.atoms().positions(), i)
                        .minus(Vec3.at(system.atoms().positions(), j)));
    }

    private static int bonds(Atoms atoms, int i, int j) {
        int steps = atoms.types()[i] == BEAD ? Math.abs(i - j) : atoms.types()[i] == atoms.types()[j] ? 2 : 1;
        return atoms.molecules()[i] == atoms.molecules()[j] && steps <= 3 ? steps : 0;
    }

    /** Gives a share of the force to each of the next two atoms. */
    private static void book(Sums sums, int atom, Vec3 d, Curve.Point pair, double share) {
        Vec3 force = d.times(-pair.slope() / d.norm());
        for (int next = 0; next < (share == 0 ? 1 : 3); next++) {
            Vec3.at(sums.forces, atom + next)
                    .plus(force.times(next == 0 ? 1 - 2 * share : share))
                    .store(sums.forces, atom + next);
        }
        sums.energies[atom] += pair.value() / 2;
        int[] first = {0, 1, 2, 0, 0, 1}, second = {0, 1, 2, 1, 2, 2};
        for (int component = 0; component < 6; component++) {
            sums.virials[6 * atom + component] += d.get(first[component]) * force.get(second[component]) / 2;
        }
    }

    private static Curve.Point lennardJones(int typeI, int typeJ, double r, boolean switched) {
        double epsilon = Math.sqrt(EPSILON[typeI - 1] * EPSILON[typeJ - 1]),
                s6 = Math.pow((SIGMA[typeI - 1] + SIGMA[typeJ - 1]) / 2 / r, 6);
        double value = 4 * epsilon * s6 * (s6 - 1), slope = -24 * epsilon * s6 * (2 * s6 - 1) / r;
        double left = CUTOFF * CUTOFF - r * r, width3 = Math.pow(CUTOFF * CUTOFF - 4, 3);
        if (switched && r > 2 && r < CUTOFF) {
            double factor = left * left * (CUTOFF * CUTOFF + 2 * r * r - 12) / width3;
            return new Curve.Point(value * factor, slope * factor - value * 12 * r * left * (r * r - 4) / width3);
        }
        return r < CUTOFF ? new Curve.Point(value, slope) : Curve.Point.ZERO;
    }

    private static Curve.Point coulomb(double r, double weight) {
        double gaussian = 2 * ALPHA / Math.sqrt(Math.PI), value = (weight - Erf.erf(ALPHA * r)) / r;
        double slope = weight == 0 && r < 1e-3
                ? 2 * gaussian * ALPHA * ALPHA * r / 3 * (1 - 0.6 * ALPHA * ALPHA * r * r)
                : -(value + gaussian * Math.exp(-ALPHA * ALPHA * r * r)) / r;
        return r < COULOMB_CUTOFF ? new Curve.Point(value, slope) : Curve.Point.ZERO;
    }
}
