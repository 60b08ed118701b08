/** The domain decomposition: each process steps the atoms in one brick of the box. */
@NullMarked
package org.whirlmd.distributed;

import org.jspecify.annotations.NullMarked;
