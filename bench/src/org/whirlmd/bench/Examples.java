package org.whirlmd.bench;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.concurrent.TimeUnit;
import java.util.function.UnaryOperator;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.whirlmd.Simulation;
import org.whirlmd.model.Units;
import org.whirlmd.model.WhirlException;
import org.whirlmd.script.Interpreter;
import org.whirlmd.script.Log;
import org.whirlmd.script.Progress;
import org.whirlmd.script.ScriptRefusal;

/** Runs other people's scripts on Whirl and on LAMMPS, and prints a verdict for each. docs/trust.md has the method. */
public final class Examples {
    private static final int STEPS = 100, SECONDS = 120, OTHER_SEEDS = 4;
    private static final Pattern RUN = Pattern.compile("(?m)^[ \\t]*run[ \\t]+([^\\s#]+)([ \\t]+upto)?([^#\\n]*).*");
    private static final String NOT_PHYSICS = ".*CPU.*|TimeoutLeft|Nbuild|Ndanger";
    private static final Pattern RIGID = Pattern.compile("(?m)^\\s*fix\\s.*\\srigid");
    private static final Pattern MINIMIZE = Pattern.compile("(?m)^[ \\t]*minimize([ \\t]+\\S+[ \\t]+\\S+).*");
    private static final Pattern SEED = Pattern.compile(
            "(?m)^([ \\t]*(?:fix\\s.*\\s(?:langevin|temp/csvr)|displace_atoms\\s.*\\srandom)(?:[ \\t]+\\S+){3}[ \\t]+)\\S+");

    /** Between its list builds LAMMPS may miss pairs, and does not fit a shrink-wrapped box. */
    private static final String BEFORE_STEPS =
            "neigh_modify every 1 delay 0 check no\nthermo_modify line one format float %.12g\n";

    private record Verdict(String kind, List<String> reasons) {
        Verdict(String kind, String reason) {
            this(kind, List.of(reason));
        }
    }

    private record Output(ThermoRows rows, Optional<String> error, boolean hasSeed) {}

    private final Path folder, scratch;
    private final List<String> whirl, lammps;

    private Examples(String whirl, Path folder, String lammps) throws IOException {
        this.folder = folder;
        this.whirl =
                List.of(whirl, "--backend", "host", "--precision", "double", "--threads", "1", "--tuning-file", "none");
        this.lammps = List.of(
                lammps.contains("/") ? Path.of(lammps).toAbsolutePath().toString() : lammps, "-nocite", "-nonbuf");
        scratch = Files.createTempDirectory("examples");
    }

    public static void main(String[] args) throws IOException, InterruptedException {
        Examples examples = new Examples(args[0], Path.of(args[1]).toRealPath(), args[2]);
        Pattern wanted = Pattern.compile(args.length > 3 ? args[3] : "");
        Map<String, Integer> kinds = new TreeMap<>(), reasons = new TreeMap<>();
        for (Path script : walk(examples.folder)) {
            if (script.getFileName().toString().startsWith("in.")
                    && Files.isRegularFile(script)
                    && wanted.matcher(script.toString()).find()) {
                Verdict verdict = examples.judge(script);
                System.out.println(verdict.kind + "\t" + examples.folder.relativize(script) + "\t"
                        + String.join("\t", verdict.reasons));
                kinds.merge(verdict.kind, 1, Integer::sum);
                if (verdict.kind.startsWith("refused")) {
                    verdict.reasons.forEach(reason -> reasons.merge(reason, 1, Integer::sum));
                }
            }
        }
        kinds.forEach((kind, count) -> System.out.println("# " + count + " " + kind));
        reasons.entrySet().stream()
                .sorted(Map.Entry.comparingByValue(Comparator.reverseOrder()))
                .limit(15)
                .forEach(reason -> System.out.println("# " + reason.getValue() + " need " + reason.getKey()));
        delete(examples.scratch);
    }

    private Verdict judge(Path script) throws IOException, InterruptedException {
        List<String> problems = check(script);
        if (!problems.isEmpty()) {
            return new Verdict(
                    "refused by the check",
                    problems.stream().map(Examples::reason).distinct().toList());
        }
        Output ours = run(whirl, script, Examples::shortened);
        if (ours.error.orElse("").contains("unsupported")) {
            return new Verdict("refused at a command", reason(ours.error.get()));
        }
        Output theirs = run(lammps, script, Examples::shortened);
        boolean waitsForAverages = theirs.error.orElse("").contains("compatible time");
        UnaryOperator<String> edit = text -> shortened(waitsForAverages ? hurried(text) : text);
        if (waitsForAverages) {
            theirs = run(lammps, script, edit);
            ours = run(whirl, script, edit);
        }
        if (theirs.error.isPresent()) {
            return new Verdict(
                    "not comparable, LAMMPS stops", List.of(theirs.error.get(), ours.error.orElse("Whirl goes on")));
        }
        if (ours.error.isPresent()) {
            return new Verdict("refused at a command", reason(ours.error.get()));
        }
        if (theirs.rows.isEmpty() && ours.rows.isEmpty()) {
            return new Verdict("not comparable, no thermo output", List.of());
        }
        boolean rigid = RIGID.matcher(Files.readString(script, ISO_8859_1)).find();
        Pattern skipped = Pattern.compile(NOT_PHYSICS + (rigid ? "|Press|P[xyz]{2}" : ""));
        String agrees = rigid ? "agrees, but for the pressure of rigid bodies" : "agrees";
        Optional<String> difference = ours.rows.difference(List.of(theirs.rows), skipped);
        if (difference.isEmpty() || !theirs.hasSeed) {
            return new Verdict(
                    difference.isEmpty() ? agrees : "differs",
                    difference.stream().toList());
        }
        List<ThermoRows> samples = new ArrayList<>(List.of(theirs.rows));
        for (int seed = 1; seed <= OTHER_SEEDS; seed++) {
            String replacement = "$1" + 7919 * seed;
            samples.add(
                    run(lammps, script, text -> SEED.matcher(edit.apply(text)).replaceAll(replacement)).rows);
        }
        difference = ours.rows.difference(samples, skipped);
        return new Verdict(
                difference.isEmpty() ? "agrees statistically" : "differs",
                difference.stream().toList());
    }

