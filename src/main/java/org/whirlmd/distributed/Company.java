package org.whirlmd.distributed;

import static org.whirlmd.engine.Companions.HEADER;
import static org.whirlmd.engine.Companions.LEADER;
import static org.whirlmd.engine.Companions.START;

import java.util.Arrays;
import org.whirlmd.engine.Cargo;
import org.whirlmd.engine.Chart;
import org.whirlmd.engine.Companions;
import org.whirlmd.engine.Setup;
import org.whirlmd.neighbor.Ties;

/**
 * The {@link Ties} between a job's atoms. Atoms that are joined, such as those of a constrained cluster, count as being
 * where the first of them is, their <i>leader</i>. So they migrate together, and become ghosts together.
 */
final class Company {
    /** As {@link Companions} reads it; empty unless the job is linked. */
    private int[] table;

    private boolean hasLeaders;

    /** Where an origin is in the cargo, if it is there at all. */
    private final int[] indices;

    Company(Setup setup) {
        int atoms = setup.linked() ? setup.job().atoms().count() : 0;
        indices = new int[atoms];
        table = new int[setup.linked() ? Math.multiplyExact(HEADER, atoms + 1) : 0];
        for (int atom = 0; atom < atoms; atom++) {
            table[HEADER * atom + LEADER] = atom;
        }
        // The first hearing counts each atom's partners, and the second lists them.
        setup.tell(new Ties() {
            @Override
            public void reads(int atom, int other) {
                table[HEADER * atom + START]++;
            }

            @Override
            public void joins(int first, int second) {
                hasLeaders = true;
                int one = leader(first), other = leader(second);
                table[HEADER * Math.max(one, other) + LEADER] = Math.min(one, other);
            }
        });
        for (int atom = 0; atom < atoms; atom++) {
            table[HEADER * atom + LEADER] = leader(atom);
        }
        int end = table.length;
        for (int at = START; at < table.length; at += HEADER) {
            table[at] = end = Math.addExact(end, table[at]);
        }
        table = Arrays.copyOf(table, end);
        setup.tell(new Ties() {
            @Override
            public void reads(int atom, int other) {
                table[--table[HEADER * atom + START]] = other;
            }

            @Override
            public void joins(int first, int second) {}
        });
    }

    int[] table() {
        return table;
    }

    boolean hasLeaders() {
        return hasLeaders;
    }

    int leader(int origin) {
        int leader = origin;
        while (hasLeaders && Companions.leader(leader, table) != leader) {
            leader = Companions.leader(leader, table);
        }
        return leader;
    }

    /** Puts each atom at its leader's place, and finds along each axis the furthest that this moves one. */
    void gather(Cargo cargo, Places places, Bricks bricks, double[] furthest) {
        Arrays.fill(furthest, 0, 3, 0);
        if (!hasLeaders) {
            return;
        }
        index(cargo);
        for (int atom = 0; atom < cargo.owned(); atom++) {
            int leader = indices[Companions.leader(cargo.origins()[atom], table)];
            for (int axis = 0; axis < 3; axis++) {
                double[] along = places.along(axis);
                furthest[axis] = Math.max(furthest[axis], Chart.apart(axis, along[atom], along[leader], bricks.chart));
            }
            places.copy(leader, atom);
        }
    }

    /** Whether a whole cargo has every atom that its owned ones read. */
    boolean isComplete(Cargo cargo) {
        if (table.length <= HEADER * (indices.length + 1)) {
            return true;
        }
        index(cargo);
        int[] origins = cargo.origins();
        for (int atom = 0; atom < cargo.owned(); atom++) {
            if (Companions.missing(origins[atom], table, indices, 0, origins, cargo.count()) > 0) {
                return false;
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
