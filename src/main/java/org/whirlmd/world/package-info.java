/** Lets the processes of a job, which all run the same script, see one outside world: that of the first. */
@NullMarked
package org.whirlmd.world;

import org.jspecify.annotations.NullMarked;
