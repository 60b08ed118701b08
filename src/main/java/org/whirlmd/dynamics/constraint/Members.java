package org.whirlmd.dynamics.constraint;

import java.util.Arrays;
import java.util.List;
import org.whirlmd.dynamics.program.Atom;
import org.whirlmd.dynamics.program.Column;
import org.whirlmd.dynamics.program.Plan;
import org.whirlmd.dynamics.program.Vector;
import org.whirlmd.model.Atoms;
import org.whirlmd.model.Route;
import org.whirlmd.model.Vec3;
import org.whirlmd.model.WhirlException;

/** What the atoms of rigid bodies know during one run: their body and their offset. */
final class Members {
    /** For each atom as the run starts. The number of its body is negative if it is in none. */
    private final int[] ids, numbers;

    private final List<Column> offset;

    /** @param poses for each of the bodies' parts */
    Members(Plan plan, Bodies bodies, List<Pose> poses) {
        Atoms atoms = plan.atoms();
        ids = Arrays.copyOf(atoms.ids(), atoms.count());
        numbers = new int[ids.length];
        Arrays.fill(numbers, -1);
        double[][] offsets = new double[3][ids.length];
        bodies.parts().parallel().forEach(part -> {
            for (int atom : bodies.members[part]) {
                Vec3 own = poses.get(part).offset(atoms.unwrapped(atom, plan.box()));
                numbers[atom] = bodies.numbers[part];
                for (int axis = 0; axis < 3; axis++) {
                    offsets[axis][atom] = own.get(axis);
                }
            }
        });
        offset = Arrays.stream(offsets)
                .map(values -> plan.column(now -> Route.pick(values, formerIndices(now), 1)))
                .toList();
    }

    /** The number of each atom's body. */
    int[] numbers(Atoms now) {
        return Route.pick(numbers, formerIndices(now), 1);
    }

    /** Along the body's principal axes, from its centre of mass. */
    Vector offset(Atom atom) {
        return Vector.of(axis -> atom.get(offset.get(axis)));
    }

    /** Other atoms may be lost during the run, which keeps the order of the rest. */
    private int[] formerIndices(Atoms now) {
        int[] former = new int[now.count()];
        for (int old = 0, atom = 0; old < ids.length; old++) {
            if (atom < former.length && now.ids()[atom] == ids[old]) {
                former[atom++] = old;
            } else if (numbers[old] >= 0) {
                throw new WhirlException("Atom " + ids[old] + " of a rigid body left the box through a fixed boundary");
            }
        }
        return former;
    }
}
