package org.whirlmd.analysis;

import java.util.Arrays;
import org.whirlmd.model.Box;
import org.whirlmd.model.Require;
import org.whirlmd.model.Vec3;
import org.whirlmd.neighbor.Ranges;

/** One build of a {@link NeighborList}, and the positions that it has followed since. */
final class ListedPairs {
    /** Widens the list, so that rounding cannot hide a pair. */
    private static final double MARGIN = 1 + 1e-9;

    private final double cutoff, skin;
    private final Box listedBox;
    /** As the caller gave them. */
    private final double[] positions;
    /** Each atom's image that is nearest to where it was listed, and how many edges the caller's position is beyond that. */
    private final double[] nearest;

    private final int[] crossings;
    private final double[] listedFractions;
    /** For each atom, a neighbour and the number of its image, entry after entry. */
    private final int[][] rows;
    /** Images are numbered from -reach to reach along each edge, with the first edge fastest. */
    private final int[] reach = new int[3];

    private final double[] translations;
    private Box box;
    /** How far an atom may be from where the box's deformation has taken its listed position. */
    private double allowedMove;

    ListedPairs(double[] given, Box box, double cutoff, double skin) {
        this.cutoff = cutoff;
        this.skin = skin;
        this.box = listedBox = box;
        positions = given.clone();
        nearest = given.clone();
        crossings = new int[given.length];
        listedFractions = new double[given.length];
        rows = new int[given.length / 3][];
        for (int atom = 0; atom < rows.length; atom++) {
            flat(Vec3.at(given, atom)).store(nearest, atom);
            box.wrap(nearest, crossings, atom);
            box.fractions(Vec3.at(nearest, atom)).store(listedFractions, atom);
        }
        CellGrid grid = new CellGrid(box, nearest, rows.length, _ -> true, MARGIN * (cutoff + skin), PairLaw.NONE);
        Arrays.setAll(reach, axis -> repeats(axis) ? (int) (grid.cutoff / box.width(axis)) + 2 : 0);
        translations = new double[3 * images(0) * images(1) * images(2)];
        follow(box);
        grid.parts().forEach(search -> {
            while (search.next()) {
                rows[search.atom()] = row(search, search.findAll(grid.cutoff));
            }
        });
    }

    int atoms() {
        return rows.length;
    }

    Box box() {
        return box;
    }

    double[] positions() {
        return positions;
    }

    /** Takes in new positions and a new box, and returns whether no pair can be missing. */
    boolean follow(double[] moved, Box changed) {
        if (moved.length != positions.length
                || changed.dimension() != box.dimension()
                || !changed.boundaries().equals(box.boundaries())) {
            return false;
        }
        if (!changed.equals(box)) {
            follow(changed);
        }
        boolean valid = true;
        for (int atom = 0; atom < rows.length && valid; atom++) {
            valid = follow(atom, Vec3.at(moved, atom));
        }
        return valid;
    }

    /** The same for one atom. */
    boolean follow(int atom, Vec3 position) {
        position.store(positions, atom);
        Vec3 moved = box.fractions(flat(position)).minus(Vec3.at(listedFractions, atom));
        for (int axis = 0; axis < 3; axis++) {
            crossings[3 * atom + axis] = repeats(axis) ? (int) Math.rint(moved.get(axis)) : 0;
        }
        Vec3 crossed = new Vec3(crossings[3 * atom], crossings[3 * atom + 1], crossings[3 * atom + 2]);
        flat(position).minus(box.span(crossed)).store(nearest, atom);
        return box.span(moved.minus(crossed)).norm() <= allowedMove;
    }

    void visit(int atom, boolean half, NeighborList.Visitor visitor) {
        int[] row = rows[atom];
        for (int at = 0; at < row.length; at += 2) {
            if (counts(atom, row, at, half)) {
                visitor.visit(atom, row[at], apart(atom, row, at, 0), apart(atom, row, at, 1), apart(atom, row, at, 2));
            }
        }
    }

