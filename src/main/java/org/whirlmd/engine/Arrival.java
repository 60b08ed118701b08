package org.whirlmd.engine;

/**
 * The positions of a brick's ghosts, and the processes' vote on whether their lists still hold. Both may be on their way
 * when forces begin, so that a back end can meanwhile compute those that need no ghost.
 */
public interface Arrival {
    /** Whether {@link #await} would return at once. Asking now and then keeps the messages moving. */
    boolean isDone();

    /** Waits for the messages, once. Returns false if the vote has called the forces off. */
    boolean await();

    /** The positions, after the wait. Its span is of the cargo's {@linkplain Cargo#border border}. */
    Parcel parcel();
}
