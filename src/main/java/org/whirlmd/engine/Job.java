package org.whirlmd.engine;

import java.util.List;
import java.util.function.IntBinaryOperator;
import org.whirlmd.dynamics.minimize.Minimizer;
import org.whirlmd.dynamics.program.Dynamics;
import org.whirlmd.dynamics.program.Fix;
import org.whirlmd.dynamics.program.Program;
import org.whirlmd.force.Field;
import org.whirlmd.force.Interactions;
import org.whirlmd.model.Atoms;
import org.whirlmd.model.Box;

/**
 * Everything that one run needs. The engine writes to {@code atoms}, to the state that fixes keep, and to nothing else.
 *
 * @param masses by type, type 1 first
 * @param kinds from an atom's type and group bits, the type under which {@code masses} and the pairs know it; groups
 *     that exclude pairs split a type into several
 * @param skinHint the neighbour-list skin that the user suggested
 * @param dropsLostAtoms whether an atom that crosses a fixed face is removed; if not, it stops the run
 * @param firstStep the number of the step that the atoms are at
 * @param steps how many steps are planned, which decides the back end and, at zero, forces double precision; for a
 *     minimisation, the force evaluations that are expected
 */
public record Job(
        Box box,
        Atoms atoms,
        List<Double> masses,
        Field field,
        IntBinaryOperator kinds,
        Dynamics dynamics,
        double skinHint,
        boolean dropsLostAtoms,
        long firstStep,
        long steps) {
    public Interactions pairs() {
        return field.pairs();
    }

    public double timestep() {
        return dynamics.timestep();
    }

    /** Makes this job a minimisation. */
    public Job with(Minimizer minimizer) {
        return withFix(minimizer);
    }

    Job withFix(Fix fix) {
        return new Job(
                box, atoms, masses, field, kinds, dynamics.with(fix), skinHint, dropsLostAtoms, firstStep, steps);
    }

    boolean minimizes() {
        return dynamics.isMinimization();
    }

    /** Whether it is an {@link Evaluator}'s, whose steps are its calls. */
    public boolean evaluates() {
        return dynamics.fixes().contains(new Evaluator.Caller());
    }

    /** Whether it takes steps in time, which alone can be tuned or be in mixed precision. */
    boolean integrates() {
        return steps > 0 && !minimizes();
    }

    public Job with(Box otherBox, Atoms otherAtoms) {
        return new Job(
                otherBox, otherAtoms, masses, field, kinds, dynamics, skinHint, dropsLostAtoms, firstStep, steps);
    }

    /** Compiles its fixes, for a run that starts at a step. */
    Program compile(long step) {
        return new Program(dynamics, box, atoms, masses.size(), field.accounts(), step);
    }

    /** For trials, which must leave the simulation's atoms alone. */
    Job withCopyOfAtoms() {
        Atoms copy = new Atoms(atoms.style(), atoms.ranks());
        copy.addAll(atoms);
        copy.recount();
        return with(box, copy);
    }

    public Job with(Field other) {
        return new Job(box, atoms, masses, other, kinds, dynamics, skinHint, dropsLostAtoms, firstStep, steps);
    }
}
