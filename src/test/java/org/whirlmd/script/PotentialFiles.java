package org.whirlmd.script;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.function.DoubleUnaryOperator;
import java.util.stream.Collectors;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;

/** Writes potential files from published formulas and parameters, in metal units. */
public final class PotentialFiles {
    private static final String TITLE = "# UNITS: metal\n";

    /** Sutton and Chen, Philos. Mag. Lett. 61, 139 (1990), with n = 9 and m = 6; tapered here to end at a cutoff. */
    private record SuttonChen(double mass, double epsilon, double a, double cutoff, int points) {
        String funcfl() {
            double step = cutoff / (points - 3), densityStep = 30_000.0 / points / points;
            return TITLE + "0 " + mass + " " + a + " fcc\n" + grid(points, densityStep, step, cutoff)
                    + values(points, densityStep, density -> -39.432 * epsilon * Math.sqrt(density))
                    + values(points, step, r -> Math.sqrt(r * epsilon * power(r, 9) / (27.2 * 0.529)))
                    + values(points, step, r -> power(r, 6));
        }

        private double power(double r, int exponent) {
            return Math.pow(a / Math.max(r, 1), exponent) * Math.pow(Math.max(0, 1 - Math.pow(r / cutoff, 8)), 2);
        }
    }

    /** Finnis and Sinclair, Philos. Mag. A 50, 45 (1984). Unlike pairs get the means of the two elements' functions. */
    private record FinnisSinclair(double mass, double d, double a, double c0, double c1, double c2) {
        double density(double r) {
            return Math.pow(Math.max(0, d - r), 2);
        }

        double pair(double r) {
            return Math.pow(Math.max(0, 3.25 - r), 2) * (c0 + c1 * r + c2 * r * r);
        }
    }

    private static final List<FinnisSinclair> MOLYBDENUM_AND_TUNGSTEN = List.of(
            new FinnisSinclair(95.94, 4.114825, 1.887117, 43.4475218, -31.9332978, 6.0804249),
            new FinnisSinclair(183.84, 4.400224, 1.896373, 47.1346499, -33.7665655, 6.2541999));

    /** Tersoff, Phys. Rev. B 39, 5566 (1989). */
    private record Covalent(
            String name,
            double a,
            double b,
            double lambda,
            double mu,
            double beta,
            double n,
            double c,
            double d,
            double h,
            double r,
            double s) {}

    private static final List<Covalent> SILICON_AND_CARBON = List.of(
            new Covalent("Si", 1830.8, 471.18, 2.4799, 1.7322, 1.1e-6, 0.78734, 100390, 16.217, -0.59825, 2.7, 3.0),
            new Covalent("C", 1393.6, 346.7, 3.4879, 2.2119, 1.5724e-7, 0.72751, 38049, 4.384, -0.57058, 1.8, 2.1));

    private PotentialFiles() {}

    public static void writeAll(Path folder) throws IOException {
        Files.writeString(folder.resolve("Cu.eam"), new SuttonChen(63.55, 1.2382e-2, 3.61, 5.2, 300).funcfl());
        Files.writeString(folder.resolve("Ni.eam"), new SuttonChen(58.69, 1.5707e-2, 3.52, 5.0, 250).funcfl());
        Files.writeString(folder.resolve("MoW.eam.alloy"), setfl(false));
        Files.writeString(folder.resolve("MoW.eam.fs"), setfl(true));
        // Stillinger and Weber, Phys. Rev. B 31, 5262 (1985).
        Files.writeString(
                folder.resolve("Si.sw"),
                TITLE + "Si Si Si 2.1683 2.0951 1.8 21 1.2 -0.333333333333\n7.049556277 0.6022245584 4 0 0\n");
        Files.writeString(folder.resolve("SiC.tersoff"), tersoff());
        Files.writeString(folder.resolve("AB.vashishta"), TITLE + """
        A A A 20 7 0.8 0.8 4 1 2.5 0 5.5 2 1 3.1 3 -0.3
        B B B 300 7 -0.8 -0.8 4 9 0 30 5 0 0 0 0 0
        A B B 900 9 0.8 -0.8 4 5 2.5 10 5.5 7 1.2 3 7 -0.33
        B A A 900 9 -0.8 0.8 4 5 2.5 10 5.5 4 0.9 2.9 0 -0.7
        A A B 0 0 0 0 0 0 0 0 0 1.5 0 0 2 -0.5
        A B A 0 0 0 0 0 0 0 0 0 1.5 0 0 2 -0.5
        B A B 0 0 0 0 0 0 0 0 0 0 0 0 0 0
        B B A 0 0 0 0 0 0 0 0 0 0 0 0 0 0
        """);
        Files.writeString(
                folder.resolve("morse.table"),
                TITLE
                        + morse("EVEN", "R 1 5", at -> 1 + 4 * at)
                        + morse("UNEVEN", "FPRIME -300 0.07", at -> 1.2 + 2 * at * (1 + at)));
    }

