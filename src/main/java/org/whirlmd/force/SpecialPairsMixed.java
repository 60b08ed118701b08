package org.whirlmd.force;

import static org.whirlmd.force.CurvesMixed.SLOPE;
import static org.whirlmd.force.CurvesMixed.VALUE;

import org.whirlmd.neighbor.Columns;
import org.whirlmd.neighbor.Fixed;
import org.whirlmd.neighbor.Frame;
import org.whirlmd.neighbor.LinksMixed;

/** The kernel body for {@link SpecialPairs}. */
public final class SpecialPairsMixed {
    private SpecialPairsMixed() {}

    public static float[] table(SpecialPairs pairs) {
        return CurvesMixed.rounded(pairs.table(Float.SIZE));
    }

    public static float[] products(SpecialPairs pairs) {
        return CurvesMixed.rounded(pairs.products);
    }

    /**
     * Adds the forces of an atom's special pairs to its columns, and if {@code MEASURED} half their energy and virial.
     *
     * @param half where the current sites begin
     */
    public static void add(
            int slot,
            @Fixed int[] sites,
            int half,
            int[] anchors,
            int[] tags,
            double[] frame,
            int[] grid,
            int[] links,
            float[] products,
            float[] table,
            float[] forces,
            int stride,
            int features,
            int parts,
            ArithmeticMixed math) {
        int origin = tags[Columns.ORIGIN * stride + slot], entries = grid[Frame.ORIGINS] + 1;
        float fx = 0, fy = 0, fz = 0, energy = 0, coulomb = 0, wxx = 0, wyy = 0, wzz = 0, wxy = 0, wxz = 0, wyz = 0;
        for (int entry = links[origin], end = links[origin + 1]; entry < end; entry++) {
            int other = LinksMixed.slotOf(links[entries + 2 * entry], tags, stride),
                    curve = links[entries + 2 * entry + 1];
            float a = LinksMixed.step(0, slot, other, sites, half, anchors, grid, stride, features);
            float b = LinksMixed.step(1, slot, other, sites, half, anchors, grid, stride, features);
            float c = LinksMixed.step(2, slot, other, sites, half, anchors, grid, stride, features);
            float dx = LinksMixed.x(a, b, c, frame, features),
                    dy = LinksMixed.y(b, c, frame, features),
                    dz = LinksMixed.z(c, frame);
            float distance2 = dx * dx + (dy * dy + (dz * dz + SeparationsMixed.LEAST2));
            float inverse = math.reciprocalRoot(distance2), distance = distance2 * inverse, slope = 0;
            if ((parts & SpecialPairs.VAN_DER_WAALS) != 0) {
                slope = CurvesMixed.read(table, curve, SLOPE, distance, distance2);
                if ((features & Frame.MEASURED) != 0) {
                    energy += CurvesMixed.read(table, curve, VALUE, distance, distance2);
                }
            }
            if ((parts & SpecialPairs.COULOMB) != 0) {
                int unit = curve + TableLayout.PER_CURVE;
                slope += products[entry] * CurvesMixed.read(table, unit, SLOPE, distance, distance2);
                if ((features & Frame.MEASURED) != 0) {
                    coulomb += products[entry] * CurvesMixed.read(table, unit, VALUE, distance, distance2);
                }
            }
            float pushX = -slope * (dx * inverse), pushY = -slope * (dy * inverse), pushZ = -slope * (dz * inverse);
            fx += pushX;
            fy += pushY;
            fz += pushZ;
            if ((features & Frame.MEASURED) != 0) {
                wxx += pushX * dx;
                wyy += pushY * dy;
                wzz += pushZ * dz;
                wxy += pushX * dy;
                wxz += pushX * dz;
                wyz += pushY * dz;
            }
        }
        forces[slot] += fx;
        forces[stride + slot] += fy;
        forces[2 * stride + slot] += fz;
        if ((features & Frame.MEASURED) != 0) {
            forces[Columns.ENERGY * stride + slot] += 0.5f * energy;
            forces[Columns.VIRIAL * stride + slot] += 0.5f * wxx;
            forces[(Columns.VIRIAL + 1) * stride + slot] += 0.5f * wyy;
            forces[(Columns.VIRIAL + 2) * stride + slot] += 0.5f * wzz;
            forces[(Columns.VIRIAL + 3) * stride + slot] += 0.5f * wxy;
            forces[(Columns.VIRIAL + 4) * stride + slot] += 0.5f * wxz;
            forces[(Columns.VIRIAL + 5) * stride + slot] += 0.5f * wyz;
            if ((parts & SpecialPairs.COULOMB) != 0) {
                forces[Columns.COULOMB * stride + slot] += 0.5f * coulomb;
            }
        }
    }
}
