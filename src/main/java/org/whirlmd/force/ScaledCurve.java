package org.whirlmd.force;

import java.util.Optional;
import java.util.stream.DoubleStream;

/** A multiple of a curve. */
record ScaledCurve(Curve curve, double factor) implements Curve {
    @Override
    public double cutoff() {
        return curve.cutoff();
    }

    @Override
    public Point inside(double distance) {
        return curve.inside(distance).times(factor);
    }

    @Override
    public DoubleStream joints() {
        return curve.joints();
    }

    @Override
    public Optional<Mesh> mesh() {
        return curve.mesh();
    }

    @Override
    public Optional<String> limit() {
        return curve.limit();
    }
}
