package org.whirlmd;

import org.whirlmd.io.FrameWriter;
import org.whirlmd.io.Moment;

/** Serves {@link Observer#writing}. */
final class FrameObserver implements Observer {
    private final FrameWriter frames;
    private final Observer schedule;

    FrameObserver(long interval, FrameWriter frames) {
        this.frames = frames;
        schedule = Observer.every(
                interval, now -> frames.write(new Moment(now.step(), now.time(), now.timestep()), now.system()));
        frames.prepare();
    }

    @Override
    public long nextStep(long from) {
        return schedule.nextStep(from);
    }

    @Override
    public void observe(Simulation simulation) {
        schedule.observe(simulation);
    }

    @Override
    public void runEnding(Simulation simulation) {
        frames.flush();
    }

    @Override
    public Stage stage() {
        return Stage.WRITE;
    }
}
