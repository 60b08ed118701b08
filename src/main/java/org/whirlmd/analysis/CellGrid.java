package org.whirlmd.analysis;

import java.lang.invoke.MethodHandles;
import java.lang.invoke.VarHandle;
import java.util.Arrays;
import java.util.Comparator;
import java.util.Optional;
import java.util.function.IntPredicate;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.whirlmd.model.Box;
import org.whirlmd.model.WhirlException;
import org.whirlmd.neighbor.Ranges;

/**
 * Atoms sorted into rows along x, each cut into short cells, for a {@link NeighborSearch}. It holds no periodic images,
 * so its memory does not depend on the cutoff. Where atoms are so far apart that there would be many more cells than
 * atoms, cell numbers wrap around, and distant atoms share a cell.
 */
final class CellGrid {
    /** Fixed, so that sums over the parts do not depend on the number of threads. */
    private static final int ATOMS_PER_PART = 2048, MOST_PARTS = 256;

    private static final VarHandle INT_ARRAY = MethodHandles.arrayElementVarHandle(int[].class);
    private static final int MOST_CELLS_PER_AXIS = 1 << 30;
    private static final int CELLS_PER_ATOM = 2;
    private static final double MOST_IMAGES = 1e6;
    /** Starting on a row costs as much as testing about ten atoms, which favours wide rows. Short cells cost nothing. */
    private static final double ROW_WIDTH_IN_SPACINGS = 2, CELL_LENGTH_IN_ROW_WIDTHS = 0.25;

    /** The cells along one axis, of which {@code stored} have storage: all of them, or a power of two. */
    record Axis(double origin, double size, double perSize, int cells, int stored, int mask) {
        static Axis spanning(double lo, double hi, double wantedSize) {
            double size = Math.max(wantedSize, (hi - lo) / MOST_CELLS_PER_AXIS);
            int cells = (int) ((hi - lo) / size) + 1;
            return new Axis(lo, size, 1 / size, cells, cells, -1);
        }

        /** The nearest cell. */
        int cell(double coordinate) {
            return Math.max(0, Math.min(cells - 1, (int) ((coordinate - origin) * perSize)));
        }

        /** The distance from a coordinate to a cell. */
        double gap(double coordinate, int cell) {
            double beyond = Math.abs(coordinate - origin - (cell + 0.5) * size) - 0.5 * size;
            return 0.5 * (beyond + Math.abs(beyond));
        }

        /** One search must not meet the same storage twice. */
        boolean canFold(double cutoff) {
            return Integer.highestOneBit(stored - 1) > 2 * cutoff * perSize + 3;
        }

        Axis folded() {
            int fewer = Integer.highestOneBit(stored - 1);
            return new Axis(origin, size, perSize, cells, fewer, fewer - 1);
        }
    }

    final Box box;
    final double cutoff;
    final PairLaw pairs;
    final Axis[] axes = new Axis[3];
    /** The atoms in cell order. An index into this is a slot. */
    final int[] atoms;
    /** x, y, z by slot, inside the box. In 2-D, z is 0. */
    final double[] positions;
    /** The first slot of each cell, then the number of slots. */
    final int[] starts;

    /** Holds the members among so many positions, which are inside the box along its periodic axes. */
    CellGrid(Box box, double[] inside, int count, IntPredicate member, double cutoff, PairLaw pairs) {
        this.box = box;
        this.cutoff = cutoff;
        this.pairs = pairs;
        requireFewImages();
        atoms = new int
                [(int) IntStream.range(0, count).parallel().filter(member).count()];
        layOut(bounds(inside, count, member), atoms.length);
        starts = new int[Math.toIntExact((long) storedCells() + 1)];
        positions = new double[3 * atoms.length];
        sort(inside, count, member);
    }

    /** The first cell of a row. */
    int row(int y, int z) {
        return ((z & axes[2].mask) * axes[1].stored + (y & axes[1].mask)) * axes[0].stored;
    }

    /** Searches that together visit each atom once, as a parallel stream in a fixed order. */
    Stream<NeighborSearch> parts() {
        int parts = Math.clamp(atoms.length / ATOMS_PER_PART, 1, MOST_PARTS);
        return IntStream.range(0, parts)
                .parallel()
                .mapToObj(part -> new NeighborSearch(
                        this, (int) ((long) atoms.length * part / parts), (int) (atoms.length * (part + 1L) / parts)));
    }

