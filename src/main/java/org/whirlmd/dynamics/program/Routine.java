package org.whirlmd.dynamics.program;

import java.util.List;

/** Stages that run one after another. */
public final class Routine {
    private List<Stage> stages = List.of();

    Routine() {}

    /**
     * What the back ends interpret.
     *
     * @hidden
     */
    public List<Stage> stages() {
        return stages;
    }

    void define(List<Stage> compiled) {
        stages = List.copyOf(compiled);
    }
}
