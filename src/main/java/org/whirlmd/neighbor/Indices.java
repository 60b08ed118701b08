package org.whirlmd.neighbor;

/** Index arithmetic for the innermost loops. */
public final class Indices {
    private Indices() {}

    /**
     * Adds three parts of an index. For a plain sum, NVIDIA's compiler works out each load's address anew, in two or three
     * instructions. This one provably fits an int, so TornadoVM drops the caller's cast and leaves it in 64 bits, and loads
     * that differ only by a constant share an address.
     *
     * @param start the same throughout a loop, from 0 to 2^30. The limits on atoms and on tables keep it and the item in range
     * @param item from 0 to 2^29
     * @param constant known when a device compiles the kernel, and of either sign
     */
    public static long sum(int start, int item, int constant) {
        return (long) (start & ((1 << 30) - 1)) + (item & ((1 << 29) - 1)) + constant;
    }
}
