package org.whirlmd.distributed;

import java.util.stream.IntStream;
import org.whirlmd.engine.Chart;
import org.whirlmd.model.Atoms;
import org.whirlmd.model.Box;
import org.whirlmd.model.Deal;
import org.whirlmd.model.Vec3;

/** Deals a process's share of the model's atoms out to the bricks that they are in, or near. */
final class Dealing {
    private Dealing() {}

    static Deal deal(Bricks bricks, Box box, Atoms atoms, double reach) {
        int[] owners = new int[atoms.count()], own = new int[3], first = new int[3], last = new int[3];
        IntStream.Builder copied = IntStream.builder(), copyTo = IntStream.builder();
        double[] reaches = IntStream.range(0, 3)
                .mapToDouble(axis -> bricks.limitReach(axis, reach / box.width(axis)))
                .toArray();
        for (int atom = 0; atom < owners.length; atom++) {
            Vec3 fractions = box.fractions(Vec3.at(atoms.positions(), atom));
            for (int axis = 0; axis < 3; axis++) {
                double place = bricks.wrap(axis, fractions.get(axis));
                own[axis] = Chart.layerAt(axis, place, bricks.chart);
                first[axis] = Chart.unwrappedLayerAt(axis, place - reaches[axis], bricks.chart);
                last[axis] = Math.min(
                        Chart.unwrappedLayerAt(axis, place + reaches[axis], bricks.chart),
                        first[axis] + bricks.layers(axis) - 1);
            }
            owners[atom] = Chart.rank(own[0], own[1], own[2], bricks.chart);
            for (int z = first[2]; z <= last[2] && reach > 0; z++) {
                for (int y = first[1]; y <= last[1]; y++) {
                    for (int x = first[0]; x <= last[0]; x++) {
                        if (Chart.rank(x, y, z, bricks.chart) != owners[atom]) {
                            copied.accept(atom);
                            copyTo.accept(Chart.rank(x, y, z, bricks.chart));
                        }
                    }
                }
            }
        }
        return new Deal(owners, copied.build().toArray(), copyTo.build().toArray());
    }
}
