package org.whirlmd.force;

import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** Some curves, whose table for each precision is made once. */
final class CurveTable {
    final List<Curve> curves;
    private final Map<Integer, double[]> tables = new HashMap<>();

    CurveTable(List<Curve> curves) {
        this.curves = List.copyOf(curves);
    }

    synchronized double[] table(int bits) {
        return tables.computeIfAbsent(bits, _ -> new TableWriter(new Accuracy(bits)).write(curves));
    }
}