    /** The cutoff of the pair potential, for a compute that has none of its own. */
    static double pairCutoff(Snapshot now, String user) {
        if (!(now.pairs().cutoff() > 0)) {
            throw new WhirlException(user + " needs a pair style with a cutoff");
        }
        return now.pairs().cutoff();
    }

    private void requireFewImages() {
        double images = 1;
        for (int axis = 0; axis < box.dimension(); axis++) {
            images *= box.isPeriodic(axis) ? 2 * cutoff / box.width(axis) + 1 : 1;
        }
        if (images > MOST_IMAGES) {
            throw new WhirlException(
                    "The cutoff " + cutoff + " reaches more than a million periodic images of the box");
        }
    }

    /** The least x, y and z, then the greatest; zeros without atoms. */
    private double[] bounds(double[] inside, int count, IntPredicate member) {
        int first = IntStream.range(0, count).filter(member).findFirst().orElse(-1);
        double[] seed = new double[6];
        Arrays.setAll(seed, at -> first >= 0 && at % 3 < box.dimension() ? inside[3 * first + at % 3] : 0);
        double[] bounds = seed.clone();
        Ranges.forEach(count, (from, to) -> {
            double[] own = seed.clone();
            for (int atom = from; atom < to; atom++) {
                if (member.test(atom)) {
                    widen(own, inside, 3 * atom);
                }
            }
            synchronized (bounds) {
                widen(bounds, own, 0);
                widen(bounds, own, 3);
            }
        });
        return bounds;
    }

    private void widen(double[] bounds, double[] points, int at) {
        for (int axis = 0; axis < box.dimension(); axis++) {
            double coordinate = points[at + axis];
            if (coordinate < bounds[axis]) {
                bounds[axis] = coordinate;
            } else if (coordinate > bounds[3 + axis]) {
                bounds[3 + axis] = coordinate;
            }
        }
    }

    /** A parallel counting sort. Threads race for the places within a cell, so each cell is then put in order. */
    private void sort(double[] inside, int count, IntPredicate member) {
        int[] places = new int[count];
        Arrays.parallelSetAll(
                places, atom -> member.test(atom) ? (int) INT_ARRAY.getAndAdd(starts, cell(inside, atom) + 1, 1) : -1);
        Arrays.parallelPrefix(starts, Integer::sum);
        Ranges.forEach(count, (from, to) -> {
            for (int atom = from; atom < to; atom++) {
                if (places[atom] >= 0) {
                    atoms[starts[cell(inside, atom)] + places[atom]] = atom;
                }
            }
        });
        Ranges.forEach(starts.length - 1, (from, to) -> {
            for (int cell = from; cell < to; cell++) {
                if (starts[cell + 1] - starts[cell] > 1) {
                    Arrays.sort(atoms, starts[cell], starts[cell + 1]);
                }
            }
            for (int slot = starts[from]; slot < starts[to]; slot++) {
                for (int axis = 0; axis < box.dimension(); axis++) {
                    positions[3 * slot + axis] = inside[3 * atoms[slot] + axis];
                }
            }
        });
    }

    private int cell(double[] inside, int atom) {
        return row(axes[1].cell(inside[3 * atom + 1]), axes[2].cell(inside[3 * atom + 2]))
                + (axes[0].cell(inside[3 * atom]) & axes[0].mask);
    }

    private void layOut(double[] bounds, int count) {
        double room = 1;
        for (int axis = 0; axis < box.dimension(); axis++) {
            room *= Math.max(cutoff, bounds[3 + axis] - bounds[axis]);
        }
        double rowWidth = Math.min(cutoff, ROW_WIDTH_IN_SPACINGS * Math.pow(room / count, 1.0 / box.dimension()));
        Arrays.setAll(
                axes,
                axis -> Axis.spanning(
                        bounds[axis], bounds[3 + axis], axis == 0 ? CELL_LENGTH_IN_ROW_WIDTHS * rowWidth : rowWidth));
        while (storedCells() > (double) CELLS_PER_ATOM * count) {
            Optional<Integer> longest = Stream.of(0, 1, 2)
                    .filter(axis -> axes[axis].canFold(cutoff))
                    .max(Comparator.comparingDouble(axis -> axes[axis].stored * axes[axis].size));
            if (longest.isEmpty()) {
                return;
            }
            axes[longest.get()] = axes[longest.get()].folded();
        }
    }

    private double storedCells() {
        return (double) axes[0].stored * axes[1].stored * axes[2].stored;
    }
}