    private static List<String> check(Path script) {
        try (Simulation simulation = new Simulation(Units.LJ);
                Interpreter interpreter =
                        new Interpreter(simulation, new Log(_ -> {}, _ -> {}, Log.Echo.NONE), Progress.NONE)) {
            interpreter.command("shell cd \"" + script.getParent() + "\"");
            interpreter.forbidShell();
            interpreter.check(script);
            return List.of();
        } catch (ScriptRefusal refusal) {
            return refusal.problems();
        } catch (WhirlException failure) {
            return List.of(String.valueOf(failure.getMessage()));
        }
    }

    private static String reason(String message) {
        return message.replaceAll("^(ERROR: )?\\S+:\\d+: (Unknown or unsupported )?|; (nearest )?supported.*", "");
    }

    /** Runs in a fresh copy of the script's folder, in which small files are edited. */
    private Output run(List<String> engine, Path script, UnaryOperator<String> edit)
            throws IOException, InterruptedException {
        Path home = scratch.resolve("copy"), screen = scratch.resolve("screen");
        delete(home);
        for (Path file : walk(script.getParent())) {
            Path copy = home.resolve(script.getParent().relativize(file));
            if (Files.isDirectory(file)) {
                Files.createDirectories(copy);
            } else if (Files.exists(file) && Files.size(file) > 100_000) {
                Files.copy(file, copy);
            } else if (Files.exists(file)) {
                Files.writeString(copy, edit.apply(Files.readString(file, ISO_8859_1)), ISO_8859_1);
            }
        }
        ProcessBuilder command = new ProcessBuilder(Stream.concat(
                                engine.stream(),
                                Stream.of(
                                        "-log",
                                        "none",
                                        "-in",
                                        script.getFileName().toString()))
                        .toList())
                .directory(home.toFile())
                .redirectErrorStream(true)
                .redirectOutput(screen.toFile());
        command.environment()
                .putAll(Map.of("LAMMPS_POTENTIALS", folder.resolve("potentials").toString(), "OMP_NUM_THREADS", "1"));
        Process process = command.start();
        process.getOutputStream().close();
        boolean ended = endsInTime(process);
        process.destroyForcibly().waitFor();
        List<String> lines = Files.readAllLines(screen, ISO_8859_1);
        Optional<String> error = lines.stream()
                .filter(line -> line.startsWith("ERROR"))
                .findFirst()
                .or(() -> process.exitValue() == 0
                        ? Optional.empty()
                        : Optional.of(
                                ended
                                        ? "exit code " + process.exitValue()
                                        : "not done after " + SECONDS + " s of CPU time"));
        return new Output(
                new ThermoRows(lines),
                error,
                SEED.matcher(Files.readString(script, ISO_8859_1)).find());
    }

    /** CPU time does not depend on what else the machine does. */
    private static boolean endsInTime(Process process) throws InterruptedException {
        while (!process.waitFor(1, TimeUnit.SECONDS)) {
            if (process.info().totalCpuDuration().orElse(Duration.ZERO).toSeconds() > SECONDS) {
                return false;
            }
        }
        return true;
    }

    /** Runs keep their start and stop, and so the rates of their ramps. */
    private static String shortened(String text) {
        String shorter = RUN.matcher(exact(text).replaceAll("(variable\\s+\\S+\\s+loop\\s+)\\d{3,}", "$120"))
                .replaceAll(run -> Matcher.quoteReplacement(BEFORE_STEPS
                        + "variable full_run equal " + run.group(1) + (run.group(2) == null ? "" : "-step")
                        + "\nrun $(ternary(v_full_run<%d,v_full_run,%<d))".formatted(STEPS)
                        + (run.group(3).matches(".*\\b(start|stop)\\b.*")
                                ? ""
                                : " start $(step) stop $(step+v_full_run)")
                        + run.group(3)));
        return MINIMIZE.matcher(shorter)
                .replaceAll(line -> Matcher.quoteReplacement(
                        BEFORE_STEPS + "minimize" + line.group(1) + " " + STEPS + " " + 10 * STEPS));
    }

    /** Takes out what LAMMPS approximates: Coulomb tables, loose constraints, and forces kept from before a change. */
    private static String exact(String text) {
        return text.replaceAll("(?m)^\\s*pair_style\\s[^&\\n]*/long[^&\\n]*$", "$0\npair_modify table 0")
                .replaceAll("(?m)^(\\s*fix\\s.*\\s(?:shake|rattle))\\s+\\S+\\s+\\S+", "$1 1e-12 500")
                .replaceAll("\\bpre\\s+no\\b", "");
    }

    /** Gives every average a result at each tenth step. */
    private static String hurried(String text) {
        return text.replaceAll("(ave/(?:time|chunk|atom|histo))([ \\t]+\\S+){3}", "$1 10 1 10")
                .replaceAll("ave/correlate([ \\t]+\\S+){3}", "ave/correlate 5 2 10");
    }

    private static List<Path> walk(Path folder) throws IOException {
        try (Stream<Path> files = Files.walk(folder)) {
            return files.sorted().toList();
        }
    }

    private static void delete(Path folder) throws IOException {
        for (Path file : Files.exists(folder) ? walk(folder).reversed() : List.<Path>of()) {
            Files.delete(file);
        }
    }
}
