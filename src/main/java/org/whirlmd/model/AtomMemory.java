package org.whirlmd.model;

import java.util.Arrays;
import java.util.HashMap;
import java.util.Map;
import java.util.stream.IntStream;

/**
 * Saves and restores numbers that are kept with the atoms. They are matched by id, so the atoms may differ by then.
 *
 * @hidden
 */
public final class AtomMemory {
    private static final String IDS = "ids", VALUES = "values";

    private AtomMemory() {}

    /** This process's stretch of the atoms in order of id. The map may be added to. It is a collective. */
    public static Map<String, double[]> save(Atoms atoms, AtomValues kept, int width) {
        Sorting byId = Sorting.byId(atoms);
        int[] ids = byId.carry(atoms.ids(), 1);
        return new HashMap<>(Map.of(
                IDS,
                Arrays.stream(byId.order()).mapToDouble(atom -> ids[atom]).toArray(),
                VALUES,
                Route.pick(byId.carry(kept.values(), width), byId.order(), width)));
    }

    /** Atoms that were not saved keep their numbers. The processes may have cut the two lists anywhere. It is a collective. */
    public static void restore(Atoms atoms, AtomValues kept, int width, Map<String, double[]> saved) {
        Ranks ranks = atoms.ranks();
        double[] ids = saved.getOrDefault(IDS, new double[0]), loose = saved.getOrDefault(VALUES, new double[0]);
        long[] rows = ranks.starts(ids.length), numbers = ranks.starts(loose.length);
        if (numbers[ranks.size()] != width * rows[ranks.size()] || !saved.containsKey(VALUES)) {
            throw lacking(width * rows[ranks.size()], VALUES);
        }
        double[] values = new Transfer(
                        ranks, loose.length, at -> Ranks.holder(rows, (numbers[ranks.rank()] + at) / width))
                .send(loose, 1);
        if (ranks.isAlone()) {
            atoms.indices().forEach(atom -> {
                int at = Arrays.binarySearch(ids, atoms.ids()[atom]);
                if (at >= 0) {
                    System.arraycopy(values, width * at, kept.values(), width * atom, width);
                }
            });
            return;
        }
        int[] places = new Directory(atoms)
                .placesOf(Arrays.stream(ids).mapToInt(id -> (int) id).toArray());
        int[] found = IntStream.range(0, places.length)
                .filter(row -> places[row] >= 0)
                .toArray();
        Route home = new Route(
                ranks,
                found,
                Arrays.stream(found).map(row -> atoms.homeOf(places[row])).toArray());
        int[] owners = Arrays.stream(home.send(places, 1))
                .map(place -> place - atoms.firstPlace())
                .toArray();
        Route.put(home.send(values, width), owners, width, kept.values());
    }

    /** Whether a saved list may be one of those that the processes divide. */
    public static boolean isPerAtom(String name) {
        return name.equals(IDS) || name.equals(VALUES);
    }

    /** Whether those in a state are. */
    public static boolean isIn(Map<String, double[]> state) {
        return state.containsKey(IDS) && state.containsKey(VALUES);
    }

    /** The saved numbers with a name, which must be so many. */
    public static double[] part(Map<String, double[]> saved, String name, int length) {
        double[] part = saved.get(name);
        if (part == null || part.length != length) {
            throw lacking(length, name);
        }
        return part;
    }

    private static WhirlException lacking(long length, String name) {
        return new WhirlException("The saved state of a compute or fix does not hold " + length + " " + name);
    }
}
