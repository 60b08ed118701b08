package org.whirlmd.host;

import java.util.Arrays;
import java.util.Objects;
import java.util.function.IntConsumer;
import java.util.function.IntPredicate;
import org.jspecify.annotations.Nullable;
import org.whirlmd.engine.Arrival;
import org.whirlmd.engine.Cargo;
import org.whirlmd.engine.Chart;
import org.whirlmd.engine.Parcel;
import org.whirlmd.engine.Setup;
import org.whirlmd.execution.Phase;
import org.whirlmd.model.Vec3;
import org.whirlmd.neighbor.Frame;
import org.whirlmd.neighbor.Peers;
import org.whirlmd.neighbor.SortedAtoms;

/** One process's brick of a job on the host: where its exports and ghosts are after each sort, and their messages. */
final class BrickMixed {
    final Setup setup;
    final Peers peers;

    /** What the arrays and the cells are laid out for. */
    final int room;

    final Vec3 extent;

    /** How many layers of bricks each axis has. */
    private final int[] layers = new int[3];

    /** The slots of the exports, and then of the ghosts. */
    private int[] border = {};

    private int owned, exports, ghosts;

    /** For per-atom lists, whether a slot's atom is neither a ghost nor an export, and so has no ghost in its list. */
    private boolean[] interior = {};

    private double[] leaving = {}, arriving = {};
    private @Nullable HostStepMixed step;

    /** What is on its way to the ghosts, if anything: their positions, or else the values of a column. */
    private @Nullable Arrival positions;

    private float @Nullable [] column;
    private int columnStart;
    private Parcel parcel = new Parcel();

    // Made once, so that a step allocates nothing.
    private final IntConsumer moveGhosts = this::moveGhosts;
    private final Overlap overlap = new Overlap(this::hasArrived);

    BrickMixed(Setup setup, Cargo cargo, Peers peers) {
        this.setup = setup;
        this.peers = peers;
        room = Math.min(setup.origins(), cargo.count() + cargo.count() / 8 + 64);
        extent = cargo.extent();
        Arrays.setAll(layers, axis -> (int) cargo.chart()[Chart.LAYERS + axis]);
    }

    /** Whether there is room for a cargo, and the cells are neither far too many nor laid out for another brick. */
    boolean suits(Cargo cargo) {
        return cargo.count() <= room
                && cargo.count() + 64 >= room / 2
                && cargo.extent().minus(extent).norm() < 0.05 * extent.norm();
    }

    /**
     * Widens the rows of a grid a little, if that puts evenly spaced planes between them. A plane through a row would leave
     * two thin ones, whose long clusters have few of their lanes within range.
     */
    void alignRows(int[] grid) {
        for (int axis = 1; axis < 3; axis++) {
            // Cells count from the middle of each fold.
            int perFold =
                    layers[axis] >> Math.min(grid[Frame.FOLD + axis], Integer.numberOfTrailingZeros(layers[axis]));
            int multiple = perFold % 2 == 0 ? perFold : 2 * perFold, spare = grid[Frame.CELLS + axis] % multiple;
            if (layers[axis] > 1 && spare <= grid[Frame.CELLS + axis] / 8) {
                grid[Frame.CELLS + axis] -= spare;
            }
        }
    }

    void admit(Cargo cargo, HostStepMixed loaded) {
        step = loaded;
        owned = cargo.owned();
        exports = cargo.exports();
        ghosts = cargo.borderLength() - exports;
        cargo.stage(atoms());
        loaded.sortAndList();
        if (border.length < cargo.borderLength()) {
            border = new int[cargo.borderLength() + cargo.borderLength() / 2];
        }
        cargo.border(atoms(), border);
        if (!loaded.state.clustered) {
            interior = interior.length == 0 ? new boolean[atoms().stride] : interior;
            Arrays.fill(interior, true);
            for (int index = 0; index < exports + ghosts; index++) {
                interior[border[index]] = false;
            }
        }
    }

    /** Moves the ghosts in a range of the cargo to a second grid; or past that, if their owners compute their pairs. */
    void setApart(int from, int to, int[] cells, int gridCells) {
        for (int atom = Math.max(from, owned); atom < to; atom++) {
            cells[atom] = gridCells + (peers.computesPairsOf(atom - owned) ? cells[atom] : gridCells);
        }
    }

    boolean isInterior(int slot) {
        return interior[slot];
    }

