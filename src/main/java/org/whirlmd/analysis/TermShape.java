package org.whirlmd.analysis;

import java.util.stream.IntStream;
import org.whirlmd.model.AtomIndex;
import org.whirlmd.model.Atoms;
import org.whirlmd.model.Box;
import org.whirlmd.model.Group;
import org.whirlmd.model.Terms;
import org.whirlmd.model.Vec3;

/** One bonded term at one step. Its atoms are joined by way of their nearest images. */
public record TermShape(Atoms atoms, Box box, Terms terms, AtomIndex index, int term) {
    public int type() {
        return terms.types()[term];
    }

    public boolean isOn() {
        return !terms.switchedOff().get(term);
    }

    /** The id of one of its atoms, counted from 0. */
    public int id(int place) {
        return terms.atomIds()[term * terms.kind().atoms() + place];
    }

    /** The position of one of its atoms less that of the next. */
    public Vec3 link(int place) {
        return box.nearestImage(position(place).minus(position(place + 1)));
    }

    /** The length of a bond, or an angle in radians. That of four atoms is 0 for cis, and has IUPAC's sign. */
    public double size() {
        Vec3 first = link(0);
        return switch (terms.kind()) {
            case BOND -> first.norm();
            case ANGLE -> Math.atan2(first.cross(link(1)).norm(), -first.dot(link(1)));
            case DIHEDRAL, IMPROPER -> {
                Vec3 axis = link(1), normal = axis.cross(link(2));
                yield Math.atan2(
                        -axis.norm() * first.dot(normal), first.cross(axis).dot(normal));
            }
        };
    }

    boolean isIn(Group group) {
        return IntStream.range(0, terms.kind().atoms()).allMatch(place -> group.contains(atoms, atom(place)));
    }

    private Vec3 position(int place) {
        return Vec3.at(atoms.positions(), atom(place));
    }

    private int atom(int place) {
        return index.ofBonded(id(place));
    }
}
