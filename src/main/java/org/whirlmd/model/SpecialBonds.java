package org.whirlmd.model;

import java.util.List;

/**
 * The factors on the pair energy of atoms that are one, two and three bonds apart: 1-2, 1-3 and 1-4 neighbours.
 *
 * @param vanDerWaals three weights from 0 to 1, as is {@code coulomb}
 * @param needsAngle whether a 1-3 pair is weighted only if an angle or dihedral has it
 * @param needsDihedral whether a 1-4 pair is weighted only if a dihedral has it
 */
public record SpecialBonds(List<Double> vanDerWaals, List<Double> coulomb, boolean needsAngle, boolean needsDihedral) {
    public static final int SHELLS = 3;
    /** No pair forces within three bonds. */
    public static final SpecialBonds DEFAULT =
            new SpecialBonds(List.of(0.0, 0.0, 0.0), List.of(0.0, 0.0, 0.0), false, false);

    /** For bead-spring chains: no pair forces between bonded atoms, and full ones between all others. */
    public static final SpecialBonds FENE =
            new SpecialBonds(List.of(0.0, 1.0, 1.0), List.of(0.0, 1.0, 1.0), false, false);

    public SpecialBonds {
        vanDerWaals = requireWeights(vanDerWaals);
        coulomb = requireWeights(coulomb);
    }

    /** Checks three weights, and returns a copy. */
    public static List<Double> requireWeights(List<Double> weights) {
        if (weights.size() != SHELLS) {
            throw new WhirlException("Special bonds need three weights of each kind");
        }
        for (double weight : weights) {
            if (!(weight >= 0 && weight <= 1)) {
                throw new WhirlException("A weight of special_bonds must be from 0 to 1, not " + weight);
            }
        }
        return List.copyOf(weights);
    }

    /** Whether both weights are zero for atoms that are this many bonds apart, from 1 to 3. */
    public boolean silences(int bonds) {
        return vanDerWaals.get(bonds - 1) == 0 && coulomb.get(bonds - 1) == 0;
    }
}
