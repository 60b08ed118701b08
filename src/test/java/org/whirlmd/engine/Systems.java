package org.whirlmd.engine;

import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;
import org.whirlmd.dynamics.Verlet;
import org.whirlmd.dynamics.program.Dynamics;
import org.whirlmd.dynamics.program.Fix;
import org.whirlmd.force.Field;
import org.whirlmd.force.Interactions;
import org.whirlmd.force.LennardJonesTable;
import org.whirlmd.force.LennardJonesTable.Pair;
import org.whirlmd.model.AtomStyle;
import org.whirlmd.model.Atoms;
import org.whirlmd.model.Boundary;
import org.whirlmd.model.Box;
import org.whirlmd.model.Group;
import org.whirlmd.model.Units;
import org.whirlmd.model.Vec3;
import org.whirlmd.neighbor.Omissions;

/** Seeded systems for tests, in reduced units. */
public final class Systems {
    public static final LennardJonesTable ARGON = new LennardJonesTable(1, List.of(new Pair(1, 1, 2.5)), true);
    /** Three types with their own cutoffs, the third of which ignores its own kind. */
    public static final LennardJonesTable MIXTURE = new LennardJonesTable(
            3,
            List.of(
                    new Pair(1, 1, 2.5),
                    new Pair(1.5, 0.8, 2.0),
                    new Pair(0.3, 0.9, 2.7),
                    new Pair(1.5, 0.8, 2.0),
                    new Pair(0.5, 0.88, 2.2),
                    new Pair(0.7, 1, 1.5),
                    new Pair(0.3, 0.9, 2.7),
                    new Pair(0.7, 1, 1.5),
                    new Pair(0, 1, 2.5)),
            true);

    /** Kinds of box and filling that neighbour searches get wrong. */
    public enum Kind {
        EMPTY,
        ORDINARY,
        FLAT,
        OPEN,
        CLUMPED,
        SPARSE,
        FAR_AWAY,
        TILTED,
        TILTED_OPEN,
        SLAB,
        TINY
    }

    private Systems() {}

    public static Job random(Kind kind, Interactions pairs, long seed) {
        Random random = new Random(seed);
        Vec3 size = new Vec3(random.nextDouble(6.5, 12), random.nextDouble(6.5, 12), random.nextDouble(6.5, 12));
        size = switch (kind) {
            case TINY -> new Vec3(random.nextDouble(1, 4), random.nextDouble(1, 4), random.nextDouble(1, 4));
            case SLAB -> size.with(random.nextInt(3), random.nextDouble(1.2, 5));
            case FLAT -> new Vec3(3 * size.x(), 2 * size.y(), 1);
            case CLUMPED -> size.times(8);
            case SPARSE -> size.times(3000);
            default -> size;
        };
        Vec3 lo = kind == Kind.FAR_AWAY ? new Vec3(1e4, -1e4, 1e4) : size.times(-random.nextDouble());
        Box box = Box.periodic(lo, lo.plus(size));
        if (kind == Kind.TILTED || kind == Kind.TILTED_OPEN || kind == Kind.TINY) {
            box = box.withTilt(
                    size.x() * random.nextDouble(-0.5, 0.5),
                    size.x() * random.nextDouble(-0.5, 0.5),
                    size.y() * random.nextDouble(-0.5, 0.5));
        }
        box = switch (kind) {
            case FLAT -> box.withDimension(2);
            case OPEN, TILTED_OPEN -> box.withBoundaries(Boundary.SHRINK, Boundary.PERIODIC, Boundary.SHRINK);
            default -> box;
        };
        boolean clumped = kind == Kind.CLUMPED || kind == Kind.SPARSE;
        int attempts = kind == Kind.EMPTY ? 0 : clumped ? 700 : 1 + (int) (box.volume() * random.nextDouble(0.5, 1.5));
        Atoms atoms = new Atoms();
        for (int attempt = 0; attempt < attempts; attempt++) {
            Vec3 fractions =
                    new Vec3(random.nextDouble(), random.nextDouble(), kind == Kind.FLAT ? 0.5 : random.nextDouble());
            // A clump sits on the corner, where all eight images meet.
            Vec3 offset = clumped ? fractions.minus(new Vec3(0.5, 0.5, 0.5)).times(8) : box.span(fractions);
            if (hasRoom(box, atoms, lo.plus(offset))) {
                // Some atoms start two boxes away.
                double away = box.isPeriodic(1) && !clumped ? 2 * random.nextInt(-1, 2) : 0;
                atoms.add(
                        7 + 3 * attempt,
                        1 + random.nextInt(pairs.types()),
                        lo.plus(offset).plus(box.edge(1).times(away)));
            }
        }
        heat(atoms, box.dimension(), 1.5, random);
        return job(box, atoms, pairs);
    }

