package org.whirlmd.dynamics.constraint;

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
record Pose(double mass, Vec3 center, Vec3 velocity, Vec3 momentum, Vec3 moments, Rotation axes) {
    static Pose of(Bodies bodies, int index) {
        Body body = bodies.get(index);
        Tensor inertia = body.inertia();
        int rotations = bodies.rotations(index, inertia);
        Vec3 moments = new Vec3(0, 0, rotations * inertia.zz());
        Rotation axes = Rotation.IDENTITY;
        if (rotations > 1) {
            Tensor unit = inertia.times(1 / inertia.trace());
            EigenDecomposition eigen = new EigenDecomposition(MatrixUtils.createRealMatrix(new double[][] {
                {unit.xx(), unit.xy(), unit.xz()}, {unit.xy(), unit.yy(), unit.yz()}, {unit.xz(), unit.yz(), unit.zz()}
            }));
            moments = Vec3.at(eigen.getRealEigenvalues(), 0).times(inertia.trace());
            moments = rotations == 3 ? moments : moments.with(2, 0);
            axes = new Rotation(
                    Vector3D.PLUS_I,
                    Vector3D.PLUS_J,
                    new Vector3D(eigen.getEigenvector(0).toArray()),
                    new Vector3D(eigen.getEigenvector(1).toArray()));
        }
        return new Pose(body.mass(), body.center(), body.velocity(), body.angularMomentum(), moments, axes);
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

    private static double inverse(double moment) {
        return moment > 0 ? 1 / moment : 0;
    }
}
