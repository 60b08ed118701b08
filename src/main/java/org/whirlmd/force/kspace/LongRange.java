package org.whirlmd.force.kspace;

import java.util.Set;
import org.whirlmd.force.Addend;
import org.whirlmd.model.Contribution;

/**
 * An addend that books its energy and virial under {@link Contribution#KSPACE}.
 *
 * @hidden
 */
public sealed interface LongRange extends Addend permits EwaldSum, ParticleMesh, SlabCorrection {
    Splitting splitting();

    @Override
    default Set<Contribution> sources() {
        return Set.of(Contribution.KSPACE);
    }
}
