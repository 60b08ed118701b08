package org.whirlmd.distributed.comm;

/** An all-gather algorithm. Buffers have their final lengths already. */
interface AllGather {
    void allGather(Buffer mine, Buffer all, Blocks blocks);
}
