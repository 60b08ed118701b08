package org.whirlmd.engine;

import java.util.List;
import java.util.Locale;
import java.util.SplittableRandom;
import org.whirlmd.dynamics.program.Program;
import org.whirlmd.dynamics.program.Stage;
import org.whirlmd.execution.Backend;
import org.whirlmd.execution.Execution;
import org.whirlmd.execution.Precision;
import org.whirlmd.model.Atoms;
import org.whirlmd.model.Box;
import org.whirlmd.model.Vec3;
import org.whirlmd.model.WhirlException;

/**
 * Compares a back end's forces with the host's in double precision, on copies of a job's atoms.
 *
 * <p>Forces may cancel, as in a perfect crystal, or jump at a cutoff. So besides a relative error the bound allows for
 * what the host's own forces change by when the atoms are nudged by a little more than the resolution of a position.
 */
final class Verifier {
    /** The relative error that is allowed, and the strain of a nudge. */
    private static final double MIXED_ERROR = 2e-5, MIXED_NUDGE = 1e-6, DOUBLE_ERROR = 1e-10, DOUBLE_NUDGE = 1e-11;

    /** How much further off than the average one atom may be. */
    private static final double OUTLIER = 20;

    private record Sample(Atoms atoms, Totals totals) {}

    private final Job job;
    private final Execution execution;
    private final double density;
    private final Atoms expected;
    /** The error that each atom's force may have on average. */
    private final double[] allowed;

    private final double rmsForce, rmsAllowed;

    /** @param host a host back end in double precision */
    Verifier(Job job, Execution execution, double density, Stepper host) {
        this.job = job;
        this.execution = execution;
        this.density = density;
        boolean mixed = execution.precision() == Precision.MIXED;
        double nudge = mixed ? MIXED_NUDGE : DOUBLE_NUDGE;
        Execution reference = execution.withBackend(Backend.HOST).withPrecision(Precision.DOUBLE);
        Sample sample = sample(job.withCopyOfAtoms(), host, reference, true);
        expected = sample.atoms();
        // The terms on an atom that meets only its own images cancel however it moves.
        double cutoff = job.pairs().cutoff();
        double terms = cutoff > 0 ? Math.abs(sample.totals().pairEnergy()) / expected.total() / cutoff : 0;
        Atoms ahead = sample(nudged(nudge), host, reference, true).atoms();
        Atoms behind = sample(nudged(-nudge), host, reference, true).atoms();
        allowed = new double[expected.count()];
        double force2 = 0, allowed2 = 0;
        for (int atom = 0; atom < allowed.length; atom++) {
            double force = Vec3.at(expected.forces(), atom).norm();
            allowed[atom] = (mixed ? MIXED_ERROR : DOUBLE_ERROR) * Math.max(force, terms)
                    + error(ahead, atom)
                    + error(behind, atom);
            force2 += force * force;
            allowed2 += allowed[atom] * allowed[atom];
        }
        rmsForce = rms(force2);
        rmsAllowed = rms(allowed2);
    }

    /** Returns the outcome in words for the log, or throws. */
    String check(Stepper stepper) {
        if (!Double.isFinite(rmsForce)) {
            throw Faults.nonFiniteTotals(job.with(job.box(), expected), job.firstStep());
        }
        double largest = 0;
        for (boolean measured : List.of(false, true)) {
            Atoms actual =
                    sample(job.withCopyOfAtoms(), stepper, execution, measured).atoms();
            largest = Math.max(largest, compare(actual, stepper));
        }
        return String.format(Locale.ROOT, "verified: RMS force %.3g, error %.2g", rmsForce, largest);
    }

