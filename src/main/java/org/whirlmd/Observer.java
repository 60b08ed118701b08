package org.whirlmd;

import java.util.function.Consumer;
import org.whirlmd.analysis.Average;
import org.whirlmd.io.FrameWriter;
import org.whirlmd.model.Require;

/** Looks at a simulation at chosen steps of its runs. It must not change the simulation. */
public interface Observer {
    /** The order of observers within one step. Each stage sees the results of those before it. */
    enum Stage {
        /** Reassigns dynamic groups; before the step's forces, if a fix acts on such a group. */
        SELECT,
        MEASURE,
        WRITE
    }

    /** The first step at or after the given one that this observer wants to see, or {@code Long.MAX_VALUE}. */
    long nextStep(long from);

    void observe(Simulation simulation);

    /** Called after the last step's observers, unless the run failed. */
    default void runEnding(Simulation simulation) {}

    default Stage stage() {
        return Stage.MEASURE;
    }

    /** The first multiple of the interval at or after a step. */
    static long nextMultiple(long from, long interval) {
        return Math.ceilDiv(from, interval) * interval;
    }

    /** Sees each step that is a multiple of the interval, once, even where one run ends and the next begins. */
    static Observer every(long interval, Consumer<Simulation> action) {
        Require.positive((double) interval, "The number of steps between outputs");
        return new Observer() {
            private long seen = -1;

            @Override
            public long nextStep(long from) {
                return nextMultiple(from == seen ? from + 1 : from, interval);
            }

            @Override
            public void observe(Simulation simulation) {
                seen = simulation.step();
                action.accept(simulation);
            }
        };
    }

    /** Writes a frame at each multiple of the interval. The frames are in their files when a run returns; the caller closes the writer. */
    static Observer writing(long interval, FrameWriter frames) {
        return new FrameObserver(interval, frames);
    }

    /** Gives an average its samples. Measure it on a {@linkplain Snapshots#of snapshot} for its latest result. */
    static Observer sampling(Average average) {
        return new Sampler(average);
    }
}
