package org.whirlmd.picture;

import java.util.List;
import java.util.stream.IntStream;
import org.whirlmd.model.Box;
import org.whirlmd.model.Require;
import org.whirlmd.model.Vec3;
import org.whirlmd.model.WhirlException;

/**
 * A parallel projection.
 *
 * @param center the point in the middle of the picture
 * @param toward the unit vector from there to the viewer
 * @param up the unit vector that points up in the picture
 * @param span the length that the picture's height covers
 */
public record View(Vec3 center, Vec3 toward, Vec3 up, double span) {
    public static final Vec3 MIDDLE = new Vec3(0.5, 0.5, 0.5);

    private static final double PARALLEL = 1e-9, MARGIN = 1.04;

    /**
     * Where the viewer stands.
     *
     * @param theta degrees from the z axis, 0 to 180
     * @param phi degrees around the z axis, from the x axis
     * @param up a direction that is to point up
     */
    public record Angle(double theta, double phi, Vec3 up) {
        /** Obliquely from above, or in 2-D straight down. */
        public static Angle usual(int dimension) {
            return dimension == 2 ? new Angle(0, 0, new Vec3(0, 1, 0)) : new Angle(60, 30, new Vec3(0, 0, 1));
        }

        public Angle {
            if (!(theta >= 0 && theta <= 180 && Double.isFinite(phi))) {
                throw new WhirlException(
                        "A view needs theta from 0 to 180 and a finite phi, not " + theta + " and " + phi);
            }
        }
    }

    /**
     * As LAMMPS frames a box: at a zoom of 1, the picture is twice as high as the box's greatest extent along an axis.
     *
     * @param center as fractions of those extents
     */
    public static View of(Box box, Angle angle, Vec3 center, double zoom) {
        Vec3 low = corners(box).stream().reduce(box.lo(), Vec3::min);
        Vec3 extent = corners(box).stream().reduce(box.lo(), Vec3::max).minus(low);
        Vec3 toward = direction(angle.theta, angle.phi);
        Vec3 right = angle.up.unit("The up vector").cross(toward);
        if (right.norm() < PARALLEL) {
            if (angle.theta % 180 != 0) {
                throw new WhirlException("The up vector of a picture must not lie along the line of sight");
            }
            // At a pole, the limit of views that come near it.
            right = direction(90, angle.phi + 90).times(Math.signum(angle.up.z()));
        }
        return new View(
                low.plus(extent.times(center)),
                toward,
                toward.cross(right).unit("The up vector"),
                2 * Math.max(extent.x(), Math.max(extent.y(), extent.z())) / Require.positive(zoom, "The zoom"));
    }

    /**
     * The usual angle, with the box as large as fits.
     *
     * @param aspect the picture's width over its height
     * @param overhang how far things may stick out of the box
     */
    public static View fitting(Box box, double aspect, double overhang) {
        View view = of(box, Angle.usual(box.dimension()), MIDDLE, 1);
        Vec3 center = box.point(MIDDLE);
        double reach = corners(box).stream()
                .map(corner -> corner.minus(center))
                .mapToDouble(arm -> Math.max(arm.dot(view.up) + overhang, (arm.dot(view.right()) + overhang) / aspect))
                .max()
                .orElseThrow();
        return new View(center, view.toward, view.up, 2 * MARGIN * reach);
    }

    Vec3 right() {
        return up.cross(toward);
    }

    /** Bit i of a corner's index says whether it lies at the far end of edge i. */
    static List<Vec3> corners(Box box) {
        return IntStream.range(0, 8)
                .mapToObj(bits -> box.point(new Vec3(bits & 1, (bits >> 1) & 1, bits >> 2)))
                .toList();
    }

    private static Vec3 direction(double theta, double phi) {
        double polar = Math.toRadians(theta), azimuth = Math.toRadians(phi);
        return new Vec3(Math.sin(polar) * Math.cos(azimuth), Math.sin(polar) * Math.sin(azimuth), Math.cos(polar));
    }
}
