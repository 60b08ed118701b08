package org.whirlmd.analysis;

import java.util.List;
import java.util.function.IntPredicate;
import org.whirlmd.model.Atoms;
import org.whirlmd.model.Group;
import org.whirlmd.model.Require;

/**
 * For each atom of a group, the number of partners within a cutoff: one column for each range of their types. The
 * partners' group is found by its name at each use.
 */
public record Coordination(Group group, Group partners, double cutoff, List<TypeRange> types) implements Quantity {
    public Coordination {
        Require.positive(cutoff, "The cutoff");
    }

    @Override
    public Layout layout() {
        return Layout.NONE.withAtomValues(types.size());
    }

    @Override
    public double[][] perAtom(Snapshot now) {
        Group counted = now.system().group(partners.name());
        Vicinity near = new Vicinity(now, group.bit() | counted.bit(), cutoff);
        Atoms atoms = near.atoms;
        IntPredicate wanted = near.own(group);
        double[][] columns = new double[types.size()][atoms.count()];
        near.grid.parts().forEach(search -> {
            while (search.next()) {
                int neighbors = wanted.test(search.atom()) ? search.findAll(cutoff) : 0;
                for (int column = 0; column < columns.length; column++) {
                    TypeRange range = types.get(column);
                    int count = 0;
                    for (int neighbor = 0; neighbor < neighbors; neighbor++) {
                        int other = search.atom(neighbor);
                        count += counted.contains(atoms, other) && range.contains(atoms.types()[other]) ? 1 : 0;
                    }
                    columns[column][search.atom()] = count;
                }
            }
        });
        return near.sendHome(columns);
    }
}
