/** The time step, and the interface behind which the back ends run it. */
@NullMarked
package org.whirlmd.engine;

import org.jspecify.annotations.NullMarked;
