/** Integrators, as kernel bodies over one atom. */
@NullMarked
package org.whirlmd.dynamics;

import org.jspecify.annotations.NullMarked;
