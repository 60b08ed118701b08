package org.whirlmd.analysis;

import java.util.Arrays;
import java.util.function.IntConsumer;
import java.util.function.IntFunction;
import java.util.function.IntPredicate;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.whirlmd.model.Atoms;
import org.whirlmd.model.Group;
import org.whirlmd.model.Ranks;
import org.whirlmd.model.Region;
import org.whirlmd.model.Tensor;
import org.whirlmd.model.Vec3;
import org.whirlmd.neighbor.Ranges;

/** Loops over a group's atoms on all cores. Sums are collectives, and are added in a fixed order, so they repeat bit for bit. */
final class Sums {
    private static final int GRAIN = 4096;

    /** Adds one atom's share to the sums. */
    interface Share {
        void add(int atom, double[] sums);
    }

    /** Writes one atom's element of each column. */
    interface Row {
        void write(int atom, double[][] columns);
    }

    private Sums() {}

    static double[] over(Atoms atoms, Group group, int width, Share share) {
        // Wide sums take fewer, longer ranges, which keeps their memory within that of one number for each atom.
        int grain = Math.max(GRAIN, width);
        int count = atoms.count();
        return total(
                atoms.ranks(),
                width,
                IntStream.range(0, Math.ceilDiv(count, grain)).parallel().mapToObj(range -> {
                    double[] sums = new double[width];
                    int end = (int) Math.min(count, (range + 1L) * grain);
                    for (int atom = range * grain; atom < end; atom++) {
                        if (group.contains(atoms, atom)) {
                            share.add(atom, sums);
                        }
                    }
                    return sums;
                }));
    }

    /** The group's means of three terms of each atom, and their sum. */
    static double[] means(Atoms atoms, Group group, IntFunction<Vec3> terms) {
        double[] sums = over(atoms, group, 4, (atom, partial) -> {
            addVector(partial, 0, terms.apply(atom));
            partial[3]++;
        });
        double count = Math.max(1, sums[3]);
        sums[3] = sums[0] + sums[1] + sums[2];
        return scaled(sums, 1 / count);
    }

    /** Adds partial sums in the order of the stream, and then those of all processes. */
    static double[] total(Ranks ranks, int width, Stream<double[]> parts) {
        double[] total = new double[width];
        ranks.agree(parts::toList).forEach(part -> add(total, part));
        return ranks.sum(total);
    }

    static void add(double[] sums, double[] terms) {
        for (int index = 0; index < sums.length; index++) {
            sums[index] += terms[index];
        }
    }

    static double[] plus(double[] first, double[] second) {
        double[] sums = first.clone();
        add(sums, second);
        return sums;
    }

    static double[] scaled(double[] values, double factor) {
        return Arrays.stream(values).map(value -> value * factor).toArray();
    }

    static int count(Snapshot now, Group group) {
        return group.equals(Group.ALL)
                ? now.system().atomCount()
                : (int) over(now.atoms(), group, 1, (atom, sums) -> sums[0]++)[0];
    }

    /** Tests the atom with an index. Any thread may use it. */
    static IntPredicate inside(Snapshot now, Region region) {
        return region.equals(Region.EVERYWHERE) ? atom -> true : now.system().within(region);
    }

    /** Per-atom columns in which atoms outside the group have 0. */
    static double[][] columns(Atoms atoms, Group group, int width, Row row) {
        double[][] columns = new double[width][atoms.count()];
        forEach(atoms, group, atom -> row.write(atom, columns));
        return columns;
    }

    static void forEach(Atoms atoms, Group group, IntConsumer action) {
        Ranges.forEach(atoms.count(), (from, to) -> {
            for (int atom = from; atom < to; atom++) {
                if (group.contains(atoms, atom)) {
                    action.accept(atom);
                }
            }
        });
    }

    /** Adds a vector to three sums, from {@code sums[at]} on. */
    static void addVector(double[] sums, int at, Vec3 vector) {
        sums[at] += vector.x();
        sums[at + 1] += vector.y();
        sums[at + 2] += vector.z();
    }

    static double[] components(Vec3 vector) {
        return new double[] {vector.x(), vector.y(), vector.z()};
    }

    /** A tensor as xx, yy, zz, xy, xz, yz. */
    static double[] components(Tensor tensor) {
        return new double[] {tensor.xx(), tensor.yy(), tensor.zz(), tensor.xy(), tensor.xz(), tensor.yz()};
    }
}
