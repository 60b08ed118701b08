/** Periodic coordinates, spatial sorting and neighbour lists. */
@NullMarked
package org.whirlmd.neighbor;

import org.jspecify.annotations.NullMarked;
