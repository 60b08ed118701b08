package org.whirlmd.distributed.comm;

/** An all-to-all algorithm. Buffers have their final lengths already. */
interface AllToAll {
    void allToAll(Buffer outgoing, Buffer incoming, Routes routes);
}
