package org.whirlmd.dynamics.program;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Consumer;
import java.util.function.DoubleSupplier;
import java.util.function.Function;
import java.util.function.LongToDoubleFunction;
import java.util.stream.Stream;
import org.whirlmd.model.Group;
import org.whirlmd.model.WhirlException;
import org.whirlmd.neighbor.Accounts;
import org.whirlmd.neighbor.Columns;
import org.whirlmd.neighbor.Frame;

/**
 * Records what fixes do, statement by statement. Each sum whose value is then used costs a meeting of all threads, so
 * take sums that do not depend on each other before using any.
 */
public final class Code {
    final Statements statements;
    final Assembler assembler;
    private final Plan plan;
    private final Passes passes;
    private final Map<Object, Triangle> kinetics = new HashMap<>();
    private final Map<List<Integer>, List<Scalar>> shares = new HashMap<>();
    private final List<Scalar> added = new ArrayList<>();
    private final Set<Column> emptied = new HashSet<>();
    private final boolean reported;
    private final boolean starting;
    private boolean departing;
    private boolean carried;
    int locals;

    Code(Plan plan, List<Integer> code, boolean reported, boolean starting) {
        this.plan = plan;
        this.reported = reported;
        this.starting = starting;
        assembler = new Assembler(code, plan.registers);
        statements = new Statements(assembler, plan.registers);
        passes = new Passes(assembler, statements, plan.registers);
    }

    public Plan plan() {
        return plan;
    }

    /** Whether output may follow this step. Numbers that only output needs can be left out otherwise. */
    public boolean isReported() {
        return reported;
    }

    /** Whether these are the forces with which a run starts. */
    public boolean isStarting() {
        return starting;
    }

    /** The number of the step under way. */
    public Scalar step() {
        return new Cell(Frame.STEP).plus(departing ? 1 : 0);
    }

    /** How far ramps have got, from 0 to 1. */
    public Scalar progress() {
        double span = (double) (plan.rampEnd() - plan.rampStart());
        return span == 0 ? Scalar.ZERO : step().minus((double) plan.rampStart()).over(Scalar.of(span));
    }

    /** The value that a formula has now, whatever changes later in this action. */
    public Scalar let(Scalar formula) {
        return statements.let(formula);
    }

    public Vector let(Vector formula) {
        return Vector.of(axis -> let(formula.get(axis)));
    }

    public Triangle let(Triangle formula) {
        return Triangle.of(index -> let(formula.get(index)));
    }

    public void set(Cell cell, Scalar formula) {
        statements.set(cell, formula);
    }

    /** Evaluates all the formulas, and then sets a cell to each. */
    public void set(List<Cell> cells, List<Scalar> formulas) {
        List<Scalar> values = formulas.stream().map(this::let).toList();
        for (int index = 0; index < cells.size(); index++) {
            set(cells.get(index), values.get(index));
        }
    }

    /** Stops the run unless the condition is true. The error names the step after the message. */
    public void require(Scalar condition, String message) {
        if (!condition.is(1)) {
            statements.special(Op.REQUIRE, condition, plan.message(message));
        }
    }

    /** The lower corner of the box. */
    public Vector corner() {
        return Vector.of(axis -> new Cell(Frame.CORNER + axis));
    }

    /** The matrix whose columns are the edges of the box. */
    public Triangle edges() {
        int changeable = !plan.box().triclinic() ? Frame.XY : plan.box().dimension() == 2 ? Frame.XZ : Frame.YZ + 1;
        return Triangle.of(index -> index < changeable ? new Cell(Frame.EDGES + index) : Scalar.ZERO);
    }

    /** The volume, or in 2-D the area. */
    public Scalar volume() {
        return edges().xx().times(edges().yy()).times(plan.box().dimension() == 3 ? edges().zz() : Scalar.ONE);
    }

    /**
     * Changes the box, after {@link Plan#deform}, and leaves every {@link Atom#position} as it is. An atom that is not
     * then mapped along with the box must be moved by its {@link Atom#crossings} times the change of the edges.
     */
    public void setBox(Vector corner, Triangle edges) {
        if (!plan.deforms) {
            throw new IllegalStateException("A fix that changes the box must announce that in its plan");
        }
        if (!carried && !plan.passengers.isEmpty()) {
            throw new WhirlException(
                    "Rigid bodies can be only in a box whose changes carry the atoms along, as with remap x");
        }
        carried = false;
        List<Scalar> values = Stream.concat(corner.components().stream(), edges.components().stream())
                .toList();
        List<Cell> cells = new ArrayList<>();
        List<Scalar> changed = new ArrayList<>();
        for (int index = 0; index < (plan.box().triclinic() ? 9 : 6); index++) {
            int register = index < 3 ? Frame.CORNER + index : Frame.EDGES + index - 3;
            if (!(values.get(index) instanceof Cell cell && cell.index == register)) {
                cells.add(new Cell(register));
                changed.add(values.get(index));
            }
        }
        set(cells, changed);
    }

