package org.whirlmd.engine;

import java.util.Optional;
import org.whirlmd.model.Vec3;

/** A host back end that can also run a share of a device's atoms. It then steps and measures only those it owns. */
public interface HostSide extends BrickSide {
    /**
     * Takes whole atoms from the device. It owns those from slot {@code firstOwned} on; the rest are its halo.
     *
     * @param extent in a brick, the fraction of each edge of the box that the device's atoms fill
     */
    void adopt(Setup setup, Parcel atoms, int firstOwned, Optional<Vec3> extent);

    /** Fills a parcel from adopted atoms. */
    void pack(Parcel parcel);

    /** Fills a parcel with the first force columns of adopted atoms. */
    void packForces(Parcel parcel);

    /** Moves halo atoms to the positions in a parcel. */
    void unpack(Parcel parcel);

    /** In a brick, moves the ghosts that it has adopted. The parcel's span is of the border, which lists the device's slots. */
    void unpackGhosts(Parcel parcel, int[] border);

    /** Likewise overwrites, in a parcel of exports, those that it owns. */
    void packExports(Parcel parcel, int[] border);
}
