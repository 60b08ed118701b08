package org.whirlmd.analysis;

import java.util.Arrays;
import org.whirlmd.model.Box;
import org.whirlmd.model.Vec3;

/**
 * Visits some atoms of a {@link CellGrid} one by one, and lists their neighbours: every periodic image of every atom
 * that is nearer than a radius and not excluded. Rather than storing images, it moves the centre of the search by each
 * lattice vector that brings it within reach of the box. For one thread.
 */
final class NeighborSearch {
    /** Widens the choice of cells and images, so that rounding cannot hide a neighbour. */
    private static final double MARGIN = 1 + 1e-6;

    private final CellGrid grid;
    private final int end;
    private final double[] perWidth = new double[3];
    private final int[] leastShift = new int[3], mostShift = new int[3];
    private int slot;

    private int count;
    private int[] slots = new int[256];
    private double[] distancesSquared = new double[256];
    /** For each neighbour, which of the centres found it. */
    private int[] finders = new int[256];

    private double[] centers = new double[3 * 8];
    private int centerCount;

    NeighborSearch(CellGrid grid, int firstSlot, int end) {
        this.grid = grid;
        this.slot = firstSlot - 1;
        this.end = end;
        Arrays.setAll(perWidth, axis -> 1 / grid.box.width(axis));
    }

    /** Moves on to the next atom, if there is one. */
    boolean next() {
        return ++slot < end;
    }

    /** The index of the atom being visited. */
    int atom() {
        return grid.atoms[slot];
    }

    /** The index of the atom that is a neighbour. */
    int atom(int neighbor) {
        return grid.atoms[slots[neighbor]];
    }

    double distanceSquared(int neighbor) {
        return distancesSquared[neighbor];
    }

    /** The live array of {@link #distanceSquared}. */
    double[] distancesSquared() {
        return distancesSquared;
    }

    /** From the visited atom to a neighbour. */
    Vec3 separation(int neighbor) {
        return Vec3.at(grid.positions, slots[neighbor]).minus(Vec3.at(centers, finders[neighbor]));
    }

    /** Lists the neighbours within a radius of at most the grid's cutoff, and returns their number. */
    int findAll(double radius) {
        return find(radius, false, false);
    }

    /** Lists some of the neighbours within the grid's cutoff: over all atoms, each pair is listed once. */
    int findHalf() {
        return find(grid.cutoff, true, false);
    }

    /** The same, with the pairs that special bonds silence. */
    int findInteracting() {
        return find(grid.cutoff, true, true);
    }

    private int find(double radius, boolean half, boolean keepsSilent) {
        count = 0;
        centerCount = 0;
        Vec3 position = Vec3.at(grid.positions, slot);
        search(position.x(), position.y(), position.z(), radius, half ? slot + 1 : 0);
        for (int neighbor = 0; !half && neighbor < count; neighbor++) {
            if (slots[neighbor] == slot) {
                drop(neighbor);
                break;
            }
        }
        if (nearPeriodicFace(radius)) {
            searchImages(radius, half);
        }
        if (grid.pairs.hasExclusions()) {
            for (int neighbor = count - 1; neighbor >= 0; neighbor--) {
                if (grid.pairs.excludes(atom(), atom(neighbor))
                        || (!keepsSilent && grid.pairs.silences(atom(), atom(neighbor), separation(neighbor)))) {
                    drop(neighbor);
                }
            }
        }
        return count;
    }

    /** Also sets the range of shifts along each edge. */
    private boolean nearPeriodicFace(double radius) {
        Box box = grid.box;
        Vec3 fractions = box.fractions(Vec3.at(grid.positions, slot));
        boolean near = false;
        for (int axis = 0; axis < box.dimension(); axis++) {
            if (box.isPeriodic(axis)) {
                double reach = MARGIN * radius * perWidth[axis];
                leastShift[axis] = (int) (-reach - fractions.get(axis));
                mostShift[axis] = (int) (1 + reach - fractions.get(axis));
                near |= leastShift[axis] != 0 || mostShift[axis] != 0;
            }
        }
        return near;
    }

    /** A pair across a face is found from its two ends by opposite shifts, so half a list takes only the positive. */
    private void searchImages(double radius, boolean half) {
        for (int c = leastShift[2]; c <= mostShift[2]; c++) {
            for (int b = leastShift[1]; b <= mostShift[1]; b++) {
                for (int a = leastShift[0]; a <= mostShift[0]; a++) {
                    int leading = c != 0 ? c : b != 0 ? b : a;
                    if (half ? leading > 0 : leading != 0) {
                        Vec3 center = Vec3.at(grid.positions, slot).plus(grid.box.span(new Vec3(a, b, c)));
                        search(center.x(), center.y(), center.z(), radius, 0);
                    }
                }
            }
        }
    }

    private void search(double x, double y, double z, double radius, int firstSlot) {
        CellGrid.Axis alongX = grid.axes[0], alongY = grid.axes[1], alongZ = grid.axes[2];
        int[] starts = grid.starts;
        double reach = MARGIN * radius, limit = radius * radius;
        int before = count;
        int firstY = alongY.cell(y - reach), lastY = alongY.cell(y + reach), lastZ = alongZ.cell(z + reach);
        for (int cellZ = alongZ.cell(z - reach); cellZ <= lastZ; cellZ++) {
            double gapZ = alongZ.gap(z, cellZ);
            for (int cellY = firstY; cellY <= lastY; cellY++) {
                double gapY = alongY.gap(y, cellY);
                double chordSquared = reach * reach - gapZ * gapZ - gapY * gapY;
                int row = grid.row(cellY, cellZ), rowEnd = starts[row + alongX.stored()];
                if (chordSquared > 0 && rowEnd > firstSlot) {
                    double chord = Math.sqrt(chordSquared);
                    int first = alongX.cell(x - chord) & alongX.mask(), last = alongX.cell(x + chord) & alongX.mask();
                    if (first > last) {
                        test(x, y, z, limit, Math.max(firstSlot, starts[row + first]), rowEnd);
                        first = 0;
                    }
                    test(x, y, z, limit, Math.max(firstSlot, starts[row + first]), starts[row + last + 1]);
                }
            }
        }
        if (3 * centerCount == centers.length) {
            centers = Arrays.copyOf(centers, 2 * centers.length);
        }
        new Vec3(x, y, z).store(centers, centerCount);
        Arrays.fill(finders, before, count, centerCount++);
    }

    /** Writes every candidate and keeps it by the sign of a difference, since a branch here could not be predicted. */
    private void test(double x, double y, double z, double limit, int from, int to) {
        if (count + to - from > slots.length) {
            grow(2 * (count + to - from));
        }
        double[] positions = grid.positions, distances = distancesSquared;
        int[] kept = slots;
        int found = count;
        for (int other = from; other < to; other++) {
            double dx = positions[3 * other] - x, dy = positions[3 * other + 1] - y, dz = positions[3 * other + 2] - z;
            double distanceSquared = dx * dx + dy * dy + dz * dz;
            kept[found] = other;
            distances[found] = distanceSquared;
            found += (int) (Double.doubleToRawLongBits(distanceSquared - limit) >>> 63);
        }
        count = found;
    }

    private void grow(int capacity) {
        slots = Arrays.copyOf(slots, capacity);
        distancesSquared = Arrays.copyOf(distancesSquared, capacity);
        finders = Arrays.copyOf(finders, capacity);
    }

    private void drop(int neighbor) {
        count--;
        slots[neighbor] = slots[count];
        distancesSquared[neighbor] = distancesSquared[count];
        finders[neighbor] = finders[count];
    }
}
