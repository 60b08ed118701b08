package org.whirlmd.engine;

import static java.lang.Math.cos;
import static java.lang.Math.pow;
import static java.lang.Math.toRadians;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Random;
import java.util.function.DoubleUnaryOperator;
import java.util.function.IntFunction;
import java.util.function.Supplier;
import java.util.function.ToDoubleFunction;
import java.util.stream.IntStream;
import org.whirlmd.force.Field;
import org.whirlmd.force.Formula;
import org.whirlmd.force.LennardJonesTable;
import org.whirlmd.force.bonded.BondedPotential;
import org.whirlmd.force.bonded.BondedTerms;
import org.whirlmd.force.bonded.CharmmAngle;
import org.whirlmd.force.bonded.CharmmDihedral;
import org.whirlmd.force.bonded.CosineAngle;
import org.whirlmd.force.bonded.CustomTerms;
import org.whirlmd.force.bonded.CvffImproper;
import org.whirlmd.force.bonded.DeltaCosineAngle;
import org.whirlmd.force.bonded.EndPairs;
import org.whirlmd.force.bonded.FeneBond;
import org.whirlmd.force.bonded.FourierDihedral;
import org.whirlmd.force.bonded.HarmonicAngle;
import org.whirlmd.force.bonded.HarmonicBond;
import org.whirlmd.force.bonded.HarmonicDihedral;
import org.whirlmd.force.bonded.HarmonicImproper;
import org.whirlmd.force.bonded.HybridTerms;
import org.whirlmd.force.bonded.MorseBond;
import org.whirlmd.force.bonded.MultiHarmonicDihedral;
import org.whirlmd.force.bonded.OplsDihedral;
import org.whirlmd.force.bonded.ParametricPotential;
import org.whirlmd.force.bonded.PolynomialDihedral;
import org.whirlmd.force.bonded.ShiftedCosineAngle;
import org.whirlmd.force.bonded.SquaredCosineAngle;
import org.whirlmd.force.bonded.UmbrellaImproper;
import org.whirlmd.force.bonded.ZeroTerms;
import org.whirlmd.model.AtomStyle;
import org.whirlmd.model.AtomSystem;
import org.whirlmd.model.Atoms;
import org.whirlmd.model.Box;
import org.whirlmd.model.Contribution;
import org.whirlmd.model.Excerpt;
import org.whirlmd.model.Shares;
import org.whirlmd.model.TermKind;
import org.whirlmd.model.Terms;
import org.whirlmd.model.Units;
import org.whirlmd.model.Vec3;
import org.whirlmd.neighbor.Omissions;

/** Seeded chains with terms of every style, and their judge, which knows only each term's energy from its positions. */
final class Chains {
    private static final double STEP = 2e-6, BOND = 0.95;
    private static final int BEADS = 13;
    private static final EndPairs ENDS = (first, last) -> new EndPairs.Pair(0.01, 0.5, 0.1 * (1 + (first + last) % 3));

    /** A potential, and its energy for the positions of a term's atoms. */
    private record Style(IntFunction<BondedPotential> forType, ToDoubleFunction<List<Vec3>> energy) {}

    private static final Map<TermKind, List<Style>> STYLES = Map.of(
            TermKind.BOND,
            List.of(
                    of(HarmonicBond::new, r -> 200 * pow(r - 1.1, 2), 200, 1.1),
                    of(FeneBond::new, Chains::fene, 30, 1.5, 1, 0.9),
                    of(MorseBond::new, r -> 90 * pow(1 - Math.exp(-1.4 * (r - 1)), 2), 90, 1.4, 1),
                    custom(
                            () -> CustomTerms.bonds(0.3, 2),
                            r -> r.subtract(1).multiply(2).cosh().multiply(80)),
                    of(() -> new ZeroTerms(TermKind.BOND, false), _ -> 0)),
            TermKind.ANGLE,
            List.of(
                    of(HarmonicAngle::new, a -> 20 * pow(a - toRadians(110), 2), 20, 110),
                    new Style(
                            type -> new CharmmAngle().set(type, 15, 120, 7, 1.6),
                            at -> 15 * pow(measure(at) - toRadians(120), 2)
                                    + 7 * pow(at.get(0).minus(at.get(2)).norm() - 1.6, 2)),
                    of(CosineAngle::new, a -> 3 * (1 + cos(a)), 3),
                    of(SquaredCosineAngle::new, a -> 9 * pow(cos(a) - cos(toRadians(100)), 2), 9, 100),
                    of(ShiftedCosineAngle::new, a -> -4 * (1 + cos(a - toRadians(130))), 8, 130),
                    of(DeltaCosineAngle::new, a -> 6 * (1 - cos(a - toRadians(95))), 6, 95),
                    custom(CustomTerms::angles, a -> a.subtract(2).pow(4).multiply(10))),
            TermKind.DIHEDRAL,
            List.of(
                    of(
                            OplsDihedral::new,
                            p -> (1 + cos(p)) - (1 - cos(2 * p)) / 2 + 1.5 * (1 + cos(3 * p)) + (1 - cos(4 * p)) / 4,
                            2,
                            -1,
                            3,
                            0.5),
                    of(HarmonicDihedral::new, p -> 2 * (1 - cos(3 * p)), 2, -1, 3),
                    of(CharmmDihedral::new, p -> 1.5 * (1 + cos(2 * p - toRadians(35))), 1.5, 2, 35, 0.5),
                    of(
                            FourierDihedral::new,
                            p -> 1 + cos(toRadians(20)) + 0.4 * (1 + cos(5 * p + toRadians(70))),
                            2,
                            1,
                            0,
                            20,
                            0.4,
                            5,
                            -70),
                    of(
                            MultiHarmonicDihedral::new,
                            p -> 1 + cos(p) * (2 + cos(p) * (-3 + cos(p) * (1 + 2 * cos(p)))),
                            1,
                            2,
                            -3,
                            1,
                            2),
                    of(PolynomialDihedral::new, p -> 1 - cos(p) + 2 * pow(cos(p), 5), 6, 1, -1, 0, 0, 0, 2),
                    custom(CustomTerms::dihedrals, p -> p.add(0.4).sin().exp())),
            TermKind.IMPROPER,
            List.of(
                    of(HarmonicImproper::new, p -> 2 * pow(Math.abs(p) - toRadians(35), 2), 2, 35),
                    of(CvffImproper::new, p -> 3 * (1 + cos(2 * p)), 3, 1, 2),
                    new Style(type -> new UmbrellaImproper().set(type, 2, 0), at -> 2 * (1 - umbrellaCosine(at))),
                    new Style(
                            type -> new UmbrellaImproper().set(type, 3, 30),
                            at -> 6 * pow(umbrellaCosine(at) - cos(toRadians(30)), 2))));

