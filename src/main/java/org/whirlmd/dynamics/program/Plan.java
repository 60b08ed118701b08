package org.whirlmd.dynamics.program;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.BiConsumer;
import java.util.function.Consumer;
import java.util.function.DoubleSupplier;
import java.util.function.Function;
import java.util.function.IntPredicate;
import java.util.function.LongToDoubleFunction;
import java.util.function.UnaryOperator;
import java.util.stream.IntStream;
import org.whirlmd.model.Atoms;
import org.whirlmd.model.Box;
import org.whirlmd.model.Constraint;
import org.whirlmd.model.Excerpt;
import org.whirlmd.model.Group;
import org.whirlmd.model.Origins;
import org.whirlmd.model.Units;
import org.whirlmd.model.WhirlException;
import org.whirlmd.neighbor.Accounts;
import org.whirlmd.neighbor.Columns;
import org.whirlmd.neighbor.Frame;
import org.whirlmd.neighbor.Ties;

/**
 * Where the fixes of one run say what they store and when they act. An action is not run but <i>recorded</i>, several
 * times over, for the different ways in which steps begin and end; so it must only write to its {@link Code}.
 */
public final class Plan {
    /** Functions of the step are tabulated for this many steps at a time. */
    static final int WINDOW = 128;

    record Hook(Moment moment, long interval, Consumer<Code> action) {}

    record Kept(@SuppressWarnings("ArrayRecordComponent") double[] state, int register) {}

    record Question(String name, DoubleSupplier supplier, boolean beforeDrift) {}

    /** Words the error for a fault of the atom with an index, which is negative if it is no atom's. */
    interface Fault {
        String describe(Atoms atoms, int atom, long step);
    }

    private record Message(String text) implements Fault {
        @Override
        public String describe(Atoms atoms, int atom, long step) {
            return text + " (step " + step + (atom < 0 ? "" : ", atom " + atoms.ids()[atom]) + ")";
        }
    }

    final Dynamics dynamics;
    final Registers registers;
    final Accounts accounts;
    final List<Hook> hooks = new ArrayList<>();
    final List<Kept> kept = new ArrayList<>();
    final List<Column> columns = new ArrayList<>();
    final Map<Routine, Consumer<Code>> routines = new LinkedHashMap<>();
    final Map<LongToDoubleFunction, Integer> tables = new LinkedHashMap<>();
    final Map<Question, Integer> questions = new LinkedHashMap<>();
    final List<Fault> faults = new ArrayList<>();
    final List<BiConsumer<Code, UnaryOperator<Vector>>> passengers = new ArrayList<>();

    final List<Holds> holds = new ArrayList<>();
    final Store store = new Store();
    final List<Aggregates> aggregates = new ArrayList<>();

    /** The energy and the virial that fixes add. */
    final List<Cell> added;
    /** Each atom's part of that virial, for the components that have one. */
    final Map<Integer, Column> atomVirials = new LinkedHashMap<>();

    boolean deforms, linked;

    /** Each says which atoms one process must own together. */
    final List<Consumer<Ties>> ties = new ArrayList<>();

    /** Each hears which atoms a back end is about to get, if there are several processes. */
    final List<Consumer<Excerpt>> localizers = new ArrayList<>();

    /** Whether a fix reads the virial that fixes add in steps with no output, and whether one has left its own out. */
    boolean readsVirial, omitsVirial;

    double flipAt = Double.MAX_VALUE;

    private final Box box;
    private final Atoms atoms;
    private final long firstStep;
    private final Set<Integer> claimed = new HashSet<>();
    private final Map<String, Column> commonColumns = new LinkedHashMap<>();

    Plan(Dynamics dynamics, Box box, Atoms atoms, int kinds, Accounts accounts, long firstStep) {
        this.accounts = accounts;
        this.dynamics = dynamics;
        this.box = box;
        this.atoms = atoms;
        this.firstStep = firstStep;
        registers = new Registers(Frame.BY_TYPE + 2 * kinds);
        added = cells(7);
    }

    public Units units() {
        return dynamics.units();
    }

    public double timestep() {
        return dynamics.timestep();
    }

    /** The box as the run starts. */
    public Box box() {
        return box;
    }

    /** The atoms as the run starts, for reading. */
    public Atoms atoms() {
        return atoms;
    }

    /** How many atoms a group has as the run starts. */
    public int count(Group group) {
        return atoms.ranks().sum((int) IntStream.range(0, atoms.count())
                .filter(atom -> group.contains(atoms, atom))
                .count());
    }

    /** This run's fixes of one class. */
    public <T extends Fix> List<T> fixes(Class<T> kind) {
        return dynamics.fixes().stream()
                .filter(kind::isInstance)
                .map(kind::cast)
                .toList();
    }

    /** The degrees of freedom that this run's constraints take from a group. */
    public int removedFreedom(Group group) {
        return dynamics.fixes().stream()
                .mapToInt(fix -> fix instanceof Constraint constraint ? constraint.removedFreedom(group) : 0)
                .sum();
    }

