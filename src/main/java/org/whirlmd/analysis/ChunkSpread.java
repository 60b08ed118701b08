package org.whirlmd.analysis;

import java.util.List;
import java.util.function.Supplier;
import org.whirlmd.model.Group;

/** Gives each atom of a group the values of its chunk, from vectors with one for each chunk. Other atoms get 0. */
public record ChunkSpread(Group group, Supplier<Chunks> chunks, List<Supplier<double[]>> vectors) implements Quantity {
    @Override
    public Layout layout() {
        return Layout.NONE.withAtomValues(vectors.size());
    }

    @Override
    public double[][] perAtom(Snapshot now) {
        double[] chunkOf = now.perAtom(chunks.get())[0];
        double[][] values = vectors.stream().map(Supplier::get).toArray(double[][]::new);
        return Sums.columns(now.atoms(), group, values.length, (atom, columns) -> {
            int chunk = (int) chunkOf[atom] - 1;
            for (int column = 0; column < values.length; column++) {
                columns[column][atom] = chunk >= 0 && chunk < values[column].length ? values[column][chunk] : 0;
            }
        });
    }
}
