/** Quantities measured on a system. */
@NullMarked
package org.whirlmd.analysis;

import org.jspecify.annotations.NullMarked;
