package org.whirlmd.analysis;

import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;
import org.whirlmd.model.Group;
import org.whirlmd.model.Require;
import org.whirlmd.model.WhirlException;

/**
 * The means over time of values summed over the atoms of each chunk. The array has a row for each chunk: its number
 * before compression, if chunks are compressed; its coordinates, if they are bins; its mean number of atoms; and the
 * values, which are 0 while it has no atoms.
 */
public final class ChunkAverage extends BlockAverage {
    /** Chunks times columns. */
    public static final int MAX_VALUES = 100_000_000;

    private final Group group;
    private final Supplier<Chunks> source;
    private final List<ChunkValue> values;
    private final boolean bySample;
    private final boolean spansBlocks;
    private final History history;
    /** Sums hold, for one chunk after another, its atoms and then its values. */
    private final int width;

    private Chunks chunks;
    private @Nullable ChunkDivision division;
    private double[] sums = {};
    private double[][] result = {};
    private double atomsOverBlocks;

    /**
     * A result is the mean of the last {@code blocks} blocks, or of all for {@link History#RUNNING}.
     *
     * @param bySample whether each sample is normalised, rather than the sums over a block
     */
    public ChunkAverage(
            Sampling sampling,
            int blocks,
            Group group,
            Supplier<Chunks> source,
            List<ChunkValue> values,
            boolean bySample) {
        super(sampling);
        this.group = group;
        this.source = source;
        this.chunks = source.get();
        this.values = List.copyOf(values);
        this.bySample = bySample;
        this.spansBlocks = blocks != 1;
        this.history = new History(blocks, Sums::plus);
        this.width = 1 + values.size();
    }

    /** The column of the number of atoms, from 0. */
    public int countColumn() {
        return (chunks.compresses() ? 1 : 0) + chunks.coordinates();
    }

    /** The mean number of atoms in all chunks, summed over the blocks of the result. */
    public double atomsOverBlocks() {
        return atomsOverBlocks;
    }

    @Override
    void add(Snapshot now, boolean first) {
        boolean mayChange = division == null || (first && !spansBlocks);
        Chunks current = source.get();
        if (!current.equals(chunks)
                && !(mayChange
                        && current.coordinates() == chunks.coordinates()
                        && current.compresses() == chunks.compresses())) {
            throw new WhirlException(
                    "The chunks of an average were redefined in a way that it cannot follow: define the average again");
        }
        chunks = current;
        if (division == null || mayChange) {
            division = fitting(chunks.hold(this, now, spansBlocks ? Long.MAX_VALUE : now.step() + sampling.span()));
        }
        double[] numbers = now.perAtom(chunks)[0];
        double[][] columns =
                AtomColumn.valuesOf(values.stream().map(ChunkValue::column).toList(), now);
        int count = division.count();
        double[] sample = Sums.over(now.atoms(), group, count * width, (atom, partial) -> {
            // Chunks that were assigned before a restart may be more than there are now.
            if (numbers[atom] >= 1 && numbers[atom] <= count) {
                int at = ((int) numbers[atom] - 1) * width;
                partial[at]++;
                for (int column = 0; column < columns.length; column++) {
                    partial[at + 1 + column] += columns[column][atom];
                }
            }
        });
        if (bySample) {
            normalize(sample, 1, division, now);
        }
        sums = first ? sample : Sums.plus(sums, sample);
    }

    @Override
    void finish(Snapshot now) {
        ChunkDivision current = Objects.requireNonNull(division);
        if (bySample) {
            Arrays.setAll(sums, at -> sums[at] / sampling.repeat());
        } else {
            normalize(sums, sampling.repeat(), current, now);
        }
        result = table(current, history.meanWith(sums));
        atomsOverBlocks = Arrays.stream(result[countColumn()]).sum() * history.blocks();
    }

    private void normalize(double[] totals, int samples, ChunkDivision current, Snapshot now) {
        for (int at = 0; at < totals.length; at += width) {
            if (totals[at] > 0) {
                double volume = current.volume(at / width + 1, now.box());
                for (int column = 1; column < width; column++) {
                    totals[at + column] = values.get(column - 1)
                            .normalization()
                            .apply(totals[at + column], totals[at], samples, volume, now.units());
                }
                totals[at] /= samples;
            }
        }
    }

    private double[][] table(ChunkDivision current, double[] means) {
        double[][] columns = new double[layout().arrayColumns()][current.count()];
        for (int row = 0; row < current.count(); row++) {
            double[] center = current.center(row + 1);
            int column = 0;
            if (chunks.compresses()) {
                columns[column++][row] = current.original(row + 1);
            }
            for (double coordinate : center) {
                columns[column++][row] = coordinate;
            }
            for (int part = 0; part < width; part++) {
                columns[column++][row] = means[row * width + part];
            }
        }
        return columns;
    }

    private ChunkDivision fitting(ChunkDivision current) {
        Require.between(
                (long) current.count() * layout().arrayColumns(),
                0,
                MAX_VALUES,
                "The number of chunks times that of columns");
        // The sums, their history and the results are held at once.
        Require.memory(
                4.0 * Double.BYTES * current.count() * layout().arrayColumns(),
                1,
                "The averages of " + current.count() + " chunks");
        return current;
    }

    @Override
    public Layout layout() {
        return Layout.NONE.withArray(countColumn() + width);
    }

    @Override
    public double[][] array(Snapshot now) {
        return result.length > 0
                ? result
                : new double[layout().arrayColumns()]
                        [fitting(chunks.division(now)).count()];
    }

    @Override
    public void release() {
        chunks.letGo(this);
    }
}
