package org.whirlmd.host;

import java.util.function.IntConsumer;
import org.whirlmd.force.ArithmeticMixed;
import org.whirlmd.force.SpecialPairs;
import org.whirlmd.force.SpecialPairsMixed;
import org.whirlmd.neighbor.Frame;
import org.whirlmd.neighbor.SortedAtoms;

/** {@link SpecialPairs} on the host. */
final class HostSpecialPairsMixed implements HostAddend {
    private final HostStateMixed state;
    private final Team team;
    private final int[] links;
    private final float[] products, table;
    private final int parts;
    private final IntConsumer phase = this::addPart;
    private int features;

    HostSpecialPairsMixed(SpecialPairs pairs, HostStateMixed state, Team team) {
        this.state = state;
        this.team = team;
        links = pairs.links();
        products = SpecialPairsMixed.products(pairs);
        table = SpecialPairsMixed.table(pairs);
        parts = pairs.parts();
    }

    @Override
    public void add(boolean measured, long step) {
        if (measured || (parts & SpecialPairs.FORCES) != 0) {
            features = state.features | (measured ? Frame.MEASURED : 0);
            team.run(phase);
        }
    }

    @Override
    public long bytes() {
        return (long) Integer.BYTES * links.length + (long) Float.BYTES * (products.length + table.length);
    }

    private void addPart(int part) {
        SortedAtoms atoms = state.atoms;
        int[] tags = atoms.tags();
        for (int slot = team.begin(part, atoms.slots()), end = team.begin(part + 1, atoms.slots());
                slot < end;
                slot++) {
            if (atoms.owns(slot)) {
                SpecialPairsMixed.add(
                        slot,
                        state.sites,
                        0,
                        atoms.anchors,
                        tags,
                        state.frame,
                        state.grid,
                        links,
                        products,
                        table,
                        state.forces,
                        atoms.stride,
                        features,
                        parts,
                        ArithmeticMixed.JAVA);
            }
        }
    }
}
