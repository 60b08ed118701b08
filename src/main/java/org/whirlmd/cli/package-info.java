/** The command line. */
@NullMarked
package org.whirlmd.cli;

import org.jspecify.annotations.NullMarked;
