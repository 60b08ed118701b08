package org.whirlmd.force;

import java.util.Arrays;
import org.whirlmd.model.AtomIndex;
import org.whirlmd.model.AtomSystem;
import org.whirlmd.model.Atoms;
import org.whirlmd.model.Box;
import org.whirlmd.model.Excerpt;
import org.whirlmd.model.Vec3;
import org.whirlmd.model.WhirlException;

/**
 * Where the M sites of a system's {@link FourSiteWater} are.
 *
 * @param partners two for each atom of the excerpt: an oxygen's hydrogens, or else {@link #OTHER} or {@link #HYDROGEN}
 * @param weight that of each hydrogen in M; the oxygen has the rest
 * @param reach how far from its oxygen M may get, which is where it would be if the two bonds were folded together
 * @hidden
 */
@SuppressWarnings("ArrayRecordComponent") // Never changed.
public record WaterSites(Excerpt excerpt, int[] partners, double weight, double reach) {
    public static final int OTHER = -1, HYDROGEN = -2;

    /** The rest length and the rest angle, in radians, are those of the model's bond and angle type. */
    public static WaterSites of(FourSiteWater water, Excerpt excerpt, double length, double angle) {
        AtomSystem system = excerpt.system();
        system.requireType(water.oxygenType());
        system.requireType(water.hydrogenType());
        double height = length * Math.cos(angle / 2);
        if (!(height > water.distance())) {
            throw new WhirlException("The M site of TIP4P water, " + water.distance()
                    + " from the oxygen, must lie inside the molecule, which" + " the rest values of bond type "
                    + water.bondType() + " and angle type " + water.angleType() + " make " + (float) height + " high");
        }
        Atoms atoms = system.atoms();
        AtomIndex index = new AtomIndex(atoms);
        int[] partners = new int[2 * atoms.count()];
        Arrays.fill(partners, OTHER);
        for (int atom = 0; atom < atoms.count(); atom++) {
            for (int place = 0; place < 2 && atoms.types()[atom] == water.oxygenType(); place++) {
                int id = atoms.ids()[atom] + 1 + place, hydrogen = index.of(id);
                if (hydrogen < 0 || atoms.types()[hydrogen] != water.hydrogenType()) {
                    throw new WhirlException("The TIP4P oxygen " + atoms.ids()[atom] + " needs a hydrogen of type "
                            + water.hydrogenType() + " with the id " + id + ", but that atom "
                            + (hydrogen < 0 ? "does not exist" : "has type " + atoms.types()[hydrogen]));
                }
                partners[2 * atom + place] = hydrogen;
                partners[2 * hydrogen] = HYDROGEN;
            }
        }
        return new WaterSites(excerpt, partners, water.distance() / (2 * height), water.distance() * length / height);
    }

    /** A copy of the model's positions, with each oxygen's replaced by its M site's. A collective. */
    double[] positions(Box box, Atoms atoms) {
        double[] moved = Arrays.copyOf(excerpt.fetch(atoms.positions(), 3), 3 * partners.length / 2);
        for (int atom = 0; atom < partners.length / 2; atom++) {
            Vec3 oxygen = Vec3.at(moved, atom);
            if (partners[2 * atom] >= 0) {
                Vec3 first = box.nearestImage(Vec3.at(moved, partners[2 * atom]).minus(oxygen));
                Vec3 second =
                        box.nearestImage(Vec3.at(moved, partners[2 * atom + 1]).minus(oxygen));
                oxygen.plus(first.plus(second).times(weight)).store(moved, atom);
            }
        }
        return excerpt.sendHome(moved, 3);
    }
}
