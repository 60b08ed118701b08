package org.whirlmd.execution;

/** Where a device's neighbour lists are built. All three give the same lists. */
public enum ListMode {
    /** Atoms are sorted and listed on the device, and nothing crosses the bus. The fastest on a GPU. */
    DEVICE,
    /** Atoms are sorted on the host and listed on the device. */
    MIXED,
    /** Atoms are sorted and listed on the host; the lists go up through a staging buffer and are repacked. */
    HOST
}
