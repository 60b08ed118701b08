package org.whirlmd.execution;

/**
 * Where one run takes place.
 *
 * @param backend never {@link Backend#AUTO}
 * @param description the hardware and every choice that sets the order of sums, for the log
 * @param reason why this back end was taken
 * @param threads how many host threads work on a step
 */
public record Placement(Backend backend, Precision precision, String description, String reason, int threads) {}
