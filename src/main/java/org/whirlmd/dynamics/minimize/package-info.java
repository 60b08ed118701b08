/**
 * Energy minimisation. The decisions are plain Java; the work on the atoms is a few routines that run wherever the atoms
 * are, and hand back only sums.
 */
@NullMarked
package org.whirlmd.dynamics.minimize;

import org.jspecify.annotations.NullMarked;
