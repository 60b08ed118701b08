package org.whirlmd.engine;

import java.util.List;
import java.util.function.IntBinaryOperator;
import org.whirlmd.force.LennardJonesTable;
import org.whirlmd.model.Atoms;
import org.whirlmd.model.Box;

/**
 * Everything that one run needs. The engine writes to {@code atoms} and to nothing else.
 *
 * @param masses by type, type 1 first
 * @param acceleration converts force over mass to velocity over time in the system's units
 * @param kinds from an atom's type and group bits, the type under which {@code masses} and {@code pairs} know it; groups
 *     that exclude pairs split a type into several
 * @param movingGroups atoms in any of these groups follow Newton's equations; the rest stay put
 * @param skinHint the neighbour-list skin that the user suggested
 * @param dropsLostAtoms whether an atom that crosses a fixed face is removed; if not, it stops the run
 * @param firstStep the number of the step that the atoms are at, for messages
 * @param steps how many steps are planned, which decides the back end and, at zero, forces double precision
 */
public record Job(
        Box box,
        Atoms atoms,
        List<Double> masses,
        double acceleration,
        LennardJonesTable pairs,
        IntBinaryOperator kinds,
        double timestep,
        int movingGroups,
        double skinHint,
        boolean dropsLostAtoms,
        long firstStep,
        long steps) {
    Job withAtoms(Atoms others) {
        return new Job(
                box,
                others,
                masses,
                acceleration,
                pairs,
                kinds,
                timestep,
                movingGroups,
                skinHint,
                dropsLostAtoms,
                firstStep,
                steps);
    }
}
