package org.whirlmd.differential;

import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;

/**
 * One script, run by Whirl on the host in double precision and by others.
 *
 * @param compared the names of the others that took it
 * @param failures what went wrong, and with whom
 */
record Trial(Sample sample, List<String> compared, List<String> failures) {
    /**
     * How much an error in the forces may grow. A script lasts less than half a Lennard-Jones time, in which chaos
     * multiplies an error by about 10; and forces and pressures are sums of terms up to 50 times their own size.
     */
    private static final double GROWTH = 500;

    private static final Runner REFERENCE = new Whirl("host");

    /** The folders of a trial that fails are kept. */
    static Trial of(int seed, List<Runner> others, Folder folder) throws IOException, InterruptedException {
        Trial trial = new Trial(Composer.compose(seed), new ArrayList<>(), new ArrayList<>());
        List<Path> rooms = new ArrayList<>(List.of(folder.roomFor(trial.sample, REFERENCE)));
        Optional<List<Table>> expected = trial.run(REFERENCE, rooms.getFirst());
        for (Runner other : others) {
            if (other.takes(trial.sample)) {
                rooms.add(folder.roomFor(trial.sample, other));
                trial.run(other, rooms.getLast())
                        .ifPresent(found -> expected.ifPresent(tables -> trial.compare(other, found, tables)));
            }
        }
        for (Path room : trial.failures.isEmpty() ? rooms : List.<Path>of()) {
            Folder.remove(room);
        }
        return trial;
    }

    private Optional<List<Table>> run(Runner runner, Path room) throws IOException, InterruptedException {
        try {
            runner.run(sample, room);
            return Optional.of(Table.readAll(room));
        } catch (RuntimeException | AssertionError failure) {
            failures.add(runner.name() + " fails: " + failure + " at "
                    + List.of(failure.getStackTrace()).stream().limit(2).toList());
            return Optional.empty();
        }
    }

    private void compare(Runner other, List<Table> found, List<Table> expected) {
        compared.add(other.name());
        double error = Math.max(other.error(sample), REFERENCE.error(sample));
        // In mixed precision an atom now and then falls on the other side of a bin's edge.
        boolean withCounts = error < Whirl.MIXED_ERROR;
        IntStream.range(0, Math.min(found.size(), expected.size()))
                .mapToObj(at -> found.get(at).differenceFrom(expected.get(at), sample, GROWTH * error, withCounts))
                .flatMap(Optional::stream)
                .findFirst()
                .or(() -> Optional.of(found.size() + " tables, not " + expected.size())
                        .filter(_ -> found.size() != expected.size() || found.isEmpty()))
                .ifPresent(difference -> failures.add(other.name() + " differs from the host: " + difference));
    }

    String report() {
        return "Seed %d: %s\n%s"
                .formatted(
                        sample.seed(),
                        String.join("\n  ", failures),
                        sample.script().indent(4));
    }
}
