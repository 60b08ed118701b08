package org.whirlmd.analysis;

import java.util.Arrays;
import org.whirlmd.model.Atoms;
import org.whirlmd.model.Group;
import org.whirlmd.model.Vec3;

/**
 * The pair energy between two groups, and as the vector the force of the second on the first. A pair counts once, even
 * if the groups overlap. The second is found by its name at each use.
 */
public record GroupInteraction(Group first, Group second) implements Quantity {
    @Override
    public Layout layout() {
        return Layout.SCALAR.withVector(3);
    }

    @Override
    public double scalar(Snapshot now) {
        return forceAndEnergy(now)[3];
    }

    @Override
    public double[] vector(Snapshot now) {
        return Arrays.copyOf(forceAndEnergy(now), 3);
    }

    @Override
    public boolean isExtensive(int index) {
        return true;
    }

    private double[] forceAndEnergy(Snapshot now) {
        return now.remember(this, "sums", double[].class, () -> {
            Group partners = now.system().group(second.name());
            Vicinity near = new Vicinity(
                    now, first.bit() | partners.bit(), CellGrid.pairCutoff(now, "The interaction of two groups"));
            return Sums.total(now.system().ranks(), 4, near.grid.parts().map(search -> sum(search, near, partners)));
        });
    }

    private double[] sum(NeighborSearch search, Vicinity near, Group partners) {
        Atoms atoms = near.atoms;
        double[] sums = new double[4];

        while (search.next()) {
            int atom = search.atom(), neighbors = search.findInteracting();
            for (int neighbor = 0; neighbor < neighbors; neighbor++) {
                int other = search.atom(neighbor);
                int actsOnAtom = first.contains(atoms, atom) && partners.contains(atoms, other) ? 1 : 0;
                int actsOnOther = first.contains(atoms, other) && partners.contains(atoms, atom) ? 1 : 0;
                if (actsOnAtom + actsOnOther > 0 && near.ownsPair(atom, other)) {
                    Vec3 separation = search.separation(neighbor);
                    PairLaw.Value pair = near.grid.pairs.between(atom, other, separation);
                    Sums.addVector(sums, 0, separation.times((actsOnOther - actsOnAtom) * pair.forceOverDistance()));
                    sums[3] += pair.energy();
                }
            }
        }
        return sums;
    }
}
