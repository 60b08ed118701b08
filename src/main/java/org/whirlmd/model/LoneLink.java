package org.whirlmd.model;

import java.util.List;

/** The messages of a process that is alone. */
final class LoneLink implements Ranks.Link {
    @Override
    public int rank() {
        return 0;
    }

    @Override
    public int size() {
        return 1;
    }

    @Override
    public void fold(double[] values, Ranks.Fold how) {}

    @Override
    public void fold(long[] values, Ranks.Fold how) {}

    @Override
    public byte[] broadcast(byte[] own, int root) {
        return own;
    }

    @Override
    public byte[] scatter(List<byte[]> blocks) {
        return blocks.getFirst();
    }

    @Override
    public List<byte[]> gather(byte[] own) {
        return List.of(own);
    }

    @Override
    public List<byte[]> allGather(byte[] own) {
        return List.of(own);
    }

    @Override
    public List<byte[]> allToAll(List<byte[]> blocks) {
        return blocks;
    }
}
