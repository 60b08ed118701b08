/** Bonds, angles, dihedrals and impropers: their styles, and the kernel bodies that evaluate them. */
@NullMarked
package org.whirlmd.force.bonded;

import org.jspecify.annotations.NullMarked;
