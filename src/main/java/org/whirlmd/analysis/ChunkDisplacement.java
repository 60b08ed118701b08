package org.whirlmd.analysis;

import java.util.List;
import java.util.Map;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;
import org.whirlmd.model.Group;
import org.whirlmd.model.WhirlException;

/** For each chunk, dx^2, dy^2, dz^2 and their sum, for the move of its centre of mass since the start of the first run. */
public final class ChunkDisplacement implements Quantity {
    private static final List<String> AXES = List.of("x", "y", "z");

    private final ChunkTable centers;
    private double @Nullable [][] origins;

    public ChunkDisplacement(Group group, Supplier<Chunks> chunks) {
        centers = ChunkTable.ofBodies(group, chunks, BodyProperty.CENTER);
    }

    @Override
    public Layout layout() {
        return Layout.NONE.withArray(4);
    }

    @Override
    public void runStarted(Snapshot now) {
        if (origins == null) {
            now.array(this);
        }
    }

    @Override
    public double[][] array(Snapshot now) {
        double[][] current = centers.array(now);
        origins = origins == null ? current : origins;
        int count = current[0].length;
        double[][] squares = new double[4][count];
        for (int axis = 0; axis < 3; axis++) {
            if (origins[axis].length != count) {
                throw new WhirlException("The displacements of chunks need a constant number of them, but there were "
                        + origins[axis].length + " and now are " + count);
            }
            for (int chunk = 0; chunk < count; chunk++) {
                double moved = current[axis][chunk] - origins[axis][chunk];
                squares[axis][chunk] = moved * moved;
            }
            Sums.add(squares[3], squares[axis]);
        }
        return squares;
    }

    @Override
    public Map<String, double[]> save(Snapshot now) {
        return origins == null
                ? Map.of()
                : Map.of(AXES.get(0), origins[0], AXES.get(1), origins[1], AXES.get(2), origins[2]);
    }

    @Override
    public void restore(Snapshot now, Map<String, double[]> saved) {
        origins = AXES.stream()
                .map(axis -> saved.getOrDefault(axis, new double[0]))
                .toArray(double[][]::new);
    }
}
