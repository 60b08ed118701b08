package org.whirlmd.device;

import java.util.Collections;
import java.util.List;
import org.whirlmd.dynamics.program.Op;
import org.whirlmd.dynamics.program.Program;
import org.whirlmd.dynamics.program.Stage;

/**
 * What the graphs must offer a program. Any program that has room can run on them, if more slowly than on its own.
 *
 * @param step the slots of an ordinary step
 * @param fusedPasses the kinds of pass that a {@link Slot#FUSED} slot has
 * @param columns motion columns
 */
record StepShape(List<Slot> step, int fusedPasses, int columns, int frameRoom, int codeRoom, int locals) {
    /** Any stage fits one of these, and so does all that a minimiser does between two decisions. */
    static final List<Slot> ANY = List.of(Slot.GLOBAL, Slot.ATOMS, Slot.MEASURED_FORCES, Slot.ATOMS, Slot.GLOBAL);

    /** The slots in a cycle. Those after a stop cost some microseconds each, and each takes a tenth of a second to compile. */
    private static final int GPU_SLOTS = 16, CPU_SLOTS = 3;

    /**
     * @param fusable whether the forces take a single task
     */
    static StepShape of(Program program, boolean fusable) {
        List<Stage> stages = program.through.stages();
        Stage last = stages.getLast();
        boolean fused = fusable
                && stages.size() == 2
                && stages.getFirst().equals(Stage.FORCES)
                && (last.opcodes() & ~Op.LIGHT) == 0;
        return new StepShape(
                fused ? List.of(Slot.FUSED) : stages.stream().map(Slot::of).toList(),
                fused ? last.opcodes() | Op.VERLET : 0,
                program.motionColumns(),
                room(program.frame.length, 512),
                room(program.code.length, 1 << 15),
                room(program.locals(), 16));
    }

    /** The slots of as many steps as are worth one launch. */
    List<Slot> cycle(boolean gpu) {
        int steps = Math.ceilDiv(gpu ? GPU_SLOTS : CPU_SLOTS, step.size());
        return Collections.nCopies(steps, step).stream().flatMap(List::stream).toList();
    }

    /** The slots for what one side of a hybrid run does between two meetings. */
    List<Slot> leg() {
        return List.of(
                Slot.GLOBAL, step.getFirst() == Slot.FUSED ? Slot.FORCES : step.getFirst(), Slot.ATOMS, Slot.GLOBAL);
    }

    boolean hasRoomFor(StepShape other) {
        return columns >= other.columns
                && frameRoom >= other.frameRoom
                && codeRoom >= other.codeRoom
                && locals >= other.locals;
    }

    /** Whether the other's ordinary steps run at full speed on these graphs. */
    boolean suits(StepShape other) {
        return step.equals(other.step) && (other.fusedPasses & ~fusedPasses) == 0;
    }

    private static int room(int needed, int least) {
        return needed <= least ? least : 2 * Integer.highestOneBit(needed - 1);
    }
}
