package org.whirlmd.analysis;

import java.util.Arrays;
import java.util.HashMap;
import java.util.Map;
import java.util.function.IntPredicate;
import java.util.function.IntUnaryOperator;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;
import org.whirlmd.model.AtomMemory;
import org.whirlmd.model.AtomValues;
import org.whirlmd.model.Atoms;
import org.whirlmd.model.Group;
import org.whirlmd.model.Region;
import org.whirlmd.model.Require;
import org.whirlmd.model.WhirlException;

/** Gives each atom of a group in a region the number of its chunk, from 1, and any other atom 0. The scalar is the number of chunks. */
public final class Chunks implements Quantity {
    /** How often atoms are assigned to chunks. */
    public enum Assignment {
        ONCE,
        /** At the first sample of each average. */
        NFREQ,
        EVERY
    }

    /**
     * How a scheme's chunks are counted and renumbered. Spatial bins ignore the limit and {@code keepsStrays}.
     *
     * @param countsOnce whether the chunks are laid out only once, rather than at each step
     * @param compresses whether chunks without atoms are left out
     * @param limit the most chunks, or with {@code limitIsExact} their number; 0 for no limit
     * @param limitsFirst whether the limit applies to the numbers before compression
     * @param keepsStrays whether an atom whose number is out of range joins the last chunk, rather than none
     */
    public record Settings(
            boolean countsOnce,
            Assignment assignment,
            boolean compresses,
            int limit,
            boolean limitIsExact,
            boolean limitsFirst,
            boolean keepsStrays) {
        public static final Settings DEFAULT = new Settings(false, Assignment.EVERY, false, 0, false, false, false);

        public Settings {
            if (assignment == Assignment.ONCE && !countsOnce) {
                throw new WhirlException(
                        "Atoms can be assigned to chunks once only if the chunks are also counted once");
            }
        }
    }

    /** The steps over which an average needs the same chunks. */
    private record Hold(long first, long last) {
        boolean covers(long step) {
            return last == Long.MAX_VALUE || (step >= first && step <= last);
        }
    }

    /** About what a table of bodies takes while it is made. */
    private static final double BYTES_PER_CHUNK = 400;

    private final Group group;
    private final Supplier<Region> region;
    private final ChunkScheme scheme;
    private final Settings settings;
    private final Map<Object, Hold> holds = new HashMap<>();
    private @Nullable ChunkDivision division;
    private @Nullable AtomValues assigned;

    public Chunks(Group group, Supplier<Region> region, ChunkScheme scheme, Settings settings) {
        this.group = group;
        this.region = region;
        this.scheme = scheme;
        this.settings = settings;
    }

    /** The number of coordinates that a chunk has. */
    public int coordinates() {
        return scheme.coordinates();
    }

    public boolean compresses() {
        return settings.compresses;
    }

    @Override
    public Layout layout() {
        return Layout.ATOM_VECTOR.withScalar();
    }

    @Override
    public double scalar(Snapshot now) {
        return division(now).count();
    }

    @Override
    public double[][] perAtom(Snapshot now) {
        Atoms atoms = now.atoms();
        boolean frozen = settings.assignment == Assignment.ONCE
                || (settings.assignment == Assignment.NFREQ
                        && holds.values().stream()
                                .anyMatch(hold -> hold.covers(now.step()) && hold.first != now.step()));
        if (frozen && assigned != null) {
            return new double[][] {Arrays.copyOf(assigned.values(), atoms.count())};
        }
        ChunkDivision current = division(now);
        IntUnaryOperator chunks = current.chunks(now, settings.keepsStrays && coordinates() == 0 ? current.count() : 0);
        IntPredicate inside = Sums.inside(now, region.get());
        double[][] column = Sums.columns(
                atoms, group, 1, (atom, columns) -> columns[0][atom] = inside.test(atom) ? chunks.applyAsInt(atom) : 0);
        if (settings.assignment != Assignment.EVERY) {
            assigned = assigned == null ? atoms.attach(1) : assigned;
            System.arraycopy(column[0], 0, assigned.values(), 0, atoms.count());
        }
        return column;
    }

    /** What is done once is done as a run starts, however late it is first needed. */
    @Override
    public void runStarted(Snapshot now) {
        if (settings.countsOnce && division == null) {
            division(now);
        }
        if (settings.assignment == Assignment.ONCE && assigned == null) {
            now.perAtom(this);
        }
    }

    ChunkDivision division(Snapshot now) {
        return now.remember(this, "division", ChunkDivision.class, () -> {
            if (division == null || !(settings.countsOnce || isHeld(now.step()))) {
                Atoms atoms = now.atoms();
                IntPredicate inside = Sums.inside(now, region.get());
                division = new ChunkDivision(
                        now, scheme, settings, atom -> group.contains(atoms, atom) && inside.test(atom));
            }
            return division;
        });
    }

    /** For each chunk, the indices of this process's atoms that are in it and in a group. */
    int[][] members(Snapshot now, Group within) {
        double[] chunks = now.perAtom(this)[0];
        int count = division(now).count();
        Require.memory(BYTES_PER_CHUNK * count, 1, count + " chunks");
        int[] sizes = new int[count];
        int[] atoms = Arrays.stream(now.system().members(within))
                .filter(atom -> chunks[atom] > 0 && chunks[atom] <= sizes.length)
                .toArray();
        Arrays.stream(atoms).forEach(atom -> sizes[(int) chunks[atom] - 1]++);
        int[][] members = Arrays.stream(sizes).mapToObj(int[]::new).toArray(int[][]::new);
        Arrays.fill(sizes, 0);
        for (int atom : atoms) {
            int chunk = (int) chunks[atom] - 1;
            members[chunk][sizes[chunk]++] = atom;
        }
        return members;
    }

    /** Keeps the current chunks up to a later step, or until the holder lets go. */
    ChunkDivision hold(Object holder, Snapshot now, long lastStep) {
        ChunkDivision current = division(now);
        holds.put(holder, new Hold(now.step(), lastStep));
        return current;
    }

    void letGo(Object holder) {
        holds.remove(holder);
    }

    private boolean isHeld(long step) {
        return holds.values().stream().anyMatch(hold -> hold.covers(step));
    }

    @Override
    public Map<String, double[]> save(Snapshot now) {
        return settings.assignment == Assignment.ONCE && assigned != null
                ? AtomMemory.save(now.atoms(), assigned, 1)
                : Map.of();
    }

    @Override
    public void restore(Snapshot now, Map<String, double[]> saved) {
        if (settings.assignment == Assignment.ONCE) {
            assigned = now.atoms().attach(1);
            AtomMemory.restore(now.atoms(), assigned, 1, saved);
        }
    }

    @Override
    public void release() {
        if (assigned != null) {
            assigned.close();
        }
    }
}
