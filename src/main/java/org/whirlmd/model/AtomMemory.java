package org.whirlmd.model;

import java.util.Arrays;
import java.util.HashMap;
import java.util.Map;

/**
 * Saves and restores numbers that are kept with the atoms. They are matched by id, so the atoms may differ by then.
 *
 * @hidden
 */
public final class AtomMemory {
    private static final String IDS = "ids", VALUES = "values";

    private AtomMemory() {}

    /** The map may be added to. */
    public static Map<String, double[]> save(Atoms atoms, AtomValues kept, int width) {
        int[] order = atoms.orderById();
        double[] values = new double[width * order.length];
        Arrays.setAll(values, at -> kept.values()[width * order[at / width] + at % width]);
        return new HashMap<>(Map.of(
                IDS, Arrays.stream(order).mapToDouble(atom -> atoms.ids()[atom]).toArray(), VALUES, values));
    }

    /** Atoms that were not saved keep their numbers. */
    public static void restore(Atoms atoms, AtomValues kept, int width, Map<String, double[]> saved) {
        double[] ids = saved.getOrDefault(IDS, new double[0]), values = part(saved, VALUES, width * ids.length);
        atoms.indices().forEach(atom -> {
            int at = Arrays.binarySearch(ids, atoms.ids()[atom]);
            if (at >= 0) {
                System.arraycopy(values, width * at, kept.values(), width * atom, width);
            }
        });
    }

    /** The saved numbers with a name, which must be so many. */
    public static double[] part(Map<String, double[]> saved, String name, int length) {
        double[] part = saved.get(name);
        if (part == null || part.length != length) {
            throw new WhirlException("The saved state of a compute or fix does not hold " + length + " " + name);
        }
        return part;
    }
}