    /** Whether the atoms go downhill, rather than through time. */
    public boolean isMinimization() {
        return dynamics.isMinimization();
    }

    public long firstStep() {
        return firstStep;
    }

    /** The step at which ramps have their first value. */
    public long rampStart() {
        return dynamics.rampStart();
    }

    /** The step at which ramps have their last value. */
    public long rampEnd() {
        return dynamics.rampEnd();
    }

    public void on(Moment moment, Consumer<Code> action) {
        hooks.add(new Hook(moment, 1, action));
    }

    /** Acts at the {@link Moment#END} of the steps whose number is a multiple of the interval. */
    public void every(long interval, Consumer<Code> action) {
        hooks.add(new Hook(Moment.END, interval, action));
    }

    /** A routine outside the step, which its owner starts, as a minimiser does. */
    public Routine routine(Consumer<Code> action) {
        Routine routine = new Routine();
        routines.put(routine, action);
        return routine;
    }

    /** Cells that start at zero and last for this run. */
    public List<Cell> cells(int count) {
        int first = registers.allocate(count);
        return IntStream.range(first, first + count).mapToObj(Cell::new).toList();
    }

    /**
     * Cells that mirror an array. They take its values as the run or a {@link #routine} starts, and the array takes
     * theirs whenever the run pauses. This is how a fix keeps state from run to run, and how it reports.
     */
    public List<Cell> keep(double[] state) {
        List<Cell> cells = cells(state.length);
        if (state.length > 0) {
            kept.add(new Kept(state, cells.getFirst().index));
        }
        return cells;
    }

    /** A column that the program only reads. The source is asked again whenever atoms are loaded anew. */
    public Column column(Function<Atoms, double[]> source) {
        return addColumn(Column.Kind.READ, source);
    }

    /** A column whose values are indices of atoms, or follow from those. The source gets the atoms that a back end has. */
    Column indexColumn(Function<Atoms, double[]> source) {
        return addColumn(Column.Kind.INDICES, source);
    }

    /** Reads each atom's origin along the axes that are needed, and zero along the others. */
    public Function<Atom, Vector> origins(Origins origins, IntPredicate needed) {
        List<Optional<Column>> parts = IntStream.range(0, 3)
                .mapToObj(axis ->
                        needed.test(axis) ? Optional.of(column(_ -> origins.column(axis))) : Optional.<Column>empty())
                .toList();
        return atom -> Vector.of(axis -> parts.get(axis).map(atom::get).orElse(Scalar.ZERO));
    }

    /** A column that starts at zero, for the program to write. */
    public Column scratch() {
        return addColumn(Column.Kind.WRITTEN, all -> new double[all.count()]);
    }

    /** Announces that atoms act on each other through the program, so that one side must move them all. */
    public void link() {
        linked = true;
    }

    /** The same for atoms that act on each other directly, and not through tables. The teller says which they are. */
    void link(Consumer<Ties> teller) {
        linked = true;
        ties.add(teller);
    }

    /** Hears of each map by which atoms follow the box, to move points that are not atoms along with them. */
    public void onCarry(BiConsumer<Code, UnaryOperator<Vector>> passenger) {
        passengers.add(passenger);
    }

    /** Announces that the box will change. */
    public void deform() {
        deforms = true;
    }

    /** Announces that a fix steers one component of the box, by its place in a {@link Triangle}. No other may. */
    public void claimBox(int component) {
        if (!claimed.add(component)) {
            throw new WhirlException("More than one fix changes the " + Triangle.NAMES.get(component) + " of the box");
        }
        deform();
    }

    /** Exchanges the box for an equivalent, less tilted one once a tilt passes this fraction, over 1/2, of its edge. */
    public void flipBeyond(double fraction) {
        flipAt = Math.min(flipAt, fraction);
    }

    /** The atoms' ids. */
    public Column ids() {
        return commonColumns.computeIfAbsent(
                "id",
                _ -> column(all -> Arrays.stream(all.ids(), 0, all.count())
                        .asDoubleStream()
                        .toArray()));
    }

    /** How often each atom had crossed the box along an axis when it was loaded. */
    Column images(int axis) {
        return commonColumns.computeIfAbsent(
                "image" + axis,
                _ -> column(all -> IntStream.range(0, all.count())
                        .mapToDouble(atom -> all.images()[3 * atom + axis])
                        .toArray()));
    }

    /** The number by which a program refers to a message, from 1. */
    int message(String text) {
        return fault(new Message(text));
    }

    int fault(Fault fault) {
        if (!faults.contains(fault)) {
            faults.add(fault);
        }
        return faults.indexOf(fault) + 1;
    }

    private Column addColumn(Column.Kind kind, Function<Atoms, double[]> source) {
        columns.add(new Column(Columns.MOTION + columns.size(), kind, source));
        return columns.getLast();
    }
}
