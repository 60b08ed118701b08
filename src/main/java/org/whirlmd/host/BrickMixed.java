package org.whirlmd.host;

import java.lang.foreign.MemorySegment;
import java.util.Arrays;
import java.util.Objects;
import java.util.function.IntPredicate;
import org.jspecify.annotations.Nullable;
import org.whirlmd.engine.Arrival;
import org.whirlmd.engine.Cargo;
import org.whirlmd.engine.Chart;
import org.whirlmd.engine.Setup;
import org.whirlmd.execution.Phase;
import org.whirlmd.model.Vec3;
import org.whirlmd.neighbor.Fixed;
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

    /** What is on its way in or out: values of force columns, or sites. Each array comes with a view of its bytes. */
    private float[] values = {};

    private @Fixed int[] sites = {};
    private MemorySegment valueBytes = MemorySegment.ofArray(values), siteBytes = MemorySegment.ofArray(sites);
    private @Nullable HostStepMixed step;

    /** The vote that the next forces must hear, if any. */
    private @Nullable Arrival vote;

    /** What the ghosts have yet to take, if anything: their sites, or else the values of a column. */
    private boolean sitesAreDue;

    private float @Nullable [] column;
    private int columnStart;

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
        sitesAreDue = false;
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

    /** Begins to send the exports' sites, which is all that forces read of a ghost. A collective. */
    void sendSites() {
        long start = System.nanoTime();
        HostStateMixed state = step().state;
        if (sites.length < 3 * border.length) {
            sites = new @Fixed int[3 * border.length];
            siteBytes = MemorySegment.ofArray(sites);
        }
        @Fixed int[] from = state.sites, to = sites;
        for (int index = 0, pitch = state.sitePitch(); index < exports; index++) {
            int site = state.siteOf(border[index]);
            to[3 * index] = from[site];
            to[3 * index + 1] = from[site + pitch];
            to[3 * index + 2] = from[site + 2 * pitch];
        }
        peers.beginForward(siteBytes, 3 * Float.BYTES);
        sitesAreDue = true;
        setup.ledger().charge(Phase.MESSAGES, start);
    }

    /** Makes the next forces hear a vote as they {@link #receive}. */
    void expect(Arrival arrival) {
        vote = arrival;
    }

    /** Begins to give the ghosts their owners' values in the column that begins at an index. A collective. */
    void beginForward(float[] columns, int start) {
        receive(_ -> false);
        long began = System.nanoTime();
        reserve(1);
        for (int index = 0; index < exports; index++) {
            values[index] = columns[start + border[index]];
        }
        peers.beginForward(valueBytes, Float.BYTES);
        column = columns;
        columnStart = start;
        chargeMessages(began);
    }

    /**
     * Gives the ghosts whatever is on its way to them, and works until that has come. Returns false if the processes have
     * called the forces off.
     */
    boolean receive(IntPredicate work) {
        if (vote != null || column != null) {
            workWhileWaiting(work);
        }
        long start = System.nanoTime();
        boolean wanted = vote == null || vote.await();
        vote = null;
        // The vote has booked its own wait.
        long voted = System.nanoTime();
        setup.ledger().add(Phase.HOST_FORCES, start - voted);
        if (sitesAreDue && wanted) {
            takeSites();
        }
        if (column != null) {
            peers.finish(valueBytes);
            for (int index = 0; index < ghosts; index++) {
                column[columnStart + border[exports + index]] = values[index];
            }
            column = null;
        }
        chargeMessages(voted);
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
        float[] to = values;
        for (int at = 0, stride = atoms().stride; at < columns; at++) {
            for (int index = 0; index < ghosts; index++) {
                to[columns * index + at] = forces[at * stride + border[exports + index]];
            }
        }
        peers.beginReverse(valueBytes, columns * Float.BYTES);
        chargeMessages(start);
    }

    /** Adds what comes back to the exports' columns, in the order of ranks. */
    void finishReverse(float[] forces, int columns) {
        long start = System.nanoTime();
        peers.finish(valueBytes);
        float[] from = values;
        for (int at = 0, stride = atoms().stride; at < columns; at++) {
            for (int index = 0; index < exports; index++) {
                forces[at * stride + border[index]] += from[columns * index + at];
            }
        }
        chargeMessages(start);
    }

    private boolean hasArrived() {
        return vote == null ? peers.hasArrived() : vote.isDone();
    }

    private void takeSites() {
        HostStateMixed state = step().state;
        peers.finish(siteBytes);
        @Fixed int[] from = sites, to = state.sites;
        for (int index = 0, pitch = state.sitePitch(); index < ghosts; index++) {
            int site = state.siteOf(border[exports + index]);
            to[site] = from[3 * index];
            to[site + pitch] = from[3 * index + 1];
            to[site + 2 * pitch] = from[3 * index + 2];
        }
        sitesAreDue = false;
    }

    private void reserve(int width) {
        int size = Math.multiplyExact(width, Math.max(exports, ghosts));
        if (values.length < size) {
            values = new float[size + size / 2];
            valueBytes = MemorySegment.ofArray(values);
        }
    }

    /** Moves the time since a start from the forces' account, whose clock is running, to the messages'. */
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
