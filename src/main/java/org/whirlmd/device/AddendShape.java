package org.whirlmd.device;

import java.util.List;
import java.util.stream.IntStream;
import org.whirlmd.engine.Setup;
import org.whirlmd.force.Addend;
import org.whirlmd.force.FourSites;
import org.whirlmd.force.SpecialPairs;
import org.whirlmd.force.bonded.BondedTerms;
import org.whirlmd.force.kspace.LongRange;

/** What the buffers and the compiled kernels of an {@link Addend} are made for. */
interface AddendShape {
    /** The shape that an addend needs, with any room to spare that it wants. */
    static AddendShape of(Addend addend, Setup setup) {
        if (addend instanceof FourSites water) {
            return FourSitesShape.of(water, setup);
        }
        if (addend instanceof SpecialPairs pairs) {
            return SpecialShape.of(pairs, setup);
        }
        if (addend instanceof BondedTerms terms) {
            return BondedShape.of(terms, setup);
        }
        if (addend instanceof LongRange sum) {
            return LongRangeShape.of(sum);
        }
        throw new IllegalArgumentException("A device cannot run " + addend.getClass());
    }

    /** Whether kernels compiled for this shape give the same results as those for the other would. */
    default boolean serves(AddendShape other) {
        return equals(other);
    }

    static boolean serve(List<AddendShape> shapes, List<AddendShape> others) {
        return shapes.size() == others.size()
                && IntStream.range(0, shapes.size())
                        .allMatch(index -> shapes.get(index).serves(others.get(index)));
    }

    /** How many tasks it adds to a step. */
    int tasks();

    /** Whether, as the last addend, it runs a slot's light passes in its own task; see {@link DeviceAddend#addWithPasses}. */
    default boolean runsPasses() {
        return false;
    }

    /** The device memory that it needs, if a real number takes this many bytes. */
    long bytes(Shape shape, int realBytes);
}
