/** Pictures of atoms, bonds and the box, drawn in software with no display. Colours are 24-bit RGB numbers. */
@NullMarked
package org.whirlmd.picture;

import org.jspecify.annotations.NullMarked;
