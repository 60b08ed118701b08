package org.whirlmd.analysis;

import java.util.Arrays;
import java.util.List;
import java.util.OptionalDouble;
import java.util.function.IntPredicate;
import java.util.stream.IntStream;
import org.whirlmd.model.Atoms;
import org.whirlmd.model.Group;
import org.whirlmd.model.Require;
import org.whirlmd.model.Vec3;

/**
 * The bond-orientational order of each atom (Steinhardt, Nelson and Ronchetti, Phys. Rev. B 28, 784, 1983). With q_lm as the
 * mean of the spherical harmonic Y_lm over the directions to its neighbours,
 *
 * <pre>
 * Q_l = sqrt(4 pi / (2 l + 1) sum |q_lm|^2)      W_l = sum 3j(l l l; m1 m2 m3) q_lm1 q_lm2 q_lm3
 * </pre>
 *
 * The columns are Q for each degree, then perhaps W / sqrt(2 l + 1), as LAMMPS scales it, then perhaps W / (sum |q_lm|^2)^(3/2). An atom with too few neighbours
 * gets zeros.
 *
 * @param neighbors how many of the nearest count; 0 for all within the cutoff
 * @param cutoff if empty, that of the pair potential
 */
public record OrientationalOrder(
        Group group, List<Integer> degrees, int neighbors, OptionalDouble cutoff, boolean withW, boolean withScaledW)
        implements Quantity {
    /** Beyond this, cancellation spoils the 3j symbols. */
    public static final int MAX_DEGREE = 30;

    /** Below this, Q is rounding, and the scaled W is given as zero. */
    private static final double LEAST_Q = 1e-6;

    public OrientationalOrder {
        degrees = List.copyOf(degrees);
        Require.positive(degrees.size(), "The number of degrees");
        degrees.forEach(degree -> Require.between(degree, 0, MAX_DEGREE, "A degree"));
        Require.between(neighbors, 0, Centrosymmetry.MAX_NEIGHBORS, "The number of neighbours");
        cutoff.ifPresent(value -> Require.positive(value, "The cutoff"));
    }

    @Override
    public Layout layout() {
        return new Layout(false, false, 0, 0, false, degrees.size() * (1 + (withW ? 1 : 0) + (withScaledW ? 1 : 0)), 0);
    }

    @Override
    public double[][] perAtom(Snapshot now) {
        double radius =
                cutoff.orElseGet(() -> CellGrid.pairCutoff(now, "Orientational order without a cutoff of its own"));
        Vicinity near = new Vicinity(now, Atoms.ALL, radius);
        IntPredicate wanted = near.own(group);
        List<Harmonics> harmonics = degrees.stream().map(Harmonics::new).toList();
        double[][] columns = new double[layout().atomColumns()][near.atoms.count()];
        near.grid.parts().forEach(search -> {
            while (search.next()) {
                int found = wanted.test(search.atom()) ? search.findAll(radius) : 0;
                if (found >= Math.max(1, neighbors)) {
                    int[] chosen = IntStream.range(0, neighbors > 0 ? neighbors : found)
                            .toArray();
                    if (neighbors > 0) {
                        Centrosymmetry.selectLeast(search.distancesSquared(), found, chosen);
                    }
                    measure(
                            Arrays.stream(chosen).mapToObj(search::separation).toList(),
                            harmonics,
                            columns,
                            search.atom());
                }
            }
        });
        return near.sendHome(columns);
    }

    private void measure(List<Vec3> arms, List<Harmonics> harmonics, double[][] columns, int atom) {
        for (int index = 0; index < harmonics.size(); index++) {
            double[] means = harmonics.get(index).means(arms);
            double norm =
                    Math.sqrt(Arrays.stream(means).map(part -> part * part).sum());
            double q = norm * Math.sqrt(4 * Math.PI / (2 * degrees.get(index) + 1));
            double w = withW || withScaledW ? harmonics.get(index).thirdInvariant(means) : 0;
            columns[index][atom] = q;
            if (withW) {
                columns[degrees.size() + index][atom] = w / Math.sqrt(2 * degrees.get(index) + 1);
            }
            if (withScaledW) {
                columns[columns.length - degrees.size() + index][atom] = q < LEAST_Q ? 0 : w / (norm * norm * norm);
            }
        }
    }
}
