package org.whirlmd.force;

import java.util.List;
import java.util.function.Function;
import java.util.function.Supplier;
import org.whirlmd.model.Contribution;
import org.whirlmd.model.Deal;
import org.whirlmd.model.Excerpt;
import org.whirlmd.neighbor.Accounts;
import org.whirlmd.neighbor.Frame;
import org.whirlmd.neighbor.Omissions;

/**
 * All the forces of one job, as the engine takes them.
 *
 * @param addends in the order in which they act, after the pairs
 * @param afterLoss gives the field anew once atoms have been lost, which changes the indices of others
 * @param pieces binds the same potentials to an excerpt; a collective
 * @hidden
 */
public record Field(
        Interactions pairs,
        Omissions omissions,
        List<Addend> addends,
        Supplier<Field> afterLoss,
        Function<Deal, Piece> pieces) {
    /** The forces on the atoms that one of several processes has been dealt. */
    public record Piece(Excerpt excerpt, Field field) {}

    public Field {
        addends = List.copyOf(addends);
    }

    /** For one process. */
    public Field(Interactions pairs, Omissions omissions, List<Addend> addends, Supplier<Field> afterLoss) {
        this(pairs, omissions, addends, afterLoss, _ -> {
            throw new IllegalStateException("These forces cannot be divided among processes");
        });
    }

    /** Pair forces alone. */
    public static Field of(Interactions pairs) {
        return new Field(pairs, Omissions.NONE, List.of(), () -> of(pairs));
    }

    public Accounts accounts() {
        return new Accounts(
                (pairs.features() & Frame.CHARGED) != 0,
                addends.stream()
                        .flatMap(addend -> addend.sources().stream())
                        .filter(source -> source != Contribution.PAIR)
                        .distinct()
                        .sorted()
                        .toList());
    }

    /** The kernel features that it needs. */
    public int features() {
        return pairs.features()
                | (pairs.types() > 1 ? Frame.MANY_TYPES : 0)
                | (omissions.isEmpty() ? 0 : Frame.OMITS)
                | (addends.isEmpty() ? 0 : Frame.LINKED)
                | (addends.stream().anyMatch(FourSites.class::isInstance) ? Kernels.ALL_LISTED : 0);
    }
}
