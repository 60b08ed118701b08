package org.whirlmd.distributed.comm;

/**
 * Broadcast, scatter and gather over a {@link Tree}, in pipelined segments.
 *
 * <p>Scatter and gather see the blocks as one stream that starts with the root's. All processes cut the stream at the
 * same places, so a segment from a parent divides into exactly the segments that its children expect. A process in the
 * middle of the tree holds two segments, however long the stream is.
 */
final class TreeCollectives implements Rooted {
    private static final int OPEN_TRANSFERS = 256;

    private final Workspace work;
    private final Tree tree;
    private final long segment;

    // This process's place in the tree of the latest root, in numbers that count from that root.
    private int root = -1;
    private int self;
    private int parent;
    private int bottom;

    TreeCollectives(Workspace work, Tree tree, long segment) {
        this.work = work;
        this.tree = tree;
        this.segment = segment;
    }

    @Override
    public void broadcast(Buffer data, int from) {
        locate(from);
        Exchange up = work.exchange(), down = work.lane(0);
        for (long at = 0; at < data.length(); at += segment) {
            long bytes = Math.min(segment, data.length() - at);
            if (self > 0) {
                up.receive(data, at, bytes, rankOf(parent));
                up.await();
            }
            for (int end = bottom; end > self + 1; ) {
                end = tree.childBefore(end, self, bottom);
                down.send(data, at, bytes, rankOf(end));
            }
            down.awaitIfMoreThan(OPEN_TRANSFERS);
        }
        down.await();
    }

    @Override
    public void scatter(Buffer all, Buffer mine, Blocks blocks, int from) {
        stream(true, all, mine, blocks, from);
    }

    @Override
    public void gather(Buffer mine, Buffer all, Blocks blocks, int to) {
        stream(false, all, mine, blocks, to);
    }

    @Override
    public String toString() {
        return tree + ", segments of " + Sizes.text(segment);
    }

    private void stream(boolean downwards, Buffer all, Buffer mine, Blocks blocks, int newRoot) {
        locate(newRoot);
        if (self == 0) {
            streamAtRoot(downwards, all, mine, blocks);
        } else if (bottom == self + 1) {
            transferSegments(!downwards, mine, blocks, self, bottom, parent);
            work.exchange().await();
        } else {
            relay(downwards, mine, blocks);
        }
    }

    private void streamAtRoot(boolean downwards, Buffer all, Buffer mine, Blocks blocks) {
        for (int end = bottom; end > 1; ) {
            int child = tree.childBefore(end, 0, bottom);
            transferSegments(downwards, all, blocks, child, end, child);
            end = child;
        }
        copy(downwards, all, blocks.offset(root), mine, 0, mine.length());
        work.exchange().await();
    }

    /** Moves the blocks of a subtree straight from or to their final place, at the root or at a leaf. */
    private void transferSegments(boolean sending, Buffer data, Blocks blocks, int first, int end, int peer) {
        long start = position(blocks, first), stop = position(blocks, end);
        for (long at = start; at < stop; ) {
            long next = Math.min(stop, cutAfter(blocks, at));
            long offset = self == 0 ? (at + blocks.offset(root)) % blocks.total() : at - start;
            transfer(work.exchange(), sending, data, offset, next - at, peer);
            work.exchange().awaitIfMoreThan(OPEN_TRANSFERS);
            at = next;
        }
    }

    /** Fills one scratch buffer while the other drains. */
    private void relay(boolean downwards, Buffer mine, Blocks blocks) {
        long start = position(blocks, self), stop = position(blocks, bottom);
        Exchange filling = work.exchange();
        int lane = 0;
        for (long at = start; at < stop; lane ^= 1) {
            long next = Math.min(stop, cutAfter(blocks, at));
            Exchange draining = work.lane(lane);
            draining.await();
            Buffer held = work.scratch(lane).reset(next - at);
            if (downwards) {
                filling.receive(held, 0, held.length(), rankOf(parent));
                filling.await();
            }
            transferWithChildren(downwards ? draining : filling, downwards, held, at, blocks);
            long own = Math.min(next, start + mine.length()) - at;
            if (own > 0) {
                copy(downwards, held, 0, mine, at - start, own);
            }
            if (!downwards) {
                filling.await();
                draining.send(held, rankOf(parent));
            }
            at = next;
        }
        work.lane(0).await();
        work.lane(1).await();
    }

    private void transferWithChildren(Exchange exchange, boolean sending, Buffer held, long at, Blocks blocks) {
        for (int end = bottom; end > self + 1; ) {
            int child = tree.childBefore(end, self, bottom);
            long from = Math.max(at, position(blocks, child)), to = Math.min(at + held.length(), position(blocks, end));
            if (from < to) {
                transfer(exchange, sending, held, from - at, to - from, child);
            }
            end = child;
        }
    }

    private void transfer(Exchange exchange, boolean sending, Buffer data, long offset, long bytes, int peer) {
        if (sending) {
            exchange.send(data, offset, bytes, rankOf(peer));
        } else {
            exchange.receive(data, offset, bytes, rankOf(peer));
        }
    }

    private static void copy(boolean downwards, Buffer shared, long offset, Buffer mine, long ownOffset, long bytes) {
        if (downwards) {
            shared.copyTo(offset, mine, ownOffset, bytes);
        } else {
            mine.copyTo(ownOffset, shared, offset, bytes);
        }
    }

    /** Where the block of a process starts in the stream. */
    private long position(Blocks blocks, int number) {
        int rank = root + number;
        return (rank < work.size() ? blocks.offset(rank) : blocks.total() + blocks.offset(rank - work.size()))
                - blocks.offset(root);
    }

    /** The stream is cut after each segment, and where it wraps around the end of the root's buffer. */
    private long cutAfter(Blocks blocks, long at) {
        long wrap = blocks.total() - blocks.offset(root), cut = at - at % segment + segment;
        return at < wrap ? Math.min(cut, wrap) : cut;
    }

    private int rankOf(int number) {
        return (root + number) % work.size();
    }

    private void locate(int newRoot) {
        if (newRoot == root) {
            return;
        }
        root = newRoot;
        self = Math.floorMod(work.rank() - root, work.size());
        bottom = work.size();
        for (int top = 0; top != self; ) {
            int end = bottom, child = tree.childBefore(end, top, bottom);
            while (child > self) {
                end = child;
                child = tree.childBefore(end, top, bottom);
            }
            parent = top;
            top = child;
            bottom = end;
        }
    }
}
