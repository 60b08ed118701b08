package org.whirlmd.host;

import java.util.Arrays;
import java.util.function.IntConsumer;
import org.whirlmd.neighbor.Columns;
import org.whirlmd.neighbor.Couples;
import org.whirlmd.neighbor.Frame;
import org.whirlmd.neighbor.SortedAtoms;

/** An addend that acts between {@link Couples}, of which each thread has a list. */
abstract class HostCouplesMixed implements HostAddend {
    final HostStateMixed state;
    private final Team team;
    private final Couples[] lists;
    // The phases are made once, so that a step allocates nothing, and take their arguments from the fields below.
    private final IntConsumer list = this::listPart, add = this::addPart;
    private int features;
    private long step;

    HostCouplesMixed(HostStateMixed state, Team team) {
        this.state = state;
        this.team = team;
        lists = new Couples[team.parts()];
        Arrays.setAll(lists, _ -> new Couples(state.atoms));
    }

    /** Lists the partners of an owned atom. */
    abstract void list(int slot, int origin, Couples couples);

    /** Adds the forces between one thread's couples. */
    abstract void push(Couples couples, int withFeatures, long atStep);

    @Override
    public void sorted() {
        team.run(list);
    }

    @Override
    public void add(boolean measured, long stepNumber) {
        features = state.features | (measured ? Frame.MEASURED : 0);
        step = stepNumber;
        team.run(add);
    }

    @Override
    public long bytes() {
        long bytes = 0;
        for (Couples couples : lists) {
            bytes += couples.bytes();
        }
        return bytes;
    }

    private void listPart(int part) {
        SortedAtoms atoms = state.atoms;
        Couples couples = lists[part];
        couples.begin(team.begin(part, atoms.slots()), team.begin(part + 1, atoms.slots()));
        for (int slot = couples.from(), end = couples.to(); slot < end; slot++) {
            if (atoms.owns(slot)) {
                list(slot, atoms.tags()[Columns.ORIGIN * atoms.stride + slot], couples);
            }
        }
    }

    private void addPart(int part) {
        push(lists[part], features, step);
    }
}
