package org.whirlmd.force;

import org.whirlmd.model.Box;
import org.whirlmd.model.Tensor;

/**
 * What pairs beyond the cutoff would add in a uniform fluid. Both values are multiplied by the volume.
 *
 * @param virial the addition to each diagonal component of the virial
 */
public record TailCorrection(double energy, double virial) {
    public static final TailCorrection NONE = new TailCorrection(0, 0);

    public double energyIn(Box box) {
        return energy / box.volume();
    }

    public Tensor virialIn(Box box) {
        return new Tensor(virial, virial, virial, 0, 0, 0).times(1 / box.volume());
    }
}
