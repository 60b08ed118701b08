/** Fixes: integrators, thermostats, barostats and external forces, each written once for every back end. */
@NullMarked
package org.whirlmd.dynamics;

import org.jspecify.annotations.NullMarked;
