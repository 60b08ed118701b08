package org.whirlmd.force;

import java.util.List;
import java.util.stream.DoubleStream;
import org.jspecify.annotations.Nullable;

/** A formula up to a cutoff. */
final class FormulaCurve implements Curve {
    private final List<?> identity;
    private final Formula formula;
    private final double cutoff;
    private final double shift;
    private final List<Double> joints;

    /**
     * @param source whatever decides the formula, which cannot be compared itself
     * @param shifted whether a constant makes the energy zero at the cutoff
     */
    FormulaCurve(Object source, Formula formula, double cutoff, boolean shifted, List<Double> joints) {
        this.identity = List.of(source, cutoff, shifted);
        this.formula = formula;
        this.cutoff = cutoff;
        this.shift = shifted && cutoff > 0 ? formula.derivatives(cutoff, 1)[0] : 0;
        this.joints = joints;
    }

    @Override
    public double cutoff() {
        return cutoff;
    }

    @Override
    public Point inside(double distance) {
        double[] derivatives = formula.derivatives(distance, 1);
        return new Point(derivatives[0] - shift, derivatives[1]);
    }

    @Override
    public DoubleStream joints() {
        return joints.stream().mapToDouble(Double::doubleValue);
    }

    @Override
    public boolean equals(@Nullable Object other) {
        return other instanceof FormulaCurve curve && identity.equals(curve.identity);
    }

    @Override
    public int hashCode() {
        return identity.hashCode();
    }
}
