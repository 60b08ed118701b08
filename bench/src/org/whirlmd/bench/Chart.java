package org.whirlmd.bench;

import java.awt.Color;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.knowm.xchart.BitmapEncoder;
import org.knowm.xchart.CategoryChart;
import org.knowm.xchart.XYChart;
import org.knowm.xchart.XYSeries;
import org.knowm.xchart.style.markers.SeriesMarkers;

/** Draws a {@link Table}'s CSV file as a PNG beside it. Arguments: the file, then "bars" or "lines". */
final class Chart {
    /** The rows that give, for each line, the height and place of one marked point. */
    static final String MARKED = "dynamic", MARKED_AT = "dynamic: mean split";

    private static final List<Color> COLORS = List.of(
            new Color(0x0072B2), new Color(0xD55E00), new Color(0x009E73), new Color(0xCC79A7), new Color(0xE69F00));

    private static final double LEAST_RATE = 0.1;

    private Chart() {}

    public static void main(String[] arguments) throws IOException {
        System.setProperty("java.awt.headless", "true");
        List<String[]> rows = Files.readAllLines(Path.of(arguments[0])).stream()
                .map(line -> line.split(",", -1))
                .toList();
        String picture = arguments[0].replaceFirst("\\.csv$", ".png");
        if (arguments[1].equals("bars")) {
            BitmapEncoder.saveBitmap(
                    bars(rows.getFirst(), rows.subList(1, rows.size())), picture, BitmapEncoder.BitmapFormat.PNG);
        } else {
            BitmapEncoder.saveBitmap(
                    lines(rows.getFirst(), rows.subList(1, rows.size())), picture, BitmapEncoder.BitmapFormat.PNG);
        }
        IO.println("Chart: " + picture);
    }

    private static CategoryChart bars(String[] header, List<String[]> rows) {
        CategoryChart chart = new CategoryChart(1100, 600);
        chart.setYAxisTitle("Million atoms per second");
        chart.getStyler()
                .setYAxisLogarithmic(true)
                .setYAxisMin(LEAST_RATE)
                .setXAxisLabelRotation(45)
                .setChartBackgroundColor(Color.WHITE);
        List<String> names = rows.stream().map(row -> row[0]).toList();
        for (int index = 1; index < header.length; index++) {
            int column = index;
            // A missing value gets a bar of no height.
            List<Double> rates = rows.stream()
                    .map(row ->
                            row[column].isEmpty() ? LEAST_RATE : Math.max(LEAST_RATE, Double.parseDouble(row[column])))
                    .toList();
            chart.addSeries(header[column], names, rates).setFillColor(color(column));
        }
        return chart;
    }

    private static XYChart lines(String[] header, List<String[]> rows) {
        XYChart chart = new XYChart(900, 520);
        chart.setTitle("Rate against a fixed split; diamonds mark the balancer's choice");
        chart.setXAxisTitle("The device's share of the atoms");
        chart.setYAxisTitle("Million atom-steps per second");
        chart.getStyler()
                .setYAxisLogarithmic(true)
                .setChartBackgroundColor(Color.WHITE)
                .setMarkerSize(14);
        for (int column = 1; column < header.length; column++) {
            XYSeries line =
                    chart.addSeries(header[column], values(rows, "[\\d.]+", 0), values(rows, "[\\d.]+", column));
            line.setMarker(SeriesMarkers.NONE).setLineColor(color(column));
            XYSeries mark =
                    chart.addSeries("dynamic " + column, values(rows, MARKED_AT, column), values(rows, MARKED, column));
            mark.setMarker(SeriesMarkers.DIAMOND).setMarkerColor(color(column)).setShowInLegend(false);
        }
        return chart;
    }

    private static double[] values(List<String[]> rows, String name, int column) {
        return rows.stream()
                .filter(row -> row[0].matches(name))
                .mapToDouble(row -> Double.parseDouble(row[column]))
                .toArray();
    }

    private static Color color(int column) {
        return COLORS.get((column - 1) % COLORS.size());
    }
}
