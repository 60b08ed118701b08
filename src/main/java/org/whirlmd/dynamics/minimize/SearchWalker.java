package org.whirlmd.dynamics.minimize;

import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import org.apache.commons.math3.linear.ArrayRealVector;
import org.apache.commons.math3.linear.RealVector;
import org.whirlmd.dynamics.program.Atom;
import org.whirlmd.dynamics.program.Code;
import org.whirlmd.dynamics.program.Column;
import org.whirlmd.dynamics.program.Plan;
import org.whirlmd.dynamics.program.Routine;
import org.whirlmd.dynamics.program.Scalar;
import org.whirlmd.dynamics.program.Vector;
import org.whirlmd.model.Box;
import org.whirlmd.model.Group;

/**
 * Conjugate gradients and steepest descent. The direction h and the old forces g have a part in the atoms' columns and a
 * part for the box. Positions are never stored, since a back end may wrap them at any move: each trial moves on from the last.
 */
final class SearchWalker extends Walker {
    private static final int BETA = 0, FROM = 1, TO = 2;
    private static final int FORCE_DOT_DIRECTION = 0, FORCE_DOT_OLD = 1;

    private final LineSearch search;
    private final boolean conjugate;
    private final long freedoms;
    private final List<Column> direction, oldForces;
    private final Port inputs, pace2;
    private final Optional<BoxMover> mover;
    private final Routine turn, move;
    private RealVector boxDirection = new ArrayRealVector(6), oldBoxForces = new ArrayRealVector(6);
    private double oldForces2;

    SearchWalker(Plan plan, Minimization settings, Landscape landscape, LineSearch search, boolean conjugate) {
        super(settings, landscape);
        this.search = search;
        this.conjugate = conjugate;
        freedoms = 3L * plan.atoms().total()
                + landscape.enthalpy.map(Enthalpy::freedoms).orElse(0);
        direction = Stream.generate(plan::scratch).limit(plan.box().dimension()).toList();
        oldForces = Stream.generate(plan::scratch)
                .limit(conjugate ? direction.size() : 0)
                .toList();
        inputs = new Port(plan, 3);
        pace2 = new Port(plan, 1);
        mover = landscape.enthalpy.map(enthalpy -> new BoxMover(plan, enthalpy));
        turn = plan.routine(this::recordTurn);
        move = plan.routine(this::recordMove);
    }

    @Override
    Optional<Stop> iterate(Machine machine) {
        previousEnergy = landscape.energy();
        Trials line = turn(machine);
        if (!(line.descent() > 0)) {
            return Optional.of(Stop.NOT_DOWNHILL);
        }
        LineSearch.Result result = search.along(line);
        alpha = result.alpha();
        if (result.failure().isPresent()) {
            return result.failure();
        }
        landscape.enthalpy.ifPresent(enthalpy -> enthalpy.iterated(iterations, machine.box()));
        landscape.reckon(machine);
        return evaluations >= settings.maxEvaluations() ? Optional.of(Stop.MAX_EVALUATIONS) : convergence(true);
    }

    /** Chooses the next direction. It is the force itself once per degree of freedom, and if it would lead uphill. */
    private Trials turn(Machine machine) {
        RealVector boxForces = new ArrayRealVector(landscape.boxForces());
        double forces2 = landscape.squared(Norm.TWO), beta = 0;
        if (conjugate && iterations > 1 && iterations % freedoms != 0) {
            double overlap = landscape.sums[FORCE_DOT_OLD] + boxForces.dotProduct(oldBoxForces);
            beta = Math.max(0, (forces2 - overlap) / oldForces2);
        }
        double descent = forces2 + beta * forceDotDirection();
        beta = descent > 0 ? beta : 0;
        oldForces2 = forces2;
        oldBoxForces = boxForces;
        boxDirection = boxForces.combine(1, beta, boxDirection);
        inputs.values[BETA] = beta;
        inputs.values[TO] = 0;
        machine.perform(turn);
        return new Trials(machine, beta == 0 ? forces2 : descent);
    }

    private double forceDotDirection() {
        return landscape.sums[FORCE_DOT_DIRECTION]
                + boxDirection.dotProduct(new ArrayRealVector(landscape.boxForces(), false));
    }

    private void recordTurn(Code code) {
        pace2.set(code, code.over(Group.ALL, atom -> {
            Vector force = atom.let(landscape.inPlane(atom.force()));
            Vector next = conjugate
                    ? atom.let(read(atom, direction).times(inputs.get(BETA)).plus(force))
                    : force;
            write(atom, direction, next);
            write(atom, oldForces, force);
            return List.of(Landscape.largestSquare(atom, next));
        }));
    }

    /** The atoms follow the box from where the search began, and the step along h comes on top of that. */
    private void recordMove(Code code) {
        if (mover.isEmpty()) {
            shift(code, inputs.get(TO).minus(inputs.get(FROM)));
        } else {
            shift(code, inputs.get(FROM).negate());
            mover.get().record(code);
            shift(code, inputs.get(TO));
        }
        code.computeForces();
        landscape.measure(
                code,
                (atom, force) -> List.of(
                        atom.sum(force.dot(read(atom, direction))), atom.sum(force.dot(read(atom, oldForces)))));
    }

    private void shift(Code code, Scalar length) {
        code.forEach(
                Group.ALL,
                atom -> atom.setPosition(read(atom, direction).times(length).plus(atom.position())));
    }

    private static Vector read(Atom atom, List<Column> columns) {
        return Vector.of(axis -> axis < columns.size() ? atom.get(columns.get(axis)) : Scalar.ZERO);
    }

    private static void write(Atom atom, List<Column> columns, Vector vector) {
        for (int axis = 0; axis < columns.size(); axis++) {
            atom.set(columns.get(axis), vector.get(axis));
        }
    }

    private final class Trials implements Line {
        private final Machine machine;
        private final Box start;
        private final double atomPace = Math.sqrt(Math.max(0, pace2.values[0]));
        private double descent;

        Trials(Machine machine, double descent) {
            this.machine = machine;
            this.descent = descent;
            start = machine.box();
        }

        @Override
        public void moveTo(double length) {
            inputs.values[FROM] = inputs.values[TO];
            inputs.values[TO] = length;
            mover.ifPresent(
                    box -> box.aim(start, boxDirection.mapMultiply(length).toArray()));
            landscape.perform(machine, move);
            descent = forceDotDirection();
            evaluations++;
        }

        @Override
        public double energy() {
            return landscape.energy();
        }

        @Override
        public double descent() {
            return landscape.scale * descent;
        }

        @Override
        public double reach() {
            double ofAtoms = settings.maxMove() / atomPace, boxPace = boxDirection.getLInfNorm();
            return landscape
                    .enthalpy
                    .map(enthalpy -> Math.min(ofAtoms, enthalpy.reach(boxPace)))
                    .orElse(ofAtoms);
        }

        @Override
        public double pace() {
            return Math.max(atomPace, boxDirection.getLInfNorm());
        }
    }
}
