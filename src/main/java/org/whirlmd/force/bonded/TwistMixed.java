package org.whirlmd.force.bonded;

import org.whirlmd.force.ArithmeticMixed;
import org.whirlmd.neighbor.Columns;
import org.whirlmd.neighbor.Fixed;
import org.whirlmd.neighbor.Frame;
import org.whirlmd.neighbor.LinksMixed;

/** The kernel body for an atom's dihedrals, or for its impropers. */
final class TwistMixed {
    private TwistMixed() {}

    /** Adds the forces of the terms whose count is at {@code links[first]}; see {@link BondedMixed}. */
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
            int at = first + (5 * rank + 1) * pitch, code = links[at];
            int i = links[at + pitch], j = links[at + 2 * pitch], k = links[at + 3 * pitch], l = links[at + 4 * pitch];
            // The path a, b, c from the first atom to the last.
            float a0 = LinksMixed.step(0, j, i, sites, half, anchors, grid, stride, features);
            float a1 = LinksMixed.step(1, j, i, sites, half, anchors, grid, stride, features);
            float a2 = LinksMixed.step(2, j, i, sites, half, anchors, grid, stride, features);
            float ax = LinksMixed.x(a0, a1, a2, frame, features), ay = LinksMixed.y(a1, a2, frame, features);
            float az = LinksMixed.z(a2, frame);
            float b0 = LinksMixed.step(0, k, j, sites, half, anchors, grid, stride, features);
            float b1 = LinksMixed.step(1, k, j, sites, half, anchors, grid, stride, features);
            float b2 = LinksMixed.step(2, k, j, sites, half, anchors, grid, stride, features);
            float bx = LinksMixed.x(b0, b1, b2, frame, features), by = LinksMixed.y(b1, b2, frame, features);
            float bz = LinksMixed.z(b2, frame);
            float c0 = LinksMixed.step(0, l, k, sites, half, anchors, grid, stride, features);
            float c1 = LinksMixed.step(1, l, k, sites, half, anchors, grid, stride, features);
            float c2 = LinksMixed.step(2, l, k, sites, half, anchors, grid, stride, features);
            float cx = LinksMixed.x(c0, c1, c2, frame, features), cy = LinksMixed.y(c1, c2, frame, features);
            float cz = LinksMixed.z(c2, frame);
            float dx = ax + bx + cx, dy = ay + by + cy, dz = az + bz + cz;
            // The unit vector u along b, and the unit normal m of the first three atoms.
            float overB = math.reciprocalRoot(BooksMixed.square(bx, by, bz));
            float ux = bx * overB, uy = by * overB, uz = bz * overB;
            float mx = ay * uz - az * uy, my = az * ux - ax * uz, mz = ax * uy - ay * ux;
            float overM = math.reciprocalRoot(BooksMixed.square(mx, my, mz));
            mx *= overM;
            my *= overM;
            mz *= overM;
            // The energy's negative gradients p, q and s by a, b and c.
            float px = 0, py = 0, pz = 0, qx = 0, qy = 0, qz = 0, sx = 0, sy = 0, sz = 0, energy = 0;
            int umbrella = Forms.is(Forms.UMBRELLA, code, used);
            if (umbrella == 0) {
                // Blondel and Karplus, J. Comput. Chem. 17, 1132 (1996): this has no pole at 0 or pi.
                float nx = uy * cz - uz * cy, ny = uz * cx - ux * cz, nz = ux * cy - uy * cx;
                float overN = math.reciprocalRoot(BooksMixed.square(nx, ny, nz));
                nx *= overN;
                ny *= overN;
                nz *= overN;
                float cos = mx * nx + my * ny + mz * nz, sin = (ax * nx + ay * ny + az * nz) * overM;
                float size = 0;
                if ((Forms.is(Forms.TWIST, code, used) | Forms.is(Forms.TORSION_TABLE, code, used)) != 0) {
                    size = LawsMixed.angle(cos, Math.abs(sin), math);
                }
                float slope = LawsMixed.torsion(LawTable.SLOPE, code, size, cos, sin, values, used);
                px = -slope * mx * overM;
                py = -slope * my * overM;
                pz = -slope * mz * overM;
                sx = -slope * nx * overN;
                sy = -slope * ny * overN;
                sz = -slope * nz * overN;
                float alongA = (ax * ux + ay * uy + az * uz) * overB, alongC = (cx * ux + cy * uy + cz * uz) * overB;
                qx = -alongA * px - alongC * sx;
                qy = -alongA * py - alongC * sy;
                qz = -alongA * pz - alongC * sz;
                if ((features & Frame.MEASURED) != 0) {
                    energy = LawsMixed.torsion(LawTable.ENERGY, code, size, cos, sin, values, used);
                }
            }
            if (umbrella != 0) {
                // The unit vector h along d rises out of the plane by omega, which is obtuse above the other two bonds.
                float overD = math.reciprocalRoot(BooksMixed.square(dx, dy, dz));
                float hx = dx * overD, hy = dy * overD, hz = dz * overD, sin = mx * hx + my * hy + mz * hz;
                float ex = ax + bx, ey = ay + by, ez = az + bz;
                float inward = (hx * ax + hy * ay + hz * az) * math.reciprocalRoot(BooksMixed.square(ax, ay, az))
                        + (hx * ex + hy * ey + hz * ez) * math.reciprocalRoot(BooksMixed.square(ex, ey, ez));
                float gx = hx - sin * mx, gy = hy - sin * my, gz = hz - sin * mz, cos2 = BooksMixed.square(gx, gy, gz);
                float overCos = (inward > 0 ? -1 : 1) * math.reciprocalRoot(cos2), cos = cos2 * overCos;
                float pull = LawsMixed.quadraticSlope(code >> Forms.BITS, cos, values) * sin * overCos;
                float onPlane = pull * overM;
                sx = pull * overD * (mx - sin * hx);
                sy = pull * overD * (my - sin * hy);
                sz = pull * overD * (mz - sin * hz);
                px = sx + onPlane * (uy * gz - uz * gy);
                py = sy + onPlane * (uz * gx - ux * gz);
                pz = sz + onPlane * (ux * gy - uy * gx);
                qx = sx + onPlane * overB * (gy * az - gz * ay);
                qy = sy + onPlane * overB * (gz * ax - gx * az);
                qz = sz + onPlane * overB * (gx * ay - gy * ax);
                energy = LawsMixed.quadratic(code >> Forms.BITS, cos, values);
            }
            float ofP = BooksMixed.same(slot, j) - BooksMixed.same(slot, i);
            float ofQ = BooksMixed.same(slot, k) - BooksMixed.same(slot, j);
            float ofS = BooksMixed.same(slot, l) - BooksMixed.same(slot, k), ofD = 0;
            if (Forms.is(Forms.SERIES_WITH_ENDS, code, used) != 0) {
                ofD = endsPush(ofP + ofQ + ofS, code, dx, dy, dz, values, forces, slot, stride, features, math);
            }
            fx += ofP * px + ofQ * qx + ofS * sx + ofD * dx;
            fy += ofP * py + ofQ * qy + ofS * sy + ofD * dy;
            fz += ofP * pz + ofQ * qz + ofS * sz + ofD * dz;
            if ((features & Frame.MEASURED) != 0) {
                forces[book] += 0.25f * energy;
                BooksMixed.addVirial(0.25f, ax, ay, az, px, py, pz, book, forces, stride);
                BooksMixed.addVirial(0.25f, bx, by, bz, qx, qy, qz, book, forces, stride);
                BooksMixed.addVirial(0.25f, cx, cy, cz, sx, sy, sz, book, forces, stride);
            }
        }
        BooksMixed.addForce(fx, fy, fz, forces, slot, stride);
    }

    /**
     * The force of the 1-4 pair on this atom, over their separation. It goes in the pairs' books.
     *
     * @param end -1 for the first atom, 1 for the last, else 0
     */
    private static float endsPush(
            float end,
            int code,
            float x,
            float y,
            float z,
            float[] values,
            float[] forces,
            int slot,
            int stride,
            int features,
            ArithmeticMixed math) {
        int at = code >> Forms.BITS, book = Columns.ENERGY * stride + slot;
        float inverse = math.reciprocalRoot(BooksMixed.square(x, y, z)), s2 = values[at + 1] * inverse * inverse;
        float s6 = s2 * s2 * s2, coulomb = values[at + 2] * inverse;
        float push = (values[at] * s6 * (12 * s6 - 6) + coulomb) * inverse * inverse;
        if ((features & Frame.MEASURED) != 0) {
            float share = 0.5f * end * end;
            forces[book] += share * values[at] * s6 * (s6 - 1);
            forces[(features & Frame.CHARGED) == 0 ? book : Columns.COULOMB * stride + slot] += share * coulomb;
            BooksMixed.addVirial(share * push, x, y, z, x, y, z, book, forces, stride);
        }
        return end * push;
    }
}
