package org.whirlmd.analysis;

import java.util.List;
import java.util.function.IntPredicate;
import java.util.function.IntUnaryOperator;
import org.whirlmd.model.Box;
import org.whirlmd.model.Require;
import org.whirlmd.model.Vec3;
import org.whirlmd.model.WhirlException;

/** Slabs, pencils or boxes, cut by slices across one, two or three axes. Their numbers run fastest along the last. */
public record GridBins(List<Slices> slices) implements ChunkScheme {
    public GridBins {
        if (slices.stream().map(Slices::axis).distinct().count() < slices.size()) {
            throw new WhirlException("Bins need a different axis for each of their dimensions");
        }
    }

    @Override
    public int coordinates() {
        return slices.size();
    }

    @Override
    public Partition partition(Snapshot now, IntPredicate eligible) {
        List<Slices.Stack> stacks =
                slices.stream().map(axis -> axis.in(now.box())).toList();
        double bins = stacks.stream().mapToDouble(Slices.Stack::count).reduce(1, (a, b) -> a * b);
        return new Grid(stacks, Require.between((long) bins, 1, Integer.MAX_VALUE, "The number of bins"));
    }

    private record Grid(List<Slices.Stack> stacks, int count) implements Partition {
        @Override
        public IntUnaryOperator chunks(Snapshot now) {
            Box box = now.box();
            double[] positions = now.atoms().positions();
            return atom -> {
                int bin = 0;
                for (int index = 0; index < stacks.size(); index++) {
                    int slice = stacks.get(index).slice(box, Vec3.at(positions, atom));
                    if (slice < 0) {
                        return 0;
                    }
                    bin = bin * stacks.get(index).count() + slice;
                }
                return bin + 1;
            };
        }

        @Override
        public double[] center(int chunk) {
            double[] center = new double[stacks.size()];
            int bin = chunk - 1;
            for (int index = center.length - 1; index >= 0; index--) {
                center[index] = stacks.get(index).center(bin % stacks.get(index).count());
                bin /= stacks.get(index).count();
            }
            return center;
        }

        @Override
        public double volume(int chunk, Box box) {
            return stacks.stream().mapToDouble(stack -> stack.share(box)).reduce(box.volume(), (a, b) -> a * b);
        }
    }
}
