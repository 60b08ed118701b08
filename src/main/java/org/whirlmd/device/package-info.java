/** The device back end: task graphs, and the only user of TornadoVM. */
@NullMarked
package org.whirlmd.device;

import org.jspecify.annotations.NullMarked;
