package org.whirlmd.neighbor;

import java.util.List;
import java.util.stream.Stream;
import org.whirlmd.model.Contribution;

/**
 * Where the force columns hold each atom's energy and six virial components from each source.
 *
 * @param charged whether {@link Columns#COULOMB} is in use
 * @param others the sources besides pairs, whose columns follow the pairs' in this order
 */
public record Accounts(boolean charged, List<Contribution> others) {
    public static final Accounts PAIRS = new Accounts(false, List.of());
    public static final int WIDTH = Columns.FORCES - Columns.ENERGY;

    public List<Contribution> sources() {
        return Stream.concat(Stream.of(Contribution.PAIR), others.stream()).toList();
    }

    /** A source's energy column, which those of its virial follow. */
    public int column(Contribution source) {
        if (!sources().contains(source)) {
            throw new IllegalArgumentException("There is no account of " + source);
        }
        return Columns.ENERGY + offset(sources().indexOf(source));
    }

    /** How many columns after the pairs' those of the source with an index lie. */
    public static int offset(int source) {
        return WIDTH * source + Math.min(1, source) * (Columns.PAIR_COLUMNS - Columns.FORCES);
    }

    /** How many force columns there are. */
    public int columns() {
        return equals(PAIRS) ? Columns.FORCES : Columns.PAIR_COLUMNS + WIDTH * others.size();
    }
}
