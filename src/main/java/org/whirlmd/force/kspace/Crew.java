package org.whirlmd.force.kspace;

import java.util.function.Consumer;
import java.util.function.IntConsumer;

/**
 * The host threads that share a mesh.
 *
 * @param runner calls its argument once for each part, and returns when all have finished
 * @hidden
 */
public record Crew(int parts, Consumer<IntConsumer> runner) {
    /** Work on the indices from one up to another. */
    public interface Work {
        void run(int part, int from, int to);
    }

    /** Deals the indices below a count out in even runs, and waits. */
    public void share(int count, Work work) {
        runner.accept(part -> work.run(part, begin(part, count), begin(part + 1, count)));
    }

    private int begin(int part, int count) {
        return (int) ((long) count * part / parts);
    }
}
