package org.whirlmd.analysis;

import java.util.Arrays;
import java.util.List;
import org.whirlmd.model.AtomValues;
import org.whirlmd.model.Atoms;
import org.whirlmd.model.Group;

/** The means over time of per-atom values. Sums and results stay with each atom when others come or go. */
public final class AtomAverage extends BlockAverage {
    private final Group group;
    private final List<AtomColumn> columns;
    private final AtomValues sums;
    private final AtomValues means;

    public AtomAverage(Sampling sampling, Atoms atoms, Group group, List<AtomColumn> columns) {
        super(sampling);
        this.group = group;
        this.columns = List.copyOf(columns);
        this.sums = atoms.attach(columns.size());
        this.means = atoms.attach(columns.size());
    }

    @Override
    void add(Snapshot now, boolean first) {
        if (first) {
            Arrays.fill(sums.values(), 0);
        }
        double[][] sample = AtomColumn.valuesOf(columns, now);
        double[] totals = sums.values();
        Sums.forEach(now.atoms(), group, atom -> {
            for (int column = 0; column < sample.length; column++) {
                totals[atom * sample.length + column] += sample[column][atom];
            }
        });
    }

    @Override
    void finish(Snapshot now) {
        double[] totals = sums.values();
        Arrays.parallelSetAll(means.values(), at -> totals[at] / sampling.repeat());
    }

    @Override
    public Layout layout() {
        return Layout.NONE.withAtomValues(columns.size());
    }

    @Override
    public double[][] perAtom(Snapshot now) {
        int width = columns.size();
        // The key changes with each sample, so a copy made earlier in this step is not taken for the new result.
        return now.remember(
                this,
                "until " + nextStep(),
                double[][].class,
                () -> Sums.columns(now.atoms(), Group.ALL, width, (atom, result) -> {
                    for (int column = 0; column < width; column++) {
                        result[column][atom] = means.values()[atom * width + column];
                    }
                }));
    }

    @Override
    public void release() {
        sums.close();
        means.close();
    }
}
