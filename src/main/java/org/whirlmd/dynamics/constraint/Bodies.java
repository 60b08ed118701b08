package org.whirlmd.dynamics.constraint;

import java.util.Arrays;
import java.util.function.IntUnaryOperator;
import java.util.stream.IntStream;
import org.whirlmd.model.AtomSystem;
import org.whirlmd.model.Atoms;
import org.whirlmd.model.Body;
import org.whirlmd.model.Excerpt;
import org.whirlmd.model.Group;
import org.whirlmd.model.Tensor;

/** The atoms of a group, divided among rigid bodies. It is valid until the system changes. */
final class Bodies {
    /** A body whose least moment of inertia is below this share of the others is a line, and has no spin about that. */
    private static final double THINNEST = 1e-7;

    /** Every process has all the members. */
    final Excerpt excerpt;

    final AtomSystem system;

    /** The indices of the atoms, body after body. */
    final int[] members;

    /** Where each body begins among the members, and after them their number. */
    final int[] starts;

    /** Atoms with the same label make a body, in the order of the labels. Those with a negative one are left out. */
    Bodies(AtomSystem whole, Group group, IntUnaryOperator labelOfAtom) {
        Atoms home = whole.atoms();
        int[] own = whole.ranks()
                .agree(() -> IntStream.range(0, home.count())
                        .map(atom -> group.contains(home, atom) ? labelOfAtom.applyAsInt(atom) : -1)
                        .toArray());
        excerpt = Excerpt.everywhere(whole, atom -> own[atom] >= 0);
        system = excerpt.system();
        int[] labels = excerpt.fetch(own, 1);
        long[] keys = IntStream.range(0, labels.length)
                .mapToLong(atom -> (long) labels[atom] << Integer.SIZE | atom)
                .filter(key -> key >= 0)
                .sorted()
                .toArray();
        members = Arrays.stream(keys).mapToInt(key -> (int) key).toArray();
        starts = IntStream.rangeClosed(0, keys.length)
                .filter(at -> at == 0 || at == keys.length || keys[at] >> Integer.SIZE != keys[at - 1] >> Integer.SIZE)
                .toArray();
    }

    int count() {
        return starts.length - 1;
    }

    int[] membersOf(int body) {
        return Arrays.copyOfRange(members, starts[body], starts[body + 1]);
    }

    Body get(int body) {
        return new Body(system, membersOf(body));
    }

    /** About how many axes a body with this tensor of inertia can turn. */
    int rotations(int body, Tensor inertia) {
        if (starts[body + 1] - starts[body] == 1 || inertia.trace() == 0) {
            return 0;
        }
        if (system.dimension() == 2) {
            return 1;
        }
        return inertia.times(2 / inertia.trace()).determinant() < THINNEST ? 2 : 3;
    }

    int rotations(int body) {
        return rotations(body, get(body).inertia());
    }
}
