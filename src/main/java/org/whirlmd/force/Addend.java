package org.whirlmd.force;

import java.util.Optional;
import java.util.Set;
import org.whirlmd.model.Atoms;
import org.whirlmd.model.Box;
import org.whirlmd.model.Contribution;
import org.whirlmd.model.Deal;
import org.whirlmd.model.Shares;
import org.whirlmd.model.WhirlException;
import org.whirlmd.neighbor.Ties;

/**
 * A force besides those of the listed pairs, bound to the atoms of one job: bonded terms, special pairs or a mesh. It adds
 * to the three force columns. If measured it also overwrites the columns of its sources, or adds to those of the pairs.
 *
 * @hidden
 */
public interface Addend {
    /** The sources under which it books energy and virial. */
    Set<Contribution> sources();

    /** Roughly how long one host thread takes for it in a step. */
    double hostSeconds();

    /** Says which of a job's atoms it needs on one process. Unless it does, it runs only where there is just one. */
    default void tell(int atoms, Ties ties) {
        throw new WhirlException(
                "The forces of " + getClass().getSimpleName() + " cannot run on several processes yet");
    }

    /** Whether its kernels may call {@link org.whirlmd.neighbor.Frame#fail}. */
    default boolean mayFail() {
        return false;
    }

    /** What went wrong, if the code is one of its own. The engine adds the step. */
    default Optional<String> fault(int code, int atom, Atoms atoms) {
        return Optional.empty();
    }

    /** Whether its kernels get only the sums of energy and virial right, and leave the rest to {@link #apportion}. */
    default boolean booksTotals() {
        return false;
    }

    /** Overwrites the shares of its sources with each atom's own. */
    default void apportion(Box box, Atoms atoms, Deal.Dealer dealer, Shares shares) {}
}
