/** Where and how precisely a simulation runs, and what a run reports. */
@NullMarked
package org.whirlmd.execution;

import org.jspecify.annotations.NullMarked;
