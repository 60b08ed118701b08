package org.whirlmd.distributed;

import org.whirlmd.distributed.comm.Communicator;
import org.whirlmd.distributed.comm.Reduction;
import org.whirlmd.dynamics.program.Stage;
import org.whirlmd.neighbor.Frame;
import org.whirlmd.neighbor.Verdict;

/** Makes the processes' frames and verdicts alike after a stage. That takes one reduction, and another for any maxima. */
final class Consensus {
    /** The counts of processes that precede the sums. */
    private static final int STALE = 0, STALLED = 1, FAULTY = 2, VOTES = 3;

    private static final int FAULT_WORDS = 3;

    /** The process whose fault all have taken. */
    int reporter;

    private final Communicator world;
    private final double[] sums = new double[VOTES + Stage.MOST_SUMS], maxima = new double[Stage.MOST_SUMS];

    Consensus(Communicator world) {
        this.world = world;
    }

    /** Casts this process's vote, and lets it travel. */
    void begin(Stage stage, double[] frame, boolean stale, boolean stalled) {
        sums[STALE] = stale ? 1 : 0;
        sums[STALLED] = stalled ? 1 : 0;
        sums[FAULTY] = frame[Frame.FAULT] == 0 ? 0 : 1;
        System.arraycopy(frame, Frame.SUMS, sums, VOTES, stage.sums());
        world.beginAllReduce(sums, VOTES + stage.sums(), Reduction.SUM);
    }

    boolean isDone() {
        return world.isReduced();
    }

    /** Returns the {@link Verdict} of all processes. */
    int finish(Stage stage, double[] frame) {
        world.finishAllReduce(sums);
        if (stage.maxima() != 0) {
            System.arraycopy(frame, Frame.SUMS, maxima, 0, stage.sums());
            world.allReduce(maxima, stage.sums(), Reduction.MAX);
        }
        for (int sum = 0; sum < stage.sums(); sum++) {
            frame[Frame.SUMS + sum] = stage.greatest(sum) == 0 ? sums[VOTES + sum] : maxima[sum];
        }
        if (sums[FAULTY] > 0) {
            shareFault(frame);
        }
        return (sums[STALE] > 0 ? Verdict.STALE : 0) | (sums[STALLED] + sums[FAULTY] > 0 ? Verdict.TROUBLE : 0);
    }

    /** All take the fault of the first process that has one, so all end with the same error. */
    private void shareFault(double[] frame) {
        reporter = (int) world.allReduce(frame[Frame.FAULT] == 0 ? Long.MAX_VALUE : world.rank(), Reduction.MIN);
        double[] fault = new double[FAULT_WORDS];
        if (reporter == world.rank()) {
            System.arraycopy(frame, Frame.FAULT, fault, 0, FAULT_WORDS);
        }
        world.allReduce(fault, FAULT_WORDS, Reduction.SUM);
        System.arraycopy(fault, 0, frame, Frame.FAULT, FAULT_WORDS);
    }
}