    private static String setfl(boolean densityByHost) {
        int points = 2000;
        double step = 4.5 / points, densityStep = 0.04;
        StringBuilder text = new StringBuilder(TITLE + "\n\n2 Mo W\n" + grid(points, densityStep, step, 4.45));
        for (FinnisSinclair source : MOLYBDENUM_AND_TUNGSTEN) {
            text.append("0 " + source.mass() + " 3.15 bcc\n"
                    + values(points, densityStep, density -> -source.a() * Math.sqrt(density)));
            for (FinnisSinclair host : densityByHost ? MOLYBDENUM_AND_TUNGSTEN : List.of(source)) {
                text.append(values(points, step, r -> (2 * source.density(r) + host.density(r)) / 3));
            }
        }
        for (int pair = 0; pair < 3; pair++) {
            FinnisSinclair first = MOLYBDENUM_AND_TUNGSTEN.get((pair + 1) / 2),
                    second = MOLYBDENUM_AND_TUNGSTEN.get(pair / 2);
            text.append(values(points, step, r -> r * (first.pair(r) + second.pair(r)) / 2));
        }
        return text.toString();
    }

    private static String tersoff() {
        StringBuilder text = new StringBuilder(TITLE);
        for (int at = 0; at < 8; at++) {
            Covalent i = SILICON_AND_CARBON.get(at / 4),
                    j = SILICON_AND_CARBON.get(at / 2 % 2),
                    k = SILICON_AND_CARBON.get(at % 2);
            double inner = Math.sqrt(i.r() * k.r()), outer = Math.sqrt(i.s() * k.s());
            text.append(String.join(" ", i.name(), j.name(), k.name()))
                    .append(' ')
                    .append(line(DoubleStream.of(
                            3,
                            1,
                            0,
                            i.c(),
                            i.d(),
                            i.h(),
                            i.n(),
                            i.beta(),
                            (i.mu() + j.mu()) / 2,
                            (i.equals(j) ? 1 : 0.9776) * Math.sqrt(i.b() * j.b()),
                            (inner + outer) / 2,
                            (outer - inner) / 2,
                            (i.lambda() + j.lambda()) / 2,
                            Math.sqrt(i.a() * j.a()))));
        }
        return text.toString();
    }

    /** Copper by Girifalco and Weizer, Phys. Rev. 114, 687 (1959). */
    private static String morse(String keyword, String parameters, DoubleUnaryOperator distance) {
        StringBuilder text = new StringBuilder("\n" + keyword + "\nN 80 " + parameters + "\n\n");
        for (int row = 0; row < 80; row++) {
            double r = distance.applyAsDouble(row / 79.0), decay = StrictMath.exp(-1.3588 * (r - 2.866));
            text.append(row + 1)
                    .append(' ')
                    .append(line(DoubleStream.of(
                            r, 0.3429 * decay * (decay - 2), 2 * 1.3588 * 0.3429 * decay * (decay - 1))));
        }
        return text.toString();
    }

    private static String grid(int points, double densityStep, double step, double cutoff) {
        return points + " " + densityStep + " " + points + " " + step + " " + cutoff + "\n";
    }

    private static String values(int points, double step, DoubleUnaryOperator function) {
        return IntStream.range(0, points / 5)
                .mapToObj(row -> line(
                        IntStream.range(5 * row, 5 * row + 5).mapToDouble(at -> function.applyAsDouble(at * step))))
                .collect(Collectors.joining());
    }

    private static String line(DoubleStream numbers) {
        return numbers.mapToObj(Double::toString).collect(Collectors.joining(" ", "", "\n"));
    }
}
