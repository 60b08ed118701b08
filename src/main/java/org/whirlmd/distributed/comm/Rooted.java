package org.whirlmd.distributed.comm;

/** An algorithm for the collectives that have a root. Buffers have their final lengths already. */
interface Rooted {
    void broadcast(Buffer data, int root);

    void scatter(Buffer all, Buffer mine, Blocks blocks, int root);

    void gather(Buffer mine, Buffer all, Blocks blocks, int root);
}
