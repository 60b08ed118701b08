package org.whirlmd.device;

import org.whirlmd.dynamics.program.Op;
import org.whirlmd.dynamics.program.Stage;

/**
 * A place in a task graph that can run a stage of some kind. A slot for forces that has passes is <i>fused</i>: a single
 * task runs the forces, or the passes, or the one and then the other.
 *
 * @param passes the kinds of pass that it has; each costs registers, and so threads
 */
record Slot(Stage.Kind kind, int passes) {
    /** The frame crosses the bus through this slot, which also finishes the sums of the slot before it. */
    static final Slot GLOBAL = new Slot(Stage.Kind.GLOBAL, 0);

    /** The slot that a stage needs. A light one can also run the bare half kick and drift after an output. */
    static Slot of(Stage stage) {
        int light = stage.kind() == Stage.Kind.ATOMS && stage.opcodes() == 0 ? Op.VERLET : 0;
        return new Slot(stage.kind(), stage.opcodes() | stage.lightOpcodes() | light);
    }

    /** Whether its passes take no sums and have no locals. */
    boolean isLight() {
        return (passes & ~Op.LIGHT) == 0;
    }

    boolean computes(Stage stage) {
        return stage.computesForces() && (kind == stage.kind() || kind == Stage.Kind.MEASURED_FORCES);
    }

    boolean runs(Stage stage) {
        return stage.kind() == Stage.Kind.GLOBAL
                ? kind == Stage.Kind.GLOBAL
                : stage.kind() == Stage.Kind.ATOMS && has(stage.opcodes() | stage.lightOpcodes());
    }

    boolean has(int opcodes) {
        return passes != 0 && (opcodes & ~passes) == 0;
    }

    boolean covers(Slot other) {
        return kind == other.kind && (other.passes & ~passes) == 0;
    }
}