    NeighborList.Packed pack(boolean half) {
        int[] offsets = new int[rows.length + 1];
        Ranges.forEach(rows.length, (from, to) -> {
            for (int atom = from; atom < to; atom++) {
                visit(atom, half, (i, _, _, _, _) -> offsets[i + 1]++);
            }
        });
        int entries = Require.between(
                Arrays.stream(offsets).asLongStream().sum(),
                0,
                (Integer.MAX_VALUE - 8) / 3,
                "The number of packed pairs");
        Arrays.parallelPrefix(offsets, Integer::sum);
        NeighborList.Packed packed = new NeighborList.Packed(offsets, new int[entries], new int[3 * entries]);
        Ranges.forEach(rows.length, (from, to) -> {
            for (int atom = from; atom < to; atom++) {
                pack(atom, half, packed);
            }
        });
        return packed;
    }

    private void pack(int atom, boolean half, NeighborList.Packed packed) {
        int[] row = rows[atom];
        for (int at = 0, entry = packed.offsets()[atom]; at < row.length; at += 2) {
            if (counts(atom, row, at, half)) {
                for (int axis = 0; axis < 3; axis++) {
                    packed.shifts()[3 * entry + axis] =
                            shift(row[at + 1], axis) + crossings[3 * atom + axis] - crossings[3 * row[at] + axis];
                }
                packed.neighbors()[entry++] = row[at];
            }
        }
    }

    /** An atom's own images come in opposite pairs, whose numbers lie on either side of the middle one. */
    private boolean counts(int atom, int[] row, int at, boolean half) {
        if (half && (row[at] < atom || (row[at] == atom && 6 * row[at + 1] < translations.length))) {
            return false;
        }
        double dx = apart(atom, row, at, 0), dy = apart(atom, row, at, 1), dz = apart(atom, row, at, 2);
        return dx * dx + dy * dy + dz * dz < cutoff * cutoff;
    }

    private double apart(int atom, int[] row, int at, int axis) {
        return nearest[3 * row[at] + axis] - nearest[3 * atom + axis] + translations[3 * row[at + 1] + axis];
    }

    /** The map M from the listed box to this one shortens no distance by more than the Frobenius norm of M - 1. */
    private void follow(Box changed) {
        box = changed;
        double strain2 = 0;
        for (int axis = 0; axis < box.dimension() && !box.equals(listedBox); axis++) {
            Vec3 unit = Vec3.ZERO.with(axis, 1);
            Vec3 change =
                    box.span(listedBox.fractions(listedBox.lo().plus(unit))).minus(unit);
            strain2 += change.dot(change);
        }
        allowedMove = (skin - Math.sqrt(strain2) * (cutoff + skin)) / 2;
        for (int image = 0; image < translations.length / 3; image++) {
            box.span(new Vec3(shift(image, 0), shift(image, 1), shift(image, 2)))
                    .store(translations, image);
        }
    }

    private int[] row(NeighborSearch search, int count) {
        int[] row = new int[2 * count];
        for (int neighbor = 0; neighbor < count; neighbor++) {
            row[2 * neighbor] = search.atom(neighbor);
            Vec3 direct = Vec3.at(nearest, search.atom(neighbor)).minus(Vec3.at(nearest, search.atom()));
            Vec3 edges = box.fractions(box.lo().plus(search.separation(neighbor).minus(direct)));
            for (int axis = 2; axis >= 0; axis--) {
                row[2 * neighbor + 1] =
                        row[2 * neighbor + 1] * images(axis) + (int) Math.rint(edges.get(axis)) + reach[axis];
            }
        }
        return row;
    }

    private int shift(int image, int axis) {
        int before = axis == 0 ? 1 : axis == 1 ? images(0) : images(0) * images(1);
        return image / before % images(axis) - reach[axis];
    }

    private int images(int axis) {
        return 2 * reach[axis] + 1;
    }

    private boolean repeats(int axis) {
        return axis < box.dimension() && box.isPeriodic(axis);
    }

    private Vec3 flat(Vec3 position) {
        return box.dimension() == 3 ? position : position.with(2, box.lo().z());
    }
}
