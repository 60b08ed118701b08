package org.whirlmd.dynamics.program;

/**
 * Kernel bodies that find the multipliers l<sub>j</sub> with which bond i of a {@link Figure} becomes s<sub>i</sub> +
 * sum K<sub>ij</sub> l<sub>j</sub> r<sub>j</sub>. They take {@code rij} = r<sub>i</sub> . r<sub>j</sub>, {@code sij} =
 * s<sub>i</sub> . r<sub>j</sub>, and the gap from s<sub>i</sub><sup>2</sup> to each squared length. They write to
 * {@code work[out]}, {@code work[out + pitch]} and so on.
 */
final class Multipliers {
    /** Multipliers that could not be found have a sum of squares that is not below this. */
    static final double FAILED = 1e100;

    /** Rounding leaves a bond's relative change about this uncertain, whatever the tolerance. */
    private static final double FINEST = 1e-14;

    private Multipliers() {}

    /**
     * The exact solution for any triangle, by the idea of SETTLE (Miyamoto and Kollman, J. Comput. Chem. 13, 952, 1992).
     * Impulses lie in the old plane, so the new bonds keep the heights that the s have above it. That fixes their
     * shadows p on the plane but for a turn, which follows from the impulses having no torque. Coordinates in the plane
     * are along and across r<sub>1</sub>, and multiplied by its length.
     */
    static void ofTriangle(
            double r11,
            double r22,
            double r12,
            double s11,
            double s12,
            double s21,
            double s22,
            double gap1,
            double gap2,
            double gap3,
            int figure,
            double[] frame,
            double[] work,
            int out,
            int pitch) {
        // Each division is arranged to run beside a square root, since a cluster's time is that of this one chain.
        double area2 = r11 * r22 - r12 * r12, inverse = 1 / (area2 * r11), area = Math.sqrt(area2);
        double perArea = area * (inverse * r11);
        double s1y = (r11 * s12 - r12 * s11) * perArea, s2y = (r11 * s22 - r12 * s21) * perArea;
        double p11 = r11 * gap1 + s11 * s11 + s1y * s1y, p22 = r11 * gap2 + s21 * s21 + s2y * s2y;
        double p12 = r11 * 0.5 * (gap1 + gap2 - gap3) + s11 * s21 + s1y * s2y;
        // Before the turn, and times the length of the first, the shadows are (p11, 0) and (p12, height).
        double perP11 = 1 / p11, height = Math.sqrt(p11 * p22 - p12 * p12);
        double m11 = frame[figure + Figure.M11], m22 = frame[figure + Figure.M22], m12 = frame[figure + Figure.M12];
        double arm1x = m11 * r11 + m12 * r12, arm1y = m12 * area, arm2x = m12 * r11 + m22 * r12, arm2y = m22 * area;
        // No torque: alpha sine + beta cosine = gamma, where sine^2 + cosine^2 = 1 / p11.
        double alpha = arm1x * p11 + arm2x * p12 + arm2y * height, beta = arm2x * height - arm1y * p11 - arm2y * p12;
        double gamma = arm1x * s1y - arm1y * s11 + arm2x * s2y - arm2y * s21;
        double norm = alpha * alpha + beta * beta, perNorm = 1 / norm, root = Math.sqrt(norm * perP11 - gamma * gamma);
        double sine = (alpha * gamma - beta * root) * perNorm, cosine = (beta * gamma + alpha * root) * perNorm;
        double move1x = cosine * p11 - s11, move1y = sine * p11 - s1y;
        double move2x = cosine * p12 - sine * height - s21, move2y = sine * p12 + cosine * height - s2y;
        // The impulses on the outer atoms are (l1 + l3) r1 - l3 r2 and (l2 + l3) r2 - l3 r1.
        double l3 = -(m11 * move1y + m12 * move2y) * perArea;
        work[out] = (m11 * move1x + m12 * move2x + l3 * r12) * (inverse * area2) - l3;
        work[out + pitch] = (m12 * move1y + m22 * move2y) * perArea - l3;
        work[out + 2 * pitch] = l3;
    }

