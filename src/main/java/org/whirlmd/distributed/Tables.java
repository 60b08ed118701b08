package org.whirlmd.distributed;

import org.whirlmd.distributed.comm.Communicator;
import org.whirlmd.distributed.comm.Reduction;
import org.whirlmd.dynamics.program.Program;
import org.whirlmd.dynamics.program.Stage;
import org.whirlmd.engine.BrickSide;
import org.whirlmd.neighbor.Frame;

/**
 * Keeps the processes' copies of a program's tables alike. Every process runs all the rows, so only what atoms write must
 * travel. No two atoms write the same number, so the sum of all changes to its bits is the one change.
 */
final class Tables {
    private final Communicator world;
    private final BrickSide side;
    private long[] before = {}, changes = {};
    private int from, count;

    Tables(Communicator world, BrickSide side) {
        this.world = world;
        this.side = side;
    }

    void beforeStage(Program program, Stage stage) {
        Program.Written written = program.writtenByAtoms(stage);
        from = written.from();
        count = written.to() - from;
        side.readTables(from, count);
        if (before.length < count) {
            before = new long[count];
            changes = new long[count];
        }
        for (int index = 0; index < count; index++) {
            before[index] = Double.doubleToRawLongBits(program.store[from + index]);
        }
    }

    /** A collective, which must come before the stage's sums are joined. */
    void afterStage(Program program, Stage stage) {
        if (program.rows(stage) >= 0 && world.rank() > 0) {
            for (int sum = 0; sum < stage.sums(); sum++) {
                program.frame[Frame.SUMS + sum] *= stage.greatest(sum);
            }
        }
        if (count > 0) {
            side.readTables(from, count);
            for (int index = 0; index < count; index++) {
                changes[index] = Double.doubleToRawLongBits(program.store[from + index]) - before[index];
            }
            world.allReduce(changes, count, Reduction.SUM);
            for (int index = 0; index < count; index++) {
                program.store[from + index] = Double.longBitsToDouble(before[index] + changes[index]);
            }
            side.writeTables(from, count);
        }
    }
}
