package org.whirlmd.force.kspace;

import java.util.Optional;
import org.whirlmd.model.Atoms;
import org.whirlmd.model.Box;
import org.whirlmd.model.Deal;
import org.whirlmd.model.Shares;

/**
 * The particle-particle particle-mesh sum: charges are spread over a mesh, which is transformed, multiplied by the
 * influence function, transformed back, and interpolated.
 *
 * @param order how many points along each edge a charge touches
 * @param interpolatesPotential whether forces are the gradient of one interpolated field, and not three of their own
 * @hidden
 */
public record ParticleMesh(Splitting splitting, Counts size, int order, boolean interpolatesPotential, int atoms)
        implements LongRange {
    /** The code of the fault of too much charge at one point of a fixed-point mesh. */
    public static final int OVERFULL = 30;

    public int points() {
        return (int) size.product();
    }

    /** How many real fields are interpolated. */
    public int fields() {
        return interpolatesPotential ? 1 : 3;
    }

    /** How many complex meshes hold those. */
    public int pairs() {
        return (fields() + 1) / 2;
    }

    /** The most charge, in units of the largest, that a point of a fixed-point mesh must hold. */
    public double capacity() {
        return Math.min(2.0 * atoms + 2, Math.max(128, 16.0 * atoms / points()));
    }

    @Override
    public boolean mayFail() {
        return true;
    }

    @Override
    public Optional<String> fault(int code, int atom, Atoms all) {
        return code == OVERFULL
                ? Optional.of("Too much charge has gathered at one point of the kspace mesh of " + size
                        + ": set a finer one with kspace_modify mesh")
                : Optional.empty();
    }

    @Override
    public void apportion(Box box, Atoms all, Deal.Dealer dealer, Shares shares) {
        MeshShares.apportion(this, box, all, dealer, shares);
    }

    @Override
    public double hostSeconds() {
        return 1e-9 * order * order * order * atoms + 40e-9 * (double) size.product();
    }

    @Override
    public boolean booksTotals() {
        return true;
    }
}
