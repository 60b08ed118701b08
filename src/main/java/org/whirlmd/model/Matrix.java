package org.whirlmd.model;

/** A 3x3 matrix, by rows. */
record Matrix(Vec3 x, Vec3 y, Vec3 z) {
    Vec3 times(Vec3 vector) {
        return new Vec3(x.dot(vector), y.dot(vector), z.dot(vector));
    }

    Matrix transposed() {
        return new Matrix(new Vec3(x.x(), y.x(), z.x()), new Vec3(x.y(), y.y(), z.y()), new Vec3(x.z(), y.z(), z.z()));
    }

    double determinant() {
        return x.dot(y.cross(z));
    }

    Matrix inverse() {
        double factor = 1 / determinant();
        return new Matrix(
                        y.cross(z).times(factor),
                        z.cross(x).times(factor),
                        x.cross(y).times(factor))
                .transposed();
    }
}
