package org.whirlmd.distributed.comm;

/** The right to report an error, which one process of a job gets however many have failed. */
@FunctionalInterface
public interface Floor {
    /**
     * Says that this process has failed, and returns only if it is to speak. It may then close its files and print, but
     * must send no more messages.
     */
    void take();
}
