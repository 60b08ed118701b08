package org.whirlmd.differential;

import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import org.whirlmd.engine.Target;

/** The program behind {@code bench/differential}: tries a range of seeds, and prints the failures and the counts. */
public final class Survey {
    private static final Duration PATIENCE = Duration.ofSeconds(Target.hasTornado() ? 900 : 120);

    private Survey() {}

    /** Takes a folder, the first and the last seed, the step between seeds, a limit in seconds, and runners' names. */
    public static void main(String[] args) throws IOException, InterruptedException {
        Folder folder = Folder.prepare(Path.of(args[0]));
        int first = Integer.parseInt(args[1]), last = Integer.parseInt(args[2]), step = Integer.parseInt(args[3]);
        long end = System.currentTimeMillis() + 1000 * Long.parseLong(args[4]);
        List<Runner> others = Arrays.stream(args).skip(5).map(Runner::named).toList();
        Map<String, Integer> counts = new TreeMap<>();
        for (int seed = first; seed <= last && System.currentTimeMillis() < end; seed += step) {
            Thread watch = watch(seed);
            Trial trial = Trial.of(seed, others, folder);
            watch.interrupt();
            boolean passed = trial.failures().isEmpty();
            IO.println(passed ? "Passed " + seed + ": " + String.join(" ", trial.compared()) : trial.report());
            counts.merge(passed ? "passed" : "failed", 1, Integer::sum);
            trial.compared().forEach(name -> counts.merge("compared with " + name, 1, Integer::sum));
        }
        IO.println("Seeds: " + counts);
        System.exit(counts.containsKey("failed") ? 1 : 0);
    }

    /** Ends the survey unless it is interrupted in time, since nothing can stop a thread that hangs. */
    private static Thread watch(int seed) {
        Thread main = Thread.currentThread();
        return Thread.ofPlatform().daemon().start(() -> {
            try {
                Thread.sleep(PATIENCE);
            } catch (InterruptedException finished) {
                return;
            }
            String where = "hangs at " + Arrays.toString(main.getStackTrace());
            IO.println(new Trial(Composer.compose(seed), List.of(), List.of(where)).report());
            Runtime.getRuntime().halt(1);
        });
    }
}
