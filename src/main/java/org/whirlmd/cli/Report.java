package org.whirlmd.cli;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.whirlmd.cli.Html.element;

import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.time.ZoneId;
import java.time.ZonedDateTime;
import java.time.format.DateTimeFormatter;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;
import org.whirlmd.io.TextFile;
import org.whirlmd.model.AtomSystem;
import org.whirlmd.script.Ends;
import org.whirlmd.script.Journal;

/** The page that {@code --report} asks for. It is written once: when it is closed, or when Java is told to stop. */
final class Report implements AutoCloseable {
    private static final int MAX_SCRIPT_BYTES = 1 << 16, MAX_MESSAGE_LENGTH = 1000;

    private static final Duration TIME_TO_FINISH = Duration.ofSeconds(20);

    private final Journal journal = new Journal();
    private final TextFile file;
    private final String title;
    private final String origin;
    private final String script;
    private final Ends<String> messages = new Ends<>(10, 10);
    private final long startNanos = System.nanoTime();
    private final Thread onInterrupt = new Thread(this::writeWhileStopping);
    private String outcome = "Failed";
    private boolean interrupted, written;
    private @Nullable Html jointPortrait;

    Report(TextFile file, @Nullable Path input, List<String> arguments) {
        this.file = file;
        title = input == null ? "Standard input" : String.valueOf(input.getFileName());
        script = input != null && Files.isRegularFile(input) ? start(input) : "";
        origin = Main.version() + " · "
                + ZonedDateTime.now(ZoneId.systemDefault())
                        .format(DateTimeFormatter.ofPattern("yyyy-MM-dd HH:mm z", Locale.ROOT))
                + " · whirl " + String.join(" ", arguments);
        Runtime.getRuntime().addShutdownHook(onInterrupt);
    }

    Journal journal() {
        return journal;
    }

    /** Picks the warnings and errors from the screen's output. */
    void hear(String line) {
        if (line.startsWith("WARNING") || line.startsWith("ERROR")) {
            synchronized (journal) {
                messages.add(line.substring(0, Math.min(line.length(), MAX_MESSAGE_LENGTH))
                        .strip());
            }
        }
    }

    void setExitCode(int code) {
        outcome = interrupted ? "Interrupted" : code == 0 ? "Finished" : "Failed";
    }

    /** Without it, a job of several processes shows no atoms: after an error, the others no longer answer. */
    void setJointPortrait(Html portrait) {
        jointPortrait = portrait;
    }

    void noteInterruption() {
        interrupted = true;
    }

    @Override
    public void close() {
        write(outcome, true);
        try {
            Runtime.getRuntime().removeShutdownHook(onInterrupt);
        } catch (IllegalStateException e) {
            // Java is stopping already, and the hook finds nothing left to do.
        }
    }

    /** Gives up after a while, since Java cannot stop before this returns. */
    private void writeWhileStopping() {
        try {
            Thread.ofPlatform()
                    .daemon()
                    .start(() -> write("Interrupted", false))
                    .join(TIME_TO_FINISH);
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
        }
    }

    /** Another thread cannot look at the atoms of a run under way. */
    private void write(String ending, boolean withAtoms) {
        synchronized (journal) {
            if (!written) {
                written = true;
                try (file) {
                    file.write(Html.page(
                            title,
                            styles(),
                            body(
                                    ending,
                                    journal.system()
                                            .filter(system -> withAtoms
                                                    && (system.ranks().isAlone() || jointPortrait != null)))));
                }
            }
        }
    }

    private Html body(String ending, Optional<AtomSystem> system) {
        Html facts = facts(system);
        Charts charts = new Charts();
        Results results = new Results(journal, charts);
        String caption = ending.equals("Finished") ? "The final state" : "The last known state";
        return Html.join(
                element("h1", Html.text(title), element("span class=" + ending.toLowerCase(Locale.ROOT), ending)),
                element("p class=note", origin),
                Html.join(messages.kept().stream().map(message -> message(message.item()))),
                omissions(messages, "messages"),
                element(
                        "div class=summary",
                        facts,
                        system.map(atoms -> element(
                                        "figure",
                                        element("figcaption", element("b", caption)),
                                        Objects.requireNonNullElseGet(jointPortrait, () -> Portrait.of(atoms))))
                                .orElse(Html.NONE)),
                results.thermodynamics(),
                results.measurements(),
                new Costs(journal, charts).section(),
                section("Script", script.isEmpty(), element("pre", script)));
    }

    private Html facts(Optional<AtomSystem> system) {
        return element(
                "dl",
                system.map(Report::facts).orElse(Html.NONE),
                fact("Steps", count(journal.steps())),
                fact("Wall time", Charts.number((System.nanoTime() - startNanos) * 1e-9, 3) + " s"),
                journal.atomSteps() > 0
                        ? fact("Million atom-steps per second", Costs.rate(journal.atomSteps(), journal.loopSeconds()))
                        : Html.NONE);
    }

    private static Html facts(AtomSystem system) {
        String lengths = IntStream.range(0, system.dimension())
                .mapToObj(axis -> Charts.number(system.box().length(axis), 4))
                .collect(Collectors.joining(" × "));
        return Html.join(
                fact("Atoms", count(system.atomCount())),
                fact(UnitNames.label("Box", UnitNames.of(system.units()).length()), lengths),
                fact("Units", system.units().name().toLowerCase(Locale.ROOT)));
    }

    private static Html fact(String name, String value) {
        return element("div", element("dt", name), element("dd", value));
    }

    private static Html message(String line) {
        return element(line.startsWith("ERROR") ? "p class=error" : "p class=warning", line);
    }

    static Html section(String heading, boolean isEmpty, Html... contents) {
        return isEmpty ? Html.NONE : element("section", element("h2", heading), Html.join(contents));
    }

    static Html omissions(Ends<?> items, String plural) {
        int shown = items.kept().size();
        return shown == items.count()
                ? Html.NONE
                : element(
                        "p class=note",
                        "Of " + count(items.count()) + " " + plural + ", " + shown
                                + " from the start and the end are shown.");
    }

    static Html firstOnly(int limit, int wanted, String what) {
        return wanted <= limit
                ? Html.NONE
                : element("p class=note", "The first " + limit + " of " + wanted + " " + what + ".");
    }

    static String steps(long first, long last) {
        return first == last ? "step " + count(first) : "steps " + count(first) + " to " + count(last);
    }

    static String count(long number) {
        return String.format(Locale.ROOT, "%,d", number);
    }

    private static String start(Path script) {
        try (InputStream in = Files.newInputStream(script)) {
            return new String(in.readNBytes(MAX_SCRIPT_BYTES), UTF_8)
                    + (in.read() < 0 ? "" : "\n[The rest is left out.]");
        } catch (IOException e) {
            return ""; // The run itself reports this.
        }
    }

    private static String styles() {
        try (InputStream in = Report.class.getResourceAsStream("report.css")) {
            return new String(in.readAllBytes(), UTF_8);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
