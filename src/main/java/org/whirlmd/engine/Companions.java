package org.whirlmd.engine;

/**
 * The kernel bodies that read a table of the {@link org.whirlmd.neighbor.Ties} between a linked job's atoms. It begins
 * with two values for each origin: its <i>leader</i>, at whose place it counts as being, and where its <i>partners</i>,
 * whose positions it reads, begin in the table. They end where the next origin's begin.
 */
public final class Companions {
    public static final int LEADER = 0, START = 1, HEADER = 2;

    private Companions() {}

    public static int leader(int origin, int[] table) {
        return table[HEADER * origin + LEADER];
    }

    /**
     * How many of an atom's partners are not among the first so many origins.
     *
     * @param indices from {@code first} on, for each origin: where it is among those if it is there at all
     */
    public static int missing(int origin, int[] table, int[] indices, int first, int[] origins, int count) {
        int missing = 0;
        for (int at = table[HEADER * origin + START]; at < table[HEADER * origin + HEADER + START]; at++) {
            int index = indices[first + table[at]];
            missing += 1 - ((index < count ? 1 : 0) & (origins[index] == table[at] ? 1 : 0));
        }
        return missing;
    }
}
