package org.whirlmd.force;

import java.util.Optional;
import org.whirlmd.model.Kinds;

/**
 * A potential as the engine takes it: complete for a number of types, mixed, and never changed.
 *
 * @hidden
 */
public sealed interface Interactions permits LennardJonesTable, Terms {
    int types();

    /** The longest distance at which two atoms are neighbours. */
    double cutoff();

    /** The energy of two atoms that does not depend on others. Types count from 1. */
    Curve curve(int typeI, int typeJ);

    /** The same by kinds of atoms, with no reach for the pairs that are excluded. */
    Interactions forKinds(Kinds kinds);

    /** How many coefficients the kernels of 32 or 64 bits read. */
    int tableLength(int bits);

    /** The bits that choose its kernels; see {@link Kernels}. None for plain Lennard-Jones. */
    default int features() {
        return 0;
    }

    /** Whether a force depends on the neighbours' neighbours, which takes a first pass and a halo twice as wide. */
    default boolean isManyBody() {
        return Kernels.isManyBody(features());
    }

    /** Roughly how many times as long as Lennard-Jones its forces take, for as many pairs within the cutoff. */
    default int cost() {
        return (features() & Kernels.TABULATED) == 0
                ? 1
                : (features() & Kernels.BONDS) != 0 ? 12 : 2 * Kernels.hops(features());
    }

    /** If a curve is undefined below some distance, a clause for messages that says so. */
    default Optional<String> limit() {
        return Optional.empty();
    }
}
