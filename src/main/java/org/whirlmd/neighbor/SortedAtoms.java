package org.whirlmd.neighbor;

import static org.whirlmd.neighbor.Columns.GROUPS;
import static org.whirlmd.neighbor.Columns.ORIGIN;
import static org.whirlmd.neighbor.Columns.TAGS;
import static org.whirlmd.neighbor.Columns.TYPE;
import static org.whirlmd.neighbor.Columns.VELOCITY;

import java.util.Arrays;
import java.util.Objects;
import java.util.function.IntBinaryOperator;
import java.util.function.IntToDoubleFunction;
import org.whirlmd.model.Atoms;
import org.whirlmd.model.Contribution;
import org.whirlmd.model.Shares;

/**
 * The atoms in {@link Columns}, sorted by cell. A sort reads the spare arrays and fills the live ones, in three phases:
 * {@link #bin}, {@link #order} and {@link #gather}. Threads may share the first and the last by ranges.
 */
public final class SortedAtoms {
    public final int stride;
    public final int[] anchors;
    /** The first slot of each cell, and after them the number of slots. */
    public final int[] starts;
    /** The cell of the atom in each spare slot. */
    public final int[] cells;

    private double[] motion;
    private int[] tags;
    private double[] spareMotion;
    private int[] spareTags;
    /** The spare slot that each live slot is filled from. */
    private final int[] sources;

    private int slots;

    /** Makes room for this many slots, cells, motion columns and columns of tags. */
    public SortedAtoms(int stride, int cellCapacity, int columns, int tagColumns) {
        this.stride = stride;
        anchors = new int[3 * stride + Rows.OVERREAD];
        starts = new int[cellCapacity + 1];
        cells = new int[stride];
        sources = new int[stride];
        motion = new double[Math.multiplyExact(columns, stride)];
        spareMotion = new double[Math.multiplyExact(columns, stride)];
        tags = new int[tagColumns * stride + Rows.OVERREAD];
        spareTags = new int[tagColumns * stride + Rows.OVERREAD];
    }

    public double[] motion() {
        return motion;
    }

    public int[] tags() {
        return tags;
    }

    public double[] spareMotion() {
        return spareMotion;
    }

    public int[] spareTags() {
        return spareTags;
    }

    /** How many slots are in use, empty ones that pad a row included. */
    public int slots() {
        return slots;
    }

    /** Makes the model's atoms the source of the next sort; {@code kinds} gives the type to use from a type and groups. */
    public void stage(Atoms atoms, IntBinaryOperator kinds) {
        slots = atoms.count();
        double[] positions = atoms.positions(), velocities = atoms.velocities();
        Ranges.forEach(slots, (from, to) -> {
            for (int atom = from; atom < to; atom++) {
                for (int axis = 0; axis < 3; axis++) {
                    spareMotion[axis * stride + atom] = positions[3 * atom + axis];
                    spareMotion[(VELOCITY + axis) * stride + atom] = velocities[3 * atom + axis];
                }
                spareTags[ORIGIN * stride + atom] = atom;
                spareTags[TYPE * stride + atom] = kinds.applyAsInt(atoms.types()[atom], atoms.groups()[atom]) - 1;
                spareTags[GROUPS * stride + atom] = atoms.groups()[atom];
            }
        });
    }

    /** Adds a motion column to the staged atoms. */
    public void stage(int column, double[] values) {
        System.arraycopy(values, 0, spareMotion, column * stride, slots);
    }

    /** Says that the caller has filled this many spare slots for the next sort. */
    public void staged(int count) {
        slots = count;
    }

    /** The spare slot from which the last sort filled a slot; negative if it is empty. */
    public int sourceOf(int slot) {
        return sources[slot];
    }

    /** Whether a slot holds an atom that this side moves and measures: it is neither empty nor part of a halo. */
    public boolean owns(int slot) {
        return tags[GROUPS * stride + slot] != 0;
    }

    /** Whether a slot holds an atom, whoever owns it. */
    public boolean holds(int slot) {
        return tags[ORIGIN * stride + slot] >= 0;
    }

    /** The bytes that these arrays take. */
    public long bytes() {
        return 2 * 8L * motion.length + 2 * 4L * tags.length + 5 * 4L * stride + 4L * starts.length;
    }

    /** All three phases of a sort with no empty slots, on the common pool. */
    public void sort(double[] frame, int[] grid) {
        Ranges.forEach(slots, (from, to) -> bin(from, to, frame, grid));
        order(grid[Frame.CELLS], Cells.count(grid), 1);
        Ranges.forEach(slots, (from, to) -> gather(from, to, frame));
    }

    /** Makes the live atoms the source of the next sort, by exchanging the live and the spare arrays. */
    public void restage() {
        double[] oldMotion = motion;
        motion = spareMotion;
        spareMotion = oldMotion;
        int[] oldTags = tags;
        tags = spareTags;
        spareTags = oldTags;
    }

    public void bin(int from, int to, double[] frame, int[] grid) {
        for (int slot = from; slot < to; slot++) {
            Cells.dropAnchor(slot, spareMotion, frame, anchors, stride);
            cells[slot] = spareTags[ORIGIN * stride + slot] < 0 ? -1 : Cells.of(slot, anchors, grid, stride);
        }
    }