    /** The same atoms with random charges. Each omits all images of the atoms whose index has the same remainder by 40. */
    public static Job charged(Job job, LennardJonesTable pairs) {
        Atoms atoms = new Atoms(AtomStyle.CHARGE), plain = job.atoms();
        Random random = new Random(plain.count());
        for (int atom = 0; atom < plain.count(); atom++) {
            atoms.add(plain.ids()[atom], plain.types()[atom], Vec3.at(plain.positions(), atom));
            atoms.charges()[atom] = random.nextDouble(-1, 1);
        }
        heat(atoms, job.box().dimension(), 1.5, random);
        Omissions.Builder omissions = new Omissions.Builder(atoms);
        for (int atom = 0; atom < atoms.count(); atom++) {
            for (int other = atom % 40; other < atoms.count(); other += 40) {
                if (other != atom) {
                    omissions.omit(atom, atoms.ids()[other], atoms.ids()[other], true);
                }
            }
        }
        return job(job.box(), atoms, pairs).with(new Field(pairs, omissions.build(), List.of(), () -> Field.of(pairs)));
    }

    /** A warm fcc crystal at the density of the liquid, {@code cells} cells along each edge. */
    public static Job crystal(int cells, double temperature) {
        return crystal(cells, cells, temperature);
    }

    /** The same, with {@code height} cells along z. */
    public static Job crystal(int cells, int height, double temperature) {
        double spacing = Math.cbrt(4 / 0.8442);
        Atoms atoms = new Atoms();
        for (int index = 0; index < 4 * cells * cells * height; index++) {
            int corner = index / 4,
                    basis = index % 4,
                    x = corner % cells,
                    y = corner / cells % cells,
                    z = corner / cells / cells;
            Vec3 centre = basis == 3 ? Vec3.ZERO : new Vec3(0.5, 0.5, 0.5).with(basis, 0);
            atoms.add(index + 1, 1, new Vec3(x, y, z).plus(centre).times(spacing));
        }
        heat(atoms, 3, temperature, new Random(cells));
        return job(Box.periodic(Vec3.ZERO, new Vec3(cells, cells, height).times(spacing)), atoms, ARGON);
    }

    public static Job job(Box box, Atoms atoms, Interactions pairs) {
        List<Double> masses = IntStream.range(0, pairs.types())
                .mapToObj(type -> 1 + 0.5 * type)
                .toList();
        return new Job(box, atoms, masses, Field.of(pairs), (type, _) -> type, newtonian(0.004), 0.3, false, 0, 1);
    }

    public static Dynamics newtonian(double timestep) {
        return Dynamics.of(Units.LJ, timestep, new Verlet(Group.ALL));
    }

    /** The same job with other fixes. */
    public static Job with(Job job, Fix... fixes) {
        return with(job, Dynamics.of(Units.LJ, job.timestep(), fixes), job.dropsLostAtoms());
    }

    public static Job with(Job job, Dynamics dynamics, boolean dropsLostAtoms) {
        return new Job(
                job.box(),
                job.atoms(),
                job.masses(),
                job.field(),
                job.kinds(),
                dynamics,
                job.skinHint(),
                dropsLostAtoms,
                job.firstStep(),
                job.steps());
    }

    private static boolean hasRoom(Box box, Atoms atoms, Vec3 point) {
        return IntStream.range(0, atoms.count())
                .allMatch(atom -> BruteForce.reduced(box, point.minus(Vec3.at(atoms.positions(), atom)))
                                .norm()
                        > 0.95);
    }

    private static void heat(Atoms atoms, int dimension, double temperature, Random random) {
        for (int index = 0; index < 3 * atoms.count(); index++) {
            atoms.velocities()[index] = index % 3 < dimension ? Math.sqrt(temperature) * random.nextGaussian() : 0;
        }
    }
}
