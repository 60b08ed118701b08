package org.whirlmd.script;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.sun.management.OperatingSystemMXBean;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.lang.management.ManagementFactory;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Random;
import java.util.Set;
import java.util.concurrent.atomic.AtomicReference;
import java.util.regex.MatchResult;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.whirlmd.Simulation;
import org.whirlmd.execution.Backend;
import org.whirlmd.execution.Execution;
import org.whirlmd.execution.Precision;
import org.whirlmd.io.LineReader;
import org.whirlmd.model.Units;
import org.whirlmd.model.WhirlException;

/**
 * Spoils valid scripts, runs them, and prints a FAULT line for each that ends other than well or with a clear error. It
 * needs a Java of its own, with a small heap, since it ends that at the first script that hangs.
 *
 * <p>The arguments are an empty folder and then jobs: {@code valid}, {@code sweep:FIRST:STRIDE} for each bad word in each
 * place, {@code random:FIRST:END} for the scripts with those seeds, or the path of a script, whose error it prints.
 */
final class ScriptFuzzer {
    /** Processor time of all threads, so that a busy machine makes no difference. */
    private static final Duration PATIENCE = Duration.ofSeconds(Long.getLong("whirl.fuzz.seconds", 20));

    private static final List<String> NUMBERS = List.of(
            "0 -1 1e-320 1e-30 1e-7 0.5 -1e30 99999 1e30 1.7e308 1e999 nan 2147483647 -2147483648 9223372036854775807"
                    .split(" ", -1));
    private static final List<String> WORDS = List.of(
            "", "\"\"", "*", "NULL", "v_e", "v_a", "v_v[9]", "c_thermo_temp[*]", "%s%n", "all", "-1", "$(1/0)", "(");
    private static final String SIGNS = "()[]{}$%*^,:;\"'#&-.09e \u0007\u00e9";

    private static final Pattern WORD = Pattern.compile("[^\\s\"|]+"),
            NUMBER = Pattern.compile("(?<![\\w.])-?\\d[\\d.]*(e-?\\d+)?");

    /** What could name a file outside the folder. */
    private static final Pattern ESCAPE = Pattern.compile("([\\s\"'}]|\\$\\w|\\$\\([^)]*\\))/|\\.\\.");

    private static final Pattern CLEAR = Pattern.compile(
            "(?s)\\S+:\\d+: (?!.*(Exception|\\bnull\\b|out of bounds for|Out of memory|nest too deeply)).{9,}");

    /** Only the middle is spoiled. */
    private record Sample(String before, String middle, String after) {
        Sample with(int start, int end, String text) {
            return new Sample(before, middle.substring(0, start) + text + middle.substring(end), after);
        }

        String script() {
            return String.join(" | ", before, middle, after)
                    .replace(" | ", "\n")
                    .strip();
        }
    }

    /** Ends a script that rightly goes on for long. */
    private static final class Enough extends RuntimeException {
        private static final long serialVersionUID = 1;
    }

    private static final class Watch implements Progress {
        private int calls;

        @Override
        public void update(long stepsDone) {
            note(stepsDone > 30 ? Integer.MAX_VALUE / 2 : 20);
        }

        /** A system with many atoms rightly takes time and memory. */
        void read(String line) {
            note(line.matches("(?s)(Created|Replicated to) \\d{5,} atoms.*") ? Integer.MAX_VALUE / 2 : 1);
        }

        void note(int weight) {
            calls += weight;
            if (calls > 3000) {
                calls = Integer.MIN_VALUE;
                throw new Enough();
            }
        }
    }

    private final Path folder;
    private final List<Sample> samples = samples();
    private final Set<Path> given;
    private int scripts, refused;

    private ScriptFuzzer(Path folder) throws IOException {
        this.folder = folder;
        PotentialFiles.writeAll(folder);
        for (String name : List.of("molecules/state.data", "molecules/terms.table", "fuzz/water.mol")) {
            Files.writeString(folder.resolve(Path.of(name).getFileName()), Scripts.resource(name));
        }
        Files.writeString(folder.resolve("values.txt"), "1\n2\n3\n");
        Files.writeString(folder.resolve("atoms.txt"), "1\n2 0.5\n1\n3 0.5\n");
        Files.writeString(folder.resolve("other.in"), "print 1\nlabel there\nprint 2\n");
        execute(
                "lattice sc 0.8\nregion r block 0 3 0 3 0 3\ncreate_box 1 r\ncreate_atoms 1 box\nmass 1 1\nwrite_restart saved.restart",
                false);
        try (Stream<Path> files = Files.list(folder)) {
            given = files.collect(Collectors.toSet());
        }
    }

