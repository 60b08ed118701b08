package org.whirlmd.force;

/**
 * What pairs beyond the cutoff would add in a uniform fluid. Both values are multiplied by the volume.
 *
 * @param virial the addition to each diagonal component of the virial
 */
public record TailCorrection(double energy, double virial) {
    public static final TailCorrection NONE = new TailCorrection(0, 0);
}