    /** Does something to each atom of a group. */
    public void forEach(Group group, Consumer<Atom> action) {
        over(group, atom -> {
            action.accept(atom);
            return atom;
        });
    }

    /** The same, and returns what the action does, such as sums. */
    public <T> T over(Group group, Function<Atom, T> action) {
        Atom atom = new Atom(this, plan);
        T result = action.apply(atom);
        Pass pass = atom.finish(group);
        if (!pass.body().isEmpty()) {
            assembler.add(pass);
        }
        locals = Math.max(locals, atom.locals);
        return result;
    }

    /** Does something for each row of a table, in a stage of its own. */
    void forRows(Table table, Consumer<Row> action) {
        overRows(table, row -> {
            action.accept(row);
            return row;
        });
    }

    /** The same, and returns what the action does, such as sums. */
    <T> T overRows(Table table, Function<Row, T> action) {
        assembler.meet();
        T result = over(
                Group.ALL, atom -> action.apply(atom.row(atom.special(Op.ROW, Scalar.ZERO, Scalar.ZERO, table.name))));
        assembler.meet();
        return result;
    }

    /** v += f dt / 2m. */
    public void halfKick(Group group) {
        passes.verlet(group, Scalar.ONE, Scalar.ZERO);
        velocitiesChanged();
    }

    /** At {@link Moment#END}, after a change of the atoms: adds the forces with which the next drift ends on the constraints. */
    public void renewConstraints() {
        plan.holds.forEach(holds -> holds.renew(this));
    }

    /** x += v dt. */
    public void drift(Group group) {
        passes.verlet(group, Scalar.ZERO, Scalar.of(plan.timestep()));
    }

    /** x = map x + shift. */
    public void mapPositions(Group group, Triangle map, Vector shift) {
        passes.linear(group, 0, map, shift);
    }

    /** The same for atoms that follow a change of the box, as do the {@link Plan#onCarry passengers}. */
    public void carry(Group group, Triangle map, Vector shift) {
        mapPositions(group, map, shift);
        plan.passengers.forEach(
                passenger -> passenger.accept(this, point -> map.times(point).plus(shift)));
        carried = true;
    }

    /** v = map v + shift. */
    public void mapVelocities(Group group, Triangle map, Vector shift) {
        passes.linear(group, Columns.VELOCITY, map, shift);
        velocitiesChanged();
    }

    /**
     * f += m' drag (bias - v) + sqrt(m') noise u along each axis, where u is {@link Noise#uniform} for this seed, step
     * and atom, and m' is the mass, times the weight if there is one. Only at {@link Moment#FORCED}.
     */
    public void addFriction(Group group, Vector drag, Vector noise, Vector bias, int seed, Optional<Column> weights) {
        passes.friction(
                group,
                drag,
                noise,
                bias,
                List.of(
                        seed,
                        plan.ids().index,
                        weights.map(column -> column.index).orElse(0)));
    }

    /** The sum of m u u, where u is the velocity less the bias, not in energy units. Unless whole, only its diagonal. */
    public Triangle kinetic(Group group, Vector bias, boolean whole) {
        return padded(passes.kinetic(group, bias, whole ? 6 : 3));
    }

    /** Kinetic tensors that fixes know without a sum, under keys of their own. It is emptied when velocities change. */
    public Map<Object, Triangle> knownKinetics() {
        return kinetics;
    }

    /** The energy of the potentials at the last forces, without the tail correction or what fixes add. */
    public Scalar pairEnergy() {
        Scalar coulomb = plan.accounts.charged() ? shares(Columns.COULOMB, 1, 0).getFirst() : Scalar.ZERO;
        return shares(Columns.ENERGY, 1, plan.accounts.others().size())
                .getFirst()
                .plus(coulomb);
    }

    /** The virial of the potentials at the last forces, likewise. Unless whole, only its diagonal. */
    public Triangle pairVirial(boolean whole) {
        return padded(
                shares(Columns.VIRIAL, whole ? 6 : 3, plan.accounts.others().size()));
    }

    /** The virial that makes the pressure: that of the potentials, their tail correction, and what fixes add. */
    public Triangle virial(boolean whole) {
        Triangle tail =
                Triangle.IDENTITY.times(Scalar.of(plan.dynamics.tailVirial()).over(volume()));
        return pairVirial(whole).plus(tail).plus(addedVirial(whole));
    }

