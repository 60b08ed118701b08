package org.whirlmd.force.bonded;

import java.util.function.DoubleFunction;
import org.whirlmd.force.ArithmeticDouble;
import org.whirlmd.force.Curve;
import org.whirlmd.force.Formula;
import org.whirlmd.model.Require;
import org.whirlmd.model.TermKind;

/** The energy of one type of bonded term, as one of the kernels' {@link Forms} and the values that it reads. */
public final class Law {
    /** A Kremer-Grest bond rests at about this many sigma. */
    private static final double FENE_REST = 0.97;

    final int form;
    final double[] values;
    /** The weight of the pair energy between the first and the last atom. */
    final double endWeight;

    private final double equilibrium;

    private Law(int form, double[] values, double equilibrium, double endWeight) {
        this.form = form;
        this.values = values;
        this.equilibrium = equilibrium;
        this.endWeight = endWeight;
    }

    static Law of(int form, double equilibrium, double... values) {
        return new Law(form, values, equilibrium, 0);
    }

    /** The rest length, or the rest angle in radians. */
    public double equilibrium() {
        return equilibrium;
    }

    /** The energy of a bond of this length. */
    public double bondEnergy(double length) {
        return LawsDouble.bondEnergy(form, length * length, values, 1 << form, ArithmeticDouble.JAVA);
    }

    /** The force between its atoms; positive if it pushes. */
    public double bondForce(double length) {
        return length * LawsDouble.bondPush(form, length * length, values, 1 << form, ArithmeticDouble.JAVA);
    }

    /** The energy of an angle in radians, whose outer atoms are this far apart. */
    public double angleEnergy(double angle, double span) {
        return LawsDouble.angleEnergy(form, angle, Math.cos(angle), Math.sin(angle), values, 1 << form)
                + (form == Forms.BRACED_BEND ? LawsDouble.parabola(2, span, values) : 0);
    }

    /** Tabulates a smooth energy of a bond's length. A bond that leaves the range stops the run. */
    public static Law ofLength(Formula energy, double shortest, double longest) {
        Require.positive(longest - Require.notNegative(shortest, "The shortest length"), "The range of lengths");
        return tabulated(TermKind.BOND, energy, shortest, longest);
    }

    /** Tabulates a smooth energy of an angle, from 0 to pi. */
    public static Law ofAngle(Formula energy) {
        return tabulated(TermKind.ANGLE, energy, 0, Math.PI);
    }

    /** Tabulates a smooth energy of a dihedral or an improper angle, from -pi to pi, which is 0 for cis. */
    public static Law ofTorsion(Formula energy) {
        return tabulated(TermKind.DIHEDRAL, energy, -Math.PI, Math.PI);
    }

    static Law tabulated(TermKind kind, Formula energy, double from, double to) {
        DoubleFunction<Curve.Point> function = x -> {
            double[] derivatives = energy.derivatives(x, 1);
            return new Curve.Point(derivatives[0], derivatives[1]);
        };
        return new LawTable(function, from, to).refined(kind);
    }

    static Law none(double equilibrium) {
        return of(Forms.NONE, equilibrium);
    }

    static Law spring(double stiffness, double rest) {
        return of(Forms.SPRING, rest, stiffness, rest);
    }

    static Law fene(double stiffness, double limit, double epsilon, double sigma) {
        return of(Forms.FENE, FENE_REST * sigma, stiffness, 1 / (limit * limit), epsilon, sigma * sigma);
    }

    static Law morse(double depth, double alpha, double rest) {
        return of(Forms.MORSE, rest, depth, alpha, rest);
    }

    /** A harmonic angle, with a spring between its outer atoms. */
    static Law bend(double stiffness, double rest, double braceStiffness, double braceRest) {
        return of(
                braceStiffness == 0 ? Forms.BEND : Forms.BRACED_BEND, rest, stiffness, rest, braceStiffness, braceRest);
    }

    /** E = constant + linear d + quadratic d^2 + sine sin theta, where d = cos theta - cos rest. */
    static Law cosine(double constant, double linear, double quadratic, double sine, double rest) {
        return of(Forms.COSINE, rest, StrictMath.cos(rest), linear, quadratic, constant, sine);
    }

    /** E = constant + amplitude cos(theta - rest). */
    static Law cosineOfOffset(double constant, double amplitude, double rest) {
        double cos = StrictMath.cos(rest);
        return cosine(constant + amplitude * cos * cos, amplitude * cos, 0, amplitude * StrictMath.sin(rest), rest);
    }

    /** E = stiffness (|phi| - rest)^2. */
    static Law twist(double stiffness, double rest) {
        return of(Forms.TWIST, rest, stiffness, rest);
    }

    /** E = linear d + quadratic d^2, where d = cos omega - cos rest. */
    static Law umbrella(double linear, double quadratic, double rest) {
        return of(Forms.UMBRELLA, rest, StrictMath.cos(rest), linear, quadratic);
    }

    /** This series, with a pair energy between the ends. */
    Law withEnds(double weight) {
        return new Law(form, values, equilibrium, weight);
    }
}
