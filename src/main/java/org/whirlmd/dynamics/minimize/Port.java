package org.whirlmd.dynamics.minimize;

import java.util.List;
import org.whirlmd.dynamics.program.Cell;
import org.whirlmd.dynamics.program.Code;
import org.whirlmd.dynamics.program.Plan;
import org.whirlmd.dynamics.program.Scalar;

/** Numbers that Java hands to routines, or routines to Java. */
final class Port {
    final double[] values;
    private final List<Cell> cells;

    Port(Plan plan, int count) {
        values = new double[count];
        cells = plan.keep(values);
    }

    Scalar get(int index) {
        return cells.get(index);
    }

    /** Sets the first so many. */
    void set(Code code, List<Scalar> formulas) {
        for (int index = 0; index < formulas.size(); index++) {
            code.set(cells.get(index), formulas.get(index));
        }
    }
}
