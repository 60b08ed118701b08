package org.whirlmd.device;

import org.whirlmd.engine.Cargo;
import org.whirlmd.engine.Setup;
import org.whirlmd.execution.Backend;
import org.whirlmd.model.Vec3;

/**
 * The part of a {@link Shape} that is for one process's brick of a job.
 *
 * @param atoms room for its atoms and ghosts
 * @param border room for its exports, and as much for its ghosts
 * @param origins room for what is looked up by an atom's index in the whole job
 * @param companions room for the table of {@link org.whirlmd.engine.Companions}
 * @param patch room for the points of a mesh that its atoms can touch
 * @param processes how many share the job
 * @param hybrid whether the host takes a share of the brick
 */
record BrickShape(
        int atoms, int border, int origins, int companions, int patch, int processes, Vec3 extent, boolean hybrid) {
    static BrickShape of(Setup setup, Cargo cargo, int processes) {
        return new BrickShape(
                cargo.count(),
                Math.max(cargo.exports(), cargo.count() - cargo.owned()),
                setup.origins(),
                cargo.companions().length,
                Window.points(setup, cargo.chart()),
                processes,
                cargo.extent(),
                setup.execution().backend() == Backend.HYBRID);
    }

    /** With room for the atoms that will migrate here, since more room means compiling again. */
    BrickShape roomy() {
        return new BrickShape(
                (int) Math.min(origins, atoms * 5L / 4),
                (int) Shape.grains(border * 5L / 4),
                (int) Math.min(Integer.MAX_VALUE, Shape.grains(origins * 9L / 8)),
                companions == 0 ? 0 : Math.max(1 << 16, companions + companions / 8),
                patch + patch / 4,
                processes,
                extent,
                hybrid);
    }

    boolean serves(BrickShape other) {
        return border >= other.border
                && origins >= other.origins
                && companions >= other.companions
                && patch >= other.patch
                && processes == other.processes
                && hybrid == other.hybrid;
    }
}
