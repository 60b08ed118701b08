package org.whirlmd.distributed.comm;

/** Collectives in which every block goes straight to where it is needed: P - 1 messages, with no scratch space. */
final class Direct implements AllGather, AllToAll {
    /** Processes whose transfers are open at once. */
    private static final int WINDOW = 16;

    private final Workspace work;

    Direct(Workspace work) {
        this.work = work;
    }

    @Override
    public void allGather(Buffer mine, Buffer all, Blocks blocks) {
        for (int distance = 1; distance < work.size(); distance++) {
            round(distance, mine, 0, mine.length(), all, blocks);
        }
        mine.copyTo(0, all, blocks.offset(work.rank()), mine.length());
        work.exchange().await();
    }

    @Override
    public void allToAll(Buffer outgoing, Buffer incoming, Routes routes) {
        Blocks sent = routes.outgoing;
        for (int distance = 1; distance < work.size(); distance++) {
            int target = work.neighbor(distance);
            round(distance, outgoing, sent.offset(target), sent.length(target), incoming, routes.incoming);
        }
        int rank = work.rank();
        outgoing.copyTo(sent.offset(rank), incoming, routes.offsetFrom(rank), sent.length(rank));
        work.exchange().await();
    }

    @Override
    public String toString() {
        return "direct";
    }

    /** All processes wait after the same rounds; otherwise one could wait for a transfer that its peer has not begun. */
    private void round(int distance, Buffer outgoing, long offset, long bytes, Buffer incoming, Blocks arriving) {
        int source = work.neighbor(-distance);
        if (arriving.length(source) > 0) {
            work.exchange().receive(incoming, arriving.offset(source), arriving.length(source), source);
        }
        if (bytes > 0) {
            work.exchange().send(outgoing, offset, bytes, work.neighbor(distance));
        }
        if (distance % WINDOW == 0) {
            work.exchange().await();
        }
    }
}
