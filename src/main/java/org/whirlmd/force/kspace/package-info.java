/** Long-range electrostatics: Ewald sums and particle meshes, their settings, and their kernel bodies. */
@NullMarked
package org.whirlmd.force.kspace;

import org.jspecify.annotations.NullMarked;
