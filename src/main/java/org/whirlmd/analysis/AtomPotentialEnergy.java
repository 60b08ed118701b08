package org.whirlmd.analysis;

import java.util.Set;
import org.whirlmd.model.Contribution;
import org.whirlmd.model.Group;

/** Each atom's share of the potential energy from some sources, without tail corrections. */
public record AtomPotentialEnergy(Group group, Set<Contribution> sources) implements Quantity {
    @Override
    public Layout layout() {
        return Layout.ATOM_VECTOR;
    }

    @Override
    public boolean needsShares() {
        return sources.stream().anyMatch(source -> source != Contribution.FIX && source != Contribution.KINETIC);
    }

    @Override
    public double[][] perAtom(Snapshot now) {
        if (!needsShares()) {
            return new double[1][now.atoms().count()];
        }
        double[] energies = now.shares().energiesOf(sources);
        return Sums.columns(now.atoms(), group, 1, (atom, columns) -> columns[0][atom] = energies[atom]);
    }
}
