package org.whirlmd.analysis;

import java.util.function.IntFunction;
import java.util.function.IntToDoubleFunction;
import org.whirlmd.model.Atoms;
import org.whirlmd.model.Box;
import org.whirlmd.model.Group;
import org.whirlmd.model.Vec3;

/** The centre of mass of a group, with crossings of periodic boundaries undone. That of an empty group is zero. */
public record CenterOfMass(Group group) implements Quantity {
    @Override
    public Layout layout() {
        return Layout.NONE.withVector(3);
    }

    @Override
    public double[] vector(Snapshot now) {
        Vec3 center = of(now, group);
        return new double[] {center.x(), center.y(), center.z()};
    }

    static Vec3 of(Snapshot now, Group group) {
        return average(now, group, unwrapped(now));
    }

    static IntFunction<Vec3> unwrapped(Snapshot now) {
        Atoms atoms = now.atoms();
        Box box = now.box();
        return atom -> atoms.unwrapped(atom, box);
    }

    static Vec3 average(Snapshot now, Group group, IntFunction<Vec3> vectors) {
        IntToDoubleFunction masses = now.masses();
        double[] sums = Sums.over(now.atoms(), group, 4, (atom, partial) -> {
            Sums.addVector(partial, 0, vectors.apply(atom).times(masses.applyAsDouble(atom)));
            partial[3] += masses.applyAsDouble(atom);
        });
        return sums[3] > 0 ? Vec3.at(sums, 0).times(1 / sums[3]) : Vec3.ZERO;
    }
}
