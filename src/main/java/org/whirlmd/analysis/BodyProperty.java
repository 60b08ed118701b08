package org.whirlmd.analysis;

import org.whirlmd.model.Body;
import org.whirlmd.model.Tensor;
import org.whirlmd.model.Vec3;

/** What can be measured of some atoms as one {@link Body}: a row of numbers. */
public enum BodyProperty {
    CENTER(3),
    /** Of the centre of mass. */
    VELOCITY(3),
    GYRATION_RADIUS(1),
    /** As xx, yy, zz, xy, xz, yz. */
    GYRATION_TENSOR(6),
    /** As xx, yy, zz, xy, yz, xz. */
    INERTIA(6),
    ANGULAR_MOMENTUM(3),
    ANGULAR_VELOCITY(3),
    TORQUE(3),
    /** About the centre of mass, and then its length. */
    DIPOLE(4),
    /** The same about the mean position. */
    GEOMETRIC_DIPOLE(4);

    final int width;

    BodyProperty(int width) {
        this.width = width;
    }

    double[] of(Body body) {
        return switch (this) {
            case CENTER -> Sums.components(body.center());
            case VELOCITY -> Sums.components(body.velocity());
            case GYRATION_RADIUS -> new double[] {body.gyrationRadius()};
            case GYRATION_TENSOR -> Sums.components(body.gyration());
            case INERTIA -> {
                Tensor inertia = body.inertia();
                yield new double[] {inertia.xx(), inertia.yy(), inertia.zz(), inertia.xy(), inertia.yz(), inertia.xz()};
            }
            case ANGULAR_MOMENTUM -> Sums.components(body.angularMomentum());
            case ANGULAR_VELOCITY -> Sums.components(body.spin());
            case TORQUE -> Sums.components(body.torque());
            case DIPOLE, GEOMETRIC_DIPOLE -> {
                Vec3 dipole = body.dipole(this == DIPOLE);
                yield new double[] {dipole.x(), dipole.y(), dipole.z(), dipole.norm()};
            }
        };
    }
}
