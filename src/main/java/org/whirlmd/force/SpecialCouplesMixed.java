package org.whirlmd.force;

import static org.whirlmd.force.CurvesMixed.SLOPE;
import static org.whirlmd.force.CurvesMixed.VALUE;

import org.whirlmd.neighbor.Columns;
import org.whirlmd.neighbor.Couples;
import org.whirlmd.neighbor.Fixed;
import org.whirlmd.neighbor.Frame;
import org.whirlmd.neighbor.LinksMixed;

/** {@link SpecialPairs} as {@link Couples}, for a host. It computes most of them once, where {@link SpecialPairsMixed} does twice. */
public final class SpecialCouplesMixed {
    private SpecialCouplesMixed() {}

    /** Lists the special pairs of an atom. */
    public static void list(int slot, int origin, int[] links, int[] grid, Couples couples) {
        for (int entry = links[origin], entries = grid[Frame.ORIGINS] + 1; entry < links[origin + 1]; entry++) {
            couples.add(slot, links[entries + 2 * entry], links[entries + 2 * entry + 1], entry);
        }
    }

    /** Adds the forces, and if {@code MEASURED} the energies and virials. */
    public static void add(
            Couples couples,
            float[] products,
            float[] table,
            int parts,
            @Fixed int[] sites,
            int[] anchors,
            double[] frame,
            int[] grid,
            float[] forces,
            int stride,
            int features) {
        boolean vanDerWaals = (parts & SpecialPairs.VAN_DER_WAALS) != 0, coulomb = (parts & SpecialPairs.COULOMB) != 0;
        int[] words = couples.words();
        for (int at = 0, end = couples.size(); at < end; at += Couples.WIDTH) {
            int slot = words[at + Couples.OWN], partner = words[at + Couples.OTHER], other = partner ^ partner >> 31;
            float a = LinksMixed.step(0, slot, other, sites, 0, anchors, grid, stride, features);
            float b = LinksMixed.step(1, slot, other, sites, 0, anchors, grid, stride, features);
            float c = LinksMixed.step(2, slot, other, sites, 0, anchors, grid, stride, features);
            float x = LinksMixed.x(a, b, c, frame, features),
                    y = LinksMixed.y(b, c, frame, features),
                    z = LinksMixed.z(c, frame);
            int curve = words[at + Couples.LAW], unit = curve + TableLayout.PER_CURVE;
            float distance2 = x * x + (y * y + (z * z + SeparationsMixed.LEAST2)),
                    distance = (float) Math.sqrt(distance2),
                    inverse = 1 / distance;
            float product = products[words[at + Couples.ENTRY]];
            float slope = (vanDerWaals ? CurvesMixed.read(table, curve, SLOPE, distance, distance2) : 0)
                    + (coulomb ? product * CurvesMixed.read(table, unit, SLOPE, distance, distance2) : 0);
            CouplingMixed.push(
                    slot,
                    partner,
                    -slope * (x * inverse),
                    -slope * (y * inverse),
                    -slope * (z * inverse),
                    forces,
                    stride);
            if ((features & Frame.MEASURED) != 0) {
                if (vanDerWaals) {
                    CouplingMixed.share(
                            slot,
                            partner,
                            CurvesMixed.read(table, curve, VALUE, distance, distance2),
                            forces,
                            Columns.ENERGY * stride);
                }
                if (coulomb) {
                    CouplingMixed.share(
                            slot,
                            partner,
                            product * CurvesMixed.read(table, unit, VALUE, distance, distance2),
                            forces,
                            Columns.COULOMB * stride);
                }
                CouplingMixed.shareVirial(
                        slot,
                        partner,
                        -slope * distance,
                        x * inverse,
                        y * inverse,
                        z * inverse,
                        forces,
                        Columns.VIRIAL * stride,
                        stride);
            }
        }
    }
}
