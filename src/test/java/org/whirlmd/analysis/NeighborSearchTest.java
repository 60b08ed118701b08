package org.whirlmd.analysis;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import java.util.Arrays;
import java.util.List;
import java.util.Random;
import java.util.function.DoubleSupplier;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.IntRange;
import org.junit.jupiter.api.Test;
import org.whirlmd.model.AtomSystem;
import org.whirlmd.model.Atoms;
import org.whirlmd.model.Boundary;
import org.whirlmd.model.Box;
import org.whirlmd.model.Group;
import org.whirlmd.model.Units;
import org.whirlmd.model.Vec3;

class NeighborSearchTest {
    /** More than any cutoff below reaches, from atoms that lie up to one box outside. */
    private static final int IMAGES = 7;

    @Property(tries = 60, seed = "11")
    void findsWhatBruteForceFindsInAnyBox(
            @ForAll long seed, @ForAll @IntRange(min = 2, max = 3) int dimension, @ForAll boolean vast) {
        Random random = new Random(seed);
        double edge = vast ? 5000 : 2 + 6 * random.nextDouble(), cutoff = 0.5 + 2 * random.nextDouble();
        Box box = Box.periodic(new Vec3(-1, 3, -0.5), new Vec3(edge - 1, 3 + 1.2 * edge, 0.9 * edge - 0.5))
                .withTilt(
                        tilt(random, edge),
                        dimension == 3 ? tilt(random, edge) : 0,
                        dimension == 3 ? tilt(random, edge) : 0)
                .withBoundaries(
                        boundary(random), boundary(random), dimension == 3 ? boundary(random) : Boundary.PERIODIC)
                .withDimension(dimension);
        AtomSystem system = new AtomSystem(Units.LJ, box, 1);
        for (int id = 1, atoms = 1 + random.nextInt(30); id <= atoms; id++) {
            // In a vast box the atoms crowd around its corners and its middle.
            DoubleSupplier fraction =
                    () -> vast ? random.nextInt(3) / 2.0 + random.nextGaussian() / edge : 2 * random.nextDouble() - 0.5;
            system.atoms()
                    .add(
                            id,
                            1,
                            box.point(new Vec3(
                                    fraction.getAsDouble(),
                                    fraction.getAsDouble(),
                                    dimension == 3 ? fraction.getAsDouble() : 0.1)));
        }

        int[] counts = new int[system.atomCount()];
        double[] squares = new double[2];
        new Vicinity(Fixtures.snapshot(system, 0, 0), Atoms.ALL, cutoff)
                .grid
                .parts()
                .forEachOrdered(search -> {
                    while (search.next()) {
                        counts[search.atom()] = search.findAll(cutoff);
                        squares[0] += IntStream.range(0, counts[search.atom()])
                                .mapToDouble(neighbor ->
                                        Math.pow(search.separation(neighbor).norm(), 2))
                                .sum();
                        squares[1] += 2
                                * IntStream.range(0, search.findHalf())
                                        .mapToDouble(search::distanceSquared)
                                        .sum();
                    }
                });
        double expected = 0;
        for (int atom = 0; atom < counts.length; atom++) {
            double[] found = bruteForce(system, atom, cutoff, vast ? 1 : IMAGES);
            assertThat(counts[atom]).isEqualTo(found.length);
            expected += Arrays.stream(found).sum();
        }
        assertThat(squares).containsExactly(new double[] {expected, expected}, within(1e-7));
    }

    @Test
    void aFarAtomLeavesTheCellsOfADropletSmall() {
        AtomSystem system = new AtomSystem(Units.LJ, Box.periodic(Vec3.ZERO, new Vec3(1e7, 1e7, 1e7)), 1);
        IntStream.range(0, 27_000)
                .forEach(at -> system.atoms()
                        .add(at + 1, 1, new Vec3(at % 30, Math.floorDiv(at, 30) % 30, Math.floorDiv(at, 900))));
        system.atoms().add(27_001, 1, new Vec3(9e6, 9e6, 9e6));
        Snapshot now = Fixtures.snapshot(system, 0, 0);
        int[] starts = new Vicinity(now, Atoms.ALL, 1.1).grid.starts;
        assertThat(starts).hasSizeLessThan(60_000);
        assertThat(IntStream.range(1, starts.length)
                        .map(cell -> starts[cell] - starts[cell - 1])
                        .max()
                        .orElseThrow())
                .isLessThan(40);
        double[] bonds = new Coordination(Group.ALL, Group.ALL, 1.1, List.of(TypeRange.ALL)).perAtom(now)[0];
        assertThat(Arrays.stream(bonds).sum()).isEqualTo(2 * 3 * 29 * 900);
    }

    private static double[] bruteForce(AtomSystem system, int atom, double cutoff, int images) {
        Box box = system.box();
        int[] most = IntStream.range(0, 3)
                .map(axis -> axis < box.dimension() && box.isPeriodic(axis) ? images : 0)
                .toArray();
        DoubleStream.Builder found = DoubleStream.builder();
        for (int other = 0; other < system.atomCount(); other++) {
            Vec3 direct = Vec3.at(system.atoms().positions(), other)
                    .minus(Vec3.at(system.atoms().positions(), atom));
            for (int a = -most[0]; a <= most[0]; a++) {
                for (int b = -most[1]; b <= most[1]; b++) {
                    for (int c = -most[2]; c <= most[2]; c++) {
                        Vec3 between = direct.plus(box.span(new Vec3(a, b, c)));
                        double squared = between.dot(between);
                        if (squared > 0 && squared < cutoff * cutoff) {
                            found.add(squared);
                        }
                    }
                }
            }
        }
        return found.build().toArray();
    }

    private static double tilt(Random random, double edge) {
        return (random.nextDouble() - 0.5) * edge;
    }

    private static Boundary boundary(Random random) {
        return random.nextInt(3) == 0 ? Boundary.FIXED : Boundary.PERIODIC;
    }
}
