package org.whirlmd.dynamics.program;

import java.util.List;

/**
 * A pass on its way into a program; see {@link Op}.
 *
 * @param reads the registers that it reads
 * @param sums the registers that its sums go to
 * @param maxima a bit for each of those that is a maximum instead
 */
record Pass(int op, int groups, List<Integer> body, List<Integer> reads, List<Integer> sums, int maxima) {}
