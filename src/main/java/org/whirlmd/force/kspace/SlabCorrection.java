package org.whirlmd.force.kspace;

import org.whirlmd.model.Atoms;
import org.whirlmd.model.Box;
import org.whirlmd.model.Deal;
import org.whirlmd.model.Shares;

/**
 * Takes out the interaction between a slab and its images along z, after the sum over waves.
 *
 * @param booksTotals whether that sum does, and so overwrites the atoms' shares of this
 * @hidden
 */
public record SlabCorrection(Splitting splitting, boolean booksTotals, int atoms) implements LongRange {
    @Override
    public void apportion(Box box, Atoms all, Deal.Dealer dealer, Shares shares) {
        MeshShares.addSlab(splitting, box, all, shares);
    }

    @Override
    public double hostSeconds() {
        return 5e-9 * atoms;
    }
}
