package org.whirlmd.dynamics.program;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.function.BiConsumer;
import java.util.function.BiFunction;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.stream.IntStream;
import org.whirlmd.model.Atoms;
import org.whirlmd.model.Excerpt;
import org.whirlmd.model.Group;
import org.whirlmd.model.Pool;
import org.whirlmd.model.Ranks;

/**
 * Numbered sets of atoms, such as rigid bodies, each with a row in some {@link Table}s for one run. Formulas over the
 * aggregates read and write their rows. Members read them, and add to a tally.
 *
 * <p>On several processes one <i>keeps</i> each aggregate, and runs those formulas. Any other that owns members is its
 * {@linkplain Guests guest}.
 */
public final class Aggregates {
    final Ranks ranks;
    final Tallies tallies;
    final List<Table> tables = new ArrayList<>();

    /** For each kept aggregate, what its guests have tallied. */
    final Table fromGuests;

    Seating seating;

    private final Store store;
    private final Group group;
    private final Function<Atoms, int[]> numbering;
    private final Table numbers;
    private final Column row, place;

    /** The number of each atom's aggregate, at the atoms' homes. */
    private int[] ofAtoms;

    /**
     * A collective.
     *
     * @param group has all members
     * @param numbering gives each atom's aggregate, or a negative number; it is asked again whenever atoms are loaded anew
     * @param largest the most members that any aggregate has
     * @param tallyWidth how many numbers a member adds to the tally
     */
    public Aggregates(Plan plan, Group group, Function<Atoms, int[]> numbering, int largest, int tallyWidth) {
        this.group = group;
        this.numbering = numbering;
        ranks = plan.atoms().ranks();
        store = plan.store;
        tallies = new Tallies(store, largest, tallyWidth);
        numbers = store.add(1);
        fromGuests = store.add(tallyWidth);
        ofAtoms = numbering.apply(plan.atoms());
        seating = new Seating(ranks, ofAtoms, _ -> true);
        refill();
        row = plan.indexColumn(_ -> Arrays.stream(seating.rows).asDoubleStream().toArray());
        place = plan.indexColumn(
                _ -> Arrays.stream(seating.places).asDoubleStream().toArray());
        plan.aggregates.add(this);
        plan.link();
    }

    /** The numbers of the aggregates whose first entries this process gives, rising. It has members of each. */
    public int[] own() {
        return Arrays.copyOf(seating.numbers, seating.kept);
    }

    /** A table, whose entries are asked for by the index among {@link #own}. */
    public Table table(int width, Table.Entries entries) {
        tables.add(store.add(width));
        tables.getLast().refill(seating.kept, entries);
        return tables.getLast();
    }

    /** Does something for each aggregate, in a stage of its own. */
    public void forEach(Code code, Consumer<Row> action) {
        code.forRows(numbers, action);
    }

    /** The same, and returns what the action does, such as sums. */
    public <T> T over(Code code, Function<Row, T> action) {
        return code.overRows(numbers, action);
    }

    /** Does something to each member, which may read its aggregate's row. */
    public void forMembers(Code code, BiConsumer<Atom, Row> action) {
        code.forEach(group, atom -> {
            Scalar index = atom.get(row);
            atom.onlyIf(Scalar.of(-1).below(index));
            action.accept(atom, atom.row(index));
        });
    }

    /** Sums some formulas over the members of each aggregate. */
    public void tally(Code code, BiFunction<Atom, Row, List<Scalar>> terms) {
        forMembers(code, (atom, own) -> atom.row(atom.get(place)).set(tallies.terms(), terms.apply(atom, own)));
        tallies.prepare(code);
    }

    /** The last tally, in a formula over the aggregates. */
    public List<Scalar> total(Row own) {
        List<Scalar> here = tallies.total(own);
        if (ranks.isAlone()) {
            return here;
        }
        List<Scalar> elsewhere = own.get(fromGuests);
        return IntStream.range(0, here.size())
                .mapToObj(column -> here.get(column).plus(elsewhere.get(column)))
                .toList();
    }

    /** Three numbers from {@link Noise#uniform} for a seed, the step and the aggregate's number, in such a formula. */
    public Vector noise(Row own, int seed) {
        return own.noise(own.get(numbers).getFirst(), seed);
    }

    /** Follows the loss of atoms that are no members, which changes the indices of the rest and no row. */
    void refresh(Atoms atoms) {
        if (atoms.count() != ofAtoms.length) {
            ofAtoms = numbering.apply(atoms);
            seating = ranks.isAlone() ? new Seating(ranks, ofAtoms, _ -> true) : seating;
        }
    }

    /** Makes rows for the aggregates of an excerpt's core, and hands each one's entries to its new keeper. A collective. */
    void localize(Excerpt excerpt) {
        int[] resident = excerpt.fetch(ofAtoms, 1), before = own();
        Arrays.setAll(resident, atom -> excerpt.isCore(atom) ? resident[atom] : -1);
        seating = new Seating(ranks, resident, excerpt::answersFor);
        int kept = seating.kept;
        Pool handover = new Pool(
                ranks,
                IntStream.concat(Arrays.stream(own()), Arrays.stream(before)).toArray());
        for (Table table : tables) {
            int width = table.width;
            double[] given = new double[width * (kept + before.length)];
            for (int at = 0; at < width * before.length; at++) {
                given[width * kept + at] = store.values[table.start(at % width) + at / width];
            }
            double[] taken = handover.sum(given, width);
            table.refill(
                    table.readByAtoms ? seating.numbers.length : kept,
                    (index, column) -> index < kept ? taken[width * index + column] : 0);
        }
        refill();
    }

    private void refill() {
        int[] all = seating.numbers;
        numbers.refill(seating.kept, (index, _) -> all[index]);
        fromGuests.refill(ranks.isAlone() ? 0 : seating.kept, Table.ZEROS);
        tallies.refill(seating.starts, seating.kept);
    }
}
