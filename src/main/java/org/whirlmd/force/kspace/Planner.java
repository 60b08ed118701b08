package org.whirlmd.force.kspace;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.function.DoubleUnaryOperator;
import java.util.function.IntToDoubleFunction;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;
import org.apache.commons.math3.analysis.solvers.BisectionSolver;
import org.whirlmd.force.Addend;
import org.whirlmd.model.AtomSystem;
import org.whirlmd.model.Atoms;
import org.whirlmd.model.Boundary;
import org.whirlmd.model.Box;
import org.whirlmd.model.Require;
import org.whirlmd.model.Units;
import org.whirlmd.model.Vec3;
import org.whirlmd.model.WhirlException;

/** Checks that a system suits a {@link Kspace}, and chooses what the user has left open. */
final class Planner {
    /** The errors of a few hundred atoms scatter around their estimates, so these aim a little lower. */
    private static final double MARGIN = 0.93;
    /** The pairs may take this much of the error before a larger alpha costs less than a finer mesh. */
    private static final double MOST_FOR_PAIRS = 0.85;
    /** Omitted waves all lower the energy and bias the pressure, so an Ewald sum uses only this much of its allowance. */
    private static final double FOR_WAVES = 0.25;
    /** Four numbers for each must fit an array, with room for the borders. */
    private static final long MOST_POINTS = 1L << 28;

    private static final int BYTES_PER_POINT = 128;

    /** For alpha times the cutoff, which is usually about 3. */
    private static final int MOST_SCREENING = 100;

    private final Kspace settings;
    private final Box box;
    private final Atoms atoms;
    private final double strength, unitForce, tolerance, aim, unit, net;
    private final Errors errors;

    Planner(Kspace settings, AtomSystem system, double cutoff) {
        this.settings = settings;
        box = system.box();
        atoms = system.atoms();
        requireSuitableBox();
        if (cutoff * MOST_POINTS < Math.cbrt(box.volume())) {
            throw new WhirlException("A Coulomb cutoff of " + cutoff + " is too short for a kspace style in this box");
        }
        if (settings.alpha * cutoff > MOST_SCREENING) {
            throw new WhirlException("Ewald's splitting parameter times the Coulomb cutoff may be at most "
                    + MOST_SCREENING + ", not " + settings.alpha * cutoff);
        }
        Units units = system.units();
        strength = units.coulomb() / system.dielectric();
        unitForce = units.coulomb() * Math.pow(units.elementaryCharge() / units.angstrom(), 2);
        tolerance = settings.forceAccuracy > 0 ? settings.forceAccuracy : settings.accuracy() * unitForce;
        aim = MARGIN * tolerance;
        double largest = atoms.ranks().max(charges().map(Math::abs).max().orElse(0));
        unit = largest > 0 ? largest : 1;
        net = atoms.ranks().sum(charges().sum());
        double[] squares = charges().map(charge -> strength * charge * charge).toArray();
        errors = new Errors(
                box,
                atoms.total(),
                atoms.ranks().sum(Arrays.stream(squares).sum()),
                atoms.ranks()
                        .sum(Arrays.stream(squares)
                                .map(square -> square * square)
                                .sum()),
                Require.positive(cutoff, "The Coulomb cutoff of a kspace style"));
    }

    KspacePlan plan() {
        return settings.method() == Kspace.Method.EWALD ? ewald() : pppm();
    }

    private DoubleStream charges() {
        return Arrays.stream(atoms.charges(), 0, atoms.count());
    }

    private KspacePlan ewald() {
        double alpha = settings.alpha > 0 ? settings.alpha : sharingEvenly();
        Splitting splitting = new Splitting(alpha, strength, settings.slab, unit, net);
        Counts pinned = settings.waves;
        boolean free = pinned.equals(Counts.NONE);
        double longest = settings.waveCutoff > 0
                ? settings.waveCutoff
                : free ? enoughWaves(splitting) : reach(splitting, pinned);
        Counts most = free ? splitting.periodsWithin(box, longest) : pinned;
        EwaldSum sum = EwaldSum.of(splitting, box, fitting(most), longest, atoms.total());
        return plan(sum, splitting, most, errors.ofWaves(splitting, most, longest));
    }

    private Counts fitting(Counts periods) {
        requireRoom(4 * periods.product() + (long) periods.sum() * atoms.total() / 8, "kmax/ewald of " + periods);
        return periods;
    }

    /** The length of the longest wave vector that the accuracy needs. */
    private double enoughWaves(Splitting splitting) {
        double alpha = splitting.alpha(), allowed = FOR_WAVES * leftByPairs(alpha);
        double longest = leastWithin(length -> errors.ofWaves(alpha, length), allowed, alpha);
        while (errors.ofWaves(splitting, fitting(splitting.periodsWithin(box, longest)), longest) > allowed) {
            longest *= 1.01;
        }
        return longest;
    }

    /** The radius of the sphere that pinned periods stand for: just past the furthest of them along an axis. */
    private double reach(Splitting splitting, Counts most) {
        Vec3 corner = splitting.wave(box, most.x(), most.y(), most.z());
        return (1 + 5e-6) * Math.max(corner.x(), Math.max(Math.abs(corner.y()), Math.abs(corner.z())));
    }

