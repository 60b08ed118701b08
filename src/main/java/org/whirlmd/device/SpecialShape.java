package org.whirlmd.device;

import org.whirlmd.engine.Setup;
import org.whirlmd.force.SpecialPairs;

/** The room for {@link SpecialPairs}, and which of their parts are compiled. */
record SpecialShape(int entryRoom, int tableRoom, int parts) implements AddendShape {
    static SpecialShape of(SpecialPairs pairs, Setup setup) {
        return new SpecialShape(room(pairs.entries()), room(pairs.table(setup.siteBits()).length), pairs.parts());
    }

    /** Sizes come in steps of an eighth, so that a small change compiles nothing. */
    private static int room(int needed) {
        int step = Math.max(1 << 16, Integer.highestOneBit(needed) / 8);
        return Math.ceilDiv(needed, step) * step;
    }

    @Override
    public boolean serves(AddendShape other) {
        return other instanceof SpecialShape that
                && entryRoom >= that.entryRoom
                && tableRoom >= that.tableRoom
                && parts == that.parts;
    }

    @Override
    public int tasks() {
        return (parts & SpecialPairs.FORCES) == 0 ? 0 : 1;
    }

    @Override
    public long bytes(Shape shape, int realBytes) {
        return Integer.BYTES * (shape.origins() + 2L * entryRoom) + realBytes * ((long) entryRoom + tableRoom);
    }
}
