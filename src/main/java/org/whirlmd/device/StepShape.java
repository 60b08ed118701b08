package org.whirlmd.device;

import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.stream.IntStream;
import org.whirlmd.dynamics.program.Op;
import org.whirlmd.dynamics.program.Program;
import org.whirlmd.dynamics.program.Stage;

/**
 * What the graphs must offer a program. Any program that has room can run on them, if more slowly than on its own.
 *
 * @param step the slots of an ordinary step
 * @param rare those of the {@link Op#RARE rare} passes that can run
 * @param columns motion columns
 */
record StepShape(List<Slot> step, int rare, int columns, int frameRoom, int codeRoom, int storeRoom, int locals) {
    /** The slots in a cycle. Those after a stop cost some microseconds each, and each takes a tenth of a second to compile. */
    private static final int GPU_SLOTS = 16, CPU_SLOTS = 3;

    /** @param fuses whether the forces are a single task, which can also run passes */
    static StepShape of(Program program, boolean fuses) {
        List<Slot> step =
                new ArrayList<>(program.through.stages().stream().map(Slot::of).toList());
        Stage second = program.through.stages().get(1);
        if (second.kind() == Stage.Kind.ATOMS
                && (second.opcodes() == 0 || (fuses && (second.opcodes() & Op.CLUSTERS) == 0))) {
            // Light passes cost next to nothing in the task that has just computed an atom's force.
            step.set(0, new Slot(step.getFirst().kind(), second.lightOpcodes() | Op.VERLET));
            step.set(1, new Slot(second.kind(), second.opcodes()));
            step.remove(new Slot(second.kind(), 0));
        }
        return new StepShape(
                List.copyOf(step),
                program.opcodes() & Op.RARE,
                program.motionColumns(),
                room(program.frame.length, 512),
                room(program.code.length, 1 << 15),
                room(program.store().length, 1),
                room(program.locals(), 16));
    }

    /** Any stage fits one of these, and so does all that a minimiser does between two decisions. */
    List<Slot> any() {
        return List.of(Slot.GLOBAL, anyPasses(), Slot.of(Stage.MEASURED_FORCES), anyPasses(), Slot.GLOBAL);
    }

    /** The slots of as many steps as are worth one launch. */
    List<Slot> cycle(boolean gpu) {
        int steps = Math.ceilDiv(gpu ? GPU_SLOTS : CPU_SLOTS, step.size());
        return Collections.nCopies(steps, step).stream().flatMap(List::stream).toList();
    }

    /** The slots for what one side of a hybrid run does between two meetings. */
    List<Slot> leg() {
        return step.size() == 1
                ? List.of(Slot.GLOBAL, step.getFirst())
                : List.of(Slot.GLOBAL, new Slot(step.getFirst().kind(), 0), anyPasses(), Slot.GLOBAL);
    }

    boolean hasRoomFor(StepShape other) {
        return (other.rare & ~rare) == 0
                && columns >= other.columns
                && frameRoom >= other.frameRoom
                && codeRoom >= other.codeRoom
                && storeRoom >= other.storeRoom
                && locals >= other.locals;
    }

    /** Whether the other's ordinary steps run at full speed on these graphs. */
    boolean suits(StepShape other) {
        return step.size() == other.step.size()
                && IntStream.range(0, step.size())
                        .allMatch(index -> step.get(index).covers(other.step.get(index)));
    }

    private Slot anyPasses() {
        return new Slot(Stage.Kind.ATOMS, (Op.ALL & ~Op.RARE) | rare);
    }

    private static int room(int needed, int least) {
        return needed <= least ? least : 2 * Integer.highestOneBit(needed - 1);
    }
}
