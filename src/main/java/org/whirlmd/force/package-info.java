/** Potentials: their parameters and the kernel bodies that evaluate them. */
@NullMarked
package org.whirlmd.force;

import org.jspecify.annotations.NullMarked;
