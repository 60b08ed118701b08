package org.whirlmd.device;

import org.whirlmd.dynamics.program.Stage;

/** A place in a task graph that can run a stage of some kind. */
enum Slot {
    FORCES,
    MEASURED_FORCES,
    /** Forces, or light passes, or the one and then the other, in a single task. */
    FUSED,
    /** Passes. It can take sums only if a {@link #GLOBAL} slot follows, which finishes them. */
    ATOMS,
    /** Instructions on single numbers. The frame also crosses the bus through this kind of slot. */
    GLOBAL;

    static Slot of(Stage stage) {
        return switch (stage.kind()) {
            case FORCES -> FORCES;
            case MEASURED_FORCES -> MEASURED_FORCES;
            case ATOMS -> ATOMS;
            case GLOBAL -> GLOBAL;
        };
    }

    boolean computes(Stage stage) {
        return this == MEASURED_FORCES
                ? stage.computesForces()
                : (this == FORCES || this == FUSED) && stage.kind() == Stage.Kind.FORCES;
    }
}
