package org.whirlmd.analysis;

import java.util.function.IntPredicate;
import java.util.function.IntUnaryOperator;
import org.jspecify.annotations.Nullable;
import org.whirlmd.model.Box;
import org.whirlmd.model.Require;
import org.whirlmd.model.Vec3;
import org.whirlmd.model.WhirlException;

/**
 * Shells of equal thickness around a point, or, with slices, rings around a line along their axis. Numbers run fastest
 * along the line. A bin's coordinates are its radius and, with slices, its place along the line.
 *
 * @param reduced whether the centre is in fractions of the box's edges, and radii in fractions of the first edge across the line
 * @param discards whether atoms outside the radii are in no bin, rather than in the nearest
 * @param periodic whether distances are to the nearest image of the centre
 */
public record RadialBins(
        @Nullable Slices slices,
        Vec3 center,
        double inner,
        double outer,
        int shells,
        boolean reduced,
        boolean discards,
        boolean periodic)
        implements ChunkScheme {
    public RadialBins {
        Require.notNegative(inner, "The inner radius");
        Require.positive(outer - inner, "The outer radius less the inner");
        Require.positive(shells, "The number of radial bins");
    }

    @Override
    public int coordinates() {
        return slices == null ? 1 : 2;
    }

    @Override
    public Partition partition(Snapshot now, IntPredicate eligible) {
        Box box = now.box();
        Slices.requireReducedIfTilted(box, reduced);
        int line = slices == null ? -1 : slices.axis();
        double unit = reduced ? box.length(line == 0 ? 1 : 0) : 1;
        for (int axis = 0; periodic && axis < box.dimension(); axis++) {
            if (axis != line && box.isPeriodic(axis) && outer * unit > box.length(axis) / 2) {
                throw new WhirlException("With periodic distances, the outer radius must be at most half the box");
            }
        }
        return new Shells(
                slices == null ? null : slices.in(box),
                reduced ? box.point(center) : center,
                inner * unit,
                (outer - inner) * unit / shells,
                this);
    }

    private record Shells(Slices.@Nullable Stack stack, Vec3 center, double inner, double thickness, RadialBins bins)
            implements Partition {
        @Override
        public int count() {
            return Require.between((long) bins.shells * slices(), 1, Integer.MAX_VALUE, "The number of bins");
        }

        @Override
        public IntUnaryOperator chunks(Snapshot now) {
            Box box = now.box();
            double[] positions = now.atoms().positions();
            return atom -> {
                Vec3 point = Vec3.at(positions, atom);
                int slice = stack == null ? 0 : stack.slice(box, point);
                double shell = Math.floor((distance(box, point) - inner) / thickness);
                boolean outside = slice < 0 || (bins.discards && (shell < 0 || shell >= bins.shells));
                return outside ? 0 : Math.clamp((long) shell, 0, bins.shells - 1) * slices() + slice + 1;
            };
        }

        private double distance(Box box, Vec3 point) {
            Vec3 arm = point.minus(center);
            for (int axis = 2; axis >= 0; axis--) {
                if (axis >= box.dimension()
                        || (stack != null && axis == stack.slices().axis())) {
                    arm = arm.with(axis, 0);
                } else if (bins.periodic && box.isPeriodic(axis)) {
                    arm = arm.minus(box.edge(axis).times(Math.rint(arm.get(axis) / box.length(axis))));
                }
            }
            return (stack == null ? arm : arm.with(stack.slices().axis(), 0)).norm();
        }

        @Override
        public double[] center(int chunk) {
            double radius = innerRadius(chunk) + thickness / 2;
            return stack == null ? new double[] {radius} : new double[] {radius, stack.center((chunk - 1) % slices())};
        }

        @Override
        public double volume(int chunk, Box box) {
            double from = innerRadius(chunk), to = from + thickness;
            return stack == null
                    ? Shell.size(box.dimension(), from, to)
                    : Shell.size(2, from, to)
                            * stack.share(box)
                            * box.length(stack.slices().axis());
        }

        private double innerRadius(int chunk) {
            int shell = (chunk - 1) / slices();
            return inner + shell * thickness;
        }

        private int slices() {
            return stack == null ? 1 : stack.count();
        }
    }
}