    final AtomSystem system;
    private final Map<TermKind, BondedPotential> potentials = new EnumMap<>(TermKind.class);

    /** Chains that start anywhere in the box. Ids have gaps. With a hub there are only bonds, and the first is repeated many times. */
    Chains(Box box, int chains, boolean hub, long seed) {
        Random random = new Random(seed);
        Atoms atoms = new Atoms(AtomStyle.MOLECULAR);
        system = new AtomSystem(Units.LJ, box, 1, atoms, () -> {});
        STYLES.forEach((kind, styles) -> {
            system.topology().define(kind, styles.size());
            potentials.put(
                    kind,
                    new HybridTerms(
                            kind,
                            IntStream.range(0, styles.size())
                                    .mapToObj(at -> styles.get(at).forType().apply(at + 1))
                                    .toList()));
        });
        for (int chain = 0; chain < chains; chain++) {
            Vec3 position = box.point(new Vec3(random.nextDouble(), random.nextDouble(), random.nextDouble())),
                    heading = direction(random);
            for (int bead = 0; bead < BEADS; bead++) {
                atoms.add(idOf(atoms.count()), 1, position);
                Vec3 turn = heading.cross(direction(random));
                heading = heading.times(0.4).plus(turn.times(Math.sqrt(1 - 0.16) / turn.norm()));
                position = position.plus(heading.times(BOND * random.nextDouble(0.95, 1.1)));
                for (Terms terms : system.topology().all()) {
                    int size = terms.kind().atoms();
                    if (bead >= size - 1 && (size == 2 || !hub)) {
                        terms.add(
                                1 + terms.count() % terms.typeCount(),
                                IntStream.range(atoms.count() - size, atoms.count())
                                        .map(Chains::idOf)
                                        .toArray());
                    }
                }
            }
        }
        for (int repeat = 0; hub && repeat < 40; repeat++) {
            system.topology().of(TermKind.BOND).add(3, idOf(0), idOf(1));
        }
    }

    /** A job with no pair forces, but lists that go stale. Every seventh bond is held by a constraint, and so left out. */
    Job job(double timestep) {
        LennardJonesTable pairs = new LennardJonesTable(1, List.of(new LennardJonesTable.Pair(1e-30, 0.1, 1.5)), true);
        BitSet held = new BitSet();
        IntStream.range(0, system.topology().of(TermKind.BOND).count())
                .filter(term -> isHeld(TermKind.BOND, term))
                .forEach(held::set);
        BondedTerms terms = BondedTerms.bind(
                        Excerpt.whole(system),
                        potentials,
                        kind -> kind == TermKind.BOND ? held : new BitSet(),
                        () -> ENDS)
                .orElseThrow();
        Job job = Systems.job(system.box(), system.atoms(), pairs)
                .with(new Field(pairs, Omissions.NONE, List.of(terms), () -> Field.of(pairs)));
        return Systems.with(job, Systems.newtonian(timestep), false);
    }