    public static void main(String[] args) throws IOException, InterruptedException {
        ScriptFuzzer fuzzer = new ScriptFuzzer(Path.of(args[0]));
        for (String job : List.of(args).subList(1, args.length)) {
            fuzzer.work(job);
        }
        System.out.println("DONE " + fuzzer.scripts + " scripts, " + fuzzer.refused + " refused");
    }

    private void work(String job) throws IOException, InterruptedException {
        String[] parts = job.split(":", -1);
        switch (parts[0]) {
            case "valid" -> {
                for (Sample sample : samples) {
                    judge(job, sample, true);
                }
            }
            case "sweep" -> {
                List<Sample> all = Stream.concat(
                                samples.stream().flatMap(sample -> replacing(sample, NUMBER, NUMBERS)),
                                samples.stream().flatMap(sample -> replacing(sample, WORD, WORDS)))
                        .toList();
                for (int index = Integer.parseInt(parts[1]); index < all.size(); index += Integer.parseInt(parts[2])) {
                    judge("sweep:" + index, all.get(index), false);
                }
            }
            case "random" -> {
                for (int seed = Integer.parseInt(parts[1]); seed < Integer.parseInt(parts[2]); seed++) {
                    judge("random:" + seed, random(new Random(seed * 0x9E3779B97F4A7C15L)), false);
                }
            }
            default ->
                System.out.println(job + " " + judge(job, new Sample("", Files.readString(Path.of(job)), ""), false));
        }
    }

    private static List<Sample> samples() {
        Map<String, String> named = new HashMap<>();
        List<Sample> samples = new ArrayList<>();
        String[] around = {};
        for (String text : Scripts.resource("fuzz/scripts.txt")
                .lines()
                .filter(line -> !line.isEmpty() && line.charAt(0) != '#')
                .toList()) {
            String line = Pattern.compile("@(\\w+)")
                    .matcher(text)
                    .replaceAll(name -> Matcher.quoteReplacement(Objects.requireNonNull(named.get(name.group(1)))));
            if (line.matches("[A-Z]+ = .*")) {
                named.put(line.split(" ", 2)[0], line.split(" ", 3)[2]);
            } else if (line.startsWith("==")) {
                around = line.substring(2).split("##", -1);
            } else {
                samples.add(new Sample(around[0], line, around[1]));
            }
        }
        return samples;
    }

    /** Commands keep their names. */
    private static Stream<Sample> replacing(Sample sample, Pattern place, List<String> texts) {
        return place.matcher(sample.middle)
                .results()
                .filter(found -> found.start() > 0 && !sample.middle.startsWith("| ", found.start() - 2))
                .flatMap(found -> texts.stream().map(text -> sample.with(found.start(), found.end(), text)));
    }

    /** Up to three scripts for one system in a row, with up to three changes. */
    private Sample random(Random random) {
        Sample first = pick(samples, random);
        List<Sample> alike = samples.stream()
                .filter(other -> other.before.equals(first.before) && other.after.equals(first.after))
                .toList();
        Sample sample = first;
        for (int more = random.nextInt(3); more > 0; more--) {
            String next = pick(alike, random)
                    .middle
                    .replaceAll("\\b(fix|dump|fix_modify|dump_modify|unfix) (\\d)|\\b(f_)(\\d)", "$1$3 $2$4" + more)
                    .replace("f_ ", "f_");
            sample = sample.with(0, 0, next + (random.nextBoolean() ? " | run 1 | " : " | "));
        }
        for (int changes = random.nextInt(4); changes > 0; changes--) {
            List<MatchResult> words = WORD.matcher(sample.middle).results().toList(),
                    numbers = NUMBER.matcher(sample.middle).results().toList();
            if (words.isEmpty()) {
                break;
            }
            MatchResult word = pick(words, random), number = numbers.isEmpty() ? word : pick(numbers, random);
            int at = random.nextInt(word.start(), word.end() + 1);
            sample = switch (random.nextInt(7)) {
                case 0, 1 -> sample.with(number.start(), number.end(), pick(NUMBERS, random));
                case 2, 3 ->
                    sample.with(
                            number.start(),
                            number.end(),
                            random.nextBoolean()
                                    ? Long.toString(1L << random.nextInt(34))
                                    : "1e" + random.nextInt(-40, 40));
                case 4 -> sample.with(word.start(), word.end(), pick(WORDS, random));
                case 5 ->
                    sample.with(word.start(), word.end(), pick(words, random).group());
                default ->
                    sample.with(
                            at,
                            Math.min(word.end(), at + random.nextInt(2)),
                            String.valueOf(SIGNS.charAt(random.nextInt(SIGNS.length()))));
            };
        }
        return sample;
    }

