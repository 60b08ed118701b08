package org.whirlmd.force.bonded;

import org.whirlmd.force.ArithmeticMixed;
import org.whirlmd.neighbor.Fixed;
import org.whirlmd.neighbor.Frame;
import org.whirlmd.neighbor.LinksMixed;

/** The kernel body for an atom's angles. */
final class BendMixed {
    private static final float THIRD = (float) (1.0 / 3);

    private BendMixed() {}

    /** Adds the forces of the angles whose count is at {@code links[first]}; see {@link BondedMixed}. */
    static void add(
            int slot,
            int first,
            int pitch,
            int[] links,
            float[] values,
            @Fixed int[] sites,
            int half,
            int[] anchors,
            double[] frame,
            int[] grid,
            float[] forces,
            int book,
            int stride,
            int used,
            int features,
            ArithmeticMixed math) {
        float fx = 0, fy = 0, fz = 0;
        int count = links[first];
        for (int rank = 0; rank < count; rank++) {
            int at = first + (4 * rank + 1) * pitch, code = links[at];
            int i = links[at + pitch], j = links[at + 2 * pitch], k = links[at + 3 * pitch];
            // The arms a and b, and the unit vectors u and v along them.
            float a0 = LinksMixed.step(0, i, j, sites, half, anchors, grid, stride, features);
            float a1 = LinksMixed.step(1, i, j, sites, half, anchors, grid, stride, features);
            float a2 = LinksMixed.step(2, i, j, sites, half, anchors, grid, stride, features);
            float ax = LinksMixed.x(a0, a1, a2, frame, features), ay = LinksMixed.y(a1, a2, frame, features);
            float az = LinksMixed.z(a2, frame);
            float b0 = LinksMixed.step(0, k, j, sites, half, anchors, grid, stride, features);
            float b1 = LinksMixed.step(1, k, j, sites, half, anchors, grid, stride, features);
            float b2 = LinksMixed.step(2, k, j, sites, half, anchors, grid, stride, features);
            float bx = LinksMixed.x(b0, b1, b2, frame, features), by = LinksMixed.y(b1, b2, frame, features);
            float bz = LinksMixed.z(b2, frame);
            float overA = math.reciprocalRoot(BooksMixed.square(ax, ay, az));
            float overB = math.reciprocalRoot(BooksMixed.square(bx, by, bz));
            float ux = ax * overA, uy = ay * overA, uz = az * overA, vx = bx * overB, vy = by * overB, vz = bz * overB;
            // The normal gives the sine in full precision, even for a nearly straight angle.
            float nx = uy * vz - uz * vy, ny = uz * vx - ux * vz, nz = ux * vy - uy * vx;
            float sin2 = BooksMixed.square(nx, ny, nz), overSin = math.reciprocalRoot(sin2);
            float cos = ux * vx + uy * vy + uz * vz, sin = sin2 * overSin;
            float theta = 0;
            if (Forms.is(Forms.COSINE, code, used) == 0) {
                theta = LawsMixed.angle(cos, sin, math);
            }
            float slope = LawsMixed.angleSlope(code, theta, cos, sin, values, used);
            nx *= overSin;
            ny *= overSin;
            nz *= overSin;
            // The forces p and q on the outer atoms.
            float onA = slope * overA, onB = slope * overB;
            float px = onA * (ny * uz - nz * uy), py = onA * (nz * ux - nx * uz), pz = onA * (nx * uy - ny * ux);
            float qx = onB * (vy * nz - vz * ny), qy = onB * (vz * nx - vx * nz), qz = onB * (vx * ny - vy * nx);
            if (Forms.is(Forms.BRACED_BEND, code, used) != 0) {
                int brace = (code >> Forms.BITS) + 2;
                float x = ax - bx, y = ay - by, z = az - bz, r2 = BooksMixed.square(x, y, z);
                float push = LawsMixed.springPush(brace, r2, values, math);
                px += push * x;
                py += push * y;
                pz += push * z;
                qx -= push * x;
                qy -= push * y;
                qz -= push * z;
                if ((features & Frame.MEASURED) != 0) {
                    forces[book] += THIRD * LawsMixed.parabola(brace, r2 * math.reciprocalRoot(r2), values);
                }
            }
            float ofP = BooksMixed.same(slot, i) - BooksMixed.same(slot, j);
            float ofQ = BooksMixed.same(slot, k) - BooksMixed.same(slot, j);
            fx += ofP * px + ofQ * qx;
            fy += ofP * py + ofQ * qy;
            fz += ofP * pz + ofQ * qz;
            if ((features & Frame.MEASURED) != 0) {
                forces[book] += THIRD * LawsMixed.angleEnergy(code, theta, cos, sin, values, used);
                BooksMixed.addVirial(THIRD, ax, ay, az, px, py, pz, book, forces, stride);
                BooksMixed.addVirial(THIRD, bx, by, bz, qx, qy, qz, book, forces, stride);
            }
        }
        BooksMixed.addForce(fx, fy, fz, forces, slot, stride);
    }
}
