package org.whirlmd.bench;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.sun.management.ThreadMXBean;
import java.io.ByteArrayInputStream;
import java.lang.management.ManagementFactory;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.function.IntFunction;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.whirlmd.Simulation;
import org.whirlmd.execution.Backend;
import org.whirlmd.execution.Execution;
import org.whirlmd.io.LineReader;
import org.whirlmd.model.Units;
import org.whirlmd.script.Interpreter;
import org.whirlmd.script.Log;
import org.whirlmd.script.Progress;

/** Compares the cost of scripts at a usual size and at ten times that. Other programs on the machine hardly affect it. */
public final class Growth {
    private static final int REPEATS = 4;

    /** Caches make the larger job somewhat slower for its size. Growth with the square would give 100. */
    private static final double MOST_TIME = 20, MOST_MEMORY = 15;

    private static final String FORCES =
            "mass 1 1\nvelocity all create 1 5\npair_style lj/cut 2.5\npair_coeff * * 1 1\nfix 1 all nve\n";

    private record Job(String name, int size, IntFunction<String> script) {}

    private static final List<Job> JOBS = List.of(
            new Job("lines", 20_000, size -> lines(size, "variable a equal %d\nif \"$a > 5\" then \"print $a\"")),
            new Job(
                    "loop",
                    10_000,
                    size -> "variable i loop " + size + "\nlabel top\nprint $(2*v_i)\nnext i\njump SELF top"),
            new Job(
                    "variables",
                    10_000,
                    size -> lines(size, "variable a%1$d equal step+%1$d")
                            + lines(size, "if \"${a%1$d} > 0\" then \"print %1$d\"")),
            new Job(
                    "regions",
                    5_000,
                    size -> lines(size, "region a%1$d sphere %1$d 0 0 1\nregion b%1$d union 2 a1 a%1$d")),
            new Job("formula", 20_000, size -> "print $(" + "sin(step)+".repeat(size) + "1)"),
            new Job("lattice", 200_000, size -> crystal(size, false) + FORCES),
            new Job(
                    "random",
                    10_000,
                    size -> box(size, false) + "create_atoms 1 random " + size + " 3 block overlap 0.7 units box"),
            new Job("editing", 10_000, size -> editing(size, false)),
            new Job("run", 32_000, size -> crystal(size, false) + FORCES + "run 20"),
            new Job("sparse-editing", 4_000, size -> editing(size, true)),
            new Job("sparse-run", 4_000, size -> crystal(size, true) + FORCES + "run 20"),
            new Job(
                    "sparse-analysis",
                    4_000,
                    size -> crystal(size, true) + FORCES
                            + "compute c all coord/atom cutoff 1.5\ncompute r all reduce sum c_c\nthermo_style custom c_r\nrun 0"));

    private record Cost(double seconds, double megabytes) {
        Cost least(Cost other) {
            return new Cost(Math.min(seconds, other.seconds), Math.min(megabytes, other.megabytes));
        }

        static Cost sofar() {
            ThreadMXBean threads = ManagementFactory.getPlatformMXBean(ThreadMXBean.class);
            return new Cost(
                    Arrays.stream(threads.getThreadCpuTime(threads.getAllThreadIds()))
                                    .sum()
                            / 1e9,
                    threads.getTotalThreadAllocatedBytes() / 1e6);
        }
    }

    private Growth() {}

    public static void main(String[] args) {
        boolean linear = true;
        IO.println(
                "| Job | Size | Seconds | Times as long at ten times the size | MB allocated | Times as much |\n|---|---|---|---|---|---|");
        for (Job job : JOBS) {
            if (args.length == 0 || List.of(args).contains(job.name)) {
                String small = job.script.apply(job.size), big = job.script.apply(10 * job.size);
                Cost usual = measure(small), large = measure(big);
                // The sizes take turns, since the first rounds also wait for the compiler.
                for (int repeat = 1; repeat < REPEATS; repeat++) {
                    usual = usual.least(measure(small));
                    large = large.least(measure(big));
                }
                double time = large.seconds / usual.seconds, memory = large.megabytes / usual.megabytes;
                IO.println(String.format(
                        Locale.ROOT,
                        "| %s | %d | %.3f | %.1f | %.0f | %.1f |",
                        job.name,
                        job.size,
                        usual.seconds,
                        time,
                        usual.megabytes,
                        memory));
                linear &= time <= MOST_TIME && memory <= MOST_MEMORY;
            }
        }
        System.exit(linear ? 0 : 1);
    }

    private static String lines(int count, String format) {
        return IntStream.rangeClosed(1, count)
                .mapToObj(line -> format.formatted(line) + "\n")
                .collect(Collectors.joining());
    }

    /** With a cube of about so many sites, which fills the box unless that is 10,000 cutoffs wide. */
    private static String box(int atoms, boolean sparse) {
        long side = Math.round(Math.cbrt(atoms / 4.0)), length = Math.round(atoms / 4.0 / side / side);
        return "atom_style bond\nlattice fcc 0.8442\nregion block block 0 %1$d 0 %1$d 0 %2$d\n".formatted(side, length)
                + "region space block -12500 12500 -12500 12500 -12500 12500 units box\n"
                + "create_box 1 " + (sparse ? "space" : "block") + " bond/types 1\n";
    }

    private static String crystal(int atoms, boolean sparse) {
        return box(atoms, sparse) + "create_atoms 1 region block\n";
    }

    private static String editing(int atoms, boolean sparse) {
        return crystal(atoms, sparse) + """
                displace_atoms all random 0.1 0.1 0.1 3 units box
                delete_atoms overlap 0.95 all all
                create_bonds many all all 1 0 1.1
                reset_atoms mol all
                reset_atoms id sort yes
                replicate 2 1 1 bond/periodic
                """;
    }

    private static Cost measure(String script) {
        byte[] text = script.getBytes(UTF_8);
        try (Simulation simulation = new Simulation(
                        Units.LJ, Execution.defaults().withBackend(Backend.HOST).withThreads(1));
                Interpreter interpreter =
                        new Interpreter(simulation, new Log(_ -> {}, _ -> {}, Log.Echo.NONE), Progress.NONE)) {
            Cost before = Cost.sofar();
            interpreter.run(new LineReader(new ByteArrayInputStream(text), "growth.in"));
            Cost after = Cost.sofar();
            return new Cost(after.seconds - before.seconds, after.megabytes - before.megabytes);
        }
    }
}
