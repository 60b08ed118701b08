package org.whirlmd;

import java.util.function.IntFunction;
import org.whirlmd.model.AtomSystem;
import org.whirlmd.model.Atoms;
import org.whirlmd.model.Box;
import org.whirlmd.model.Vec3;
import org.whirlmd.model.WhirlException;

/** Copies a vector of every atom between the model and flat arrays that are in the order of the ids. */
final class AtomVectors {
    private final AtomSystem system;
    final Atoms atoms;
    private final int[] order;

    AtomVectors(AtomSystem system) {
        this.system = system;
        atoms = system.atoms();
        order = atoms.orderById();
    }

    double[] gather(IntFunction<Vec3> ofAtom) {
        double[] values = new double[3 * order.length];
        for (int rank = 0; rank < order.length; rank++) {
            ofAtom.apply(order[rank]).store(values, rank);
        }
        return values;
    }

    void setVelocities(double[] values) {
        check(values, "velocities");
        for (int rank = 0; rank < order.length; rank++) {
            Vec3.at(values, rank).store(atoms.velocities(), order[rank]);
        }
    }

    /** Each atom takes the image flags that make its move shortest, so wrapped and unwrapped positions both serve. */
    void setPositions(double[] values) {
        check(values, "positions");
        Box box = system.box();
        for (int rank = 0; rank < order.length; rank++) {
            Vec3 position = Vec3.at(values, rank);
            Vec3 boxes = box.fractions(
                    box.lo().plus(atoms.unwrapped(order[rank], box).minus(position)));
            for (int axis = 0; axis < box.dimension(); axis++) {
                atoms.images()[3 * order[rank] + axis] = box.isPeriodic(axis) ? (int) Math.rint(boxes.get(axis)) : 0;
            }
            position.store(atoms.positions(), order[rank]);
        }
        system.wrap();
    }

    private void check(double[] values, String what) {
        if (values.length != 3L * order.length) {
            throw new WhirlException("The " + what + " of " + order.length + " atoms need " + 3L * order.length
                    + " values, but the array has " + values.length);
        }
        for (int index = 0; index < values.length; index++) {
            if (!Double.isFinite(values[index])) {
                throw new WhirlException("The " + what + " must be finite, but atom " + atoms.ids()[order[index / 3]]
                        + " has " + values[index]);
            }
        }
    }
}
