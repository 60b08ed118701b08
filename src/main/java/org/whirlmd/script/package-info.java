/** The LAMMPS input language, as a client of {@link org.whirlmd.Simulation}. */
@NullMarked
package org.whirlmd.script;

import org.jspecify.annotations.NullMarked;
