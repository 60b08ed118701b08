package org.whirlmd.cli;

import static org.whirlmd.cli.Html.element;
import static org.whirlmd.cli.Report.count;

import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.commons.math3.stat.descriptive.StatisticalSummary;
import org.whirlmd.script.Ends;
import org.whirlmd.script.Journal;
import org.whirlmd.script.Measurement;
import org.whirlmd.script.Trace;

/** The parts of a report that show the physics. */
record Results(Journal journal, Charts charts) {
    /** Shared among the series, to bound the page's size. */
    private static final int MAX_CHARTS = 48;

    private static final int MAX_ROWS = 100;

    /** These only count the run's progress. */
    private static final Set<String> CLOCKS = Set.of("Step", "Time", "Elapsed", "Elaplong", "CPU", "CPULeft");

    Html thermodynamics() {
        List<Ends.Numbered<Journal.Series>> kept = journal.series().kept();
        return Report.section(
                "Thermodynamics",
                kept.isEmpty(),
                Report.omissions(journal.series(), "series of output"),
                Html.join(kept.stream().map(series -> series(series, MAX_CHARTS / kept.size()))));
    }

    Html measurements() {
        List<Ends.Numbered<Measurement>> kept = journal.measurements().kept();
        return Report.section(
                "Structure and diffusion",
                kept.isEmpty(),
                Report.omissions(journal.measurements(), "computes"),
                element("div class=\"charts pairs\"", Html.join(kept.stream().map(each -> measurement(each.item())))));
    }

    private Html series(Ends.Numbered<Journal.Series> numbered, int maxCharts) {
        Journal.Series series = numbered.item();
        UnitNames units = UnitNames.of(series.units());
        List<String> labels = series.titles().stream()
                .map(title -> UnitNames.label(title, units.ofColumn(title)))
                .toList();
        List<Integer> columns = IntStream.range(0, labels.size())
                .filter(column -> !CLOCKS.contains(series.titles().get(column)))
                .boxed()
                .toList();
        List<Integer> varying = columns.stream()
                .filter(column -> varies(series.columns().get(column)))
                .toList();
        Stream<Html> figures = varying.stream()
                .limit(maxCharts)
                .map(column -> charts.figure(
                        Charts.NARROW,
                        labels.get(column),
                        "",
                        "Step",
                        Map.of("", series.columns().get(column))));
        return Html.join(
                element("h3", heading(numbered)),
                element("div class=charts", Html.join(figures)),
                Report.firstOnly(maxCharts, varying.size(), "columns that vary have a chart"),
                Html.table(
                        List.of("Column", "First", "Last", "Mean", "Standard deviation", "Least", "Greatest"),
                        columns.stream()
                                .limit(MAX_ROWS)
                                .map(column ->
                                        row(labels.get(column), series.columns().get(column)))),
                Report.firstOnly(MAX_ROWS, columns.size(), "columns are listed"));
    }

    private String heading(Ends.Numbered<Journal.Series> numbered) {
        Trace steps = numbered.item().steps();
        return (journal.series().count() > 1 ? numbered.number() + ". " : "")
                + (numbered.item().minimizes() ? "Minimisation, " : "Dynamics, ")
                + Report.steps((long) steps.first().x(), (long) steps.last().x());
    }

    private static boolean varies(Trace column) {
        return Axis.of(List.of(column), Trace.Point::y).varies();
    }

    private static List<Html> row(String label, Trace column) {
        StatisticalSummary all = column.statistics();
        Stream<String> numbers = DoubleStream.of(
                        column.first().y(),
                        column.last().y(),
                        all.getMean(),
                        all.getStandardDeviation(),
                        all.getMin(),
                        all.getMax())
                .mapToObj(value -> Charts.number(value, Charts.DIGITS));
        return Stream.concat(Stream.of(label), numbers).map(Html::text).toList();
    }

    private Html measurement(Measurement measurement) {
        UnitNames units = UnitNames.of(measurement.units());
        String samples = count(measurement.samples())
                + (measurement.samples() == 1 ? " sample, " : " samples, ")
                + Report.steps(measurement.firstStep(), measurement.lastStep());
        String source = "Compute " + measurement.compute() + ": ";
        return switch (measurement) {
            case Measurement.Structure _ ->
                charts.figure(
                        Charts.WIDE,
                        "Radial distribution g(r)",
                        source + "mean of " + samples,
                        UnitNames.label("Distance", units.length()),
                        measurement.curves());
            case Measurement.Diffusion _ ->
                charts.figure(
                        Charts.WIDE,
                        UnitNames.label("Mean squared displacement", units.area()),
                        source + samples,
                        UnitNames.label("Time", units.time()),
                        measurement.curves());
        };
    }
}
