package org.whirlmd.distributed;

import static org.whirlmd.neighbor.Columns.ORIGIN;
import static org.whirlmd.neighbor.Columns.VELOCITY;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.List;
import java.util.Objects;
import java.util.function.IntToDoubleFunction;
import java.util.function.IntUnaryOperator;
import java.util.stream.IntStream;
import org.whirlmd.dynamics.program.Column;
import org.whirlmd.engine.Setup;
import org.whirlmd.model.Atoms;
import org.whirlmd.model.Contribution;
import org.whirlmd.model.Route;
import org.whirlmd.model.Shares;
import org.whirlmd.model.WhirlException;
import org.whirlmd.neighbor.Accounts;
import org.whirlmd.neighbor.SortedAtoms;

/** Brings a run's results from the bricks to the atoms' <i>homes</i>: the processes whose models have them. */
final class Homes implements Setup.Lodging {
    /** So many numbers for one atom of the model after another. */
    @SuppressWarnings("ArrayRecordComponent")
    private record Values(double[] array, int width) {}

    /** The places of some atoms, and a record for each. */
    @SuppressWarnings("ArrayRecordComponent")
    private record Batch(int[] places, double[] records) {}

    private final Setup whole;
    private final IntUnaryOperator placeOfOrigin;
    private final List<Column> written;
    private final List<Batch> batches = new ArrayList<>();

    Homes(Setup whole, IntUnaryOperator placeOfOrigin) {
        this.whole = whole;
        this.placeOfOrigin = placeOfOrigin;
        written = whole.program().columns().stream()
                .filter(column -> column.changes)
                .toList();
    }

    static void requireAll(long found, int expected) {
        if (found != expected) {
            throw new WhirlException("Lost atoms: the processes hold " + found + " where there should be " + expected);
        }
    }

    @Override
    public int population() {
        return whole.population();
    }

    @Override
    public void store(SortedAtoms sorted, IntToDoubleFunction forces) {
        double[] motion = sorted.motion();
        List<IntToDoubleFunction> fields = new ArrayList<>();
        motionColumns().forEach(column -> fields.add(slot -> motion[column * sorted.stride + slot]));
        IntStream.range(0, 3).forEach(axis -> fields.add(slot -> forces.applyAsDouble(axis * sorted.stride + slot)));
        add(sorted, fields);
    }

    @Override
    public void storeShares(SortedAtoms sorted, IntToDoubleFunction forces) {
        Accounts accounts = whole.program().accounts();
        List<IntToDoubleFunction> fields = new ArrayList<>();
        for (Contribution source : accounts.sources()) {
            IntToDoubleFunction shares = sorted.sharesOf(source, forces, accounts);
            IntStream.range(0, Accounts.WIDTH)
                    .forEach(column -> fields.add(slot -> shares.applyAsDouble(column * sorted.stride + slot)));
        }
        add(sorted, fields);
    }

    /** Adds atoms that are between two back ends, and so have no forces. Their records begin with the motion columns, and then the place. */
    void storeTravellers(double[] records, int width) {
        int[] columns = motionColumns().toArray(), places = new int[records.length / width];
        double[] values = new double[(columns.length + 3) * places.length];
        for (int atom = 0; atom < places.length; atom++) {
            places[atom] = (int) records[width * atom + whole.program().motionColumns() + ORIGIN];
            for (int at = 0; at < columns.length; at++) {
                values[(columns.length + 3) * atom + at] = records[width * atom + columns[at]];
            }
        }
        batches.add(new Batch(places, values));
    }

    /** Writes what has been stored to the models. A collective. */
    void deliverMotion() {
        Atoms atoms = whole.job().atoms();
        List<Values> all =
                new ArrayList<>(List.of(new Values(atoms.positions(), 3), new Values(atoms.velocities(), 3)));
        written.forEach(column -> all.add(new Values(column.values(), 1)));
        all.add(new Values(atoms.forces(), 3));
        deliver(all);
    }

    /** The same for energies and virials. */
    void deliverShares(Shares shares) {
        List<Values> all = new ArrayList<>();
        for (Contribution source : whole.program().accounts().sources()) {
            all.add(new Values(Objects.requireNonNull(shares.energies().get(source)), 1));
            all.add(new Values(Objects.requireNonNull(shares.virials().get(source)), 6));
        }
        deliver(all);
    }

    private IntStream motionColumns() {
        return IntStream.concat(
                IntStream.range(0, VELOCITY + 3), written.stream().mapToInt(column -> column.index));
    }

    private void add(SortedAtoms sorted, List<IntToDoubleFunction> fields) {
        int[] slots = IntStream.range(0, sorted.slots()).filter(sorted::owns).toArray(), tags = sorted.tags();
        double[] records = new double[Math.multiplyExact(fields.size(), slots.length)];
        for (int field = 0; field < fields.size(); field++) {
            for (int atom = 0; atom < slots.length; atom++) {
                records[fields.size() * atom + field] = fields.get(field).applyAsDouble(slots[atom]);
            }
        }
        batches.add(new Batch(
                Arrays.stream(slots)
                        .map(slot -> placeOfOrigin.applyAsInt(tags[ORIGIN * sorted.stride + slot]))
                        .toArray(),
                records));
    }

    private void deliver(List<Values> all) {
        Atoms atoms = whole.job().atoms();
        int width = all.stream().mapToInt(Values::width).sum();
        int[] places = batches.stream()
                .flatMapToInt(batch -> Arrays.stream(batch.places))
                .toArray();
        double[] sent = batches.size() == 1
                ? batches.getFirst().records
                : batches.stream()
                        .flatMapToDouble(batch -> Arrays.stream(batch.records))
                        .toArray();
        batches.clear();
        Route route = new Route(
                atoms.ranks(), Arrays.stream(places).map(atoms::homeOf).toArray());
        double[] records = route.send(sent, width);
        BitSet found = new BitSet();
        int at = 0;
        for (int place : route.send(places, 1)) {
            int atom = place - atoms.firstPlace();
            found.set(atom);
            for (Values values : all) {
                System.arraycopy(records, at, values.array, values.width * atom, values.width);
                at += values.width;
            }
        }
        requireAll(atoms.ranks().sum(found.cardinality()), atoms.total());
    }
}