    /** What fixes added to the virial at the last forces. */
    public Triangle addedVirial(boolean whole) {
        plan.readsVirial |= !reported;
        return Triangle.of(index -> index < 3 || whole ? plan.added.get(1 + index) : Scalar.ZERO);
    }

    /** Whether anything reads the virial that is added in this step. One that costs time may be left out otherwise. */
    public boolean wantsVirial() {
        plan.omitsVirial |= !reported && !plan.readsVirial;
        return reported || plan.readsVirial;
    }

    /** What fixes added to the potential energy at the last forces, if those were {@link #isReported reported}. */
    public Scalar addedEnergy() {
        return plan.added.getFirst();
    }

    /** Counts an energy as potential energy. Only at {@link Moment#FORCED}. */
    public void addEnergy(Scalar energy) {
        added.set(0, added.getFirst().plus(energy));
    }

    /** Counts a virial in the pressure. Only at {@link Moment#FORCED} or {@link Moment#CONSTRAIN}. */
    public void addVirial(Triangle virial) {
        for (int index = 0; index < 6; index++) {
            added.set(1 + index, added.get(1 + index).plus(virial.get(index)));
        }
    }

    /** For a {@link Plan#routine}: computes the forces at the current positions, with what fixes add to them. */
    public void computeForces() {
        move();
        force();
    }

    Scalar lookUp(LongToDoubleFunction function) {
        int table = plan.tables.computeIfAbsent(function, _ -> plan.registers.allocate(Plan.WINDOW));
        // Entry 0 is for the step in the frame's TABLE_STEP.
        return statements.special(Op.FETCH, step().minus(new Cell(Frame.TABLE_STEP)), table);
    }

    Scalar ask(String name, DoubleSupplier supplier) {
        return new Cell(plan.questions.computeIfAbsent(
                new Plan.Question(name, supplier, departing), _ -> plan.registers.allocate(1)));
    }

    /** The column for a component of the atoms' virials, which is emptied before its first use after the forces. */
    Column atomVirial(int component) {
        Column column = plan.atomVirials.computeIfAbsent(component, _ -> plan.scratch());
        if (emptied.add(column)) {
            forEach(Group.ALL, atom -> atom.set(column, Scalar.ZERO));
        }
        return column;
    }

    void velocitiesChanged() {
        kinetics.clear();
    }

    void act(Moment moment) {
        plan.hooks.stream()
                .filter(hook -> hook.moment() == moment && hook.interval() == 1)
                .forEach(hook -> hook.action().accept(this));
    }

    /** From a whole step up to the next forces. */
    void depart() {
        departing = true;
        act(Moment.DEPART);
        act(Moment.MOVED);
        move();
    }

    void force() {
        computePairForces();
        added.clear();
        emptied.clear();
        plan.added.forEach(_ -> added.add(Scalar.ZERO));
        act(Moment.FORCED);
        if (starting) {
            storeAdded();
            act(Moment.SETUP);
        }
        act(Moment.CONSTRAIN);
        storeAdded();
    }

    private void storeAdded() {
        for (int index = 0; index < added.size(); index++) {
            if (!added.get(index).is(0) && !added.get(index).equals(plan.added.get(index))) {
                set(plan.added.get(index), added.get(index));
                added.set(index, plan.added.get(index));
            }
        }
    }

    void computePairForces() {
        assembler.computeForces();
        shares.clear();
    }

    /** The frame follows the box only now, so that forces computed again at a whole step are that step's. */
    private void move() {
        if (plan.deforms) {
            statements.special(Op.FIT, Scalar.ZERO, 0);
        }
        assembler.move();
    }

    /** The sum of each force column from the energy on. */
    List<Scalar> columnSums() {
        List<Scalar> sums = new ArrayList<>(shares(Columns.ENERGY, 1, 0));
        sums.addAll(shares(Columns.VIRIAL, 6, 0));
        if (plan.accounts.columns() > Columns.COULOMB) {
            sums.add(plan.accounts.charged() ? shares(Columns.COULOMB, 1, 0).getFirst() : Scalar.ZERO);
        }
        plan.accounts.others().forEach(source -> sums.addAll(shares(plan.accounts.column(source), Accounts.WIDTH, 0)));
        return sums;
    }

    /** The sums of some force columns, each with the like columns of so many other accounts. */
    private List<Scalar> shares(int first, int count, int others) {
        assembler.measureForces();
        return shares.computeIfAbsent(List.of(first, count, others), _ -> passes.shares(first, count, others));
    }

    private static Triangle padded(List<Scalar> components) {
        return Triangle.of(index -> index < components.size() ? components.get(index) : Scalar.ZERO);
    }
}
