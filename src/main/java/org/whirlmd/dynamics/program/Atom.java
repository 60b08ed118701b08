package org.whirlmd.dynamics.program;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.HashMap;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import org.whirlmd.model.Group;
import org.whirlmd.neighbor.Columns;

/** Stands for each atom of a group in {@link Code#forEach}. In 2-D, whatever is written to a z component is dropped. */
public final class Atom {
    private final Code code;
    private final Plan plan;
    /** Each instruction's result is the local with that instruction's number, until {@link #finish} reuses locals. */
    private final List<int[]> instructions = new ArrayList<>();

    private final IdentityHashMap<Scalar, Integer> known = new IdentityHashMap<>();
    private final Map<List<Integer>, Integer> results = new HashMap<>();
    private final List<Integer> reads = new ArrayList<>(), sums = new ArrayList<>();
    private int maxima;
    private int kind = Op.FORMULA;
    int locals;

    Atom(Code code, Plan plan) {
        this.code = code;
        this.plan = plan;
    }

    /** The position as the engine has it, which may lie in any periodic image of the box. */
    public Vector position() {
        return Vector.of(axis -> read(Op.READ_MOTION, axis));
    }

    /** By how many edges of the box {@link #position} lies outside it, along each periodic axis. */
    public Vector crossings() {
        return wholeEdges(position().minus(code.corner()), 0);
    }

    /** The image of any point that lies inside the box. */
    public Vector wrap(Vector point) {
        return point.minus(code.edges().times(wholeEdges(point.minus(code.corner()), 0)));
    }

    /** The image of a separation that spans at most half the box. */
    public Vector nearestImage(Vector separation) {
        return separation.minus(code.edges().times(wholeEdges(separation, 0.5)));
    }

    private Vector wholeEdges(Vector span, double roundingUp) {
        Vector fractions = code.edges().inverse().times(span);
        return Vector.of(
                axis -> wraps(axis) ? fractions.get(axis).plus(roundingUp).floor() : Scalar.ZERO);
    }

    /** The position inside the box. */
    public Vector wrapped() {
        return wrap(position());
    }

    /** The position with every crossing of the box undone, as by image flags. */
    public Vector unwrapped() {
        return position().plus(imageShift());
    }

    public Vector velocity() {
        return Vector.of(axis -> read(Op.READ_MOTION, Columns.VELOCITY + axis));
    }

    public Vector force() {
        return Vector.of(axis -> read(Op.READ_FORCE, axis));
    }

    public Scalar mass() {
        return read(Op.READ_MASS, 0);
    }

    public Scalar isIn(Group group) {
        return read(Op.READ_MEMBER, group.bit());
    }

    public Scalar get(Column column) {
        return read(Op.READ_MOTION, column.index);
    }

    /** A row of the tables. No other atom may write to one that this reads or writes between two passes over rows. */
    Row row(Scalar index) {
        return new Row(this, index);
    }

    /** The value that a formula has now, whatever changes later in this pass. */
    public Scalar let(Scalar formula) {
        return formula.perAtom ? new Scalar(Scalar.LOCAL, evaluate(formula), 0, List.of(), true) : formula;
    }

    public Vector let(Vector formula) {
        return Vector.of(axis -> let(formula.get(axis)));
    }

    /** Skips the rest of the pass for the atoms where the condition is false. */
    public void onlyIf(Scalar condition) {
        emit(Op.GUARD, evaluate(condition), 0);
    }

    /** Stops the run unless the condition is true. The error names the step and the atom after the message. */
    public void require(Scalar condition, String message) {
        emit(Op.REQUIRE, evaluate(condition), plan.message(message));
    }

    public void setPosition(Vector position) {
        write(Op.READ_MOTION, Op.WRITE_MOTION, 0, position);
    }

    public void setUnwrapped(Vector position) {
        setPosition(position.minus(imageShift()));
    }

    public void setVelocity(Vector velocity) {
        write(Op.READ_MOTION, Op.WRITE_MOTION, Columns.VELOCITY, velocity);
        code.velocitiesChanged();
    }

    public void setForce(Vector force) {
        write(Op.READ_FORCE, Op.WRITE_FORCE, 0, force);
    }

    public void addForce(Vector force) {
        setForce(force().plus(force));
    }

    /** Counts a virial as this atom's, and its sum as {@link Code#addVirial} does. */
    public void addVirial(Triangle virial) {
        Triangle own = Triangle.of(index -> let(virial.get(index)));
        code.addVirial(sum(own));
        for (int index = 0; index < 6 && code.isReported(); index++) {
            if (!own.get(index).is(0)) {
                Column column = code.atomVirial(index);
                set(column, get(column).plus(own.get(index)));
            }
        }
    }

    public void set(Column column, Scalar formula) {
        if (!column.changes) {
            throw new IllegalArgumentException("Only a scratch column can be written");
        }
        emit(Op.WRITE_MOTION, evaluate(formula), column.index);
        forget();
    }

