/** The entry point of the library: {@link org.whirlmd.Simulation}. */
@NullMarked
package org.whirlmd;

import org.jspecify.annotations.NullMarked;
