package org.whirlmd.dynamics.constraint;

import java.util.List;
import org.apache.commons.math3.geometry.euclidean.threed.Rotation;
import org.apache.commons.math3.geometry.euclidean.threed.Vector3D;
import org.apache.commons.math3.linear.EigenDecomposition;
import org.apache.commons.math3.linear.MatrixUtils;
import org.whirlmd.model.Body;
import org.whirlmd.model.Tensor;
import org.whirlmd.model.Vec3;

/**
 * A rigid body as its atoms define it.
 *
 * @param moments the principal moments of inertia, in 3-D the greatest first; zero for an axis that it cannot turn about
 * @param axes takes a vector from the principal axes to those of space
 */
record Pose(int members, double mass, Vec3 center, Vec3 velocity, Vec3 momentum, Vec3 moments, Rotation axes) {
    /** Moments that differ by less than this share of their sum are equal. */
    private static final double TIED = 1e-9;

    /** Two directions that are unrelated to any lattice. */
    private static final List<Vector3D> GUIDES =
            List.of(new Vector3D(1, Math.PI / 10, Math.E / 20), new Vector3D(-Math.E / 10, 1, Math.PI / 17));

    /** @param rotations about how many axes it can turn */
    static Pose of(Body body, int rotations) {
        Tensor inertia = body.inertia();
        Vec3 moments = new Vec3(0, 0, rotations * inertia.zz());
        Rotation axes = Rotation.IDENTITY;
        if (rotations > 1) {
            Tensor unit = inertia.times(1 / inertia.trace());
            EigenDecomposition eigen = new EigenDecomposition(MatrixUtils.createRealMatrix(new double[][] {
                {unit.xx(), unit.xy(), unit.xz()}, {unit.xy(), unit.yy(), unit.yz()}, {unit.xz(), unit.yz(), unit.zz()}
            }));
            moments = Vec3.at(eigen.getRealEigenvalues(), 0).times(inertia.trace());
            moments = rotations == 3 ? moments : moments.with(2, 0);
            axes = new Rotation(Vector3D.PLUS_I, Vector3D.PLUS_J, axis(eigen, 0), axis(eigen, 1));
        }
        return new Pose(
                body.count(), body.mass(), body.center(), body.velocity(), body.angularMomentum(), moments, axes);
    }

    /** Zero where the moment is. */
    Vec3 inverseMoments() {
        return new Vec3(inverse(moments.x()), inverse(moments.y()), inverse(moments.z()));
    }

    /** A component of the {@link Quaternion}. The library's own is that of the inverse rotation. */
    double orientation(int component) {
        return new double[] {-axes.getQ0(), axes.getQ1(), axes.getQ2(), axes.getQ3()}[component];
    }

    /** An unwrapped position along the principal axes, from the centre of mass. */
    Vec3 offset(Vec3 position) {
        Vec3 arm = position.minus(center);
        return Vec3.at(
                axes.applyInverseTo(new Vector3D(arm.x(), arm.y(), arm.z())).toArray(), 0);
    }

    /**
     * Rounding decides an eigenvector's sign, and its direction among equal moments. Noise and the splitting's error would
     * show that, so an axis is instead the projection of a fixed direction onto all that it could be.
     */
    private static Vector3D axis(EigenDecomposition eigen, int index) {
        Vector3D axis = Vector3D.ZERO;
        for (int other = 0; other < 3; other++) {
            if (Math.abs(eigen.getRealEigenvalue(other) - eigen.getRealEigenvalue(index)) < TIED) {
                Vector3D along = new Vector3D(eigen.getEigenvector(other).toArray());
                axis = axis.add(along.dotProduct(GUIDES.get(index)), along);
            }
        }
        return axis;
    }

    private static double inverse(double moment) {
        return moment > 0 ? 1 / moment : 0;
    }
}
