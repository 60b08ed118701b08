package org.whirlmd.dynamics.program;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** Hands out the places in the frame that follow those of {@link org.whirlmd.neighbor.Frame}. */
final class Registers {
    private final Map<Double, Integer> constants = new HashMap<>();
    private final List<Integer> temporaries = new ArrayList<>();
    private int temporariesInUse;
    private int size;

    Registers(int reserved) {
        size = reserved;
    }

    /** The first of some registers in a row, which start at zero. */
    int allocate(int count) {
        size += count;
        return size - count;
    }

    int constant(double value) {
        return constants.computeIfAbsent(value, _ -> allocate(1));
    }

    /** A register that holds its value to the end of the routine. */
    int temporary() {
        if (temporariesInUse == temporaries.size()) {
            temporaries.add(allocate(1));
        }
        return temporaries.get(temporariesInUse++);
    }

    void beginRoutine() {
        temporariesInUse = 0;
    }

    double[] newFrame() {
        double[] frame = new double[size];
        constants.forEach((value, register) -> frame[register] = value);
        return frame;
    }
}
