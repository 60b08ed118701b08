package org.whirlmd.host;

import java.util.Arrays;
import org.whirlmd.engine.Setup;
import org.whirlmd.force.bonded.BondCouplesMixed;
import org.whirlmd.force.bonded.BondedMixed;
import org.whirlmd.force.bonded.BondedTerms;
import org.whirlmd.model.Contribution;
import org.whirlmd.neighbor.Accounts;
import org.whirlmd.neighbor.Couples;
import org.whirlmd.neighbor.Frame;

/** Bonded terms on the host, if all are bonds. */
final class HostBondsMixed extends HostCouplesMixed {
    private final BondedTerms terms;
    private final float[] values;
    private final int book;

    HostBondsMixed(BondedTerms terms, Setup setup, HostStateMixed state, Team team) {
        super(state, team);
        this.terms = terms;
        values = BondedMixed.values(terms);
        book = setup.column(Contribution.BOND) * state.atoms.stride;
    }

    @Override
    public long bytes() {
        return super.bytes() + (long) Integer.BYTES * terms.table().length + (long) Float.BYTES * values.length;
    }

    @Override
    void list(int slot, int origin, Couples couples) {
        BondCouplesMixed.list(slot, origin, terms.table(), couples);
    }

    @Override
    void push(Couples couples, int features, long step) {
        for (int column = 0; column < Accounts.WIDTH && (features & Frame.MEASURED) != 0; column++) {
            int first = book + column * state.atoms.stride;
            Arrays.fill(state.forces, first + couples.from(), first + couples.to(), 0);
        }
        BondCouplesMixed.add(
                couples,
                values,
                terms.forms(),
                book,
                step,
                state.sites,
                state.atoms.anchors,
                state.frame,
                state.grid,
                state.forces,
                state.atoms.stride,
                features);
    }
}
