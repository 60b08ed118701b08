package org.whirlmd.engine;

/** A host back end that can also run a share of a device's atoms. It then steps and measures only those it owns. */
public interface HostSide extends BrickSide {
    /** Takes whole atoms from the device. It owns those from slot {@code firstOwned} on; the rest are its halo. */
    void adopt(Setup setup, Parcel atoms, int firstOwned);

    /** Fills a parcel from adopted atoms. */
    void pack(Parcel parcel);

    /** Fills a parcel with the first force columns of adopted atoms. */
    void packForces(Parcel parcel);

    /** Moves halo atoms to the positions in a parcel. */
    void unpack(Parcel parcel);
}
