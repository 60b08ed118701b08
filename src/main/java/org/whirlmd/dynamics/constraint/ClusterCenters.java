package org.whirlmd.dynamics.constraint;

import java.util.List;
import java.util.function.BiConsumer;
import java.util.function.BiFunction;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.whirlmd.dynamics.program.Aggregates;
import org.whirlmd.dynamics.program.Atom;
import org.whirlmd.dynamics.program.Clusters;
import org.whirlmd.dynamics.program.Code;
import org.whirlmd.dynamics.program.Column;
import org.whirlmd.dynamics.program.Plan;
import org.whirlmd.dynamics.program.Row;
import org.whirlmd.dynamics.program.Scalar;
import org.whirlmd.dynamics.program.Table;
import org.whirlmd.dynamics.program.Vector;
import org.whirlmd.model.Group;

/**
 * The centres of mass of the clusters that a {@link Shake} holds, during one run. They need no image flags.
 *
 * @hidden
 */
public final class ClusterCenters {
    private final Aggregates clusters;
    private final Column isHub;
    private final Table centers;

    public ClusterCenters(Plan plan, Shake shake) {
        clusters = new Aggregates(plan, Group.ALL, _ -> shake.hubIds(), Clusters.WIDTH, 4);
        centers = clusters.table(3, (_, _) -> 0);
        isHub = plan.column(atoms -> {
            int[] hubs = shake.hubIds();
            return IntStream.range(0, atoms.count())
                    .mapToDouble(atom -> hubs[atom] == atoms.ids()[atom] ? 1 : 0)
                    .toArray();
        });
    }

    /** Does something to each atom of a cluster, given the centre of that, in any periodic image. */
    public void forMembers(Code code, BiConsumer<Atom, Vector> action) {
        // The hub's position tells which images of the other atoms belong with it.
        shiftToMean(code, (atom, row) -> weighted(atom.position().minus(row.vector(centers)), atom.get(isHub)));
        shiftToMean(
                code,
                (atom, row) -> weighted(atom.nearestImage(atom.position().minus(row.vector(centers))), atom.mass()));
        clusters.forMembers(code, (atom, row) -> action.accept(atom, row.vector(centers)));
    }

    private void shiftToMean(Code code, BiFunction<Atom, Row, List<Scalar>> terms) {
        clusters.tally(code, terms);
        clusters.forEach(code, row -> {
            List<Scalar> sums = clusters.total(row);
            row.set(
                    centers,
                    row.vector(centers).plus(Vector.of(axis -> sums.get(axis).over(sums.getLast()))));
        });
    }

    private static List<Scalar> weighted(Vector point, Scalar weight) {
        return Stream.concat(point.times(weight).components().stream(), Stream.of(weight))
                .toList();
    }
}