    /** Adds each term's negative gradient to the forces, and its energy and virial in equal shares to its atoms. */
    Shares judge(double[] forces) {
        int count = system.atomCount();
        Shares shares = new Shares(count, new EnumMap<>(Contribution.class), new EnumMap<>(Contribution.class));
        for (Terms terms : system.topology().all()) {
            for (int term = 0; term < terms.count(); term++) {
                int[] atoms = Arrays.stream(terms.atomsOf(term))
                        .map(id -> (1000 - id) / 3)
                        .toArray();
                Style style = Objects.requireNonNull(STYLES.get(terms.kind())).get(terms.types()[term] - 1);
                if (!isHeld(terms.kind(), term)) {
                    book(
                            atoms,
                            style.energy(),
                            Contribution.valueOf(terms.kind().name()),
                            forces,
                            shares);
                }
                if (terms.kind() == TermKind.DIHEDRAL && terms.types()[term] == 3) {
                    EndPairs.Pair pair = ENDS.between(atoms[0], atoms[3]);
                    ToDoubleFunction<List<Vec3>> energy = at -> 0.5
                            * (lennardJones(pair.epsilon(), pair.sigma() / measure(at)) + pair.coulomb() / measure(at));
                    book(new int[] {atoms[0], atoms[3]}, energy, Contribution.PAIR, forces, shares);
                }
            }
        }
        return shares;
    }

    private void book(
            int[] atoms, ToDoubleFunction<List<Vec3>> energy, Contribution source, double[] forces, Shares shares) {
        double[] energies = shares.energies().computeIfAbsent(source, _ -> new double[shares.atoms()]);
        double[] virials = shares.virials().computeIfAbsent(source, _ -> new double[6 * shares.atoms()]);
        Vec3 origin = system.atoms().unwrapped(atoms[0], system.box());
        List<Vec3> at = Arrays.stream(atoms)
                .mapToObj(atom -> system.atoms().unwrapped(atom, system.box()).minus(origin))
                .toList();
        for (int place = 0; place < atoms.length; place++) {
            energies[atoms[place]] += energy.applyAsDouble(at) / atoms.length;
            Vec3 r = at.get(place), f = force(at, place, energy);
            Vec3.at(forces, atoms[place]).plus(f).store(forces, atoms[place]);
            double[] virial = {r.x() * f.x(), r.y() * f.y(), r.z() * f.z(), r.x() * f.y(), r.x() * f.z(), r.y() * f.z()
            };
            for (int index = 0; index < 6 * atoms.length; index++) {
                virials[6 * atoms[index / 6] + index % 6] += virial[index % 6] / atoms.length;
            }
        }
    }

    private static Vec3 force(List<Vec3> at, int place, ToDoubleFunction<List<Vec3>> energy) {
        double[] force = new double[3];
        List<Vec3> moved = new ArrayList<>(at);
        for (int probe = 0; probe < 6; probe++) {
            int sign = probe < 3 ? -1 : 1;
            moved.set(place, at.get(place).plus(Vec3.ZERO.with(probe % 3, sign * STEP)));
            force[probe % 3] -= sign * energy.applyAsDouble(moved) / (2 * STEP);
        }
        return Vec3.at(force, 0);
    }

    private static boolean isHeld(TermKind kind, int term) {
        return kind == TermKind.BOND && term % 7 == 6;
    }

    private static int idOf(int atom) {
        return 1000 - 3 * atom;
    }

    private static Style of(
            Supplier<ParametricPotential> potential, DoubleUnaryOperator energy, double... coefficients) {
        return new Style(type -> potential.get().set(type, coefficients), at -> energy.applyAsDouble(measure(at)));
    }

    private static Style custom(Supplier<CustomTerms> potential, Formula energy) {
        return new Style(type -> potential.get().set(type, energy), at -> energy.derivatives(measure(at), 1)[0]);
    }

    /** The length, the angle, or the dihedral angle as IUPAC defines it. */
    private static double measure(List<Vec3> at) {
        Vec3 a = at.get(1).minus(at.get(0));
        if (at.size() == 2) {
            return a.norm();
        }
        Vec3 b = at.get(2).minus(at.get(1));
        if (at.size() == 3) {
            return Math.acos(-a.dot(b) / (a.norm() * b.norm()));
        }
        Vec3 normal = b.cross(at.get(3).minus(at.get(2)));
        return Math.atan2(b.norm() * a.dot(normal), a.cross(b).dot(normal));
    }

    private static double umbrellaCosine(List<Vec3> at) {
        List<Vec3> arms =
                at.stream().skip(1).map(end -> unit(end.minus(at.getFirst()))).toList();
        double cosine = unit(arms.get(0).cross(arms.get(1))).cross(arms.get(2)).norm();
        return arms.get(2).dot(arms.get(0).plus(arms.get(1))) > 0 ? -cosine : cosine;
    }

    private static double fene(double r) {
        return -15 * 2.25 * Math.log(1 - r * r / 2.25) + (r < 0.9 * pow(2, 1 / 6.0) ? lennardJones(1, 0.9 / r) + 1 : 0);
    }

    private static double lennardJones(double epsilon, double sigmaOverR) {
        return 4 * epsilon * (pow(sigmaOverR, 12) - pow(sigmaOverR, 6));
    }

    private static Vec3 direction(Random random) {
        return unit(new Vec3(random.nextGaussian(), random.nextGaussian(), random.nextGaussian()));
    }

    private static Vec3 unit(Vec3 vector) {
        return vector.times(1 / vector.norm());
    }
}
