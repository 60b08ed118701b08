/** The formulas of variables, parsed once to a tree and evaluated many times, and the conditions of {@code if}. */
@NullMarked
package org.whirlmd.script.formula;

import org.jspecify.annotations.NullMarked;
