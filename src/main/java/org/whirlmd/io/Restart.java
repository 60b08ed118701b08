package org.whirlmd.io;

import java.util.Map;
import org.whirlmd.model.AtomSystem;
import org.whirlmd.model.PairParameters;

/**
 * What a simulation needs to go on, on any back end.
 *
 * @param time the simulated time at the step
 * @param fixes for each fix that holds state, its named lists of numbers
 */
public record Restart(
        AtomSystem system,
        long step,
        double time,
        double timestep,
        PairParameters pairs,
        Map<Owner, Map<String, double[]>> fixes) {
    /** A stored state goes back only to a fix with the same ID and style. */
    public record Owner(String id, String style) {}
}
