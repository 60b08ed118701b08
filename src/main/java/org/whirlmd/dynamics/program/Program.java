package org.whirlmd.dynamics.program;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Consumer;
import org.whirlmd.model.Atoms;
import org.whirlmd.model.Box;
import org.whirlmd.model.Excerpt;
import org.whirlmd.model.Group;
import org.whirlmd.model.WhirlException;
import org.whirlmd.neighbor.Accounts;
import org.whirlmd.neighbor.Columns;
import org.whirlmd.neighbor.Frame;
import org.whirlmd.neighbor.Ties;

/**
 * The fixes of one run, compiled. Its routines make up the steps like this:
 *
 * <pre>
 * start  depart  through  through ... arrive  endings  total  depart ...
 * </pre>
 *
 * Each is given the number of the last step whose drift is done.
 *
 * @hidden
 */
public final class Program {
    /** What a fix does at the end of the steps whose number is a multiple of the interval. */
    public record Ending(long interval, Routine routine) {}

    /** Forces, the fixes' set-up, and totals. */
    public final Routine start = new Routine();
    /** From a whole step through the next drift. */
    public final Routine depart = new Routine();
    /** From one drift through the next. It merges what would end one step and begin another. */
    public final Routine through = new Routine();
    /** From a drift through the second half kick. */
    public final Routine arrive = new Routine();

    public final List<Ending> endings = new ArrayList<>();
    public final Routine total = new Routine();
    /** The same as {@link #arrive}, the endings of every step and {@link #total}, in fewer stages. */
    public final Routine finish = new Routine();
    /** The potentials' forces alone, and totals. */
    public final Routine measure = new Routine();

    public final int[] code;
    /** The numbers of {@link Frame}, followed by the program's own. */
    public final double[] frame;

    /**
     * Where the totals are in the frame: the kinetic tensor and then the sums of the force columns from the energy on;
     * and the energy and virial that fixes add.
     */
    public final int totals, added;

    private final Plan plan;
    private final List<Integer> words = new ArrayList<>();
    private final List<Cell> totalCells;
    private int locals;
    private int stages;
    private int groups;
    private int opcodes;

    /**
     * Asks each fix for its plan, and compiles the routines.
     *
     * @param kinds how many types the frame has masses for
     */
    public Program(Dynamics dynamics, Box box, Atoms atoms, int kinds, Accounts accounts, long firstStep) {
        plan = new Plan(dynamics, box, atoms, kinds, accounts, firstStep);
        totalCells = plan.cells(6 + accounts.columns() - Columns.ENERGY);
        totals = totalCells.getFirst().index;
        added = plan.added.getFirst().index;
        dynamics.fixes().forEach(fix -> fix.plan(plan));
        compile(start, true, true, code -> {
            code.force();
            total(code);
        });
        compile(depart, false, false, Code::depart);
        compile(through, false, false, Program::through);
        if (plan.readsVirial && plan.omitsVirial) {
            compile(through, false, false, Program::through);
        }
        compile(arrive, true, false, Program::arrive);
        for (Plan.Hook hook : plan.hooks) {
            if (hook.moment() == Moment.END) {
                endings.add(new Ending(hook.interval(), new Routine()));
                compile(endings.getLast().routine(), true, false, hook.action());
            }
        }
        compile(total, true, false, this::total);
        compile(finish, true, false, code -> {
            arrive(code);
            code.act(Moment.END);
            total(code);
        });
        compile(measure, true, false, code -> {
            code.computePairForces();
            total(code);
        });
        plan.routines.forEach((routine, action) -> compile(routine, true, false, action));
        code = words.stream().mapToInt(word -> word).toArray();
        frame = plan.registers.newFrame();
        plan.store.layOut(code);
    }

    /** How many numbers the totals are. */
    public int totalCount() {
        return totalCells.size();
    }

    /** Whether the box may change. */
    public boolean deforms() {
        return plan.deforms;
    }

    /** Whether it finds atoms by their origins, and so needs them all on one side. */
    public boolean linked() {
        return plan.linked;
    }

    /** Says which atoms must be on one process, once its columns have been refreshed. */
    public void tell(Ties ties) {
        plan.ties.forEach(teller -> teller.accept(ties));
    }

    public Accounts accounts() {
        return plan.accounts;
    }

    /** The fraction of an edge beyond which a tilt makes the box flip. */
    public double flipAt() {
        return plan.flipAt;
    }

    /** No step, and no routine, has more stages than this. */
    public int mostStages() {
        return stages;
    }

    /** The bits of the groups that it acts on. */
    public int groups() {
        return groups;
    }

    /** The kinds of pass that it has besides the light ones. */
    public int opcodes() {
        return opcodes;
    }

    /** How many rows a stage runs over, or -1 if it runs over atoms. */
    public int rows(Stage stage) {
        return (stage.opcodes() & Op.TABLES) != 0 && PassesMixed.isRowPass(stage.from(), code) != 0
                ? PassesMixed.rows(stage.from(), code)
                : -1;
    }

