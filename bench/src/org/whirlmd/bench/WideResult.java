package org.whirlmd.bench;

import java.util.List;
import java.util.Locale;
import java.util.stream.Stream;

/**
 * One process of {@link Wide}, and a line of its results file.
 *
 * @param seconds infinite if the process failed or was stopped
 * @param where the back end that the log names, or {@link #BOTH}
 * @param start the potential energy before the first step
 * @param end the same after the last
 * @param kinetic the kinetic energy after the last
 */
record WideResult(
        String job,
        int size,
        String runner,
        double seconds,
        String where,
        double atoms,
        double start,
        double end,
        double kinetic) {
    static final String BOTH = "both";

    /** A row of thermo output, and its columns, as output.inc sets them. */
    private static final String ROW = "\\d+ +\\d+( +-?[\\d.]+(e[-+]\\d+)?){3}";

    private static final int ATOMS = 1, KINETIC = 2, POTENTIAL = 3;

    /** Of the potential energy; meshes of the same accuracy differ by about a tenth of this. */
    private static final double TOLERANCE = 5e-4;

    /** Trajectories part, and energies then differ by about the kinetic energy over the root of the atoms. */
    private static final double FLUCTUATIONS = 8;

    static WideResult of(String job, int size, String runner, double seconds, List<String> log) {
        List<double[]> rows = log.stream()
                .map(String::strip)
                .filter(line -> line.matches(ROW))
                .map(line -> Stream.of(line.split(" +", -1))
                        .mapToDouble(Double::parseDouble)
                        .toArray())
                .toList();
        if (Double.isInfinite(seconds) || rows.isEmpty()) {
            return new WideResult(job, size, runner, Double.POSITIVE_INFINITY, "-", 0, 0, 0, 0);
        }
        String where = log.stream()
                .filter(line -> line.startsWith("Back end: "))
                .map(line -> line.split("[ ,]", -1)[2])
                .distinct()
                .reduce((_, _) -> BOTH)
                .orElse("-");
        return new WideResult(
                job,
                size,
                runner,
                seconds,
                where,
                rows.getLast()[ATOMS],
                rows.getFirst()[POTENTIAL],
                rows.getLast()[POTENTIAL],
                rows.getLast()[KINETIC]);
    }

    static WideResult parse(String line) {
        String[] words = line.split(" ", -1);
        return new WideResult(
                words[0],
                Integer.parseInt(words[1]),
                words[2],
                Double.parseDouble(words[3]),
                words[4],
                Double.parseDouble(words[5]),
                Double.parseDouble(words[6]),
                Double.parseDouble(words[7]),
                Double.parseDouble(words[8]));
    }

    String line() {
        return String.format(
                Locale.ROOT,
                "%s %d %s %.2f %s %.0f %s %s %s",
                job,
                size,
                runner,
                seconds,
                where,
                atoms,
                start,
                end,
                kinetic);
    }

    boolean finished() {
        return Double.isFinite(seconds);
    }

    boolean agreesWith(WideResult other) {
        double systematic = TOLERANCE * (Math.max(Math.abs(start), Math.abs(end)) + kinetic);
        return atoms == other.atoms
                && Math.abs(start - other.start) <= systematic
                && Math.abs(end - other.end) <= systematic + FLUCTUATIONS * kinetic / Math.sqrt(atoms);
    }
}
