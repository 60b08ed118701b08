package org.whirlmd.dynamics.minimize;

import java.util.stream.IntStream;
import org.apache.commons.math3.linear.MatrixUtils;
import org.apache.commons.math3.linear.RealMatrix;
import org.jspecify.annotations.Nullable;
import org.whirlmd.dynamics.BoxControl;
import org.whirlmd.model.Box;
import org.whirlmd.model.Group;
import org.whirlmd.model.Tensor;
import org.whirlmd.model.Vec3;

/**
 * The part of a {@link BoxRelaxation} in one minimisation. The box has six coordinates, xx, yy, zz, xy, xz and yz: each is
 * an element of the matrix h of its edges, over the reference box's length along that element's row. Those without a
 * target feel no force, and if all lengths are coupled the first coordinate stands for them all.
 */
final class Enthalpy {
    private static final int[] ROW = {0, 1, 2, 0, 0, 1};
    /** Targets that differ by less than this from their mean are hydrostatic. */
    private static final double SAME_PRESSURE = 1e-6;

    private final BoxRelaxation settings;
    private final BoxControl<Double> control;
    private final double toEnergy;
    private final int dimension;
    private final boolean isotropic;
    private final double hydrostatic;
    private Box reference;
    /** Parrinello and Rahman's tensor, if the targets are not hydrostatic. */
    private @Nullable RealMatrix sigma;

    /** @param pressureUnit an energy per volume in pressure units */
    Enthalpy(BoxRelaxation settings, Box box, double pressureUnit) {
        this.settings = settings;
        control = settings.control;
        toEnergy = 1 / pressureUnit;
        dimension = box.dimension();
        isotropic = !control.tilts() && IntStream.range(0, dimension).allMatch(control.coupled()::contains);
        hydrostatic = IntStream.range(0, 3)
                .filter(control::has)
                .mapToDouble(this::target)
                .average()
                .orElse(0);
        reference = box;
        sigma = sigma();
    }

    int freedoms() {
        return isotropic ? 1 : control.tilts() ? 6 : 3;
    }

    Group dilated() {
        return control.dilated();
    }

    /** The longest step along a direction whose largest coordinate is this. */
    double reach(double pace) {
        return Math.min(1, settings.maxStrain / pace);
    }

    void iterated(int iterations, Box box) {
        if (settings.resetInterval > 0 && iterations % settings.resetInterval == 0) {
            reference = box;
            sigma = sigma();
        }
    }

    /** P (V - V0) + trace(sigma h' h) / 2, in energy units. */
    double work(Box box) {
        double strain = 0;
        if (sigma != null) {
            RealMatrix edges = edges(box);
            strain = sigma.multiply(edges.transpose()).multiply(edges).getTrace() / 2;
        }
        // Shrink-wrapping does no work.
        double swelling = IntStream.range(0, dimension)
                .filter(control::has)
                .mapToDouble(axis -> box.length(axis) / reference.length(axis))
                .reduce(1, (a, b) -> a * b);
        return toEnergy * (hydrostatic * (swelling - 1) * reference.volume() + strain);
    }

    /** The forces on the six coordinates. */
    double[] forces(Box box, Tensor virial) {
        double[] forces = new double[6];
        double[] parts = {virial.xx(), virial.yy(), virial.zz(), virial.xy(), virial.xz(), virial.yz()};
        double coupled = IntStream.range(0, dimension)
                .filter(control.coupled()::contains)
                .mapToDouble(axis -> parts[axis])
                .average()
                .orElse(0);
        RealMatrix pull = sigma == null ? null : edges(box).multiply(sigma);
        for (int index = 0; index < (isotropic ? 1 : 6); index++) {
            if (control.has(index)) {
                double excess = (control.coupled().contains(index) ? coupled : parts[index])
                        - (index < 3 ? toEnergy * hydrostatic * box.volume() : 0);
                double force = excess / box.length(BoxControl.edgeOf(index))
                        - (pull == null ? 0 : toEnergy * pull.getEntry(ROW[index], BoxControl.edgeOf(index)));
                forces[index] = (isotropic ? dimension : 1) * force * reference.length(ROW[index]);
            }
        }
        return forces;
    }

    /** A box after these changes to its coordinates. */
    Box changed(Box box, double[] changes) {
        Vec3 lo = box.lo(), hi = box.hi(), tilt = box.tilt(), still = control.fixedPoint();
        for (int axis = 0; axis < dimension; axis++) {
            double strain = changes[isotropic ? 0 : axis] * reference.length(axis) / box.length(axis);
            lo = lo.with(axis, lo.get(axis) + strain * (lo.get(axis) - still.get(axis)));
            hi = hi.with(axis, hi.get(axis) + strain * (hi.get(axis) - still.get(axis)));
        }
        for (int index = 3; index < 6; index++) {
            int along = BoxControl.edgeOf(index);
            double factor = control.scaledTilts().contains(index)
                    ? reference.tilt().get(index - 3) * hi.minus(lo).get(along) / reference.length(along)
                    : tilt.get(index - 3) + changes[index] * reference.length(ROW[index]);
            tilt = tilt.with(index - 3, factor);
        }
        return new Box(lo, hi, tilt, box.triclinic(), box.boundaries(), dimension);
    }

    private double target(int index) {
        return control.targets().getOrDefault(index, 0.0);
    }

    /**
     * V0 inv(h0) S inv(h0)'. In the reference box the stress then settles at S inv(h0)' diag(h0), plus the hydrostatic
     * part; S is the symmetric tensor for which the upper triangle of that is the target.
     */
    private @Nullable RealMatrix sigma() {
        RealMatrix stress = MatrixUtils.createRealMatrix(3, 3), inverse = MatrixUtils.createRealMatrix(3, 3);
        for (int axis = 0; axis < 3; axis++) {
            inverse.setColumn(
                    axis, components(reference.fractions(reference.lo().plus(Vec3.ZERO.with(axis, 1)))));
        }
        boolean deviates = false;
        // Each element depends on those to its right.
        for (int index : new int[] {2, 5, 1, 4, 3, 0}) {
            int row = ROW[index], column = BoxControl.edgeOf(index);
            double value = control.has(index) ? target(index) - (index < 3 ? hydrostatic : 0) : 0;
            deviates |= Math.abs(value) > SAME_PRESSURE;
            for (int right = column + 1; right < 3; right++) {
                value -= stress.getEntry(row, right) * inverse.getEntry(column, right) * reference.length(column);
            }
            stress.setEntry(row, column, value);
            stress.setEntry(column, row, value);
        }
        return deviates
                ? inverse.multiply(stress).multiply(inverse.transpose()).scalarMultiply(reference.volume())
                : null;
    }

    private static RealMatrix edges(Box box) {
        return MatrixUtils.createRealMatrix(
                        new double[][] {components(box.edge(0)), components(box.edge(1)), components(box.edge(2))})
                .transpose();
    }

    private static double[] components(Vec3 vector) {
        return new double[] {vector.x(), vector.y(), vector.z()};
    }
}
