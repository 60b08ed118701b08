package org.whirlmd.host;

import org.whirlmd.force.SpecialCouplesMixed;
import org.whirlmd.force.SpecialPairs;
import org.whirlmd.force.SpecialPairsMixed;
import org.whirlmd.neighbor.Couples;

/** {@link SpecialPairs} on the host. */
final class HostSpecialPairsMixed extends HostCouplesMixed {
    private final int[] links;
    private final float[] products, table;
    private final int parts;

    HostSpecialPairsMixed(SpecialPairs pairs, HostStateMixed state, Team team) {
        super(state, team);
        links = pairs.links();
        products = SpecialPairsMixed.products(pairs);
        table = SpecialPairsMixed.table(pairs);
        parts = pairs.parts();
    }

    @Override
    public void add(boolean measured, long step) {
        if (measured || (parts & SpecialPairs.FORCES) != 0) {
            super.add(measured, step);
        }
    }

    @Override
    public long bytes() {
        return super.bytes()
                + (long) Integer.BYTES * links.length
                + (long) Float.BYTES * (products.length + table.length);
    }

    @Override
    void list(int slot, int origin, Couples couples) {
        SpecialCouplesMixed.list(slot, origin, links, state.grid, couples);
    }

    @Override
    void push(Couples couples, int features, long step) {
        SpecialCouplesMixed.add(
                couples,
                products,
                table,
                parts,
                state.sites,
                state.atoms.anchors,
                state.frame,
                state.grid,
                state.forces,
                state.atoms.stride,
                features);
    }
}
