package org.whirlmd.execution;

/**
 * What balancing has achieved.
 *
 * @param partition as the last check left it
 * @param bisections how many the last search for better planes took, along all axes; 0 before the first
 * @param imbalanceBefore the imbalance that led to that search
 */
public record Balance(Partition partition, int bisections, double imbalanceBefore) {}
