package org.whirlmd.distributed.comm;

/**
 * Collectives in ceil(log2 P) rounds, in which each process talks to those at distance 1, 2, 4 and so on around the ring.
 * Few messages, but a block may be forwarded several times, so they suit small blocks.
 */
final class Dissemination implements AllGather, AllToAll, Barrier {
    private final Workspace work;

    Dissemination(Workspace work) {
        this.work = work;
    }

    @Override
    public void barrier() {
        Buffer nothing = work.scratch(0).clear();
        for (int distance = 1; distance < work.size(); distance *= 2) {
            work.exchange().receive(nothing, 0, 0, work.neighbor(-distance));
            work.exchange().send(nothing, work.neighbor(distance));
            work.exchange().await();
        }
    }

    /** Before the round at distance d, a process has its own block and those of the d - 1 processes after it. */
    @Override
    public void allGather(Buffer mine, Buffer all, Blocks blocks) {
        mine.copyTo(0, all, blocks.offset(work.rank()), mine.length());
        for (int distance = 1; distance < work.size(); distance *= 2) {
            int count = Math.min(distance, work.size() - distance), source = work.neighbor(distance);
            transferBlocks(false, all, blocks, source, count, source);
            transferBlocks(true, all, blocks, work.rank(), count, work.neighbor(-distance));
            work.exchange().await();
        }
    }

    /**
     * Slot i holds a block that travels i places in all, one hop for each set bit of i. Slots have the size of the largest
     * block, since a process does not know the lengths of those that it only forwards.
     */
    @Override
    public void allToAll(Buffer outgoing, Buffer incoming, Routes routes) {
        int size = work.size();
        long slot = routes.largestBlock, half = size / 2 * slot;
        Buffer slots = work.scratch(0).reset(size * slot),
                packed = work.scratch(1).reset(2 * half);
        for (int i = 0; i < size; i++) {
            int target = work.neighbor(i);
            outgoing.copyTo(routes.outgoing.offset(target), slots, i * slot, routes.outgoing.length(target));
        }
        for (int distance = 1; distance < size; distance *= 2) {
            long bytes = 0;
            for (int i = distance; i < size; i += 2 * distance) {
                long run = Math.min(distance, size - i) * slot;
                slots.copyTo(i * slot, packed, bytes, run);
                bytes += run;
            }
            work.exchange().receive(packed, half, bytes, work.neighbor(-distance));
            work.exchange().send(packed, 0, bytes, work.neighbor(distance));
            work.exchange().await();
            for (int i = distance; i < size; i += 2 * distance) {
                packed.copyTo(half + (i - distance) / 2 * slot, slots, i * slot, Math.min(distance, size - i) * slot);
            }
        }
        for (int i = 0; i < size; i++) {
            int source = work.neighbor(-i);
            slots.copyTo(i * slot, incoming, routes.offsetFrom(source), routes.lengthFrom(source));
        }
    }

    @Override
    public String toString() {
        return "dissemination";
    }

    /** Blocks that wrap around the end of the buffer go as two messages, which saves rotating it. */
    private void transferBlocks(boolean sending, Buffer all, Blocks blocks, int first, int count, int peer) {
        int end = Math.min(first + count, work.size());
        long offset = blocks.offset(first), bytes = blocks.offset(end) - offset;
        if (sending) {
            work.exchange().send(all, offset, bytes, peer);
        } else {
            work.exchange().receive(all, offset, bytes, peer);
        }
        if (end < first + count) {
            transferBlocks(sending, all, blocks, 0, first + count - end, peer);
        }
    }
}
