package org.whirlmd.host;

import static org.whirlmd.neighbor.Columns.GROUPS;
import static org.whirlmd.neighbor.Columns.TAGS;

import java.util.function.IntConsumer;
import org.whirlmd.engine.Parcel;
import org.whirlmd.engine.Setup;
import org.whirlmd.engine.Span;
import org.whirlmd.neighbor.SortedAtoms;

/** The host's share of a hybrid run. The host sorts its atoms its own way; this finds them by their device slots. */
final class ShareMixed {
    final Setup setup;
    final HostStepMixed step;
    /** The host slot of the atom at each position of the adopted span. */
    private final int[] slots;

    private Span adopted = Span.EMPTY;
    private int firstOwned;

    ShareMixed(Setup setup, HostStepMixed step, int room) {
        this.setup = setup;
        this.step = step;
        slots = new int[room];
    }

    /** Whether there is room for this many atoms, and not so much more that the grid is too large for them. */
    boolean suits(int count) {
        return count <= slots.length && count >= slots.length / 2;
    }

    void adopt(Parcel parcel, int ownedFrom) {
        firstOwned = ownedFrom;
        adopted = parcel.span();
        SortedAtoms atoms = step.state.atoms;
        double[] values = parcel.values();
        forEach(adopted.count(), position -> {
            int at = parcel.width() * position, motion = parcel.width() - TAGS;
            for (int column = 0; column < motion; column++) {
                atoms.spareMotion()[column * atoms.stride + position] = values[at + column];
            }
            for (int column = 0; column < TAGS; column++) {
                boolean hidden = column == GROUPS && adopted.slot(position) < firstOwned;
                atoms.spareTags()[column * atoms.stride + position] = hidden ? 0 : (int) values[at + motion + column];
            }
        });
        atoms.staged(adopted.count());
        step.sortAndList();
        forEach(atoms.slots(), slot -> {
            if (atoms.sourceOf(slot) >= 0) {
                slots[atoms.sourceOf(slot)] = slot;
            }
        });
    }

    void pack(Parcel parcel) {
        forEach(parcel.span().count(), position -> read(slotOf(parcel, position), parcel, position));
    }

    void packExports(Parcel parcel, int[] border) {
        forEach(parcel.span().count(), position -> {
            int onDevice = border[parcel.span().slot(position)];
            if (onDevice >= firstOwned) {
                read(slots[adopted.position(onDevice)], parcel, position);
            }
        });
    }

    void packForces(Parcel parcel) {
        step.collectNow();
        int stride = step.state.atoms.stride;
        forEach(parcel.span().count(), position -> {
            int slot = slotOf(parcel, position);
            for (int column = 0; column < parcel.width(); column++) {
                parcel.values()[parcel.width() * position + column] = step.state.forces[column * stride + slot];
            }
        });
    }

    void unpack(Parcel parcel) {
        forEach(parcel.span().count(), position -> move(slotOf(parcel, position), parcel, position));
    }

    void unpackGhosts(Parcel parcel, int[] border) {
        forEach(parcel.span().count(), position -> {
            int onDevice = border[parcel.span().slot(position)];
            if (adopted.contains(onDevice)) {
                move(slots[adopted.position(onDevice)], parcel, position);
            }
        });
    }

    private void read(int slot, Parcel parcel, int position) {
        SortedAtoms atoms = step.state.atoms;
        for (int column = 0; column < parcel.width(); column++) {
            parcel.values()[parcel.width() * position + column] = atoms.motion()[column * atoms.stride + slot];
        }
    }

    private void move(int slot, Parcel parcel, int position) {
        SortedAtoms atoms = step.state.atoms;
        for (int column = 0; column < parcel.width(); column++) {
            atoms.motion()[column * atoms.stride + slot] = parcel.values()[parcel.width() * position + column];
        }
        step.state.follow(slot);
    }

    private int slotOf(Parcel parcel, int position) {
        return slots[adopted.position(parcel.span().slot(position))];
    }

    private void forEach(int count, IntConsumer action) {
        step.team.run(part -> {
            for (int index = step.team.begin(part, count), end = step.team.begin(part + 1, count);
                    index < end;
                    index++) {
                action.accept(index);
            }
        });
    }
}
