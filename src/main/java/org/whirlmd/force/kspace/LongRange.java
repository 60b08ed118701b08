package org.whirlmd.force.kspace;

import java.util.Set;
import org.whirlmd.force.Addend;
import org.whirlmd.model.Contribution;
import org.whirlmd.neighbor.Ties;

/**
 * An addend that books its energy and virial under {@link Contribution#KSPACE}.
 *
 * @hidden
 */
public sealed interface LongRange extends Addend permits EwaldSum, ParticleMesh, SlabCorrection {
    Splitting splitting();

    /** It reaches all atoms through the processes' sums, and none through ghosts. */
    @Override
    default void tell(int atoms, Ties ties) {}

    @Override
    default Set<Contribution> sources() {
        return Set.of(Contribution.KSPACE);
    }
}
