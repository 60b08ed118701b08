package org.whirlmd.distributed.comm;

/** A barrier algorithm. */
interface Barrier {
    void barrier();
}
