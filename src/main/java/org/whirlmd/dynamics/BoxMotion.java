package org.whirlmd.dynamics;

import java.util.Optional;
import java.util.function.UnaryOperator;
import java.util.stream.IntStream;
import org.whirlmd.dynamics.program.Code;
import org.whirlmd.dynamics.program.Scalar;
import org.whirlmd.dynamics.program.Triangle;
import org.whirlmd.dynamics.program.Vector;
import org.whirlmd.model.Group;
import org.whirlmd.model.Vec3;

/** A change of the box: its new corner and edges, and the map x -> map x + shift that keeps fractions of the box. */
record BoxMotion(Vector corner, Triangle edges, Triangle map, Vector shift) {
    /** No change from the current box. */
    static BoxMotion start(Code code) {
        return new BoxMotion(code.corner(), code.edges(), Triangle.IDENTITY, Vector.ZERO);
    }

    /** The next change, from the box that this one leads to. */
    BoxMotion to(Vector nextCorner, Triangle nextEdges) {
        Triangle nextMap = nextEdges.times(edges.inverse());
        return new BoxMotion(nextCorner, nextEdges, nextMap, nextCorner.minus(nextMap.times(corner)));
    }

    /** The next change, which multiplies distances from the fixed point along each axis, and scales the chosen tilts. */
    BoxMotion dilated(Vector factors, BoxControl<?> control, UnaryOperator<Triangle> shear) {
        Vec3 fixed = control.fixedPoint();
        Vector offset =
                Vector.of(axis -> factors.get(axis).times(-fixed.get(axis)).plus(fixed.get(axis)));
        Triangle before = shear.apply(edges);
        Triangle after = shear.apply(Triangle.of(index -> before.get(index)
                .times(control.scaledTilts().contains(index) ? factors.get(BoxControl.edgeOf(index)) : Scalar.ONE)));
        Triangle nextEdges =
                Triangle.of(index -> index < 3 ? edges.get(index).times(factors.get(index)) : after.get(index));
        Vector nextCorner = corner.times(factors).plus(offset);
        boolean orthogonal =
                IntStream.range(3, 6).allMatch(tilt -> nextEdges.get(tilt).is(0));
        return orthogonal
                ? new BoxMotion(nextCorner, nextEdges, Triangle.diagonal(factors), offset)
                : to(nextCorner, nextEdges);
    }

    /** The atoms of the group, if there is one, keep their fractions of the box. The others stay where they are. */
    void apply(Code code, Optional<Group> carried) {
        leaveBehind(code, carried);
        carried.ifPresent(group -> carry(code, group));
        code.setBox(corner, edges);
    }

    /** Keeps the atoms outside the group where they are in the box, in whichever image of it the engine has them. */
    void leaveBehind(Code code, Optional<Group> carried) {
        if (!carried.equals(Optional.of(Group.ALL))) {
            Triangle change = edges.minus(code.edges());
            code.forEach(Group.ALL, atom -> {
                carried.ifPresent(group -> atom.onlyIf(atom.isIn(group).not()));
                atom.setPosition(atom.position().plus(change.times(atom.crossings())));
            });
        }
    }

    void carry(Code code, Group group) {
        code.carry(group, map, shift);
    }
}
