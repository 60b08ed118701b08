package org.whirlmd.distributed.comm;

import java.util.Locale;

/**
 * A tree over processes numbered from the root. Every subtree is a range of numbers that starts with its own root, so
 * the blocks that pass through a process lie end to end.
 *
 * @param fanOut the children of a process in an n-ary tree, or the radix of a k-nomial one
 */
record Tree(Shape shape, int fanOut) {
    enum Shape {
        FLAT,
        CHAIN,
        NARY,
        KNOMIAL
    }

    static final Tree FLAT = new Tree(Shape.FLAT, 0);
    static final Tree BINOMIAL = new Tree(Shape.KNOMIAL, 2);

    /**
     * The child whose subtree ends at {@code end}, in a subtree from {@code top} to {@code bottom}. Ends are exclusive.
     * Going down from the bottom meets the largest subtrees of a k-nomial tree first.
     */
    int childBefore(int end, int top, int bottom) {
        int last = end - 1 - top;
        return top
                + switch (shape) {
                    case FLAT -> last;
                    case CHAIN -> 1;
                    case NARY -> last - (last - 1) % Math.ceilDiv(bottom - top - 1, fanOut);
                    case KNOMIAL -> {
                        int place = 1;
                        while (place <= last / fanOut) {
                            place *= fanOut;
                        }
                        yield last - last % place;
                    }
                };
    }

    @Override
    public String toString() {
        return shape.name().toLowerCase(Locale.ROOT) + (fanOut > 0 ? " " + fanOut : "");
    }
}
