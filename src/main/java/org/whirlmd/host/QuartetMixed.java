package org.whirlmd.host;

import static org.whirlmd.force.CurvesMixed.COEFFICIENTS;
import static org.whirlmd.host.LanesMixed.FOUR;
import static org.whirlmd.host.LanesMixed.LANES;
import static org.whirlmd.host.LanesMixed.REAL;

import java.util.HashMap;
import java.util.List;
import java.util.Map;
import jdk.incubator.vector.FloatVector;
import jdk.incubator.vector.VectorMask;
import jdk.incubator.vector.VectorShuffle;
import org.whirlmd.force.CurvesMixed;
import org.whirlmd.neighbor.Fixed;

/**
 * Up to four tabulated functions of a pair, interleaved so that one short vector evaluates them all. In single precision a row
 * is one cache line.
 */
final class QuartetMixed {
    static final int FUNCTIONS = 4;

    private static final int ROW = COEFFICIENTS * FUNCTIONS;
    /** In rows, far more than rounding moves a distance. */
    private static final double MARGIN = 0.1;

    /** A function's values in a vector of several pairs' functions, repeated in each quarter of the lanes. */
    private static final VectorShuffle<Float> FIRSTS = VectorShuffle.fromOp(REAL, lane -> FUNCTIONS * lane % LANES);

    private static final VectorMask<Float> SECOND = quarter(1), THIRD = quarter(2), FOURTH = quarter(3);

    /**
     * The value or slope of some curves, named as for {@link CurvesMixed#entry}.
     *
     * @param reversed whether the pair's second type comes first
     */
    record Member(int function, int part, boolean reversed) {}

    private final float[] table;
    private final int types;
    private final List<Member> members;
    /** The rows of all distinct sets of curves. One that starts with a link must be read from the table itself. */
    private final float[] rows;
    /** Where those of each ordered pair of types begin. */
    private final int[] starts;

    QuartetMixed(float[] table, int types, float cutoff2, List<Member> members) {
        this.table = table;
        this.types = types;
        this.members = members;
        starts = new int[types * types];
        int length = ROW * (row(cutoff2, MARGIN) + 1);
        Map<List<Integer>, Integer> byCurves = new HashMap<>();
        for (int index = 0; index < starts.length; index++) {
            int pair = index;
            List<Integer> curves = members.stream()
                    .map(member -> CurvesMixed.curve(table, entry(member, pair)))
                    .toList();
            starts[pair] = byCurves.computeIfAbsent(curves, _ -> Math.multiplyExact(byCurves.size(), length));
        }
        rows = new float[Math.multiplyExact(byCurves.size(), length)];
        for (int pair = 0, done = 0; pair < starts.length; pair++) {
            if (starts[pair] == done) {
                interleave(pair);
                done += length;
            }
        }
    }

    /** The rows of the mesh, and how far through them these distances lie. */
    static FloatVector coordinates(float[] table, FloatVector distances) {
        return distances
                .mul(CurvesMixed.quadratic(table))
                .add(CurvesMixed.linear(table))
                .mul(distances)
                .add(CurvesMixed.offset(table));
    }

    /** Writes one function of so many pairs that were read. */
    static void copy(float[] functions, int function, int pairs, float[] out, int first) {
        for (int at = function, to = first; at < FUNCTIONS * pairs; at += FUNCTIONS * LANES, to += LANES) {
            FloatVector.fromArray(REAL, functions, at)
                    .rearrange(FIRSTS)
                    .blend(FloatVector.fromArray(REAL, functions, at + LANES).rearrange(FIRSTS), SECOND)
                    .blend(
                            FloatVector.fromArray(REAL, functions, at + 2 * LANES)
                                    .rearrange(FIRSTS),
                            THIRD)
                    .blend(
                            FloatVector.fromArray(REAL, functions, at + 3 * LANES)
                                    .rearrange(FIRSTS),
                            FOURTH)
                    .intoArray(out, to);
        }
    }

