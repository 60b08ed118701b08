package org.whirlmd.device;

import java.util.List;
import org.whirlmd.engine.Setup;
import org.whirlmd.force.FourSites;
import org.whirlmd.neighbor.Columns;

/** What {@link FourSites} are compiled for: the features of their pairs, room for those pairs' table, and their addends. */
record FourSitesShape(int pairFeatures, int tableRoom, List<AddendShape> addends) implements AddendShape {
    static FourSitesShape of(FourSites water, Setup setup) {
        return new FourSitesShape(
                water.pairs().features(),
                water.pairs().tableLength(setup.siteBits()),
                water.addends().stream()
                        .map(addend -> AddendShape.of(addend, setup))
                        .toList());
    }

    @Override
    public boolean serves(AddendShape other) {
        return other instanceof FourSitesShape that
                && pairFeatures == that.pairFeatures
                && tableRoom >= that.tableRoom
                && AddendShape.serve(addends, that.addends);
    }

    @Override
    public int tasks() {
        return 3 + addends.stream().mapToInt(AddendShape::tasks).sum();
    }

    /** Threads share an atom only in systems that are too small for their memory to matter. */
    @Override
    public long bytes(Shape shape, int realBytes) {
        return 2L * Integer.BYTES * shape.origins()
                + realBytes * (6L * shape.stride() + (long) Columns.PAIR_COLUMNS * shape.rows() + tableRoom)
                + addends.stream()
                        .mapToLong(addend -> addend.bytes(shape, realBytes))
                        .sum();
    }
}
