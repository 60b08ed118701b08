package org.whirlmd.engine;

import static org.whirlmd.neighbor.Columns.GROUPS;
import static org.whirlmd.neighbor.Columns.ORIGIN;
import static org.whirlmd.neighbor.Columns.TAGS;
import static org.whirlmd.neighbor.Columns.TYPE;

import java.util.Arrays;
import java.util.Optional;
import org.whirlmd.model.Vec3;
import org.whirlmd.neighbor.Columns;
import org.whirlmd.neighbor.SortedAtoms;

/**
 * The atoms of one process between two sorts, in {@link Columns}: those that it owns, and then its ghosts. A ghost has
 * a position, an origin and a type, and is in no group. <i>Exports</i> are the owned atoms of which other processes have
 * ghosts, once for each of those.
 *
 * <p>A cargo is <i>whole</i> unless a back end has kept atoms, and packed what others need of them in a {@link Dispatch}.
 * Then it has only the arrivals and the ghosts, and the names of the dispatch's entries serve as atoms too.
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

    private double[] chart = {};
    private int[] companions = {};
    private Optional<Dispatch> dispatch = Optional.empty();
    private int kept;

    public Cargo() {}

    /** Empties it for the atoms of a job with this many motion columns. */
    public void clear(int columns) {
        if (columns != motion.length) {
            motion = new double[columns][tags[ORIGIN].length];
        }
        owned = count = exportCount = kept = 0;
        dispatch = Optional.empty();
    }

    /** Empties it, for a back end that keeps so many atoms. */
    public void leaveBehind(int atoms, Dispatch packed) {
        clear(motion.length);
        kept = atoms;
        dispatch = Optional.of(packed);
    }

    public boolean isWhole() {
        return dispatch.isEmpty();
    }

    public Dispatch dispatch() {
        return dispatch.orElse(Dispatch.EMPTY);
    }

    /** The owned atoms that are not in it. */
    public int kept() {
        return kept;
    }

    public void recount(int keptAtoms) {
        kept = keptAtoms;
    }

    /** Gives it the {@link Chart} by which it is settled, and the table of {@link Companions}. It keeps the arrays. */
    public void describe(double[] newChart, int[] newCompanions) {
        chart = newChart;
        companions = newCompanions;
    }

    public double[] chart() {
        return chart;
    }

    /** Empty unless the job is linked. */
    public int[] companions() {
        return companions;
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

    /** The atom of an export. */
    public int exported(int index) {
        return exports[index];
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

    /** Moves a run of atoms to an earlier or a later index. */
    public void move(int from, int to, int length) {
        for (double[] column : motion) {
            System.arraycopy(column, from, column, to, length);
        }
        for (int[] column : tags) {
            System.arraycopy(column, from, column, to, length);
        }
    }

    /** Drops all but the first atoms. There must be no ghosts. */
    public void truncate(int atoms) {
        owned = count = atoms;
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
        if (atom < 0) {
            dispatch().write(atom, records, at, GHOST_WIDTH);
            return;
        }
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
        clear(motion.length);
        owned = count = findOwned(sorted);
        gather(sorted, owned);
    }

    /** Takes in the atoms that a back end kept, which are those that it owns less the leavers. */
    public void makeWhole(SortedAtoms sorted) {
        Dispatch packed = dispatch();
        packed.list(true, (_, name) -> sorted.tags()[GROUPS * sorted.stride + packed.slot(name)] = 0);
        int found = findOwned(sorted);
        move(0, found, count);
        gather(sorted, found);
        for (int index = 0; index < exportCount; index++) {
            int atom = exports[index];
            exports[index] = atom < 0 ? Arrays.binarySearch(slots, 0, found, packed.slot(atom)) : found + atom;
        }
        owned += found;
        count += found;
        kept = 0;
        dispatch = Optional.empty();
    }

    /** Lists the slots of the owned atoms, makes room to add them, and returns their number. */
    private int findOwned(SortedAtoms sorted) {
        reserve(count + sorted.slots());
        int found = 0;
        for (int slot = 0; slot < sorted.slots(); slot++) {
            if (sorted.owns(slot)) {
                slots[found++] = slot;
            }
        }
        return found;
    }

    /** Fills the first atoms from the listed slots. */
    private void gather(SortedAtoms sorted, int atoms) {
        for (int column = 0; column < motion.length; column++) {
            double[] from = sorted.motion(), to = motion[column];
            for (int atom = 0, start = column * sorted.stride; atom < atoms; atom++) {
                to[atom] = from[start + slots[atom]];
            }
        }
        for (int column = 0; column < TAGS; column++) {
            int[] from = sorted.tags(), to = tags[column];
            for (int atom = 0, start = column * sorted.stride; atom < atoms; atom++) {
                to[atom] = from[start + slots[atom]];
            }
        }
    }

    private int extend() {
        reserve(count + 1);
        return count++;
    }

    private void reserve(int atoms) {
        if (atoms > slots.length) {
            int room = Math.addExact(atoms, atoms / 2 + 64);
            Arrays.setAll(motion, column -> Arrays.copyOf(motion[column], room));
            Arrays.setAll(tags, column -> Arrays.copyOf(tags[column], room));
            slots = new int[room];
        }
    }
}