    private KspacePlan pppm() {
        Customary customary = new Customary(errors, settings.slab, settings.order, tolerance);
        boolean free = settings.mesh.equals(Counts.NONE);
        double alpha = settings.alpha > 0 ? settings.alpha : atLeast(errors::roughlyOfPairs, tolerance);
        Counts wanted = free ? customary.mesh(alpha) : settings.mesh;
        Counts size = Counts.of(axis -> smooth(wanted.get(axis)));
        if (settings.alpha == 0 && errors.squares() > 0) {
            alpha = customary.balance(size, alpha);
            alpha = free && errors.ofPairs(alpha) > MOST_FOR_PAIRS * aim ? sharingEvenly() : alpha;
        }
        Splitting splitting = new Splitting(alpha, strength, settings.slab, unit, net);
        ParticleMesh mesh = mesh(splitting, size);
        double error = errors.ofMesh(mesh);
        while (free && error > leftByPairs(alpha)) {
            mesh = mesh(splitting, finer(splitting, mesh.size()));
            error = errors.ofMesh(mesh);
        }
        return plan(mesh, splitting, mesh.size(), error);
    }

    private ParticleMesh mesh(Splitting splitting, Counts size) {
        requireRoom(
                Math.max(size.x(), Math.max(size.y(), size.z())) > Counts.MOST ? Long.MAX_VALUE : size.product(),
                "mesh of " + size);
        return new ParticleMesh(
                splitting, size, settings.order, settings.differentiation == Kspace.Differentiation.AD, atoms.total());
    }

    /** With more points along the edges whose spacing is the widest. */
    private Counts finer(Splitting splitting, Counts size) {
        IntToDoubleFunction spacing = axis -> splitting.period(box, axis) / size.get(axis);
        double widest = IntStream.range(0, 3).mapToDouble(spacing).max().orElseThrow();
        return Counts.of(axis -> smooth(size.get(axis) + (spacing.applyAsDouble(axis) > 0.98 * widest ? 1 : 0)));
    }

    private KspacePlan plan(Addend sum, Splitting splitting, Counts counts, double errorOfSum) {
        List<Addend> addends = new ArrayList<>(List.of(sum));
        if (settings.slab > 1) {
            addends.add(new SlabCorrection(splitting, sum.booksTotals(), atoms.total()));
        }
        double error = Math.hypot(errors.ofPairs(splitting.alpha()), errorOfSum);
        List<String> warnings = new ArrayList<>();

        if (Math.abs(net) > 1e-5 * Math.min(1, unit)) {
            warnings.add(String.format(Locale.ROOT, "System is not charge neutral, net charge = %.8g", net));
        }
        if (error > tolerance && settings.computed) {
            warnings.add(String.format(
                    Locale.ROOT,
                    "What kspace_modify pins leaves a force error of about %.2g, above the accuracy of %.2g",
                    error / unitForce,
                    tolerance / unitForce));
        }
        return new KspacePlan(
                splitting.alpha(),
                counts,
                error / unitForce,
                settings.computed ? List.copyOf(addends) : List.of(),
                List.copyOf(warnings));
    }

    /** The alpha at which the pairs take half of the squared error. */
    private double sharingEvenly() {
        return atLeast(errors::ofPairs, aim / Math.sqrt(2));
    }

    /** The error allowed in the sum over waves. If a pinned alpha is too small, no number of waves makes up for it. */
    private double leftByPairs(double alpha) {
        double pairs = Math.min(errors.ofPairs(alpha), MOST_FOR_PAIRS * aim);
        return Math.sqrt(aim * aim - pairs * pairs);
    }

    /** An alpha that keeps the pairs' error within a bound. The estimates need it to be above one over the cutoff. */
    private double atLeast(DoubleUnaryOperator error, double bound) {
        return leastWithin(error, bound, 1 / errors.cutoff());
    }

    /** The least argument, from one on, at which a falling error is within a bound. */
    private static double leastWithin(DoubleUnaryOperator error, double bound, double from) {
        return error.applyAsDouble(from) <= bound
                ? from
                : new BisectionSolver(1e-14 * from).solve(1000, x -> error.applyAsDouble(x) - bound, from, 100 * from);
    }

    /** The least product of 2, 3 and 5 from a number on. */
    private static int smooth(int least) {
        int rest = Math.max(2, least);
        for (int factor = 2; factor <= 5; factor++) {
            while (rest % factor == 0) {
                rest /= factor;
            }
        }
        return rest == 1 ? Math.max(2, least) : smooth(least + 1);
    }

    private static void requireRoom(long points, String what) {
        if (points > Math.min(MOST_POINTS, Runtime.getRuntime().maxMemory() / BYTES_PER_POINT)) {
            throw new WhirlException(
                    "A kspace " + what
                            + " is too large for the memory: ask for less accuracy, a longer Coulomb cutoff or a smaller setting");
        }
    }

    private void requireSuitableBox() {
        if (box.dimension() == 2) {
            throw new WhirlException("A kspace style needs a 3-D simulation");
        }
        if (!atoms.style().hasCharges()) {
            throw new WhirlException("A kspace style needs an atom style with charges");
        }
        boolean plane = box.isPeriodic(0) && box.isPeriodic(1);
        if (settings.slab == 1 && !(plane && box.isPeriodic(2))) {
            throw new WhirlException("A kspace style needs boundary p p p, or else p p f with kspace_modify slab");
        }
        if (settings.slab > 1 && !(plane && box.boundaries().get(2).equals(Boundary.FIXED))) {
            throw new WhirlException("kspace_modify slab needs boundary p p f");
        }
        if (settings.slab > 1 && (box.tilt().y() != 0 || box.tilt().z() != 0)) {
            throw new WhirlException("kspace_modify slab needs a box with no xz or yz tilt");
        }
    }
}
