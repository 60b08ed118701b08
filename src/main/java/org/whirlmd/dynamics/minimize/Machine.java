package org.whirlmd.dynamics.minimize;

import org.whirlmd.dynamics.program.Routine;
import org.whirlmd.model.Box;
import org.whirlmd.model.WhirlException;

/**
 * What a {@link Minimizer} needs of the engine.
 *
 * @hidden
 */
public interface Machine {
    void perform(Routine routine);

    Box box();

    /** The error for an energy or forces that are not finite. It names an atom if it can. */
    WhirlException blowUp();
}
