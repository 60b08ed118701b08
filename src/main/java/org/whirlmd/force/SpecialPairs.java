package org.whirlmd.force;

import java.util.Set;
import org.whirlmd.model.Contribution;
import org.whirlmd.neighbor.Ties;

/**
 * What remains of the pairs that special bonds take out of the neighbour lists: their weighted energies, and the removal
 * of what a long-range solver counts for them. A charge's energy with itself is a pair too, at the distance zero.
 *
 * <p>{@code links} begins with the index of each atom's first <i>entry</i>, and one past the last. Two values for each
 * entry follow: the partner's index in the model, and where the curves' directory has the pair's van der Waals energy,
 * which that of unit charges follows.
 *
 * @hidden
 */
public final class SpecialPairs implements Addend {
    /** The bits of {@link #parts}. Without {@code FORCES} there are only energies. */
    public static final int VAN_DER_WAALS = 1, COULOMB = 2, FORCES = 4;

    /** A further bit, which tells the pairs of {@link FourSites} from those of the atoms. */
    static final int ON_SITES = 8;

    private static final double SECONDS_PER_ENTRY = 1.5e-8;

    final int[] links;
    /** For each entry, the product of the charges in units of a proton's. */
    final double[] products;

    private final int parts;
    private final CurveTable curves;

    SpecialPairs(int[] links, double[] products, int parts, CurveTable curves) {
        this.links = links;
        this.products = products;
        this.parts = parts;
        this.curves = curves;
    }

    public int[] links() {
        return links;
    }

    public int entries() {
        return products.length;
    }

    /** Which kinds of curves any entry has. */
    public int parts() {
        return parts;
    }

    /** What the kernels of 32 or 64 bits read. */
    public double[] table(int bits) {
        return curves.table(bits);
    }

    CurveTable curves() {
        return curves;
    }

    @Override
    public Set<Contribution> sources() {
        return Set.of(Contribution.PAIR);
    }

    @Override
    public void tell(int atoms, Ties ties) {
        for (int atom = 0; atom < atoms; atom++) {
            for (int entry = links[atom]; entry < links[atom + 1]; entry++) {
                ties.reads(atom, links[atoms + 1 + 2 * entry]);
            }
        }
    }

    @Override
    public double hostSeconds() {
        return (parts & FORCES) == 0 ? 0 : SECONDS_PER_ENTRY * entries();
    }
}
