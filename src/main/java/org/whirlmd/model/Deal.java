package org.whirlmd.model;

/**
 * Which processes get a process's atoms when they are dealt out by their positions.
 *
 * @param owners for each atom, the process whose part of space it is in
 * @param copied the atoms that are within reach of another's part, once for each such process
 * @param copyTo that process, for each of those
 * @hidden
 */
@SuppressWarnings("ArrayRecordComponent") // Never compared.
public record Deal(int[] owners, int[] copied, int[] copyTo) {
    /** Divides space among the processes. */
    @FunctionalInterface
    public interface Dealer {
        Dealer ALONE = (_, atoms, _) -> new Deal(new int[atoms.count()], new int[0], new int[0]);

        /** This is no collective. The reach is a length, and periodic images count. */
        Deal deal(Box box, Atoms atoms, double reach);
    }
}
