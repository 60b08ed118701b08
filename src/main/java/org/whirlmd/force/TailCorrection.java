package org.whirlmd.force;

import org.apache.commons.math3.analysis.integration.gauss.GaussIntegrator;
import org.apache.commons.math3.analysis.integration.gauss.GaussIntegratorFactory;
import org.whirlmd.model.Box;
import org.whirlmd.model.Tensor;

/**
 * What pairs beyond the cutoff would add in a uniform fluid. Both values are multiplied by the volume.
 *
 * @param virial the addition to each diagonal component of the virial
 */
public record TailCorrection(double energy, double virial) {
    public static final TailCorrection NONE = new TailCorrection(0, 0);

    private static final int NODES = 64;

    /** The integrals over all pairs beyond a cutoff, by Gauss's rule in cutoff / r. */
    static TailCorrection of(Formula formula, double cutoff, double pairs) {
        GaussIntegrator rule = new GaussIntegratorFactory().legendre(NODES, 0, 1);
        double energy = 0, virial = 0;
        for (int node = 0; node < NODES; node++) {
            double r = cutoff / rule.getPoint(node),
                    shell = 4 * Math.PI * r * r * rule.getWeight(node) * r * r / cutoff;
            double[] derivatives = formula.derivatives(r, 1);
            energy += shell * derivatives[0];
            virial -= shell * r * derivatives[1] / 3;
        }
        return new TailCorrection(pairs * energy, pairs * virial);
    }

    TailCorrection plus(TailCorrection other) {
        return new TailCorrection(energy + other.energy, virial + other.virial);
    }

    public double energyIn(Box box) {
        return energy / box.volume();
    }

    public Tensor virialIn(Box box) {
        return new Tensor(virial, virial, virial, 0, 0, 0).times(1 / box.volume());
    }
}
