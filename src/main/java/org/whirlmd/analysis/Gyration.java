package org.whirlmd.analysis;

import java.util.function.IntFunction;
import java.util.function.IntToDoubleFunction;
import org.whirlmd.model.Body;
import org.whirlmd.model.Group;
import org.whirlmd.model.Tensor;
import org.whirlmd.model.Vec3;

/**
 * The radius of gyration of a group, Rg^2 = sum(m |r - c|^2) / sum(m) about its centre of mass c. The vector is the
 * tensor whose trace is Rg^2, as xx, yy, zz, xy, xz, yz.
 */
public record Gyration(Group group) implements Quantity {
    @Override
    public Layout layout() {
        return Layout.SCALAR.withVector(6);
    }

    @Override
    public double scalar(Snapshot now) {
        return Math.sqrt(Tensor.at(now.vector(this), 0).trace());
    }

    @Override
    public double[] vector(Snapshot now) {
        Body body = now.body(group);
        IntFunction<Vec3> arms = body.arms();
        IntToDoubleFunction masses = now.masses();
        double[] sums = Sums.over(
                now.atoms(),
                group,
                6,
                (atom, partial) -> Tensor.addOuter(partial, arms.apply(atom), masses.applyAsDouble(atom)));
        return body.count() == 0 ? sums : Sums.scaled(sums, 1 / body.mass());
    }
}
