package org.whirlmd.force.kspace;

import java.util.Locale;
import java.util.NoSuchElementException;
import java.util.Scanner;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.whirlmd.model.AtomSystem;
import org.whirlmd.model.Require;
import org.whirlmd.model.WhirlException;

/**
 * The settings of a solver for the smooth part, erf(alpha r) / r, of the Coulomb sum over all periodic images. A
 * long-range pair potential supplies the rest. Whatever is not pinned is chosen as each run starts, so that the
 * root-mean-square error of the forces is within the accuracy.
 *
 * {@snippet :
 * simulation.setKspace(Kspace.pppm(1e-5));
 * }
 */
public final class Kspace {
    public static final int LEAST_ORDER = 2, MOST_ORDER = 7;

    /** How the sum over wave vectors is taken. */
    public enum Method {
        /** Term by term, in a time that grows with the square of the atoms at a fixed cutoff. */
        EWALD,
        /** By Fourier transforms of a mesh of charges. */
        PPPM
    }

    /** How a mesh's forces follow from its potential. */
    public enum Differentiation {
        /** In Fourier space, which conserves momentum. */
        IK,
        /** As the gradient of the interpolated energy, which conserves that energy. */
        AD
    }

    private final Method method;
    private final double accuracy;
    // In these, zero leaves the choice open.
    double forceAccuracy, alpha, waveCutoff;
    Counts mesh = Counts.NONE, waves = Counts.NONE;

    int order = 5;
    double slab = 1;
    Differentiation differentiation = Differentiation.IK;
    boolean computed = true;

    /** The accuracy is relative to the force between two elementary charges that are one Angstrom apart. */
    public Kspace(Method method, double accuracy) {
        this.method = method;
        this.accuracy = Require.positive(accuracy, "The kspace accuracy");
    }

    public static Kspace ewald(double accuracy) {
        return new Kspace(Method.EWALD, accuracy);
    }

    public static Kspace pppm(double accuracy) {
        return new Kspace(Method.PPPM, accuracy);
    }

    public Method method() {
        return method;
    }

    public double accuracy() {
        return accuracy;
    }

    /** Replaces the relative accuracy by one in units of force; 0 undoes that. */
    public Kspace setForceAccuracy(double force) {
        forceAccuracy = Require.notNegative(force, "The kspace force accuracy");
        return this;
    }

    /** Pins the splitting parameter, in inverse length; 0 frees it. */
    public Kspace setAlpha(double value) {
        alpha = Require.notNegative(value, "The Ewald parameter gewald");
        return this;
    }

    /** Pins a mesh's points along each edge, which are rounded up to products of 2, 3 and 5; zeros free them. */
    public Kspace setMesh(int x, int y, int z) {
        mesh = Counts.pinned(x, y, z, 2, "kspace mesh");
        return this;
    }

    /** Over how many mesh points along each edge a charge is spread; 5 unless set. */
    public Kspace setOrder(int points) {
        order = Require.between(points, LEAST_ORDER, MOST_ORDER, "The kspace order");
        return this;
    }

    public Kspace setDifferentiation(Differentiation value) {
        differentiation = value;
        return this;
    }

    /** Pins the most periods that a wave of an Ewald sum has along each edge; zeros free them. */
    public Kspace setWaves(int x, int y, int z) {
        waves = Counts.pinned(x, y, z, 1, "kspace kmax/ewald");
        return this;
    }

    /** Pins the length of an Ewald sum's longest wave vector, in radians per length; 0 frees it. */
    public Kspace setWaveCutoff(double length) {
        waveCutoff = Require.notNegative(length, "The wave cutoff");
        return this;
    }

    /**
     * Treats a box with fixed faces along z as a slab: its images lie this many heights apart, and the forces between
     * their dipoles are taken out (Yeh and Berkowitz, 1999). 3 is usual, and 1 undoes this.
     */
    public Kspace setSlab(double heights) {
        if (!(heights >= 1 && Double.isFinite(heights))) {
            throw new WhirlException("The kspace slab factor must be at least 1, not " + heights);
        }
        slab = heights;
        return this;
    }

    /** With false the solver adds nothing, while the pair potential stays screened. */
    public Kspace setComputed(boolean value) {
        computed = value;
        return this;
    }

    /** Settles what is open for a system, given the pair potential's Coulomb cutoff. */
    public KspacePlan plan(AtomSystem system, double cutoff) {
        return new Planner(this, system, cutoff).plan();
    }

    /** The settings as one line, for {@link #parse}. */
    public String format() {
        return Stream.of(
                        method,
                        accuracy,
                        forceAccuracy,
                        alpha,
                        waveCutoff,
                        mesh,
                        waves,
                        order,
                        slab,
                        differentiation,
                        computed)
                .map(Object::toString)
                .collect(Collectors.joining(" "));
    }

    public static Kspace parse(String line) {
        Scanner words = new Scanner(line).useLocale(Locale.ROOT);
        try {
            return new Kspace(Method.valueOf(words.next()), words.nextDouble())
                    .setForceAccuracy(words.nextDouble())
                    .setAlpha(words.nextDouble())
                    .setWaveCutoff(words.nextDouble())
                    .setMesh(words.nextInt(), words.nextInt(), words.nextInt())
                    .setWaves(words.nextInt(), words.nextInt(), words.nextInt())
                    .setOrder(words.nextInt())
                    .setSlab(words.nextDouble())
                    .setDifferentiation(Differentiation.valueOf(words.next()))
                    .setComputed(words.nextBoolean());
        } catch (NoSuchElementException | IllegalArgumentException e) {
            throw new WhirlException("'" + line + "' is not a list of kspace settings", e);
        }
    }
}
