package org.whirlmd.dynamics.program;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.stream.Stream;
import org.whirlmd.model.Ranks;

/**
 * The masses and lengths of a cluster. It is a star, with one to three bonds from its first atom to each of the others;
 * or a triangle, whose third length lies between its second and third atoms.
 *
 * @hidden
 */
public record Figure(List<Double> masses, List<Double> lengths) {
    /** Offsets in {@link #numbers}. {@code TRIANGLE} is 1 or 0, and {@code SHARE} one over the number of atoms. */
    static final int BONDS = 0, TRIANGLE = 1, SHARE = 2;

    /** Three squared lengths, and four inverse masses. Those that the figure lacks are zero. */
    static final int LENGTH2 = 3, WEIGHT = 6;

    /** An impulse g along bond j changes bond i by Kij g. */
    static final int K11 = 10, K22 = 11, K33 = 12, K12 = 13, K13 = 14, K23 = 15;

    /** For a triangle, the inverse of that matrix for its first two bonds. */
    static final int M11 = 16, M22 = 17, M12 = 18, SIZE = 19;

    public Figure {
        masses = List.copyOf(masses);
        lengths = List.copyOf(lengths);
    }

    public boolean isTriangle() {
        return masses.size() == lengths.size();
    }

    /** What {@link HoldsMixed} reads. */
    double[] numbers() {
        double[] numbers = new double[SIZE];
        numbers[BONDS] = lengths.size();
        numbers[TRIANGLE] = isTriangle() ? 1 : 0;
        numbers[SHARE] = 1.0 / masses.size();
        for (int bond = 0; bond < lengths.size(); bond++) {
            numbers[LENGTH2 + bond] = lengths.get(bond) * lengths.get(bond);
        }
        for (int atom = 0; atom < masses.size(); atom++) {
            numbers[WEIGHT + atom] = 1 / masses.get(atom);
        }
        double center = numbers[WEIGHT], first = numbers[WEIGHT + 1], second = numbers[WEIGHT + 2];
        numbers[K11] = center + first;
        numbers[K22] = center + second;
        numbers[K33] = isTriangle() ? first + second : center + numbers[WEIGHT + 3];
        numbers[K12] = center;
        numbers[K13] = isTriangle() ? -first : center;
        numbers[K23] = isTriangle() ? second : center;
        double determinant = numbers[K11] * numbers[K22] - center * center;
        numbers[M11] = numbers[K22] / determinant;
        numbers[M22] = numbers[K11] / determinant;
        numbers[M12] = -center / determinant;
        return numbers;
    }

    /** The figures of all processes, each once. A collective. */
    static List<Figure> ofAll(List<Figure> own, Ranks ranks) {
        double[] all = ranks.concatenate(own.stream()
                .flatMap(figure -> Stream.of(
                        List.of((double) figure.masses.size(), (double) figure.lengths.size()),
                        figure.masses,
                        figure.lengths))
                .flatMap(List::stream)
                .mapToDouble(number -> number)
                .toArray());
        List<Double> numbers = Arrays.stream(all).boxed().toList();
        List<Figure> figures = new ArrayList<>();
        for (int at = 0; at < all.length; ) {
            int masses = at + 2, lengths = masses + (int) all[at];
            at = lengths + (int) all[at + 1];
            figures.add(new Figure(numbers.subList(masses, lengths), numbers.subList(lengths, at)));
        }
        return figures.stream().distinct().toList();
    }
}