    void pack(Parcel out) {
        long start = System.nanoTime();
        double[] values = out.values(), motion = atoms().motion();
        int stride = atoms().stride;
        for (int index = 0, first = out.span().firstFrom(), count = out.span().count(); index < count; index++) {
            int slot = border[first + index];
            values[3 * index] = motion[slot];
            values[3 * index + 1] = motion[stride + slot];
            values[3 * index + 2] = motion[2 * stride + slot];
        }
        setup.ledger().charge(Phase.MESSAGES, start);
    }

    /** Moves the ghosts to the positions in a parcel. */
    void unpack(Parcel in) {
        if (in.span().count() > 0) {
            long start = System.nanoTime();
            parcel = in;
            step().team.run(moveGhosts);
            setup.ledger().charge(Phase.MESSAGES, start);
        }
    }

    /** Makes the next forces {@link #receive} the ghosts' positions. */
    void expect(Arrival arrival) {
        positions = arrival;
    }

    /** Begins to give the ghosts their owners' values in the column that begins at an index. A collective. */
    void beginForward(float[] columns, int start) {
        receive(_ -> false);
        long began = System.nanoTime();
        reserve(1);
        for (int index = 0; index < exports; index++) {
            leaving[index] = columns[start + border[index]];
        }
        peers.beginForward(leaving);
        column = columns;
        columnStart = start;
        chargeMessages(began);
    }

    /**
     * Gives the ghosts whatever is on its way to them, and works until that has come. Returns false if the processes have
     * called the forces off.
     */
    @SuppressWarnings("cast") // Needless in double precision.
    boolean receive(IntPredicate work) {
        Arrival arrival = positions;
        float[] values = column;
        if (arrival == null && values == null) {
            return true;
        }
        workWhileWaiting(work);
        long start = System.nanoTime();
        positions = null;
        column = null;
        boolean wanted = arrival == null || arrival.await();
        if (arrival != null && wanted) {
            unpack(arrival.parcel());
        }
        if (values != null) {
            peers.finish(arriving);
            for (int index = 0; index < ghosts; index++) {
                values[columnStart + border[exports + index]] = (float) arriving[index];
            }
            setup.ledger().charge(Phase.MESSAGES, start);
        }
        setup.ledger().add(Phase.HOST_FORCES, start - System.nanoTime());
        return wanted;
    }

    /** Lets each part do one piece of work after another, until it has none left or the open messages are complete. */
    void workWhileWaiting(IntPredicate work) {
        overlap.run(step().team, work);
    }

    /** Begins to send the ghosts' first force columns to their owners. A collective. */
    void beginReverse(float[] forces, int columns) {
        long start = System.nanoTime();
        reserve(columns);
        for (int at = 0, stride = atoms().stride; at < columns; at++) {
            for (int index = 0; index < ghosts; index++) {
                leaving[columns * index + at] = forces[at * stride + border[exports + index]];
            }
        }
        peers.beginReverse(leaving, columns);
        chargeMessages(start);
    }

    /** Adds what comes back to the exports' columns, in the order of ranks. */
    @SuppressWarnings("cast") // Needless in double precision.
    void finishReverse(float[] forces, int columns) {
        long start = System.nanoTime();
        peers.finish(arriving);
        for (int at = 0, stride = atoms().stride; at < columns; at++) {
            for (int index = 0; index < exports; index++) {
                forces[at * stride + border[index]] += (float) arriving[columns * index + at];
            }
        }
        chargeMessages(start);
    }

    private boolean hasArrived() {
        return positions == null ? peers.hasArrived() : positions.isDone();
    }

    private void moveGhosts(int part) {
        HostStepMixed loaded = step();
        double[] values = parcel.values(), motion = atoms().motion();
        int stride = atoms().stride,
                count = parcel.span().count(),
                first = parcel.span().firstFrom();
        for (int index = loaded.team.begin(part, count), end = loaded.team.begin(part + 1, count);
                index < end;
                index++) {
            int slot = border[first + index];
            motion[slot] = values[3 * index];
            motion[stride + slot] = values[3 * index + 1];
            motion[2 * stride + slot] = values[3 * index + 2];
            loaded.follow(slot);
        }
    }

    private void reserve(int width) {
        int size = Math.multiplyExact(width, Math.max(exports, ghosts));
        if (leaving.length < size) {
            leaving = new double[size + size / 2];
            arriving = new double[leaving.length];
        }
    }

    /** For a time within that of the forces. */
    private void chargeMessages(long start) {
        setup.ledger().add(Phase.HOST_FORCES, start - setup.ledger().charge(Phase.MESSAGES, start));
    }

    private HostStepMixed step() {
        return Objects.requireNonNull(step);
    }

    private SortedAtoms atoms() {
        return step().state.atoms;
    }
}
