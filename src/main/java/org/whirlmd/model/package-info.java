/** What is simulated: the box, its atoms and their units. */
@NullMarked
package org.whirlmd.model;

import org.jspecify.annotations.NullMarked;
