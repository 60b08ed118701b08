package org.whirlmd.force.bonded;

import org.whirlmd.force.ArithmeticMixed;
import org.whirlmd.force.CouplingMixed;
import org.whirlmd.neighbor.Couples;
import org.whirlmd.neighbor.Fixed;
import org.whirlmd.neighbor.Frame;
import org.whirlmd.neighbor.LinksMixed;

/** Bonds as {@link Couples}, for a host. It computes most of them once, where {@link StretchMixed} does twice. */
public final class BondCouplesMixed {
    private BondCouplesMixed() {}

    /** Lists the bonds of an atom. The table must have bonds. */
    public static void list(int slot, int origin, int[] table, Couples couples) {
        for (int first = table[origin], at = first + 2, end = first - 2 * table[first]; at < end; at += 2) {
            couples.add(slot, table[at], -1 - table[at - 1], at);
        }
    }

    /**
     * Adds the forces, and if {@code MEASURED} the energies and virials.
     *
     * @param book where the column of the energy begins
     * @param used the set of {@link Forms}
     */
    public static void add(
            Couples couples,
            float[] values,
            int used,
            int book,
            long step,
            @Fixed int[] sites,
            int[] anchors,
            double[] frame,
            int[] grid,
            float[] forces,
            int stride,
            int features) {
        ArithmeticMixed math = ArithmeticMixed.JAVA;
        int[] words = couples.words();
        for (int at = 0, end = couples.size(); at < end; at += Couples.WIDTH) {
            int slot = words[at + Couples.OWN], partner = words[at + Couples.OTHER], other = partner ^ partner >> 31;
            float a = LinksMixed.step(0, slot, other, sites, 0, anchors, grid, stride, features);
            float b = LinksMixed.step(1, slot, other, sites, 0, anchors, grid, stride, features);
            float c = LinksMixed.step(2, slot, other, sites, 0, anchors, grid, stride, features);
            float x = LinksMixed.x(a, b, c, frame, features),
                    y = LinksMixed.y(b, c, frame, features),
                    z = LinksMixed.z(c, frame);
            int code = words[at + Couples.LAW];
            float r2 = BooksMixed.square(x, y, z), push = LawsMixed.bondPush(code, r2, values, used, math);
            CouplingMixed.push(slot, partner, push * x, push * y, push * z, forces, stride);
            int spans = StretchMixed.spans(a, 0, grid, features)
                    | StretchMixed.spans(b, 1, grid, features)
                    | StretchMixed.spans(c, 2, grid, features);
            int fault = LawsMixed.bondFault(code, r2, values, used, math);
            if ((spans | fault) != 0) {
                Frame.fail(Math.max(spans, fault), words[at + Couples.ENTRY], step, frame);
            }
            if ((features & Frame.MEASURED) != 0) {
                CouplingMixed.share(slot, partner, LawsMixed.bondEnergy(code, r2, values, used, math), forces, book);
                CouplingMixed.shareVirial(slot, partner, push, x, y, z, forces, book + stride, stride);
            }
        }
    }
}
