package org.whirlmd.force;

import java.util.List;
import java.util.stream.Stream;
import org.whirlmd.model.Require;
import org.whirlmd.model.WhirlException;

/**
 * Water whose oxygen has its charge on a massless site M between the hydrogens, as in the TIP4P models. The ids of a
 * molecule's hydrogens must follow that of its oxygen. M is a fixed mix of the three positions, and its force is shared in
 * the same proportions. Feenstra, Hess and Berendsen, J. Comput. Chem. 20, 786 (1999).
 *
 * @param distance from the oxygen to M, when the molecule has the rest length of the bond type and the rest angle of the
 *     angle type
 */
public record FourSiteWater(int oxygenType, int hydrogenType, int bondType, int angleType, double distance) {
    public FourSiteWater {
        Require.notNegative(distance, "The distance from the oxygen to the M site");
        if (oxygenType == hydrogenType) {
            throw new WhirlException("The oxygen and the hydrogens of TIP4P water must have different atom types");
        }
    }

    List<String> arguments() {
        return Stream.of(oxygenType, hydrogenType, bondType, angleType, distance)
                .map(String::valueOf)
                .toList();
    }
}
