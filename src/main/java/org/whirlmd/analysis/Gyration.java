package org.whirlmd.analysis;

import java.util.Arrays;
import java.util.function.IntFunction;
import java.util.function.IntToDoubleFunction;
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
        Vec3 center = CenterOfMass.of(now, group);
        IntFunction<Vec3> positions = CenterOfMass.unwrapped(now);
        IntToDoubleFunction masses = now.masses();
        double[] sums = Sums.over(now.atoms(), group, 7, (atom, partial) -> {
            Sums.addOuter(partial, positions.apply(atom).minus(center), masses.applyAsDouble(atom));
            partial[6] += masses.applyAsDouble(atom);
        });
        return Sums.scaled(Arrays.copyOf(sums, 6), sums[6] > 0 ? 1 / sums[6] : 0);
    }
}
