package org.whirlmd.neighbor;

import static org.whirlmd.neighbor.Frame.CELLS;
import static org.whirlmd.neighbor.Frame.COPY_BITS;
import static org.whirlmd.neighbor.Frame.CORNER;
import static org.whirlmd.neighbor.Frame.FOLD;
import static org.whirlmd.neighbor.Frame.HIGHEST;
import static org.whirlmd.neighbor.Frame.LOWEST;
import static org.whirlmd.neighbor.Frame.RADIUS2;
import static org.whirlmd.neighbor.Frame.SITE_SHIFT;
import static org.whirlmd.neighbor.Frame.STENCIL;

import java.util.List;
import java.util.stream.IntStream;
import org.whirlmd.model.Atoms;
import org.whirlmd.model.Box;
import org.whirlmd.model.Vec3;
import org.whirlmd.model.WhirlException;

/** Lays a supercell and a grid of cells over a box, and writes them as {@link Frame} describes. */
public final class Geometry {
    /** A 32-bit site spans 128 to 256 list radii at most, which resolves 6e-8 of one or better. */
    private static final int WINDOW_RADII = 128;
    /** Past this, 32-bit anchors are too coarse to tell neighbours. */
    private static final double MOST_RADII = 1e6;

    /** Of one atom's neighbours in a thin box, where a slip in a cutoff would otherwise fill the heap. */
    private static final int MOST_IMAGES = 1 << 20;

    private final Box box;
    private final List<Supercell> axes;
    private final double cutoff;
    private final double skin;
    private final double radius;
    private final double density;
    private final boolean deforms;
    /** About the furthest that two atoms whose sites are compared are apart. */
    private final double span;

    /**
     * @param tolerance how far an atom may stray beyond a fixed face
     * @param density the number density that a typical atom sees
     * @param deforms whether to leave room for the changes of the box that {@link Deformation} allows
     * @param linked whether bonded atoms, which may be further apart than the cutoff, must find each other
     */
    public Geometry(
            Box box,
            Atoms atoms,
            double cutoff,
            double skin,
            double tolerance,
            double density,
            boolean deforms,
            boolean linked) {
        this.deforms = deforms;
        this.box = box;
        this.cutoff = cutoff;
        this.skin = skin;
        this.density = density;
        double reach = cutoff + skin;
        // The cap keeps the sites of a lone molecule in a vast box fine enough.
        span = linked ? Math.clamp(sideHolding(1), reach, 4 * reach) : reach;
        axes = IntStream.range(0, 3)
                .mapToObj(axis -> Supercell.along(axis, box, atoms, padded(reach), tolerance, linked))
                .toList();
        double widest = axes.stream().mapToDouble(Supercell::width).max().orElseThrow();
        if (cutoff > 0 && widest > MOST_RADII * reach) {
            throw new WhirlException("The system is %.3g cutoffs wide, and the limit is about %.0e"
                    .formatted(widest / cutoff, MOST_RADII));
        }
        if (copyBits() > 30 || (copyBits() > 0 && (long) atoms.total() << copyBits() > 1 << 30)) {
            throw new WhirlException("The box is too thin for a cutoff of " + cutoff
                    + ": its atoms and their periodic images within reach number more than 2^30");
        }
        // The margin covers float rounding and the anchors' resolution, in the list and in the test for staleness.
        radius = cutoff == 0 ? 0 : reach * (1 + 1e-5) + 12 * Math.scalb(widest, -32);
        if (copyBits() > 0 && expectedNeighbors() > MOST_IMAGES) {
            throw new WhirlException(
                    "The box is too thin for a cutoff of %s: an atom would have about %.2g neighbours, and the limit is %d"
                            .formatted(cutoff, expectedNeighbors(), MOST_IMAGES));
        }
    }

    /** How many bits name a copy of the box within the supercell. */
    public int copyBits() {
        return axes.stream().mapToInt(Supercell::copyBits).sum();
    }

    /** The bits {@link Frame#TILTED} and {@link Frame#THIN}. */
    public int features() {
        boolean tilted = box.tilt().dot(box.tilt()) > 0 || (deforms && box.triclinic());
        return (tilted ? Frame.TILTED : 0) | (copyBits() > 0 ? Frame.THIN : 0);
    }

    /** How many entries a typical atom's list has. */
    public double expectedNeighbors() {
        return density * Math.PI * radius * radius * (box.dimension() == 3 ? 4 * radius / 3 : 1);
    }

    /** The side of a cube that typically holds this many atoms. */
    public double sideHolding(double atoms) {
        return Math.pow(atoms / density, 1.0 / box.dimension());
    }

    public double skin() {
        return skin;
    }

    public double radius() {
        return radius;
    }

    /** A length that stays at least the given one however the box may shrink. */
    public double padded(double length) {
        return deforms ? length / Deformation.THINNEST : length;
    }

