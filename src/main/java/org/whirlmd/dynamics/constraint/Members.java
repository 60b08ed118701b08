package org.whirlmd.dynamics.constraint;

import java.util.Arrays;
import java.util.List;
import java.util.function.BiConsumer;
import java.util.stream.IntStream;
import org.whirlmd.dynamics.program.Atom;
import org.whirlmd.dynamics.program.Code;
import org.whirlmd.dynamics.program.Column;
import org.whirlmd.dynamics.program.Plan;
import org.whirlmd.dynamics.program.Row;
import org.whirlmd.dynamics.program.Scalar;
import org.whirlmd.dynamics.program.Vector;
import org.whirlmd.model.Atoms;
import org.whirlmd.model.Group;
import org.whirlmd.model.Vec3;
import org.whirlmd.model.WhirlException;

/** What the atoms of rigid bodies know during one run: their body, their place among all members, and their offset. */
final class Members {
    private final Group group;
    private final int[] ids;

    /** For each atom as the run starts; negative if it is in no body. */
    private final double[] bodyIndices;

    private final Column body, rank;
    private final List<Column> offset;

    Members(Plan plan, Group group, Bodies bodies, List<Pose> poses) {
        this.group = group;
        Atoms atoms = plan.atoms();
        ids = Arrays.copyOf(atoms.ids(), atoms.count());
        bodyIndices = new double[ids.length];
        Arrays.fill(bodyIndices, -1);
        double[] ranks = new double[ids.length];
        double[][] offsets = new double[3][ids.length];
        IntStream.range(0, bodies.count()).parallel().forEach(index -> {
            for (int place = bodies.starts[index]; place < bodies.starts[index + 1]; place++) {
                int atom = bodies.excerpt.placeOf(bodies.members[place]) - atoms.firstPlace();
                if (atom < 0 || atom >= ids.length) {
                    continue;
                }
                Vec3 own = poses.get(index).offset(atoms.unwrapped(atom, plan.box()));
                bodyIndices[atom] = index;
                ranks[atom] = place;
                for (int axis = 0; axis < 3; axis++) {
                    offsets[axis][atom] = own.get(axis);
                }
            }
        });
        body = column(plan, bodyIndices);
        rank = column(plan, ranks);
        offset = Arrays.stream(offsets).map(values -> column(plan, values)).toList();
    }

    /** Does something to each member, given its body's row. */
    void forEach(Code code, BiConsumer<Atom, Row> action) {
        code.forEach(group, atom -> {
            Scalar index = atom.get(body);
            atom.onlyIf(Scalar.of(-1).below(index));
            action.accept(atom, atom.row(index));
        });
    }

    /** The atom's own row in a table with one for each member, body after body. */
    Row row(Atom atom) {
        return atom.row(atom.get(rank));
    }

    /** Along the body's principal axes, from its centre of mass. */
    Vector offset(Atom atom) {
        return Vector.of(axis -> atom.get(offset.get(axis)));
    }

    /** Other atoms may be lost during the run, which keeps the order of the rest. */
    private Column column(Plan plan, double[] values) {
        return plan.column(atoms -> {
            double[] kept = new double[atoms.count()];
            for (int old = 0, atom = 0; old < ids.length; old++) {
                if (atom < kept.length && atoms.ids()[atom] == ids[old]) {
                    kept[atom++] = values[old];
                } else if (bodyIndices[old] >= 0) {
                    throw new WhirlException(
                            "Atom " + ids[old] + " of a rigid body left the box through a fixed boundary");
                }
            }
            return kept;
        });
    }
}
