package org.whirlmd.io;

import java.util.Arrays;
import java.util.List;
import java.util.Random;
import org.whirlmd.model.AtomSystem;
import org.whirlmd.model.Atoms;
import org.whirlmd.model.Box;
import org.whirlmd.model.Units;
import org.whirlmd.model.Vec3;

/** Systems whose ids fall, with gaps, and whose numbers need all their digits. */
final class RandomSystems {
    private RandomSystems() {}

    static AtomSystem of(int count, long seed) {
        Random random = new Random(seed);
        AtomSystem system =
                new AtomSystem(Units.REAL, Box.periodic(new Vec3(-0.1, 0, 0), new Vec3(Math.PI, 1e-3, 1e8)), 2);
        system.setMass(1, 39.948).setMass(2, 83.798);
        system.labels().set(1, "Ar");
        system.labels().set(2, "Kr");
        Atoms atoms = system.atoms();
        for (int atom = 0; atom < count; atom++) {
            Vec3 fractions = new Vec3(random.nextDouble(), random.nextDouble(), random.nextDouble());
            atoms.add(3 * (count - atom), 1 + random.nextInt(2), system.box().point(fractions));
            atoms.velocities()[3 * atom + atom % 3] = Math.scalb(random.nextGaussian(), random.nextInt(-40, 40));
            atoms.images()[3 * atom + atom % 3] = random.nextInt(-9, 9);
        }
        return system;
    }

    static List<List<Object>> rowsById(Atoms atoms) {
        return Arrays.stream(atoms.orderById())
                .mapToObj(atom -> List.<Object>of(
                        atoms.ids()[atom],
                        atoms.types()[atom],
                        atoms.groups()[atom],
                        Vec3.at(atoms.positions(), atom),
                        Vec3.at(atoms.velocities(), atom),
                        Arrays.stream(atoms.images(), 3 * atom, 3 * atom + 3)
                                .boxed()
                                .toList()))
                .toList();
    }
}
