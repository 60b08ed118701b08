package org.whirlmd.engine;

import java.util.Arrays;
import java.util.Objects;
import org.jspecify.annotations.Nullable;
import org.whirlmd.dynamics.program.Program;
import org.whirlmd.execution.Execution;
import org.whirlmd.model.Atoms;
import org.whirlmd.model.Box;
import org.whirlmd.model.Vec3;
import org.whirlmd.model.WhirlException;
import org.whirlmd.neighbor.Density;
import org.whirlmd.neighbor.Frame;
import org.whirlmd.neighbor.Ranges;

/** A job's atoms while they are on a back end: loads them, brings them back, and sees them through stalls. */
final class Residence {
    private final Program program;
    private final Stepper stepper;
    private final Execution execution;
    private final Ledger ledger;
    private Job job;
    private @Nullable Setup setup;
    /** Back ends do not wrap positions, so image flags count on from their values at the last load. */
    private int[] loadedImages = {};

    private boolean modelIsCurrent;
    /** How many atoms the job's field is for. */
    private int boundAtoms;

    Residence(Job job, Program program, Stepper stepper, Execution execution, Ledger ledger, double density) {
        this.job = job;
        this.program = program;
        this.stepper = stepper;
        this.execution = execution;
        this.ledger = ledger;
        boundAtoms = job.atoms().total();
        load(density);
    }

    /** Checks the atoms and puts them into the box. Returns the density that they see. */
    static double prepare(Job job, long step, boolean afterDrift) {
        Faults.checkMotion(job, step, afterDrift);
        wrap(job);
        Faults.dropLost(job, step);
        double cutoff = job.pairs().cutoff();
        return Density.local(
                job.box(), job.atoms(), cutoff > 0 ? cutoff : job.box().length(0));
    }

    /** The job, in the current box. */
    Job job() {
        return job;
    }

    /** Runs a whole agenda, which ends in this step. */
    void perform(Agenda agenda, long lastStep) {
        modelIsCurrent = false;
        do {
            stepper.perform(agenda, agenda.size());
            long step = agenda.size() > 0 ? agenda.step(0) : lastStep;
            if (program.frame[Frame.FAULT] != 0) {
                throw stepper.fault(Objects.requireNonNull(setup));
            }
            if (program.deforms()) {
                job = job.with(boxInFrame(step), job.atoms());
            }
            if (stepper.stalled()) {
                store();
                job = job.with(Flips.apply(job.box(), job.atoms(), program.flipAt()), job.atoms());
                load(prepare(job, step, true));
            }
        } while (agenda.size() > 0);
    }

    /** Brings the job's atoms up to date, wrapped into the box. */
    void synchronize() {
        if (!modelIsCurrent) {
            store();
            wrap(job);
            modelIsCurrent = true;
        }
    }

    /** Loads the job's atoms again, to take over their groups. Forces are lost, so only right after a drift. */
    void reload(long step) {
        synchronize();
        load(prepare(job, step, true));
    }

    private Box boxInFrame(long step) {
        double[] frame = program.frame;
        Box old = job.box();
        Vec3 lo = new Vec3(frame[Frame.CORNER], frame[Frame.CORNER + 1], frame[Frame.CORNER + 2]);
        Vec3 hi = old.hi();
        for (int axis = 0; axis < 3; axis++) {
            double length = frame[Frame.EDGES + axis];
            // A face that has not moved keeps its last bit.
            boolean still =
                    length == old.length(axis) && lo.get(axis) == old.lo().get(axis);
            hi = still ? hi : hi.with(axis, lo.get(axis) + length);
        }
        Vec3 tilt =
                new Vec3(frame[Frame.EDGES + Frame.XY], frame[Frame.EDGES + Frame.XZ], frame[Frame.EDGES + Frame.YZ]);
        try {
            return new Box(lo, hi, tilt, old.triclinic(), old.boundaries(), old.dimension());
        } catch (WhirlException unsound) {
            throw new WhirlException("The simulation blew up at step " + step + ". " + unsound.getMessage(), unsound);
        }
    }

    private void load(double density) {
        if (job.atoms().total() != boundAtoms) {
            job = job.with(job.field().afterLoss().get());
            boundAtoms = job.atoms().total();
        }
        loadedImages = Arrays.copyOf(job.atoms().images(), 3 * job.atoms().count());
        setup = Setup.of(job, program, execution, density, ledger);
        stepper.load(setup);
    }

    private void store() {
        stepper.store();
        System.arraycopy(loadedImages, 0, job.atoms().images(), 0, loadedImages.length);
    }

    private static void wrap(Job job) {
        Atoms atoms = job.atoms();
        Ranges.forEach(atoms.count(), (from, to) -> {
            for (int atom = from; atom < to; atom++) {
                job.box().wrap(atoms.positions(), atoms.images(), atom);
            }
        });
    }
}
