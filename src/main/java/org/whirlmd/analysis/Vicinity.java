package org.whirlmd.analysis;

import java.util.Arrays;
import java.util.function.IntPredicate;
import java.util.stream.Stream;
import org.whirlmd.model.AtomSystem;
import org.whirlmd.model.Atoms;
import org.whirlmd.model.Box;
import org.whirlmd.model.Excerpt;
import org.whirlmd.model.Group;

/**
 * The atoms that this process analyses, with their neighbours up to a cutoff. On one process they are the system's own.
 * Making one and sending results home are collectives.
 */
final class Vicinity {
    /** Searches give indices into these. */
    final Atoms atoms;

    final CellGrid grid;
    private final Excerpt excerpt;

    /** Searches visit and find only the atoms of the groups with these bits. */
    Vicinity(Snapshot now, int groupBits, double cutoff) {
        PairLaw law = now.pairs();
        excerpt = Excerpt.near(now.system(), cutoff, Excerpt.Retinue.SPECIAL);
        AtomSystem system = excerpt.system();
        atoms = system.atoms();
        Box box = system.box();
        // A run keeps its atoms inside the box.
        double[] inside = now.isRunning() ? atoms.positions() : wrapped(atoms, box);
        int[] groups = atoms.groups();
        PairLaw local = excerpt.ranks().agree(() -> law.on(system));
        grid = new CellGrid(box, inside, atoms.count(), atom -> (groups[atom] & groupBits) != 0, cutoff, local);
    }

    /** Tests whether an atom is in a group, and is for this process to analyse. */
    IntPredicate own(Group group) {
        return atom -> group.contains(atoms, atom) && excerpt.answersFor(atom);
    }

    /** Whether a pair counts here. Exactly one process says so, whichever atom it found the pair from. */
    boolean ownsPair(int atom, int other) {
        return excerpt.answersFor(Math.min(atom, other));
    }

    /** From columns over these atoms, columns over the system's. */
    double[][] sendHome(double[][] columns) {
        return Stream.of(columns).map(column -> excerpt.sendHome(column, 1)).toArray(double[][]::new);
    }

    private static double[] wrapped(Atoms all, Box box) {
        double[] wrapped = Arrays.copyOf(all.positions(), 3 * all.count());
        int[] crossings = new int[wrapped.length];
        Sums.forEach(all, Group.ALL, atom -> box.wrap(wrapped, crossings, atom));
        return wrapped;
    }
}
