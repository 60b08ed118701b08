/** Data files, trajectories and the number formats that they use. */
@NullMarked
package org.whirlmd.io;

import org.jspecify.annotations.NullMarked;
