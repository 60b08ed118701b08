package org.whirlmd.dynamics;

import org.whirlmd.dynamics.program.Code;
import org.whirlmd.dynamics.program.Vector;

/** A flow whose velocity depends on the place, and which a {@link Thermometer} does not count as heat. */
@FunctionalInterface
public interface Streaming {
    /** The flow's velocity at a point inside the box. */
    Vector at(Code code, Vector point);
}
