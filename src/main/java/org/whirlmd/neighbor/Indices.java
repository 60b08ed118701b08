package org.whirlmd.neighbor;

/** Index arithmetic for the innermost loops. */
public final class Indices {
    private Indices() {}

    /**
     * Adds three parts of an index. For a plain sum, NVIDIA's compiler works out each load's address anew, in two or three
     * instructions. This one provably fits an int, so TornadoVM leaves it in 64 bits, and loads that differ only in the constant
     * share an address.
     *
     * @param start the same throughout a loop, and below 2^30
     * @param item below 2^29
     */
    public static int sum(int start, int item, int constant) {
        return (int) ((long) (start & ((1 << 30) - 1)) + (item & ((1 << 29) - 1)) + constant);
    }
}
