package org.whirlmd.script;

import java.util.ArrayDeque;
import java.util.Deque;
import java.util.List;
import java.util.stream.IntStream;
import org.whirlmd.Observer;
import org.whirlmd.analysis.Layout;
import org.whirlmd.analysis.Quantity;
import org.whirlmd.analysis.Snapshot;

/** {@code fix vector}: the values of global scalars at every so many steps. */
final class VectorFix implements FixAction, Quantity {
    private final List<References.Scalar> inputs;
    private final int interval;
    private final int most;
    private final Deque<double[]> rows = new ArrayDeque<>();
    private long lastStep = -1;

    private VectorFix(Definition fix) {
        Arguments arguments = fix.arguments();
        interval = arguments.integer("interval", 1, Integer.MAX_VALUE);
        inputs = References.expand(fix.state(), Inputs.words(arguments, List.of()), References.Over.ELEMENTS).stream()
                .map(word -> References.scalar(fix.state(), word))
                .toList();
        most = arguments.take("nmax") ? arguments.integer("nmax value", 1, Integer.MAX_VALUE) : Integer.MAX_VALUE;
    }

    static void register(Styles<FixAction> styles) {
        styles.add("vector", "`nmax`", VectorFix::new);
    }

    @Override
    public long nextStep(long from) {
        return Observer.nextMultiple(from == lastStep ? from + 1 : from, interval);
    }

    @Override
    public void observe(Snapshot now) {
        lastStep = now.step();
        rows.addLast(inputs.stream().mapToDouble(input -> input.value().get()).toArray());
        if (rows.size() > most) {
            rows.removeFirst();
        }
    }

    @Override
    public Quantity values() {
        return this;
    }

    @Override
    public Layout layout() {
        return inputs.size() == 1 ? Layout.NONE.withVector(Layout.VARIABLE) : Layout.NONE.withArray(inputs.size());
    }

    @Override
    public double[] vector(Snapshot now) {
        return array(now)[0];
    }

    @Override
    public double[][] array(Snapshot now) {
        return IntStream.range(0, inputs.size())
                .mapToObj(input -> rows.stream().mapToDouble(row -> row[input]).toArray())
                .toArray(double[][]::new);
    }

    @Override
    public boolean isExtensive(int index) {
        return isArrayExtensive();
    }

    @Override
    public boolean isArrayExtensive() {
        return inputs.stream().allMatch(input -> input.isExtensive().get());
    }
}
