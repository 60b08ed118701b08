package org.whirlmd.script;

import org.whirlmd.model.WhirlException;

/** {@code special_bonds}. Atoms of style atomic have no bonds, so its weights apply to no pair and are only checked. */
final class SpecialBondsCommand {
    private static final int NEIGHBOR_SHELLS = 3;

    private SpecialBondsCommand() {}

    static void register(Commands commands) {
        commands.add("special_bonds", (state, arguments) -> check(arguments))
                .keywords(
                        "No effect without bonds: `amber charmm dreiding fene lj/coul lj coul angle dihedral one/five`");
    }

    private static void check(Arguments arguments) {
        do {
            String keyword = arguments.choice(
                    "keyword",
                    "amber",
                    "charmm",
                    "dreiding",
                    "fene",
                    "lj/coul",
                    "lj",
                    "coul",
                    "angle",
                    "dihedral",
                    "one/five");
            switch (keyword) {
                case "lj/coul", "lj", "coul" -> {
                    for (int shell = 0; shell < NEIGHBOR_SHELLS; shell++) {
                        double weight = arguments.real("weight");
                        if (weight < 0 || weight > 1) {
                            throw new WhirlException("A weight of special_bonds must be from 0 to 1, not " + weight);
                        }
                    }
                }
                case "angle", "dihedral", "one/five" -> arguments.flag(keyword + " value");
                default -> {}
            }
        } while (arguments.hasNext());
    }
}