    private static <T> T pick(List<T> list, Random random) {
        return list.get(random.nextInt(list.size()));
    }

    /** Returns how the script ended. */
    private String judge(String name, Sample sample, boolean mustPass) throws IOException, InterruptedException {
        String script = sample.script();
        if (ESCAPE.matcher(script).find()) {
            return "skipped";
        }
        AtomicReference<Optional<Throwable>> ending = new AtomicReference<>(Optional.empty());
        boolean mixed = scripts++ % 2 == 0;
        Thread thread = Thread.ofPlatform()
                .daemon()
                .uncaughtExceptionHandler((_, thrown) -> ending.set(Optional.of(thrown)))
                .start(() -> execute(script, mixed));
        Duration start = processorTime();
        while (!thread.join(Duration.ofMillis(200))) {
            if (processorTime().minus(start).compareTo(PATIENCE) > 0) {
                report(name, "hangs", thread.getStackTrace(), sample);
                Runtime.getRuntime().halt(1);
            }
        }
        Throwable thrown = ending.get().filter(end -> !(end instanceof Enough)).orElse(null);

        if (thrown instanceof WhirlException
                && !mustPass
                && (CLEAR.matcher(String.valueOf(thrown.getMessage())).matches() || isJustTooLarge(root(thrown)))) {
            refused++;
        } else if (thrown != null) {
            report(name, thrown.toString(), root(thrown).getStackTrace(), sample);
        }
        try (Stream<Path> files = Files.list(folder)) {
            for (Path file : files.filter(path -> !given.contains(path)).toList()) {
                Files.delete(file);
            }
        }
        return thrown == null ? "well" : String.valueOf(thrown.getMessage());
    }

    private static Duration processorTime() {
        return Duration.ofNanos(
                ManagementFactory.getPlatformMXBean(OperatingSystemMXBean.class).getProcessCpuTime());
    }

    private static Throwable root(Throwable thrown) {
        Throwable cause = thrown.getCause();
        return cause == null ? thrown : root(cause);
    }

    /** Atoms and lists are refused only if they cannot fit, so some that are allowed still do not. */
    private static boolean isJustTooLarge(Throwable root) {
        return root instanceof OutOfMemoryError
                && Stream.of(root.getStackTrace())
                        .anyMatch(frame -> frame.getMethodName().equals("reserve"));
    }

    private static void report(String name, String what, StackTraceElement[] stack, Sample sample) {
        List<String> frames = Stream.of(stack)
                .filter(frame -> frame.getClassName().startsWith("org.whirlmd"))
                .map(frame -> frame.getFileName() + ":" + frame.getLineNumber())
                .limit(6)
                .toList();
        System.out.println(Stream.of("FAULT " + name, what, frames.toString(), sample.middle)
                .map(part -> part.substring(0, Math.min(400, part.length())).replace('\n', ' '))
                .collect(Collectors.joining("\t")));
    }

    private void execute(String script, boolean mixed) {
        Watch watch = new Watch();
        Execution execution = Execution.defaults()
                .withBackend(Backend.HOST)
                .withThreads(1)
                .withPrecision(mixed ? Precision.MIXED : Precision.DOUBLE);
        try (Simulation simulation = new Simulation(Units.LJ, execution);
                Interpreter interpreter =
                        new Interpreter(simulation, new Log(watch::read, _ -> watch.note(1), Log.Echo.LOG), watch)) {
            interpreter.forbidShell();
            interpreter.session.folder = folder;
            interpreter.run(new LineReader(new ByteArrayInputStream(script.getBytes(UTF_8)), "fuzz.in"));
        }
    }
}