    /**
     * The matrix method of Ryckaert, Ciccotti and Berendsen (J. Comput. Phys. 23, 327, 1977): each round solves for the
     * linear terms, with the quadratic ones of the round before. A lone bond starts from its exact solution.
     *
     * @param linear 1 to make the bonds, which are then velocities, normal to the r instead; that takes one round
     */
    static void byIteration(
            double r11,
            double r22,
            double r33,
            double r12,
            double r13,
            double r23,
            double s11,
            double s12,
            double s13,
            double s21,
            double s22,
            double s23,
            double s31,
            double s32,
            double s33,
            double gap1,
            double gap2,
            double gap3,
            int linear,
            double tolerance,
            int rounds,
            int figure,
            double[] frame,
            double[] work,
            int out,
            int pitch) {
        double bonds = frame[figure + Figure.BONDS], has2 = bonds > 1 ? 1 : 0, has3 = bonds > 2 ? 1 : 0;
        double k11 = frame[figure + Figure.K11], k22 = frame[figure + Figure.K22], k33 = frame[figure + Figure.K33];
        double k12 = frame[figure + Figure.K12], k13 = frame[figure + Figure.K13], k23 = frame[figure + Figure.K23];
        // A bond that the figure lacks has no r, and gets a row of the unit matrix.
        double byR = linear, byS = 2 - 2 * byR, square = 1 - byR;
        double a11 = k11 * (byS * s11 + byR * r11), a12 = k12 * (byS * s12 + byR * r12);
        double a13 = k13 * (byS * s13 + byR * r13), a21 = has2 * k12 * (byS * s21 + byR * r12);
        double a22 = k22 * (byS * s22 + byR * r22) + (1 - has2), a23 = k23 * (byS * s23 + byR * r23);
        double a31 = has3 * k13 * (byS * s31 + byR * r13), a32 = has3 * k23 * (byS * s32 + byR * r23);
        double a33 = k33 * (byS * s33 + byR * r33) + (1 - has3);
        double c11 = a22 * a33 - a23 * a32, c12 = a13 * a32 - a12 * a33, c13 = a12 * a23 - a13 * a22;
        double c21 = a23 * a31 - a21 * a33, c22 = a11 * a33 - a13 * a31, c23 = a13 * a21 - a11 * a23;
        double c31 = a21 * a32 - a22 * a31, c32 = a12 * a31 - a11 * a32, c33 = a11 * a22 - a12 * a21;
        double inverse = 1 / (a11 * c11 + a12 * c21 + a13 * c31);
        double l1 = 0, l2 = 0, l3 = 0;
        if (has2 + byR == 0) {
            l1 = gap1 / (k11 * (s11 + Math.sqrt(s11 * s11 + r11 * gap1)));
        }
        // Where the unit of mass is large, the tolerance bounds a bond's relative change instead.
        double perChange = 1 / k11, allowed = Math.max(FINEST * perChange, tolerance * Math.min(1, perChange));
        int done = 0;
        for (int round = 0; round < rounds; round += 1 + done * rounds) {
            double b1 =
                    square * (gap1 - squared(k11 * l1, k12 * l2, k13 * l3, r11, r22, r33, r12, r13, r23)) - byR * s11;
            double b2 =
                    square * (gap2 - squared(k12 * l1, k22 * l2, k23 * l3, r11, r22, r33, r12, r13, r23)) - byR * s22;
            double b3 =
                    square * (gap3 - squared(k13 * l1, k23 * l2, k33 * l3, r11, r22, r33, r12, r13, r23)) - byR * s33;
            double d1 = inverse * (c11 * b1 + c12 * has2 * b2 + c13 * has3 * b3) - l1;
            double d2 = inverse * (c21 * b1 + c22 * has2 * b2 + c23 * has3 * b3) - l2;
            double d3 = inverse * (c31 * b1 + c32 * has2 * b2 + c33 * has3 * b3) - l3;
            l1 += d1;
            l2 += d2;
            l3 += d3;
            done = linear | (within(d1, allowed) & within(d2, allowed) & within(d3, allowed));
        }
        work[out] = l1 + (1 - done) * FAILED;
        work[out + pitch] = l2;
        work[out + 2 * pitch] = l3;
    }

    /** For a spring of the energy (r - r0)^2, which is returned. A bond that the figure lacks has no length. */
    static double ofSpring(double distance2, double length2, double[] work, int out) {
        double distance = Math.sqrt(distance2), strain = distance - Math.sqrt(length2);
        work[out] = -2 * strain / (distance > 0 ? distance : 1);
        return strain * strain;
    }

    /** The square of a r1 + b r2 + c r3. */
    private static double squared(
            double a, double b, double c, double r11, double r22, double r33, double r12, double r13, double r23) {
        return a * (a * r11 + 2 * (b * r12 + c * r13)) + b * (b * r22 + 2 * c * r23) + c * c * r33;
    }

    /** 1 or 0, and 0 for a NaN. */
    private static int within(double change, double allowed) {
        return change * change <= allowed * allowed ? 1 : 0;
    }
}
