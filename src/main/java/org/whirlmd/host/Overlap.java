package org.whirlmd.host;

import java.util.function.BooleanSupplier;
import java.util.function.IntConsumer;
import java.util.function.IntPredicate;

/**
 * Keeps a team at work while messages travel. Between two pieces of its own work the calling thread looks after them,
 * since MPI moves a long message only while it is asked about it.
 */
final class Overlap {
    private final BooleanSupplier hasArrived;

    /** Made once, so that a step allocates nothing. */
    private final IntConsumer phase = this::work;

    private IntPredicate piece = _ -> false;
    private long caller;
    private volatile boolean arrived;

    Overlap(BooleanSupplier hasArrived) {
        this.hasArrived = hasArrived;
    }

    /** @param pieceOfWork does a little for a part, and returns whether that has more to do */
    void run(Team team, IntPredicate pieceOfWork) {
        arrived = hasArrived.getAsBoolean();
        if (!arrived) {
            piece = pieceOfWork;
            caller = Thread.currentThread().threadId();
            team.run(phase);
        }
    }

    private void work(int part) {
        boolean looks = Thread.currentThread().threadId() == caller;
        while (!arrived && piece.test(part)) {
            if (looks && hasArrived.getAsBoolean()) {
                arrived = true;
            }
        }
    }
}
