package org.whirlmd.distributed;

import org.whirlmd.engine.Setup;

/** How far beyond its ghosts a process knows atoms. A wider margin takes more memory, and makes loads rarer. */
final class Foresight {
    /** The first margin, in distances between atoms, unless the list radius is more. */
    private static final double SPACINGS = 4;

    /** A load costs some tens of steps, so one that lasts fewer than this many widens the margin, up to a limit. */
    private static final int SHORT_LIVED = 2000, WIDEST = 4;

    private double factor = 1;
    private long loadedAt;

    double margin(Setup setup, long step) {
        loadedAt = step;
        return factor
                * Math.max(
                        setup.geometry().radius(), SPACINGS * setup.geometry().sideHolding(1));
    }

    /** Hears that an atom has come from beyond the margin. If no step was taken, only a wider one can help. */
    void missed(long step) {
        if (step == loadedAt || (step - loadedAt < SHORT_LIVED && factor < WIDEST)) {
            factor *= 1.5;
        }
    }

    /** Hears that another run begins. */
    void relax() {
        factor = Math.min(factor, WIDEST);
    }
}
