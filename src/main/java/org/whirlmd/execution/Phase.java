package org.whirlmd.execution;

import java.util.Locale;

/** What the time of a run goes to. In a hybrid run the two sides' phases overlap. */
public enum Phase {
    HOST_FORCES,
    /** Sorting and listing the host's atoms. */
    HOST_LISTS,
    HOST_INTEGRATION,
    /** The host's share waits for the device's. */
    HOST_IDLE,
    /** Forces and integration, which are one kernel. */
    DEVICE_STEPS,
    /** Sorting atoms and building lists on the device; estimated from a sample of the rebuilds. */
    DEVICE_LISTS,
    /** Sorting or listing the device's atoms on the host. */
    LISTS_FOR_DEVICE,
    /** Repacking host-built lists, with their upload. */
    DEVICE_PACKING,
    /** Starting task graphs and waiting for them; estimated from the time of an empty one. */
    DEVICE_LAUNCH,
    /** The device's share waits for the host's. */
    DEVICE_IDLE,
    /** Moving atoms between host and device, other than the halo that goes with each step. */
    TRANSFER,
    /** Updating ghosts and agreeing on sums, with the wait for slower processes. */
    MESSAGES,
    /** Sending atoms to the processes whose bricks they have entered, and choosing ghosts. */
    MIGRATION,
    /** Between steps: observers, such as thermodynamic output and dumps. */
    OUTPUT;

    /** The name as a heading, such as "Host forces". */
    public String label() {
        return name().charAt(0) + name().substring(1).toLowerCase(Locale.ROOT).replace('_', ' ');
    }
}
