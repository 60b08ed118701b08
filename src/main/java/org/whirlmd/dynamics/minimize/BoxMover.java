package org.whirlmd.dynamics.minimize;

import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.stream.IntStream;
import org.whirlmd.dynamics.program.Code;
import org.whirlmd.dynamics.program.Column;
import org.whirlmd.dynamics.program.Plan;
import org.whirlmd.dynamics.program.Triangle;
import org.whirlmd.dynamics.program.Vector;
import org.whirlmd.model.Atoms;
import org.whirlmd.model.Box;
import org.whirlmd.model.Group;

/** Gives the box a new shape, and takes the atoms along. */
final class BoxMover {
    private static final int CORNER = 0, EDGES = 3;

    private final Enthalpy enthalpy;
    private final Port target;
    /** For the atoms that stay put: by how many edges wrapping has shifted each since the start. */
    private final List<Column> wraps;

    BoxMover(Plan plan, Enthalpy enthalpy) {
        this.enthalpy = enthalpy;
        target = new Port(plan, 9);
        wraps = enthalpy.dilated().equals(Group.ALL)
                ? List.of()
                : IntStream.range(0, 3).mapToObj(axis -> wraps(plan, axis)).toList();
    }

    /** Sets the shape for the next routine: a box with these changes to its {@link Enthalpy coordinates}. */
    void aim(Box start, double[] changes) {
        Box box = enthalpy.changed(start, changes);
        box.lo().store(target.values, 0);
        box.hi().minus(box.lo()).store(target.values, 1);
        box.tilt().store(target.values, 2);
    }

    void record(Code code) {
        Vector corner = Vector.of(axis -> target.get(CORNER + axis));
        Triangle edges = Triangle.of(index -> target.get(EDGES + index));
        Triangle map = code.let(edges.times(code.edges().inverse()));
        code.mapPositions(enthalpy.dilated(), map, code.let(corner.minus(map.times(code.corner()))));
        if (!wraps.isEmpty()) {
            Triangle growth = code.let(edges.minus(code.edges()));
            code.forEach(Group.ALL, atom -> {
                atom.onlyIf(atom.isIn(enthalpy.dilated()).not());
                atom.setPosition(atom.position().plus(growth.times(Vector.of(axis -> atom.get(wraps.get(axis))))));
            });
        }
        code.setBox(corner, edges);
    }

    /** The same image of an atom must stay put throughout, or going back along a line would not restore the energy. */
    private static Column wraps(Plan plan, int axis) {
        Atoms first = plan.atoms();
        Map<Integer, Integer> images = new HashMap<>();
        for (int atom = 0; atom < first.count(); atom++) {
            images.put(first.ids()[atom], first.images()[3 * atom + axis]);
        }
        return plan.column(atoms -> IntStream.range(0, atoms.count())
                .mapToDouble(
                        atom -> Objects.requireNonNull(images.get(atoms.ids()[atom])) - atoms.images()[3 * atom + axis])
                .toArray());
    }
}
