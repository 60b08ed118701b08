package org.whirlmd.model;

/**
 * Each atom's half of its pairs' energy and virial, in the order of {@link Atoms}.
 *
 * @param virials xx, yy, zz, xy, xz, yz for one atom after another
 * @param fixVirials the same for what fixes add to the virial; empty if none does
 */
@SuppressWarnings("ArrayRecordComponent") // The caller owns the arrays.
public record Shares(double[] energies, double[] virials, double[] fixVirials) {}
