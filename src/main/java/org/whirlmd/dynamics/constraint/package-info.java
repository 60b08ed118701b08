/** Fixes that hold distances between atoms: constrained bonds and angles, and rigid bodies. */
@NullMarked
package org.whirlmd.dynamics.constraint;

import org.jspecify.annotations.NullMarked;