    /** Writes a box's corner and edges. In a frame that is in use, {@link Deformation#follow} must come next. */
    public static void writeBox(Box box, double[] frame) {
        for (int axis = 0; axis < 3; axis++) {
            frame[CORNER + axis] = box.lo().get(axis);
            frame[Frame.EDGES + axis] = box.length(axis);
            frame[Frame.EDGES + Frame.XY + axis] = box.tilt().get(axis);
        }
    }

    /** Writes the box and the supercell to a frame, for sites of 32 or 64 bits. */
    public void writeFrame(double[] frame, int siteBits) {
        writeBox(box, frame);
        for (int column = 0; column < 3; column++) {
            Supercell supercell = axes.get(column);
            frame[LOWEST + column] = supercell.lowest() / supercell.period();
            frame[HIGHEST + column] = supercell.highest() / supercell.period();
            for (int row = 0; row <= column; row++) {
                int at = row == column ? row : 2 + row + column;
                frame[Frame.FRACTION_SCALES + at] =
                        row < box.dimension() ? 1 / axes.get(row).period() : 0;
                frame[Frame.ANCHOR_SCALES + at] = Math.scalb(supercell.period(), -32);
                frame[Frame.SITE_SCALES + at] =
                        Math.scalb(supercell.period(), -siteBits - droppedBits(supercell, siteBits));
            }
        }
        frame[RADIUS2] = radius * radius;
        frame[Frame.CUTOFF] = cutoff;
        // Atoms that do not interact never outrun their lists.
        frame[Frame.SKIN] = cutoff == 0 ? 1e100 : skin;
        Deformation.begin(frame);
    }

    /** Writes the supercell to a grid, for sites of 32 or 64 bits. */
    public void writeSupercell(int[] grid, int siteBits) {
        for (int axis = 0; axis < 3; axis++) {
            grid[SITE_SHIFT + axis] = 64 - siteBits - droppedBits(axes.get(axis), siteBits);
            grid[COPY_BITS + axis] = axes.get(axis).copyBits();
        }
    }

    /**
     * Writes a grid whose cells are at least {@code length} long in x and {@code side} in y and z.
     *
     * @param filled the part of the outermost axis that atoms fill; folding the rest onto it costs nothing
     * @param extent the part of each axis that they fill, likewise
     * @param budget the most cells to store
     * @param cutsThin whether thin axes have cells too, onto which all copies fold. That saves no search, but
     *     sorts neighbours together
     * @return how many cells are stored
     */
    public int writeGrid(
            int[] grid, double length, double side, double filled, Vec3 extent, int budget, boolean cutsThin) {
        long[] cells = new long[3];
        for (int axis = 0; axis < 3; axis++) {
            // Along a thin axis every atom is a candidate, in every copy of the box.
            double fitting = axes.get(axis).width() / (axis == 0 ? length : side);
            int copyBits = axes.get(axis).copyBits();
            cells[axis] = copyBits > 0 && !cutsThin ? 1 : Math.clamp((long) fitting >> copyBits, 1, 1 << 24);
            grid[FOLD + axis] = cutsThin ? copyBits : 0;
            fold(axis, extent.get(axis), cells, grid);
        }
        fold(cells[2] > 1 ? 2 : cells[1] > 1 ? 1 : 0, filled, cells, grid);
        while ((double) cells[0] * cells[1] * cells[2] > budget) {
            double x = cells[0] * length / side;
            int longest = cells[0] > 1 && x >= cells[1] && x >= cells[2] ? 0 : cells[1] > cells[2] ? 1 : 2;
            longest = cells[longest] > 1 ? longest : 0;
            cells[longest] /= 2;
            grid[FOLD + longest]++;
        }
        for (int axis = 0; axis < 3; axis++) {
            grid[CELLS + axis] = (int) cells[axis];
        }
        for (int axis = 0; axis < 3; axis++) {
            grid[STENCIL + axis] = cellsSpanning(padded(radius), axis, grid);
        }
        return (int) (cells[0] * cells[1] * cells[2]);
    }

    /** How many cells apart two points at this distance can be, along an axis of a written grid. */
    public int cellsSpanning(double distance, int axis, int[] grid) {
        int cells = grid[CELLS + axis];
        double cellWidth = Math.scalb(axes.get(axis).width() / cells, -grid[FOLD + axis]);
        return cells == 1 ? 0 : (int) Math.min(cells, Math.ceil(distance / cellWidth));
    }

    private static void fold(int axis, double filled, long[] cells, int[] grid) {
        for (double kept = 0.5; kept > filled && cells[axis] > 16; kept /= 2) {
            cells[axis] /= 2;
            grid[FOLD + axis]++;
        }
    }

    private int droppedBits(Supercell axis, int siteBits) {
        double windows = axis.width() / (WINDOW_RADII * span);
        return siteBits == 64 || cutoff == 0 ? 0 : Math.max(0, Math.getExponent(windows));
    }
}
