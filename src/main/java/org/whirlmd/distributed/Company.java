package org.whirlmd.distributed;

import java.util.Arrays;
import java.util.stream.IntStream;
import org.whirlmd.engine.Cargo;
import org.whirlmd.engine.Setup;
import org.whirlmd.neighbor.Ties;

/**
 * The {@link Ties} between a job's atoms. Atoms that are joined, such as those of a constrained cluster, count as being
 * where the first of them is, their <i>leader</i>. So they migrate together, and become ghosts together.
 */
final class Company {
    /** By origin; empty if every atom leads itself. */
    private int[] leaders = {};

    /** The atoms that one reads are those of {@code partners} from its start to the next; empty if none reads any. */
    private int[] starts = {}, partners = {};

    /** Where an origin is in the cargo, if it is there at all. */
    private final int[] indices;

    Company(Setup setup) {
        int atoms = setup.job().atoms().count();
        indices = new int[setup.linked() ? atoms : 0];
        // The first hearing counts each atom's partners, and the second lists them.
        setup.tell(new Ties() {
            @Override
            public void reads(int atom, int other) {
                starts = starts.length == 0 ? new int[atoms + 1] : starts;
                starts[atom]++;
            }

            @Override
            public void joins(int first, int second) {
                leaders = leaders.length == 0 ? IntStream.range(0, atoms).toArray() : leaders;
                int one = leader(first), other = leader(second);
                leaders[Math.max(one, other)] = Math.min(one, other);
            }
        });
        Arrays.setAll(leaders, this::leader);
        if (starts.length > 0) {
            Arrays.parallelPrefix(starts, Math::addExact);
            partners = new int[starts[atoms]];
            setup.tell(new Ties() {
                @Override
                public void reads(int atom, int other) {
                    partners[--starts[atom]] = other;
                }

                @Override
                public void joins(int first, int second) {}
            });
        }
    }

    boolean hasLeaders() {
        return leaders.length > 0;
    }

    int leader(int origin) {
        int leader = origin;
        while (hasLeaders() && leaders[leader] != leader) {
            leader = leaders[leader];
        }
        return leader;
    }

    /** Puts each atom at its leader's place, and finds along each axis the furthest that this moves one. */
    void gather(Cargo cargo, Places places, Bricks bricks, double[] furthest) {
        Arrays.fill(furthest, 0, 3, 0);
        if (!hasLeaders()) {
            return;
        }
        index(cargo);
        for (int atom = 0; atom < cargo.owned(); atom++) {
            int leader = indices[leaders[cargo.origins()[atom]]];
            for (int axis = 0; axis < 3; axis++) {
                double apart = places.along(axis)[atom] - places.along(axis)[leader];
                furthest[axis] = Math.max(furthest[axis], Math.abs(bricks.wrap(axis, apart + 0.5) - 0.5));
            }
            places.copy(leader, atom);
        }
    }

    /** Whether the cargo has every atom that its owned ones read. */
    boolean isComplete(Cargo cargo) {
        if (partners.length == 0) {
            return true;
        }
        index(cargo);
        int[] origins = cargo.origins();
        for (int atom = 0; atom < cargo.owned(); atom++) {
            for (int at = starts[origins[atom]]; at < starts[origins[atom] + 1]; at++) {
                int index = indices[partners[at]];
                if (index >= cargo.count() || origins[index] != partners[at]) {
                    return false;
                }
            }
        }
        return true;
    }

    private void index(Cargo cargo) {
        for (int atom = 0; atom < cargo.count(); atom++) {
            indices[cargo.origins()[atom]] = atom;
        }
    }
}
