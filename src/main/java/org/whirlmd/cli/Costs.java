package org.whirlmd.cli;

import static org.whirlmd.cli.Html.element;
import static org.whirlmd.cli.Html.text;
import static org.whirlmd.cli.Report.count;

import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.stream.Stream;
import org.whirlmd.execution.Phase;
import org.whirlmd.execution.Placement;
import org.whirlmd.execution.RunReport;
import org.whirlmd.script.Ends;
import org.whirlmd.script.Journal;
import org.whirlmd.script.Trace;

/** The part of a report that shows where the time went. */
record Costs(Journal journal, Charts charts) {
    /** A split that moves less than this needs no chart. */
    private static final double STEADY = 1e-4;

    Html section() {
        return Report.section(
                "Performance",
                journal.runs().count() == 0 && journal.steps() == 0,
                element("div class=\"charts pairs\"", phases(), split()),
                runs(),
                Report.omissions(journal.runs(), "runs"));
    }

    /** In millions of atom-steps per second. */
    static String rate(double atomSteps, double seconds) {
        return Charts.number(atomSteps / seconds / 1e6, 3);
    }

    private Html phases() {
        if (journal.phaseSeconds().isEmpty()) {
            return Html.NONE;
        }
        Stream<List<Html>> rows = journal.phaseSeconds().entrySet().stream()
                .sorted(Map.Entry.comparingByValue(Comparator.reverseOrder()))
                .map(entry -> phase(entry.getKey(), entry.getValue()));
        return element(
                "figure",
                element(
                        "figcaption",
                        element("b", "Time by phase"),
                        element("small", "Of all finished runs. Host and device may work at once.")),
                Html.table(List.of("Phase", "Seconds", "%", ""), rows));
    }

    private List<Html> phase(Phase phase, double seconds) {
        String percent = String.format(Locale.ROOT, "%.1f", 100 * seconds / journal.loopSeconds());
        return List.of(
                text(phase.label()),
                text(String.format(Locale.ROOT, "%.3f", seconds)),
                text(percent),
                element("div class=bar", element("div style=\"width:" + percent + "%\"")));
    }

    private Html split() {
        Trace split = journal.split();
        if (split.isEmpty()) {
            return Html.NONE;
        }
        String title = "The device's share of the atoms";
        double least = split.statistics().getMin(), most = split.statistics().getMax();
        if (most - least > STEADY) {
            return charts.figure(Charts.WIDE, title, "The host has the rest.", "Steps of all runs", Map.of("", split));
        }
        String note = most == 0
                ? "None: every step ran on the host."
                : least > 1 - STEADY ? "All: every step ran on the device." : Charts.number(most, 3) + " throughout.";
        return element("figure", element("figcaption", element("b", title)), element("div", note));
    }

    private Html runs() {
        if (journal.runs().count() == 0) {
            return Html.NONE;
        }
        return Html.table(
                List.of("Run", "Steps", "Atoms", "Seconds", "Million atom-steps/s", "List builds", "Where"),
                journal.runs().kept().stream().map(Costs::run));
    }

    private static List<Html> run(Ends.Numbered<RunReport> numbered) {
        RunReport run = numbered.item();
        Placement place = run.placement();
        String where = (place.backend() + ", " + place.precision()).toLowerCase(Locale.ROOT) + " precision, ";
        return Stream.of(
                        count(numbered.number()),
                        count(run.steps()),
                        count(run.atoms()),
                        Charts.number(run.loopSeconds(), 4),
                        rate((double) run.atoms() * run.steps(), run.loopSeconds()),
                        count(run.rebuilds()),
                        where + place.description())
                .map(Html::text)
                .toList();
    }
}
