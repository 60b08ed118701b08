/** Messages and collectives between processes, over MPI. {@link org.whirlmd.distributed.comm.Launch} says how a process was started. */
@NullMarked
package org.whirlmd.distributed.comm;

import org.jspecify.annotations.NullMarked;
