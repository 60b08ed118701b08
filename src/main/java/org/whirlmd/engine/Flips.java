package org.whirlmd.engine;

import org.whirlmd.model.Atoms;
import org.whirlmd.model.Box;
import org.whirlmd.model.Vec3;

/** Exchanges a sheared box for a less tilted one with the same periodic images. */
final class Flips {
    /** Kernels and this class round differently: a box that stalls the one must not look sound to the other. */
    private static final double MARGIN = 1 - 1e-12;

    private Flips() {}

    /** The fraction of the edge along an axis beyond which a tilt towards that axis flips. */
    static double limit(Box box, int axis, double flipAt) {
        return box.isPeriodic(axis) ? Math.min(flipAt, 1e100) : 1e100;
    }

    /** Takes whole edges off the tilts that are beyond the limit, and changes the image flags to match. */
    static Box apply(Box box, Atoms atoms, double flipAt) {
        // Taking b off c changes xz too, so that comes first.
        return flip(flip(flip(box, 2, 1, atoms, flipAt), 2, 0, atoms, flipAt), 1, 0, atoms, flipAt);
    }

    private static Box flip(Box box, int edge, int along, Atoms atoms, double flipAt) {
        double tilt = box.edge(edge).get(along) / box.length(along);
        if (Math.abs(tilt) < MARGIN * limit(box, along, flipAt)) {
            return box;
        }
        int times = (int) Math.rint(tilt);
        for (int at = 0; at < 3 * atoms.count(); at += 3) {
            atoms.images()[at + along] += times * atoms.images()[at + edge];
        }
        Vec3 flipped = box.edge(edge).minus(box.edge(along).times(times));
        return edge == 1
                ? box.withTilt(flipped.x(), box.tilt().y(), box.tilt().z())
                : box.withTilt(box.tilt().x(), flipped.x(), flipped.y());
    }
}