    /**
     * A stable counting sort. Empty slots pad each row of cells to a multiple of {@code rowMultiple}, a power of two;
     * they count as part of the row's last cell. The caller may have moved binned atoms to rows beyond the grid.
     */
    public void order(int rowLength, int cellCount, int rowMultiple) {
        Arrays.fill(starts, 0, cellCount + 1, 0);
        for (int slot = 0; slot < slots; slot++) {
            if (cells[slot] >= 0) {
                starts[cells[slot]]++;
            }
        }
        // Each cell first records where it ends; placing its atoms backwards then walks that to where it starts.
        int end = 0;
        for (int row = 0; row < cellCount; row += rowLength) {
            // Most of a brick's rows are empty, and those take only loops that the compiler vectorises.
            if (isEmpty(row, row + rowLength)) {
                Arrays.fill(starts, row, row + rowLength, end);
                continue;
            }
            for (int cell = row; cell < row + rowLength; cell++) {
                end += starts[cell];
                starts[cell] = end;
            }
            while ((end & (rowMultiple - 1)) != 0) {
                sources[end++] = -1;
            }
        }
        starts[cellCount] = end;
        for (int slot = slots - 1; slot >= 0; slot--) {
            if (cells[slot] >= 0) {
                sources[--starts[cells[slot]]] = slot;
            }
        }
        slots = end;
    }

    private boolean isEmpty(int fromCell, int toCell) {
        int counts = 0;
        for (int cell = fromCell; cell < toCell; cell++) {
            counts |= starts[cell];
        }
        return counts == 0;
    }

    public void gather(int from, int to, double[] frame) {
        for (int column = 0; column < motion.length; column += stride) {
            for (int slot = from; slot < to; slot++) {
                motion[column + slot] = sources[slot] < 0 ? 0 : spareMotion[column + sources[slot]];
            }
        }
        for (int column = 0; column < TAGS * stride; column += stride) {
            int empty = column == ORIGIN * stride ? -1 : 0;
            for (int slot = from; slot < to; slot++) {
                tags[column + slot] = sources[slot] < 0 ? empty : spareTags[column + sources[slot]];
            }
        }
        for (int slot = from; slot < to; slot++) {
            Cells.dropAnchor(slot, motion, frame, anchors, stride);
        }
    }

    /** Writes the tags that follow from the origins of freshly gathered atoms. */
    public void link(int from, int to, int[] omissions, int features) {
        for (int slot = from; slot < to && Columns.tags(features) > TAGS; slot++) {
            if (tags[ORIGIN * stride + slot] >= 0) {
                Omissions.link(slot, tags, omissions, stride, features);
            }
        }
    }

    /** Copies the owned atoms' positions, velocities and forces to the model. {@code forces} reads the force columns. */
    public void copyTo(Atoms atoms, IntToDoubleFunction forces) {
        copyColumns(index -> motion[index], 0, 3, atoms.positions());
        copyColumns(index -> motion[index], VELOCITY, 3, atoms.velocities());
        copyColumns(forces, 0, 3, atoms.forces());
    }

    /** Copies one of the owned atoms' motion columns, in the model's order. */
    public void copyColumn(int column, double[] values) {
        copyColumns(index -> motion[index], column, 1, values);
    }

    /** Copies the owned atoms' energies and virials from the force columns, in the model's order. */
    public void copyShares(IntToDoubleFunction forces, Accounts accounts, Shares shares) {
        for (Contribution source : accounts.sources()) {
            IntToDoubleFunction own = sharesOf(source, forces, accounts);
            copyColumns(own, 0, 1, Objects.requireNonNull(shares.energies().get(source)));
            copyColumns(own, 1, 6, Objects.requireNonNull(shares.virials().get(source)));
        }
    }

    /** Reads seven columns: the energy and the virial from a source. */
    public IntToDoubleFunction sharesOf(Contribution source, IntToDoubleFunction forces, Accounts accounts) {
        int first = accounts.column(source) * stride, coulomb = Columns.COULOMB * stride;
        int charged = source == Contribution.PAIR && accounts.charged() ? stride : 0;
        return index ->
                forces.applyAsDouble(first + index) + (index < charged ? forces.applyAsDouble(coulomb + index) : 0);
    }

    private void copyColumns(IntToDoubleFunction columns, int first, int width, double[] out) {
        Ranges.forEach(slots, (from, to) -> copyColumns(from, to, columns, first, width, out));
    }

    /** Copies adjacent columns of the owned atoms in a range of slots, atom after atom in the model's order. */
    public void copyColumns(int from, int to, IntToDoubleFunction columns, int first, int width, double[] out) {
        for (int slot = from; slot < to; slot++) {
            for (int column = 0; column < width && owns(slot); column++) {
                out[width * tags[ORIGIN * stride + slot] + column] =
                        columns.applyAsDouble((first + column) * stride + slot);
            }
        }
    }

    /** Takes a slot's position from an array in the model's order. Returns false if the slot is empty. */
    public boolean place(int slot, double[] positions) {
        int origin = tags[ORIGIN * stride + slot];
        for (int axis = 0; axis < 3 && origin >= 0; axis++) {
            motion[axis * stride + slot] = positions[3 * origin + axis];
        }
        return origin >= 0;
    }
}
