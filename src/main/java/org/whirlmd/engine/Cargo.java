package org.whirlmd.engine;

import static org.whirlmd.neighbor.Columns.GROUPS;
import static org.whirlmd.neighbor.Columns.ORIGIN;
import static org.whirlmd.neighbor.Columns.TAGS;
import static org.whirlmd.neighbor.Columns.TYPE;
import static org.whirlmd.neighbor.Columns.VELOCITY;

import java.util.Arrays;
import org.whirlmd.model.Vec3;
import org.whirlmd.neighbor.Columns;
import org.whirlmd.neighbor.SortedAtoms;

/**
 * The atoms of one process between two sorts, in {@link Columns}: those that it owns, and then its ghosts. A ghost has
 * a position, an origin and a type, and is in no group. <i>Exports</i> are the owned atoms of which other processes have
 * ghosts, once for each of those.
 */
public final class Cargo {
    /** The numbers in a ghost's record. */
    public static final int GHOST_WIDTH = Parcel.POSITIONS + 2;

    private double[][] motion = {};
    private final int[][] tags = new int[TAGS][0];
    private int owned, count;
    private int[] exports = {}, slots = {};
    private int exportCount;
    private Vec3 extent = new Vec3(1, 1, 1);

    public Cargo() {}

    /** Empties it for the atoms of a job with this many motion columns. */
    public void clear(int columns) {
        if (columns != motion.length) {
            motion = new double[columns][tags[ORIGIN].length];
        }
        owned = count = exportCount = 0;
    }

    public int owned() {
        return owned;
    }

    /** With ghosts. */
    public int count() {
        return count;
    }

    public int exports() {
        return exportCount;
    }

    /** The fraction of each edge of the box that the atoms and ghosts may fill. */
    public Vec3 extent() {
        return extent;
    }

    /** A live column, which may be longer than the count. */
    public double[] motion(int column) {
        return motion[column];
    }

    /** Each atom's index in the model. */
    public int[] origins() {
        return tags[ORIGIN];
    }

    /** The numbers in a whole atom's record. */
    public int width() {
        return motion.length + TAGS;
    }

    /** Appends one of the job's atoms, with the fixes' columns. There must be no ghosts. */
    public void add(Setup setup, int origin) {
        var atoms = setup.job().atoms();
        int atom = extend();
        for (int axis = 0; axis < 3; axis++) {
            motion[axis][atom] = atoms.positions()[3 * origin + axis];
            motion[VELOCITY + axis][atom] = atoms.velocities()[3 * origin + axis];
        }
        for (int column = Columns.MOTION; column < motion.length; column++) {
            motion[column][atom] =
                    setup.program().columns().get(column - Columns.MOTION).values()[origin];
        }
        tags[ORIGIN][atom] = origin;
        tags[TYPE][atom] = setup.job().kinds().applyAsInt(atoms.types()[origin], atoms.groups()[origin]) - 1;
        tags[GROUPS][atom] = atoms.groups()[origin];
        owned++;
    }

    /** Writes a whole atom's record. */
    public void write(int atom, double[] records, int at) {
        for (int column = 0; column < motion.length; column++) {
            records[at + column] = motion[column][atom];
        }
        for (int column = 0; column < TAGS; column++) {
            records[at + motion.length + column] = tags[column][atom];
        }
    }

    /** Appends the atom of such a record. There must be no ghosts. */
    public void add(double[] records, int at) {
        int atom = extend();
        for (int column = 0; column < motion.length; column++) {
            motion[column][atom] = records[at + column];
        }
        for (int column = 0; column < TAGS; column++) {
            tags[column][atom] = (int) records[at + motion.length + column];
        }
        owned++;
    }

    /** Removes an atom, and fills its hole with the last. There must be no ghosts. */
    public void remove(int atom) {
        owned = --count;
        for (double[] column : motion) {
            column[atom] = column[count];
        }
        for (int[] column : tags) {
            column[atom] = column[count];
        }
    }

    /** Drops the ghosts, and says which atoms are exported. It keeps the array. */
    public void export(int[] atoms, int length, Vec3 newExtent) {
        count = owned;
        exports = atoms;
        exportCount = length;
        extent = newExtent;
    }

    /** Writes the record of an atom's ghost. */
    public void writeGhost(int atom, double[] records, int at) {
        for (int axis = 0; axis < Parcel.POSITIONS; axis++) {
            records[at + axis] = motion[axis][atom];
        }
        records[at + Parcel.POSITIONS] = tags[ORIGIN][atom];
        records[at + Parcel.POSITIONS + 1] = tags[TYPE][atom];
    }

    public void addGhost(double[] records, int at) {
        int atom = extend();
        for (int column = 0; column < motion.length; column++) {
            motion[column][atom] = column < Parcel.POSITIONS ? records[at + column] : 0;
        }
        tags[ORIGIN][atom] = (int) records[at + Parcel.POSITIONS];
        tags[TYPE][atom] = (int) records[at + Parcel.POSITIONS + 1];
        tags[GROUPS][atom] = 0;
    }

    /** Makes its atoms and ghosts the source of the next sort. */
    public void stage(SortedAtoms sorted) {
        for (int column = 0; column < motion.length; column++) {
            System.arraycopy(motion[column], 0, sorted.spareMotion(), column * sorted.stride, count);
        }
        for (int column = 0; column < TAGS; column++) {
            System.arraycopy(tags[column], 0, sorted.spareTags(), column * sorted.stride, count);
        }
        sorted.staged(count);
    }

    /** The length of the border: the exports, and then the ghosts. */
    public int borderLength() {
        return exportCount + count - owned;
    }

    /** After the sort that {@link #stage} prepared, writes the slots of the border. */
    public void border(SortedAtoms sorted, int[] border) {
        for (int slot = 0; slot < sorted.slots(); slot++) {
            if (sorted.sourceOf(slot) >= 0) {
                slots[sorted.sourceOf(slot)] = slot;
            }
        }
        for (int index = 0; index < exportCount; index++) {
            border[index] = slots[exports[index]];
        }
        System.arraycopy(slots, owned, border, exportCount, count - owned);
    }

    /** Becomes the owned atoms of the sort that {@link #stage} prepared, as they are now. */
    public void take(SortedAtoms sorted) {
        count = exportCount = 0;
        for (int slot = 0; slot < sorted.slots(); slot++) {
            if (sorted.owns(slot)) {
                slots[count++] = slot;
            }
        }
        owned = count;
        for (int column = 0; column < motion.length; column++) {
            double[] from = sorted.motion(), to = motion[column];
            for (int atom = 0, start = column * sorted.stride; atom < count; atom++) {
                to[atom] = from[start + slots[atom]];
            }
        }
        for (int column = 0; column < TAGS; column++) {
            int[] from = sorted.tags(), to = tags[column];
            for (int atom = 0, start = column * sorted.stride; atom < count; atom++) {
                to[atom] = from[start + slots[atom]];
            }
        }
    }

    private int extend() {
        if (count == slots.length) {
            int room = Math.addExact(count, count / 2 + 64);
            Arrays.setAll(motion, column -> Arrays.copyOf(motion[column], room));
            Arrays.setAll(tags, column -> Arrays.copyOf(tags[column], room));
            slots = new int[room];
        }
        return count++;
    }
}