    /** Returns the RMS error. */
    private double compare(Atoms actual, Stepper stepper) {
        double error2 = 0, worstShare = 0;
        int worst = 0;
        for (int atom = 0; atom < allowed.length; atom++) {
            double error = error(actual, atom), share = error == 0 ? 0 : error / (allowed[atom] + rmsAllowed);
            error2 += error * error;
            if (Double.compare(share, worstShare) > 0) {
                worstShare = share;
                worst = atom;
            }
        }
        double rmsError = rms(error2),
                greatest = expected.ranks().max(Double.isNaN(worstShare) ? Double.POSITIVE_INFINITY : worstShare);
        boolean fails = !(rmsError <= rmsAllowed && greatest <= OUTLIER) && !(worstShare < greatest);
        int named = worst;
        expected.ranks().check(() -> {
            if (fails) {
                throw failure(actual, named, rmsError, stepper);
            }
        });
        return rmsError;
    }

    private WhirlException failure(Atoms actual, int worst, double rmsError, Stepper stepper) {
        return new WhirlException(String.format(
                Locale.ROOT,
                "Verification failed at step %d on %s: atom %d feels the force %s, but on the host in double precision"
                        + " %s. The RMS error is %.3g, and at most %.3g is expected",
                job.firstStep(),
                stepper.description(),
                actual.ids()[worst],
                spell(Vec3.at(actual.forces(), worst)),
                spell(Vec3.at(expected.forces(), worst)),
                rmsError,
                rmsAllowed));
    }

    /** The potentials' forces. The program is the job's own, so that a device compiles just the kernels of the run. */
    private Sample sample(Job copy, Stepper stepper, Execution settings, boolean measured) {
        Atoms atoms = copy.atoms();
        long step = job.firstStep();
        Program program = copy.compile(step);
        Ledger ledger = new Ledger();
        ledger.verifies = true;
        Residence residence = new Residence(copy, program, stepper, settings, ledger, density);
        Agenda agenda = new Agenda(program.mostStages() + 2);
        if (!measured) {
            // A device takes the kernels of plain steps only for several at once.
            agenda.add(List.of(Stage.FORCES, Stage.FORCES), step);
        }
        // The host completes its forces only in the next pass over the atoms.
        agenda.add(measured ? program.measure : program.total, step);
        residence.perform(agenda, step);
        residence.synchronize();
        return new Sample(atoms, Totals.of(program));
    }

    /** A strain carries every pair that is near a cutoff across it, and smaller random moves break any symmetry. */
    private Job nudged(double strain) {
        Box box = job.box();
        Atoms atoms = job.withCopyOfAtoms().atoms();
        double cutoff = job.pairs().cutoff(), reach = 0.2 * strain * (cutoff > 0 ? cutoff : box.length(0) / 100);
        Vec3 hi = box.hi();
        for (int axis = 0; axis < box.dimension(); axis++) {
            hi = hi.with(axis, hi.get(axis) + strain * box.length(axis));
        }
        Box strained =
                new Box(box.lo(), hi, box.tilt().times(1 + strain), box.triclinic(), box.boundaries(), box.dimension());
        double[] positions = atoms.positions();
        for (int atom = 0; atom < atoms.count(); atom++) {
            SplittableRandom random = new SplittableRandom(atoms.ids()[atom]);
            for (int axis = 0, at = 3 * atom; axis < box.dimension(); axis++, at++) {
                positions[at] += strain * (positions[at] - box.lo().get(axis)) + reach * random.nextDouble(-1, 1);
            }
            strained.wrap(positions, atoms.images(), atom);
        }
        return job.with(strained, atoms);
    }

    private double error(Atoms actual, int atom) {
        return Vec3.at(actual.forces(), atom)
                .minus(Vec3.at(expected.forces(), atom))
                .norm();
    }

    private double rms(double sumOfSquares) {
        return Math.sqrt(expected.ranks().sum(sumOfSquares) / Math.max(1, expected.total()));
    }

    private static String spell(Vec3 force) {
        return String.format(Locale.ROOT, "(%.9g, %.9g, %.9g)", force.x(), force.y(), force.z());
    }
}