    /** The numbers of the tables. A device has the current ones until it stores the atoms. */
    public double[] store() {
        return plan.store.values;
    }

    /** On several processes, whatever must follow atoms and stages until the program is next localized. */
    public List<Guests> guests(Guests.Link link) {
        return plan.aggregates.stream()
                .map(own -> new Guests(own, plan.store, link))
                .toList();
    }

    /** A hash of the code that does not depend on the rows which a process has. */
    public int fingerprint() {
        return words.hashCode();
    }

    /** The most locals that a formula needs for an atom. */
    public int locals() {
        return locals;
    }

    /** The fixes' columns, which follow position and velocity. */
    public List<Column> columns() {
        return plan.columns;
    }

    /** The columns that hold the atoms' parts of the fixes' virial, by the index of their component. */
    public Map<Integer, Column> atomVirials() {
        return plan.atomVirials;
    }

    public int motionColumns() {
        return Columns.MOTION + plan.columns.size();
    }

    /** Prepares the fixes' columns for loading these atoms. */
    public void refreshColumns(Atoms atoms) {
        atoms.ranks().check(() -> {
            plan.aggregates.forEach(own -> own.refresh(atoms));
            plan.columns.stream()
                    .filter(column -> atoms.ranks().isAlone() || !column.holdsIndices())
                    .forEach(column -> column.refresh(atoms));
        });
    }

    /** On several processes, prepares whatever names atoms by their indices for a back end that gets those of an excerpt. */
    public void localize(Excerpt excerpt) {
        plan.localizers.forEach(localizer -> localizer.accept(excerpt));
        plan.aggregates.forEach(own -> own.localize(excerpt));
        plan.store.layOut(code);
        plan.columns.stream()
                .filter(Column::holdsIndices)
                .forEach(column -> column.refresh(excerpt.system().atoms()));
    }

    /** Copies the fixes' state into the frame. */
    public void takeState() {
        plan.kept.forEach(kept -> System.arraycopy(kept.state(), 0, frame, kept.register(), kept.state().length));
    }

    /** Copies the fixes' state out of the frame. */
    public void returnState() {
        plan.kept.forEach(kept -> System.arraycopy(frame, kept.register(), kept.state(), 0, kept.state().length));
    }

    /** Tabulates the functions of the step from one step towards another, and returns the last that it covers. */
    public long tabulate(long from, long towards) {
        if (plan.tables.isEmpty()) {
            return towards;
        }
        int count = (int) Math.min(Plan.WINDOW, towards - from + 1);
        frame[Frame.TABLE_STEP] = (double) from;
        plan.tables.forEach((function, table) -> {
            for (int index = 0; index < count; index++) {
                try {
                    frame[table + index] = function.applyAsDouble(from + index);
                } catch (WhirlException undefined) {
                    throw new WhirlException(undefined.getMessage() + " (step " + (from + index) + ")", undefined);
                }
            }
        });
        return from + count - 1;
    }

    /** The names of the {@link Value#live live} values. */
    public List<String> liveValues() {
        return plan.questions.keySet().stream()
                .map(Plan.Question::name)
                .distinct()
                .toList();
    }

    /** Asks for the live values that are needed before the drift, or for those needed after it. */
    public void ask(boolean beforeDrift) {
        plan.questions.forEach((question, register) -> {
            if (question.beforeDrift() == beforeDrift) {
                frame[register] = question.supplier().getAsDouble();
            }
        });
    }

    /** The error for a requirement that was not met, if there is one. */
    public Optional<WhirlException> fault(Atoms atoms) {
        if (frame[Frame.FAULT] <= 0) {
            return Optional.empty();
        }
        return Optional.of(new WhirlException(
                plan.faults.get((int) frame[Frame.FAULT] - 1).describe(atoms, (int) frame[Frame.FAULT_ATOM], (long)
                        frame[Frame.FAULT_STEP])));
    }

    private static void through(Code code) {
        arrive(code);
        code.act(Moment.END);
        code.depart();
    }

    private static void arrive(Code code) {
        code.force();
        if (code.isReported()) {
            code.assembler.measureForces();
        }
        code.act(Moment.ARRIVE);
    }

    private void total(Code code) {
        List<Scalar> sums = new ArrayList<>(code.columnSums());
        sums.addAll(0, code.kinetic(Group.ALL, Vector.ZERO, true).components());
        for (int index = 0; index < sums.size(); index++) {
            code.set(totalCells.get(index), sums.get(index));
        }
    }

    private void compile(Routine routine, boolean reported, boolean starting, Consumer<Code> action) {
        Code recording = new Code(plan, words, reported, starting);
        action.accept(recording);
        routine.define(recording.assembler.closeAll());
        locals = Math.max(locals, recording.locals);
        groups |= recording.assembler.groups;
        stages += routine.stages().size();
        for (Stage stage : routine.stages()) {
            opcodes |= stage.opcodes();
            plan.store.survey(stage, words);
        }
    }
}
