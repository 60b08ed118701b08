package org.whirlmd.engine;

import java.util.Locale;
import org.whirlmd.model.Atoms;
import org.whirlmd.model.Boundary;
import org.whirlmd.model.Box;
import org.whirlmd.model.Vec3;
import org.whirlmd.model.WhirlException;
import org.whirlmd.neighbor.Frame;

/** Says what counts as a blow-up or a lost atom, and names the atom when one happens. */
final class Faults {
    private static final String ADVICE = "; atoms may overlap, or the time step may be too long";
    /** Kernels and this class round differently: an atom that stalls the one must not look sound to the other. */
    private static final double MARGIN = 1 - 1e-6;

    private Faults() {}

    /** An atom that moves a whole cutoff in one step may have jumped past another. A minimiser limits its own moves. */
    static double topSpeed2(Job job) {
        double speed = job.pairs().cutoff() / job.timestep();
        return speed > 0 && speed < 1e150 && !job.minimizes() ? speed * speed : 1e300;
    }

    /**
     * How far beyond a fixed face an atom is lost. LAMMPS notices at its next list build, which half the user's skin
     * triggers; a fixed distance gives the same step on every back end.
     */
    static double tolerance(Job job) {
        return Math.max(job.skinHint() / 2, 1e-6 * job.box().length(0));
    }

    /** Throws if an atom's position or velocity is not finite or, after a step, if it went too fast. */
    static void checkMotion(Job job, long step, boolean afterDrift) {
        job.atoms().ranks().check(() -> checkOwnMotion(job, step, afterDrift));
    }

    /** A thermostat or a rigid body spreads a fault to other atoms, so one whose force is not finite is named first. */
    private static void checkOwnMotion(Job job, long step, boolean afterDrift) {
        Atoms atoms = job.atoms();
        double limit = afterDrift ? MARGIN * topSpeed2(job) : Double.POSITIVE_INFINITY;
        int culprit = -1;
        for (int atom = 0; atom < atoms.count(); atom++) {
            Vec3 velocity = Vec3.at(atoms.velocities(), atom);
            if (!isFinite(atoms, atom) || velocity.dot(velocity) > limit) {
                if (afterDrift && !Double.isFinite(Vec3.at(atoms.forces(), atom).norm())) {
                    culprit = atom;
                    break;
                }
                culprit = culprit < 0 ? atom : culprit;
            }
        }
        if (culprit >= 0) {
            double move =
                    Vec3.at(atoms.velocities(), culprit).times(job.timestep()).norm();
            throw blowUp(
                    step,
                    atoms,
                    culprit,
                    isFinite(atoms, culprit) && Double.isFinite(move)
                            ? String.format(Locale.ROOT, "moved %.4g in one step, more than the cutoff", move)
                            : "has a position or velocity that is not a finite number" + outsideTable(job));
        }
    }

    private static boolean isFinite(Atoms atoms, int atom) {
        return Vec3.at(atoms.velocities(), atom).isFinite()
                && Vec3.at(atoms.positions(), atom).isFinite();
    }

    /** The error for the fault that an addend has recorded in a frame. */
    static WhirlException ofAddend(Job job, double[] frame) {
        String what = job.field().addends().stream()
                .flatMap(addend ->
                        addend.fault((int) -frame[Frame.FAULT], (int) frame[Frame.FAULT_ATOM], job.atoms()).stream())
                .findFirst()
                .orElseThrow();
        return new WhirlException(what + " (step " + (long) frame[Frame.FAULT_STEP] + ")");
    }

    /** Throws or returns the error for totals that are not finite. */
    static WhirlException nonFiniteTotals(Job job, long step) {
        Atoms atoms = job.atoms();
        atoms.ranks().check(() -> {
            for (int atom = 0; atom < atoms.count(); atom++) {
                if (!Vec3.at(atoms.forces(), atom).isFinite()) {
                    throw blowUp(step, atoms, atom, "feels a force that is not a finite number" + outsideTable(job));
                }
            }
        });
        return new WhirlException("The simulation blew up at step " + step + ": its energy is not finite" + ADVICE);
    }

    /** Removes the atoms that are beyond a fixed face, or throws if the job does not allow that. */
    static void dropLost(Job job, long step) {
        Box box = job.box();
        if (box.boundaries().stream().allMatch(Boundary::isPeriodic)) {
            return;
        }
        double tolerance = MARGIN * tolerance(job);
        Vec3 slack = new Vec3(tolerance / box.width(0), tolerance / box.width(1), tolerance / box.width(2));
        Atoms atoms = job.atoms();
        atoms.ranks()
                .check(() -> atoms.removeIf(atom -> {
                    boolean lost = !box.holds(Vec3.at(atoms.positions(), atom), slack);
                    if (lost && !job.dropsLostAtoms()) {
                        throw new WhirlException("Lost atoms at step " + step + ": atom " + atoms.ids()[atom]
                                + " left the box through a fixed boundary");
                    }
                    return lost;
                }));
        atoms.recount();
    }

    static String outsideTable(Job job) {
        return job.pairs()
                .limit()
                .map(limit -> ", as happens when two atoms are closer than a table reaches (" + limit + ")")
                .orElse("");
    }

    private static WhirlException blowUp(long step, Atoms atoms, int atom, String what) {
        return new WhirlException(
                "The simulation blew up at step " + step + ": atom " + atoms.ids()[atom] + " " + what + ADVICE);
    }
}
