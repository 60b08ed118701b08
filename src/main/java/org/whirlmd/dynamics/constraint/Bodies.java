package org.whirlmd.dynamics.constraint;

import java.util.Arrays;
import java.util.List;
import java.util.function.IntUnaryOperator;
import java.util.stream.IntStream;
import org.whirlmd.model.AtomSystem;
import org.whirlmd.model.Atoms;
import org.whirlmd.model.Body;
import org.whirlmd.model.Group;
import org.whirlmd.model.Order;
import org.whirlmd.model.Pool;
import org.whirlmd.model.Ranks;
import org.whirlmd.model.Route;

/**
 * The atoms of a group, divided among rigid bodies. It is valid until the system changes. A process has a <i>part</i> for
 * each body of which its share has members, and the first to have one answers for that body. Making and measuring the
 * bodies are collectives.
 */
final class Bodies {
    /** A body whose least moment of inertia is below this share of the others is a line, and has no spin about that. */
    private static final double THINNEST = 1e-7;

    /** Of the whole system. */
    final int count;

    /** For each part, the indices of its atoms. */
    final int[][] members;

    /** For each part the number of its body, from 0. They rise. */
    final int[] numbers;

    /** The parts of the bodies that this process answers for. */
    final int[] answered;

    private final AtomSystem system;
    private final Pool pool;

    /** Atoms with the same label make a body, in the order of the labels. Those with a negative one are left out. */
    Bodies(AtomSystem system, Group group, IntUnaryOperator labelOfAtom) {
        this.system = system;
        Atoms atoms = system.atoms();
        Ranks ranks = system.ranks();
        long[] keys = ranks.agree(() -> atoms.indices()
                .filter(atom -> group.contains(atoms, atom))
                .mapToLong(atom -> (long) labelOfAtom.applyAsInt(atom) << Integer.SIZE | atom)
                .filter(key -> key >= 0)
                .sorted()
                .toArray());
        int[] sorted = Arrays.stream(keys).mapToInt(key -> (int) key).toArray();
        int[] starts = IntStream.rangeClosed(0, keys.length)
                .filter(at -> at == 0 || at == keys.length || keys[at] >> Integer.SIZE != keys[at - 1] >> Integer.SIZE)
                .toArray();
        members = new int[starts.length - 1][];
        Arrays.setAll(members, part -> Arrays.copyOfRange(sorted, starts[part], starts[part + 1]));
        int[] labels =
                parts().map(part -> (int) (keys[starts[part]] >> Integer.SIZE)).toArray();
        pool = new Pool(ranks, labels);
        int[] firsts = pool.min(parts().map(_ -> ranks.rank()).toArray());
        answered = parts().filter(part -> firsts[part] == ranks.rank()).toArray();
        count = ranks.sum(answered.length);
        numbers = pool.max(
                Route.put(Order.standings(ranks, answered, part -> labels[part]), answered, 1, new int[labels.length]));
    }

    IntStream parts() {
        return IntStream.range(0, members.length);
    }

    /** The whole body of each part. */
    List<Body> measure() {
        return Body.pooled(system, members, pool);
    }

    /** The parts that this process answers for, of the bodies that lie wholly in a group. */
    IntStream answeredWithin(Group group) {
        Atoms atoms = system.atoms();
        int[] within = pool.min(parts().parallel()
                .map(part -> Arrays.stream(members[part]).allMatch(atom -> group.contains(atoms, atom)) ? 1 : 0)
                .toArray());
        return Arrays.stream(answered).filter(part -> within[part] != 0);
    }

    /** About how many axes a body can turn. */
    int rotations(Body body) {
        double trace = body.inertia().trace();
        if (body.count() == 1 || trace == 0) {
            return 0;
        }
        if (system.dimension() == 2) {
            return 1;
        }
        return body.inertia().times(2 / trace).determinant() < THINNEST ? 2 : 3;
    }
}
