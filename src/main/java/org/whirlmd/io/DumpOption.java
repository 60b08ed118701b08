package org.whirlmd.io;

/** The switches of a {@link Dump}. */
public enum DumpOption {
    /** Adds to an existing file instead of replacing it. */
    APPEND,
    /** Starts each frame with its step, box and column names. On by default. */
    HEADER,
    /** Puts the simulated time into the header. */
    TIME,
    /** Names the units in a file's first header. */
    UNITS,
    /** Style atom: gives coordinates as fractions of the box. On by default. */
    SCALE,
    /** Style atom: adds the image flags. */
    IMAGE,
    /** Styles atom and custom: gives box and vectors in the frame of the general edges that the box was made from. */
    GENERAL_TRICLINIC,
    /** Styles xyz and extxyz: names atoms by their type labels, unless elements are set. On by default for extxyz. */
    LABELS,
    /** Style extxyz: adds velocities. On by default. */
    VELOCITIES,
    /** Style extxyz: adds forces. On by default. */
    FORCES,
    /** Style extxyz: adds masses. */
    MASS,
    /** Style dcd: undoes crossings of periodic boundaries. */
    UNWRAP
}
