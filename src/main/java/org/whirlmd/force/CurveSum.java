package org.whirlmd.force;

import java.util.List;
import java.util.Optional;
import java.util.stream.DoubleStream;

/** Curves laid over one another, each with its own cutoff. */
record CurveSum(List<Curve> parts) implements Curve {
    /** No interaction. */
    static final Curve NONE = new CurveSum(List.of());

    @Override
    public double cutoff() {
        double longest = 0;
        for (Curve part : parts) {
            longest = Math.max(longest, part.cutoff());
        }
        return longest;
    }

    @Override
    public Point inside(double distance) {
        double value = 0, slope = 0;
        for (Curve part : parts) {
            Point point = part.at(distance);
            value += point.value();
            slope += point.slope();
        }
        return new Point(value, slope);
    }

    @Override
    public DoubleStream joints() {
        return parts.stream()
                .flatMapToDouble(part -> DoubleStream.concat(part.joints(), DoubleStream.of(part.cutoff())));
    }

    @Override
    public Optional<Mesh> mesh() {
        return parts.stream().flatMap(part -> part.mesh().stream()).findFirst();
    }

    @Override
    public Optional<String> limit() {
        return parts.stream().flatMap(part -> part.limit().stream()).findFirst();
    }
}
