package org.whirlmd.force;

import java.util.List;
import java.util.OptionalInt;
import java.util.stream.Stream;
import org.whirlmd.model.AtomSystem;
import org.whirlmd.model.Require;
import org.whirlmd.model.TermKind;
import org.whirlmd.model.Topology;
import org.whirlmd.model.TypeLabels;
import org.whirlmd.model.WhirlException;

/**
 * Water whose oxygen has its charge on a massless site M between the hydrogens, as in the TIP4P models. The ids of a
 * molecule's hydrogens must follow that of its oxygen. M is a fixed mix of the three positions, and its force is shared in
 * the same proportions. Feenstra, Hess and Berendsen, J. Comput. Chem. 20, 786 (1999).
 *
 * @param types those of the oxygen, the hydrogens, their bonds and their angle: each a number, or a label that must exist
 *     once a run starts
 * @param distance from the oxygen to M, when the molecule has the rest length of the bond type and the rest angle of the
 *     angle type
 */
public record FourSiteWater(List<String> types, double distance) {
    public static final int TYPES = 4;

    public FourSiteWater {
        types = List.copyOf(types);
        Require.between(types.size(), TYPES, TYPES, "The number of types of TIP4P water");
        Require.notNegative(distance, "The distance from the oxygen to the M site");
        for (String type : types) {
            if (!TypeLabels.isLabel(type) && !type.matches("[1-9]\\d{0,8}")) {
                throw new WhirlException("A type must be a positive whole number or a label, not " + type);
            }
        }
        if (types.get(0).equals(types.get(1))) {
            throw new WhirlException("The oxygen and the hydrogens of TIP4P water must have different atom types");
        }
    }

    public FourSiteWater(int oxygenType, int hydrogenType, int bondType, int angleType, double distance) {
        this(
                Stream.of(oxygenType, hydrogenType, bondType, angleType)
                        .map(String::valueOf)
                        .toList(),
                distance);
    }

    /** Like the other three, it is 0 while the type is known only by its label. */
    public int oxygenType() {
        return number(0);
    }

    public int hydrogenType() {
        return number(1);
    }

    public int bondType() {
        return number(2);
    }

    public int angleType() {
        return number(3);
    }

    /** The type of the hydrogens, if it is a number or a label that exists by now. */
    public OptionalInt hydrogenType(TypeLabels labels) {
        return hydrogenType() > 0 ? OptionalInt.of(hydrogenType()) : labels.type(types.get(1));
    }

    /** With numbers in place of labels. */
    FourSiteWater numbered(AtomSystem system) {
        Topology topology = system.topology();
        return new FourSiteWater(
                number(0, system.labels()),
                number(1, system.labels()),
                number(2, topology.of(TermKind.BOND).labels()),
                number(3, topology.of(TermKind.ANGLE).labels()),
                distance);
    }

    private int number(int place, TypeLabels labels) {
        return number(place) > 0 ? number(place) : labels.requireType(types.get(place));
    }

    private int number(int place) {
        return TypeLabels.isLabel(types.get(place)) ? 0 : Integer.parseInt(types.get(place));
    }

    List<String> arguments() {
        return Stream.concat(types.stream(), Stream.of(Double.toString(distance)))
                .toList();
    }
}
