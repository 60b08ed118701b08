/** The host back end: a ForkJoin pool and the only user of the Vector API. */
@NullMarked
package org.whirlmd.host;

import org.jspecify.annotations.NullMarked;
