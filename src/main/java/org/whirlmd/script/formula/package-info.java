/** The formulas of equal-style variables: parsed once to a tree, evaluated many times. */
@NullMarked
package org.whirlmd.script.formula;

import org.jspecify.annotations.NullMarked;
