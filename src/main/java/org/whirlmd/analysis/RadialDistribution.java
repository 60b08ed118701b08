package org.whirlmd.analysis;

import java.util.Arrays;
import java.util.List;
import java.util.OptionalDouble;
import java.util.function.IntPredicate;
import java.util.stream.IntStream;
import org.whirlmd.model.Group;
import org.whirlmd.model.Require;

/**
 * Radial distribution functions of a group. The array's first column holds the middle of each bin. Each pair of type
 * ranges adds g(r), and the mean number of partners up to the bin's outer radius. g(r) is the count of partners in a
 * shell over the count that the shell would hold if all partners but the centre itself were spread evenly over the box.
 *
 * @param cutoff if empty, that of the pair potential
 */
public record RadialDistribution(Group group, int bins, List<Selection> selections, OptionalDouble cutoff)
        implements Quantity {
    /** Over all selections. */
    public static final int MAX_BINS = 1_000_000;

    /** The types of the atoms at the centre, and of those around them. */
    public record Selection(TypeRange centers, TypeRange partners) {}

    public RadialDistribution {
        Require.between((long) bins * selections.size(), 1, MAX_BINS, "The number of bins of all distributions");
        cutoff.ifPresent(value -> Require.positive(value, "The cutoff"));
    }

    /** One g(r) for all of a group's atoms, whatever their types, up to the pair potential's cutoff. */
    public static RadialDistribution of(Group group, int bins) {
        return new RadialDistribution(
                group, bins, List.of(new Selection(TypeRange.ALL, TypeRange.ALL)), OptionalDouble.empty());
    }

    @Override
    public Layout layout() {
        return Layout.NONE.withArray(1 + 2 * selections.size());
    }

    @Override
    public double[][] array(Snapshot now) {
        double radius =
                cutoff.orElseGet(() -> CellGrid.pairCutoff(now, "A radial distribution without a cutoff of its own"));
        double width = radius / bins;
        int[] types = now.atoms().types();
        // Whole numbers add up to the same in any order.
        double[] counts = new double[bins * selections.size()];
        Vicinity near = new Vicinity(now, group.bit(), radius);
        near.grid.parts().forEach(search -> {
            long[] partial = count(search, near, 1 / width);
            synchronized (counts) {
                Arrays.setAll(counts, bin -> counts[bin] + partial[bin]);
            }
        });
        now.system().ranks().sum(counts);
        double[] atomsByType =
                Sums.over(now.atoms(), group, now.system().types() + 1, (atom, sums) -> sums[types[atom]]++);
        double[][] columns = new double[layout().arrayColumns()][bins];
        Arrays.setAll(columns[0], bin -> (bin + 0.5) * width);
        for (int index = 0; index < selections.size(); index++) {
            Selection selection = selections.get(index);
            double centers = total(atomsByType, selection.centers::contains);
            double both =
                    total(atomsByType, type -> selection.centers.contains(type) && selection.partners.contains(type));
            double pairs = centers * total(atomsByType, selection.partners::contains) - both;
            double within = 0;
            for (int bin = 0; bin < bins && pairs > 0; bin++) {
                double count = counts[index * bins + bin];
                within += count;
                double shell = Shell.size(now.system().dimension(), bin * width, (bin + 1) * width);
                columns[1 + 2 * index][bin] = count * now.box().volume() / (pairs * shell);
                columns[2 + 2 * index][bin] = within / centers;
            }
        }
        return columns;
    }

    private long[] count(NeighborSearch search, Vicinity near, double perWidth) {
        int[] types = near.atoms.types();
        long[] counts = new long[bins * selections.size()];
        while (search.next()) {
            int neighbors = search.findHalf();
            for (int index = 0; index < selections.size(); index++) {
                TypeRange centers = selections.get(index).centers, partners = selections.get(index).partners;
                boolean isCenter = centers.contains(types[search.atom()]),
                        isPartner = partners.contains(types[search.atom()]);
                for (int neighbor = 0; (isCenter || isPartner) && neighbor < neighbors; neighbor++) {
                    if (!near.ownsPair(search.atom(), search.atom(neighbor))) {
                        continue;
                    }
                    int type = types[search.atom(neighbor)];
                    int bin = Math.min(bins - 1, (int) (Math.sqrt(search.distanceSquared(neighbor)) * perWidth));
                    counts[index * bins + bin] += (isCenter && partners.contains(type) ? 1 : 0)
                            + (isPartner && centers.contains(type) ? 1 : 0);
                }
            }
        }
        return counts;
    }

    private static double total(double[] atomsByType, IntPredicate chosen) {
        return IntStream.range(1, atomsByType.length)
                .filter(chosen)
                .mapToDouble(type -> atomsByType[type])
                .sum();
    }
}
