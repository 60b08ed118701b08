package org.whirlmd.device;

import org.whirlmd.engine.Setup;
import org.whirlmd.force.bonded.BondedMixed;
import org.whirlmd.force.bonded.BondedTerms;

/** The shape of {@link BondedTerms}; {@link org.whirlmd.force.bonded.BondedMixed} explains the constants. */
record BondedShape(int forms, int columns, int width, int tableRoom, int valueRoom) implements AddendShape {
    /** With this much room, small systems share their kernels. */
    private static final int LEAST_ROOM = 1 << 16;

    static BondedShape of(BondedTerms terms, Setup setup) {
        return new BondedShape(
                terms.forms(),
                terms.columns(setup.program().accounts()),
                terms.width(),
                room(terms.table().length),
                room(terms.values().length));
    }

    @Override
    public boolean serves(AddendShape needed) {
        return needed instanceof BondedShape other
                && (forms | other.forms) == forms
                && columns == other.columns
                && (width == 0 ? other.width == 0 : other.width > 0 && width >= other.width)
                && tableRoom >= other.tableRoom
                && valueRoom >= other.valueRoom;
    }

    @Override
    public int tasks() {
        return 1;
    }

    /** Together with all kinds of terms, the passes would be more than TornadoVM inlines. */
    @Override
    public boolean runsPasses() {
        return BondedMixed.onlyStretches(columns);
    }

    @Override
    public long bytes(Shape shape, int realBytes) {
        return (long) Integer.BYTES * (tableRoom + BondedMixed.linkWords(tableRoom, width, shape.stride()))
                + (long) realBytes * valueRoom;
    }

    private static int room(int size) {
        int grain = Math.max(LEAST_ROOM, Integer.highestOneBit(size) / 16);
        return Math.ceilDiv(size, grain) * grain;
    }
}
