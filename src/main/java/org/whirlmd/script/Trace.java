package org.whirlmd.script;

import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.apache.commons.math3.stat.descriptive.StatisticalSummary;
import org.apache.commons.math3.stat.descriptive.SummaryStatistics;

/**
 * A curve of any length in bounded memory. Of each stretch of points it keeps the lowest and the highest, so no spike is
 * lost, and it doubles the stretches as they fill up. Points that are not finite are left out.
 *
 * @hidden
 */
public final class Trace {
    private static final int MAX_STRETCHES = 512;

    public record Point(double x, double y) {}

    private record Stretch(Point low, Point high) {
        Stretch join(Stretch next) {
            return new Stretch(next.low.y < low.y ? next.low : low, next.high.y > high.y ? next.high : high);
        }

        Stream<Point> inOrder() {
            return low.x <= high.x ? Stream.of(low, high) : Stream.of(high, low);
        }
    }

    private final List<Stretch> stretches = new ArrayList<>();
    private final SummaryStatistics statistics = new SummaryStatistics();
    private long stretchLength = 1;
    private Point first = new Point(Double.NaN, Double.NaN), last = first;

    /** Points must come in order of x. */
    public void add(double x, double y) {
        if (!Double.isFinite(x) || !Double.isFinite(y)) {
            return;
        }
        last = new Point(x, y);
        first = isEmpty() ? last : first;
        Stretch own = new Stretch(last, last);
        if (statistics.getN() == MAX_STRETCHES * stretchLength) {
            for (int index = 0; index < MAX_STRETCHES / 2; index++) {
                stretches.set(index, stretches.get(2 * index).join(stretches.get(2 * index + 1)));
            }
            stretches.subList(MAX_STRETCHES / 2, MAX_STRETCHES).clear();
            stretchLength *= 2;
        }
        stretches.add(
                statistics.getN() % stretchLength == 0
                        ? own
                        : stretches.removeLast().join(own));
        statistics.addValue(y);
    }

    public boolean isEmpty() {
        return stretches.isEmpty();
    }

    /** About a thousand at most, with the first and the last. */
    public List<Point> points() {
        return Stream.of(Stream.of(first), stretches.stream().flatMap(Stretch::inOrder), Stream.of(last))
                .flatMap(part -> part)
                .filter(_ -> !isEmpty())
                .distinct()
                .toList();
    }

    /** NaN if there is none. */
    public Point first() {
        return first;
    }

    /** NaN if there is none. */
    public Point last() {
        return last;
    }

    /** Of y, over all points that were added. */
    public StatisticalSummary statistics() {
        return statistics.getSummary();
    }
}
