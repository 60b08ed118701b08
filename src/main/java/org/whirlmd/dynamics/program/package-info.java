/**
 * What a step does besides computing forces, as a program that host and device both interpret. A {@link
 * org.whirlmd.dynamics.program.Fix} describes its part in formulas; so a new fix needs no kernel, and changing one
 * compiles nothing.
 */
@NullMarked
package org.whirlmd.dynamics.program;

import org.jspecify.annotations.NullMarked;
