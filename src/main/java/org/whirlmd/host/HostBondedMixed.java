package org.whirlmd.host;

import java.util.function.IntConsumer;
import org.whirlmd.engine.Setup;
import org.whirlmd.force.ArithmeticMixed;
import org.whirlmd.force.bonded.BondedMixed;
import org.whirlmd.force.bonded.BondedTerms;
import org.whirlmd.neighbor.Frame;
import org.whirlmd.neighbor.SortedAtoms;

/** Bonded terms on the host. */
final class HostBondedMixed implements HostAddend {
    private final BondedTerms terms;
    private final HostStateMixed state;
    private final Team team;
    private final float[] values;
    private final int[] links;
    private final int columns;
    private final IntConsumer link = this::link, force = this::force;
    private int features;
    private long step;

    HostBondedMixed(BondedTerms terms, Setup setup, HostStateMixed state, Team team) {
        this.terms = terms;
        this.state = state;
        this.team = team;
        values = BondedMixed.values(terms);
        links = new int[BondedMixed.linkWords(terms.table().length, terms.width(), state.atoms.stride)];
        columns = terms.columns(setup.program().accounts());
    }

    @Override
    public void sorted() {
        team.run(link);
    }

    @Override
    public void add(boolean measured, long stepNumber) {
        features = state.features | (measured ? Frame.MEASURED : 0);
        step = stepNumber;
        team.run(force);
    }

    @Override
    public long bytes() {
        return (long) Integer.BYTES * (links.length + terms.table().length) + (long) Float.BYTES * values.length;
    }

    private void link(int part) {
        SortedAtoms atoms = state.atoms;
        for (int slot = team.begin(part, atoms.slots()), end = team.begin(part + 1, atoms.slots());
                slot < end;
                slot++) {
            if (atoms.owns(slot)) {
                BondedMixed.link(slot, atoms.tags(), terms.table(), links, atoms.stride, terms.width());
            }
        }
    }

    private void force(int part) {
        SortedAtoms atoms = state.atoms;
        for (int slot = team.begin(part, atoms.slots()), end = team.begin(part + 1, atoms.slots());
                slot < end;
                slot++) {
            if (atoms.owns(slot)) {
                BondedMixed.force(
                        slot,
                        atoms.tags(),
                        terms.table(),
                        links,
                        values,
                        state.sites,
                        0,
                        atoms.anchors,
                        state.frame,
                        state.grid,
                        state.forces,
                        step,
                        atoms.stride,
                        terms.width(),
                        columns,
                        terms.forms(),
                        features,
                        ArithmeticMixed.JAVA);
            }
        }
    }
}
