package org.whirlmd.cli;

import static org.whirlmd.cli.Html.element;

import java.awt.BasicStroke;
import java.awt.Color;
import java.awt.Dimension;
import java.awt.Font;
import java.awt.Graphics2D;
import java.awt.image.BufferedImage;
import java.math.BigDecimal;
import java.math.MathContext;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.knowm.xchart.XYChart;
import org.knowm.xchart.style.XYStyler;
import org.knowm.xchart.style.markers.SeriesMarkers;
import org.whirlmd.picture.ImageFormat;
import org.whirlmd.script.Trace;

/** The line charts of one report. Their captions and keys are text beside the picture. */
final class Charts {
    /** Of a measured value. */
    static final int DIGITS = 7;

    /** Okabe and Ito's colours, which the colour-blind can tell apart, with grey for black. */
    private static final int[] COLORS = {0x0072b2, 0xd55e00, 0x009e73, 0xcc79a7, 0xe69f00, 0x56b4e9, 0x777777, 0xf0e442
    };

    /** In CSS pixels: a third and a half of the page's width. */
    static final Dimension NARROW = new Dimension(360, 230), WIDE = new Dimension(560, 300);

    /** For screens with dense pixels. */
    private static final int SCALE = 2;

    private static final int MOST_MARKED_POINTS = 25;
    private static final Color INK = new Color(0x555e69), GRID = new Color(0xe6e9ed);

    private final boolean hasFonts = hasFonts();

    static int color(int index) {
        return COLORS[index % COLORS.length];
    }

    /** Rounded to so many digits, with an exponent only if very large or small. */
    static String number(double value, int digits) {
        return Double.isFinite(value) ? number(new BigDecimal(value), digits) : "-";
    }

    static String number(BigDecimal value, int digits) {
        BigDecimal rounded = value.round(new MathContext(digits)).stripTrailingZeros();
        double size = Math.abs(rounded.doubleValue());
        return size < 1e10 && size >= 1e-4 ? rounded.toPlainString() : rounded.toString();
    }

    Html figure(Dimension size, String title, String note, String xAxis, Map<String, Trace> curves) {
        List<String> names = List.copyOf(curves.keySet());
        Html keys = Html.join(IntStream.range(0, names.size()).mapToObj(at -> Html.key(color(at), names.get(at))));
        return element(
                "figure",
                element("figcaption", element("b", title), element("small", note)),
                hasFonts
                        ? Html.image(
                                "png",
                                ImageFormat.PNG.encode(draw(size, xAxis, List.copyOf(curves.values()))),
                                "Chart of " + title)
                        : element(
                                "p class=note",
                                "No chart, since Java finds no fonts. whirl --doctor says what to install."),
                names.size() > 1 ? element("p", keys) : Html.NONE);
    }

    /** Bare servers and containers often have none, and Java then fails in one of several ways. */
    static boolean hasFonts() {
        try {
            return blank(1, 1).createGraphics().getFontMetrics().stringWidth("0") > 0;
        } catch (RuntimeException | LinkageError | InternalError e) {
            return false;
        }
    }

    private static BufferedImage draw(Dimension size, String xAxis, List<Trace> curves) {
        XYChart chart = new XYChart(size.width, size.height);
        chart.setXAxisTitle(xAxis);
        style(chart.getStyler());
        Axis x = Axis.of(curves, Trace.Point::x), y = Axis.of(curves, Trace.Point::y);
        chart.getStyler().setxAxisTickLabelsFormattingFunction(x::label).setyAxisTickLabelsFormattingFunction(y::label);

        for (int index = 0; index < curves.size(); index++) {
            List<Trace.Point> points = curves.get(index).points();
            if (!points.isEmpty()) {
                Color color = new Color(color(index));
                chart.addSeries(
                                "curve " + index,
                                points.stream()
                                        .mapToDouble(point -> x.place(point.x()))
                                        .toArray(),
                                points.stream()
                                        .mapToDouble(point -> y.place(point.y()))
                                        .toArray())
                        .setMarker(points.size() <= MOST_MARKED_POINTS ? SeriesMarkers.CIRCLE : SeriesMarkers.NONE)
                        .setMarkerColor(color)
                        .setLineColor(color)
                        .setLineStyle(new BasicStroke(1.3f, BasicStroke.CAP_ROUND, BasicStroke.JOIN_ROUND));
            }
        }
        // XChart puts the ticks of evenly spaced data on the data. An unseen point at an odd place makes it pick round
        // ones.
        chart.addSeries("unseen", new double[] {x.oddPlace()}, new double[] {y.oddPlace()})
                .setMarker(SeriesMarkers.NONE);
        BufferedImage image = blank(SCALE * size.width, SCALE * size.height);
        Graphics2D graphics = image.createGraphics();
        graphics.scale(SCALE, SCALE);
        chart.paint(graphics, size.width, size.height);
        graphics.dispose();
        return image;
    }

    private static void style(XYStyler styler) {
        Font font = new Font(Font.SANS_SERIF, Font.PLAIN, 11);
        styler.setLegendVisible(false).setChartBackgroundColor(Color.WHITE).setChartFontColor(INK);
        styler.setPlotBorderColor(GRID).setChartPadding(6).setMarkerSize(4);
        styler.setAxisTitleFont(font).setAxisTickLabelsFont(font).setAxisTickLabelsColor(INK);
        styler.setYAxisLabelAlignment(XYStyler.TextAlignment.Right);
        styler.setAxisTicksLineVisible(false).setAxisTicksMarksVisible(false).setAxisTitlePadding(4);
        styler.setPlotGridLinesColor(GRID).setPlotGridLinesStroke(new BasicStroke(1));
        styler.setXAxisTickMarkSpacingHint(70).setYAxisTickMarkSpacingHint(40);
    }

    private static BufferedImage blank(int width, int height) {
        return new BufferedImage(width, height, BufferedImage.TYPE_INT_RGB);
    }
}