    /** The sum over the atoms that get this far. It can be used once the pass is over. A pass can have 16. */
    public Scalar sum(Scalar formula) {
        return formula.is(0) ? formula : reduce(Op.ADD, formula);
    }

    public Vector sum(Vector formula) {
        return Vector.of(axis -> sum(formula.get(axis)));
    }

    public Triangle sum(Triangle formula) {
        return Triangle.of(index -> sum(formula.get(index)));
    }

    /** Like {@link #sum(Scalar)}, for the greatest value; with no atoms, that is {@code -Double.MAX_VALUE}. */
    public Scalar greatest(Scalar formula) {
        maxima |= 1 << sums.size();
        return reduce(Op.MAXIMIZE, formula);
    }

    /** Gives each result a local that no later instruction needs for another. */
    Pass finish(Group group) {
        int[] lastUse = new int[instructions.size()], local = new int[instructions.size()];
        for (int at = 0; at < instructions.size(); at++) {
            lastUse[at] = at;
            for (int operand = Op.A; operand <= Op.C; operand++) {
                if (instructions.get(at)[operand] < 0) {
                    lastUse[~instructions.get(at)[operand]] = at;
                }
            }
        }
        BitSet busy = new BitSet();
        List<Integer> body = new ArrayList<>();
        for (int at = 0; at < instructions.size(); at++) {
            int[] instruction = instructions.get(at).clone();
            for (int operand = Op.A; operand <= Op.C; operand++) {
                if (instruction[operand] < 0) {
                    int source = ~instruction[operand];
                    instruction[operand] = ~local[source];
                    busy.set(local[source], lastUse[source] > at);
                }
            }
            local[at] = busy.nextClearBit(0);
            busy.set(local[at], lastUse[at] > at);
            instruction[Op.TARGET] = ~local[at];
            locals = Math.max(locals, local[at] + 1);
            Arrays.stream(instruction).forEach(body::add);
        }
        return new Pass(kind, group.bit(), body, reads, sums, maxima);
    }

    /** Adds an instruction on tables, and returns its result. */
    Scalar special(int op, Scalar a, Scalar b, int column) {
        kind |= Op.TABLES;
        return new Scalar(Scalar.LOCAL, emit(op, evaluate(a), evaluate(b), 0, column), 0, List.of(), true);
    }

    private Vector imageShift() {
        return code.edges().times(Vector.of(axis -> wraps(axis) ? get(plan.images(axis)) : Scalar.ZERO));
    }

    private boolean wraps(int axis) {
        return axis < plan.box().dimension() && plan.box().isPeriodic(axis);
    }

    private static Scalar read(int op, int column) {
        return new Scalar(op, column, 0, List.of(), true);
    }

    private Scalar reduce(int op, Scalar formula) {
        if (sums.size() == Stage.MOST_SUMS) {
            throw new IllegalArgumentException("A pass can have at most " + Stage.MOST_SUMS + " sums");
        }
        emit(op, evaluate(formula), sums.size());
        sums.add(plan.registers.temporary());
        return new Cell(sums.getLast());
    }

    private void write(int readOp, int writeOp, int first, Vector vector) {
        List<Runnable> writes = new ArrayList<>();
        for (int axis = 0; axis < plan.box().dimension(); axis++) {
            Scalar component = vector.get(axis);
            int column = first + axis;
            if (component.op != readOp || component.index != column) {
                int operand = evaluate(component);
                writes.add(() -> emit(writeOp, operand, column));
            }
        }
        writes.forEach(Runnable::run);
        forget();
    }

    private int evaluate(Scalar formula) {
        if (!formula.perAtom) {
            reads.add(code.statements.evaluate(formula));
            if (sums.contains(reads.getLast())) {
                throw new IllegalArgumentException("A sum cannot be used in the pass that makes it");
            }
            return reads.getLast();
        }
        Integer operand = formula.op == Scalar.LOCAL ? (Integer) formula.index : known.get(formula);
        if (operand == null) {
            List<Integer> operands =
                    formula.operands.stream().map(this::evaluate).toList();
            operand = operands.isEmpty()
                    ? reuse(formula.op, 0, 0, 0, formula.index)
                    : reuse(formula.op, operands.get(0), operands.get(1), operands.get(2), 0);
            known.put(formula, operand);
        }
        return operand;
    }

    /** Formulas that were written apart often have parts in common, above all the values that they read. */
    private int reuse(int op, int a, int b, int c, int column) {
        return results.computeIfAbsent(List.of(op, a, b, c, column), _ -> emit(op, a, b, c, column));
    }

    private void forget() {
        known.clear();
        results.clear();
    }

    private int emit(int op, int operand, int column) {
        return emit(op, operand, 0, 0, column);
    }

    private int emit(int op, int a, int b, int c, int column) {
        instructions.add(new int[] {op, 0, a, b, c, column});
        return -instructions.size();
    }
}
