package org.whirlmd.neighbor;

import java.util.function.IntBinaryOperator;
import org.whirlmd.model.Atoms;

/**
 * An atom's <i>badge</i> is its charge in fixed point, with its type in the lowest bits, so that a kernel over a list
 * fetches both with one load. The badges of a {@link Frame#CHARGED} job are a column of the sites.
 */
public final class BadgesMixed {
    private BadgesMixed() {}

    /** The atoms' badges in the model's order, for a frame and a grid that have been written. */
    public static @Fixed int[] of(Atoms atoms, IntBinaryOperator kinds, double[] frame, int[] grid) {
        @Fixed int[] badges = new @Fixed int[atoms.count()];
        long grain = grid[Frame.TYPE_MASK] + 1L;
        Ranges.forEach(atoms.count(), (from, to) -> {
            for (int atom = from; atom < to; atom++) {
                long charge = grain * Math.round(atoms.charges()[atom] / (grain * frame[Frame.CHARGE_UNIT]));
                badges[atom] = (@Fixed int) (charge + kinds.applyAsInt(atoms.types()[atom], atoms.groups()[atom]) - 1);
            }
        });
        return badges;
    }

    /** The badge of the atom in a slot. */
    public static @Fixed int at(int slot, @Fixed int[] sites, int[] grid) {
        return sites[grid[Frame.BADGES] + slot];
    }

    /** Counted from 0. */
    @SuppressWarnings("cast") // The badge is a long in double precision.
    public static int type(@Fixed int badge, int[] grid) {
        return (int) (badge & grid[Frame.TYPE_MASK]);
    }

    /** The charge in units of {@link #unit}. */
    public static float units(@Fixed int badge, int[] grid) {
        return (float) (badge - (badge & grid[Frame.TYPE_MASK]));
    }

    public static float unit(double[] frame) {
        return (float) frame[Frame.CHARGE_UNIT];
    }

    public static float charge(@Fixed int badge, double[] frame, int[] grid) {
        return unit(frame) * units(badge, grid);
    }
}