    /** Room for the functions of so many pairs. */
    static float[] functionsOf(int pairs) {
        return new float[FUNCTIONS * (pairs + 1)];
    }

    /**
     * Evaluates the functions of so many pairs within the cutoff, each with the number of its ordered pair of types. Lists
     * those that need {@link #readLinked}, and returns their number; a call in this loop would cost it its registers.
     */
    @SuppressWarnings("cast") // The cast narrows in double precision.
    int read(int pairs, @Fixed int[] kinds, float[] coordinates, float[] functions, int[] linked) {
        float[] in = rows;
        int[] firsts = starts;
        int links = 0;
        for (int pair = 0; pair < pairs; pair++) {
            int row = (int) coordinates[pair], first = firsts[(int) kinds[pair]] + ROW * row;
            if (in[first] == CurvesMixed.LINK) {
                linked[links++] = pair;
            }
            FloatVector fraction = FloatVector.broadcast(FOUR, coordinates[pair] - (float) row),
                    sum = FloatVector.fromArray(FOUR, in, first + ROW - FUNCTIONS);
            if (COEFFICIENTS > 4) {
                sum = sum.fma(fraction, FloatVector.fromArray(FOUR, in, first + 4 * FUNCTIONS))
                        .fma(fraction, FloatVector.fromArray(FOUR, in, first + 3 * FUNCTIONS));
            }
            sum.fma(fraction, FloatVector.fromArray(FOUR, in, first + 2 * FUNCTIONS))
                    .fma(fraction, FloatVector.fromArray(FOUR, in, first + FUNCTIONS))
                    .fma(fraction, FloatVector.fromArray(FOUR, in, first))
                    .intoArray(functions, FUNCTIONS * pair);
        }
        return links;
    }

    /** Evaluates one pair's functions from the table itself. */
    void readLinked(int pair, int kinds, float coordinate, float distance2, float[] functions) {
        int row = (int) coordinate;
        for (int index = 0; index < members.size(); index++) {
            Member member = members.get(index);
            int entry = entry(member, kinds);
            functions[FUNCTIONS * pair + index] = distance2 < CurvesMixed.cutoff2(table, entry)
                    ? CurvesMixed.at(
                            table,
                            CurvesMixed.curve(table, entry),
                            member.part(),
                            row,
                            coordinate - (float) row,
                            (float) Math.sqrt(distance2))
                    : 0;
        }
    }

    /** Rows beyond a curve's cutoff have zeros for it, and those at its cutoff get a link. */
    private void interleave(int kinds) {
        int start = starts[kinds];
        for (int index = 0; index < members.size(); index++) {
            Member member = members.get(index);
            int entry = entry(member, kinds);
            float reach2 = CurvesMixed.cutoff2(table, entry);
            if (reach2 > 0) {
                int whole = row(reach2, -MARGIN);
                CurvesMixed.copyRows(
                        table, CurvesMixed.curve(table, entry), member.part(), whole, rows, start + index, FUNCTIONS);
                for (int row = 0, last = row(reach2, MARGIN); row <= last; row++) {
                    if (row >= whole || rows[start + ROW * row + index] == CurvesMixed.LINK) {
                        rows[start + ROW * row] = CurvesMixed.LINK;
                    }
                }
            }
        }
    }

    private int row(float distance2, double shift) {
        return (int) (Math.sqrt(distance2) * CurvesMixed.linear(table)
                + distance2 * CurvesMixed.quadratic(table)
                + CurvesMixed.offset(table)
                + shift);
    }

    private int entry(Member member, int kinds) {
        int first = kinds / types, second = kinds % types;
        return member.reversed()
                ? CurvesMixed.entry(member.function(), second, first, types)
                : CurvesMixed.entry(member.function(), first, second, types);
    }

    private static VectorMask<Float> quarter(int which) {
        return REAL.indexInRange(-which * LANES / FUNCTIONS, LANES / FUNCTIONS);
    }
}
