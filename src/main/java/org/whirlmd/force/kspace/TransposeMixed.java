package org.whirlmd.force.kspace;

import java.lang.foreign.MemorySegment;
import java.util.stream.IntStream;
import org.whirlmd.neighbor.Traders;

/**
 * Turns a complex mesh that processes have divided along one axis into one divided along another. With the slowest index
 * first, [own part of the one][between][the other][after] becomes [the one][between][own part of the other][after].
 */
final class TransposeMixed {
    /** Where each process's part of the two axes begins, and after them the length. */
    private final int[] one, other;

    private final int lines, after;

    /** How many numbers the result has for each index along the one axis. */
    private final int layer;

    private final float[] sent, received;
    private final Traders.Trade trade;

    TransposeMixed(Traders peers, int[] one, int between, int[] other, int after) {
        this.one = one;
        this.other = other;
        this.after = after;
        lines = length(one, peers.rank()) * between;
        layer = between * length(other, peers.rank()) * after;
        int parts = peers.count() > 1 ? 2 : 0;
        sent = new float[parts * lines * other[peers.count()] * after];
        received = new float[parts * layer * one[peers.count()]];
        trade = peers.route(IntStream.range(0, peers.count())
                .mapToLong(peer -> 2L * Float.BYTES * lines * length(other, peer) * after)
                .toArray());
    }

    /** Even parts of an axis, in the form that the constructor takes. */
    static int[] divide(int length, int processes) {
        return IntStream.rangeClosed(0, processes)
                .map(rank -> (int) ((long) length * rank / processes))
                .toArray();
    }

    static int length(int[] parts, int rank) {
        return parts[rank + 1] - parts[rank];
    }

    void reroute() {
        trade.reroute();
    }

    /** The array has all real parts and then all imaginary ones, before and after. A collective. */
    void run(float[] mesh) {
        int processes = one.length - 1, at = 0;
        if (processes == 1) {
            return;
        }
        for (int peer = 0; peer < processes; peer++) {
            int run = length(other, peer) * after;
            for (int line = 0; line < 2 * lines; line++, at += run) {
                System.arraycopy(mesh, (line * other[processes] + other[peer]) * after, sent, at, run);
            }
        }
        trade.run(MemorySegment.ofArray(sent), MemorySegment.ofArray(received));
        for (int peer = 0; peer < processes; peer++) {
            int first = one[peer] * layer, run = length(one, peer) * layer;
            System.arraycopy(received, 2 * first, mesh, first, run);
            System.arraycopy(received, 2 * first + run, mesh, received.length / 2 + first, run);
        }
    }
}
