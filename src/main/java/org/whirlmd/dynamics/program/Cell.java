package org.whirlmd.dynamics.program;

import java.util.List;

/** A single number that a program stores, and {@link Code#set} changes. */
public final class Cell extends Scalar {
    Cell(int register) {
        super(REGISTER, register, 0, List.of(), false);
    }
}
