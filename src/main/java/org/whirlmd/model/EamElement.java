package org.whirlmd.model;

/**
 * The embedded-atom functions of one element, as a DYNAMO funcfl file holds them.
 *
 * @param embedding the energy F of an atom, by the density around it
 * @param charge Z by distance; two atoms repel with the energy 27.2 * 0.529 Z_i Z_j / r
 * @param density what an atom adds to the density, by distance
 */
public record EamElement(double mass, double cutoff, Samples embedding, Samples charge, Samples density) {}
