package org.whirlmd.engine;

import java.util.stream.IntStream;
import org.whirlmd.dynamics.program.Fix;
import org.whirlmd.dynamics.program.Plan;
import org.whirlmd.dynamics.program.Program;
import org.whirlmd.execution.Placement;
import org.whirlmd.model.Box;
import org.whirlmd.model.Group;
import org.whirlmd.model.Require;
import org.whirlmd.model.Tally;
import org.whirlmd.model.Vec3;
import org.whirlmd.model.WhirlException;
import org.whirlmd.neighbor.Deformation;
import org.whirlmd.neighbor.Frame;
import org.whirlmd.neighbor.Geometry;

/**
 * A job whose caller moves the atoms and the box, and only asks for forces. The atoms stay on their back end between calls.
 * It is valid until its engine starts another job.
 */
public final class Evaluator {
    /** Stands in a job for the caller, who may change the box. */
    record Caller() implements Fix {
        @Override
        public Group group() {
            return Group.ALL;
        }

        @Override
        public void plan(Plan plan) {
            plan.deform();
        }
    }

    /** Each attempt but the last rebuilds the lists, moves the split or doubles a buffer. */
    private static final int MOST_ATTEMPTS = 64;
    /** A device's lists get room for this much compression, since growing them means compiling. */
    private static final double SPARE_DENSITY = 1.25;

    private final Stepper stepper;
    private final Choice choice;
    private final Program program;
    private final Agenda agenda;
    private final Ledger ledger = new Ledger();
    private Job job;
    private double density;
    private boolean loaded;
    private long compilations;

    Evaluator(Job job, Stepper stepper, Choice choice) {
        this.job = job;
        this.stepper = stepper;
        this.choice = choice;
        program = job.compile(0);
        agenda = new Agenda(program.mostStages());
    }

    /** Copies positions to a job's atoms and wraps them into its box. Returns the density that they see. */
    static double prepare(Job job, double[] positions) {
        Require.positions(positions, job.box());
        System.arraycopy(positions, 0, job.atoms().positions(), 0, positions.length);
        return Residence.prepare(job, 0, false);
    }

    /** Computes the forces at positions in the order of the job's atoms. After an exception it can be called again. */
    public Tally evaluate(double[] positions, Box box) {
        boolean current = loaded && follow(box);
        loaded = false;
        double[] placed = positions;
        for (int attempt = 0; attempt < MOST_ATTEMPTS; attempt++) {
            if (!current) {
                load(positions, box);
                placed = job.atoms().positions();
            }
            agenda.clear().add(program.measure, 0);
            stepper.evaluate(placed, agenda);
            if (program.frame[Frame.FAULT] != 0) {
                WhirlException fault = Faults.ofAddend(job, program.frame);
                program.frame[Frame.FAULT] = 0;
                throw fault;
            }
            current = !stepper.stalled();
            if (current && agenda.size() == 0) {
                loaded = true;
                return finite(Totals.of(program));
            }
        }
        throw new IllegalStateException("The neighbour lists do not settle");
    }

    /** Writes the last forces: x, y and z of one atom after another. */
    public void storeForces(double[] forces) {
        stepper.storeForces(forces);
    }

    /** Only after an evaluation. */
    public Placement placement() {
        return choice.placement(stepper.description(), stepper.threads());
    }

    public long rebuilds() {
        return ledger.rebuilds;
    }

    public long compilations() {
        return compilations;
    }

    /** Takes a box into the frame, and returns whether the frame's layout still serves. */
    private boolean follow(Box box) {
        Box old = job.box();
        if (box.equals(old)) {
            return true;
        }
        if (box.triclinic() != old.triclinic()
                || box.dimension() != old.dimension()
                || !box.boundaries().equals(old.boundaries())) {
            return false;
        }
        job = job.with(box, job.atoms());
        Geometry.writeBox(box, program.frame);
        Deformation.follow(program.frame);
        return program.frame[Frame.TOP_SPEED2] > 0;
    }

    private void load(double[] positions, Box box) {
        job = job.with(box, job.atoms());
        double seen = prepare(job, positions);
        if (!choice.onDevice()) {
            density = seen;
        } else if (seen > density || seen < density / 2) {
            density = SPARE_DENSITY * seen;
        }
        long compiled = ledger.compileNanos;
        stepper.load(Setup.of(job, program, choice.execution(), density, ledger));
        compilations += ledger.compileNanos > compiled ? 1 : 0;
    }

    private Tally finite(Totals totals) {
        if (totals.isFinite()) {
            return totals.tally();
        }
        double[] forces = new double[3 * job.atoms().count()];
        storeForces(forces);
        String what = IntStream.range(0, job.atoms().count())
                .filter(atom -> !Vec3.at(forces, atom).isFinite())
                .mapToObj(atom -> "The force on the atom with index " + atom)
                .findFirst()
                .orElse("The energy");
        throw new WhirlException(what + " is not a finite number" + Faults.outsideTable(job) + "; atoms may overlap");
    }
}
