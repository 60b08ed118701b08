package org.whirlmd.dynamics.minimize;

/**
 * How far a configuration is from a minimum.
 *
 * @param energy what is minimised: the potential energy and the work done by a relaxing box
 * @param forceNorm the forces by {@link Norm#TWO}
 * @param largestForce the forces by {@link Norm#INF}
 */
public record Height(double energy, double forceNorm, double largestForce) {}
