package org.whirlmd.engine;

import static org.whirlmd.neighbor.Frame.BY_TYPE;

import java.util.Arrays;
import java.util.Optional;
import java.util.function.IntToDoubleFunction;
import org.whirlmd.dynamics.program.Program;
import org.whirlmd.execution.Backend;
import org.whirlmd.execution.Execution;
import org.whirlmd.execution.Precision;
import org.whirlmd.force.BondsMixed;
import org.whirlmd.force.Field;
import org.whirlmd.force.Terms;
import org.whirlmd.model.Contribution;
import org.whirlmd.model.Require;
import org.whirlmd.model.Shares;
import org.whirlmd.model.Vec3;
import org.whirlmd.model.WhirlException;
import org.whirlmd.neighbor.Frame;
import org.whirlmd.neighbor.Geometry;
import org.whirlmd.neighbor.Rows;
import org.whirlmd.neighbor.SortedAtoms;
import org.whirlmd.neighbor.Ties;

/**
 * A job, laid out for the kernels.
 *
 * @param frame the program's, or a copy of it
 * @param execution with its skin pinned
 */
public record Setup(
        Job job,
        Program program,
        @SuppressWarnings("ArrayRecordComponent") double[] frame,
        Geometry geometry,
        Execution execution,
        Ledger ledger,
        Optional<Lodging> lodging) {
    /** In smaller systems strays are not early enough to repay a task at every step. */
    private static final int LEAST_AUDITED_ATOMS = 400_000;

    /** The padding, in words, of a {@link Rows#RELATIVE} row, which begins a word for each plane of cells. */
    private static final int RELATIVE_PADDING = 4;

    /** Cells of half a list radius may be this much narrower than those that hold 1.5 atoms. */
    private static final double THINNEST_CELL = 1.2;

    /** Broad cells are a list radius wide, and this many make one along x. */
    private static final int SLICES = 8;

    /** Threads that share a longer list read nearby atoms anyway, and broad cells would only add candidates. */
    private static final int MOST_NEIGHBORS_IN_BROAD_CELLS = 250;

    /** Takes the results of one of several processes, whose job has only an excerpt of the atoms. */
    public interface Lodging {
        /** How many atoms the whole system has. */
        int population();

        /** Hears of a back end's atoms, with a function that reads their force columns. It may hear of several parts. */
        void store(SortedAtoms sorted, IntToDoubleFunction forces);

        void storeShares(SortedAtoms sorted, IntToDoubleFunction forces);
    }

    /**
     * Lays the program's frame out anew.
     *
     * @param density the number density that a typical atom sees
     */
    static Setup of(Job job, Program program, Execution execution, double density, Ledger ledger) {
        double skin = execution.pinned().skin().orElseThrow();
        Geometry geometry = new Geometry(
                job.box(),
                job.atoms(),
                job.pairs().cutoff(),
                skin,
                Faults.tolerance(job),
                density,
                program.deforms(),
                program.linked() || !job.field().addends().isEmpty());
        Setup setup = new Setup(job, program, program.frame, geometry, execution, ledger, Optional.empty());
        setup.requireRoomForLists();
        setup.writeFrame();
        program.refreshColumns(job.atoms());
        return setup;
    }

    /** For a side that must not share its frame with another. */
    Setup withOwnFrame() {
        return new Setup(job, program, frame.clone(), geometry, execution, ledger, lodging);
    }

    /** For the back end of one of several processes. */
    public Setup within(Field.Piece piece, Lodging results) {
        Job local = job.with(job.box(), piece.excerpt().system().atoms()).with(piece.field());
        return new Setup(local, program, frame, geometry, execution, ledger, Optional.of(results));
    }

    /** How many atoms the whole system has. */
    public int population() {
        return lodging.map(Lodging::population).orElseGet(job.atoms()::total);
    }

    /** Whether kernels look anything up by an atom's origin, which must then be its index among the job's atoms. */
    public boolean usesOrigins() {
        return (features() & (Frame.LINKED | Frame.CHARGED | Frame.OMITS)) != 0;
    }

    /** All origins are below this, so no back end has more atoms. */
    public int origins() {
        return usesOrigins() ? job.atoms().count() : population();
    }

    /** The error for the fault that the frame records. */
    public WhirlException fault() {
        return program.fault(job.atoms()).orElseGet(() -> Faults.ofAddend(job, program.frame));
    }

    /** The kernel features that this job needs; see {@link Frame}. */
    public int features() {
        return geometry.features() | job.field().features() | (program.linked() ? Frame.LINKED : 0);
    }

    /** Whether forces or fixes follow bonds, and so need all atoms in one place. */
    public boolean linked() {
        return (features() & Frame.LINKED) != 0;
    }

    /** Says which atoms must be on one process. It is an error if a force or a fix cannot run on several. */
    public void tell(Ties ties) {
        job.field().addends().forEach(addend -> addend.tell(job.atoms().count(), ties));
        program.tell(ties);
    }

    /** The force column of a source's energy, which those of its virial follow. */
    public int column(Contribution source) {
        return program.accounts().column(source);
    }

    /** Checks that per-atom arrays of this many slots can be indexed. */
    public int stride(long slots) {
        int most = Integer.MAX_VALUE / Math.max(program.accounts().columns(), program.motionColumns());
        if (slots > most) {
            throw new WhirlException("One process can run at most about " + most + " atoms");
        }
        return (int) slots;
    }

    /** Writes everything but the cells and the row capacity. */
    public void write(int[] grid) {
        geometry.writeSupercell(grid, siteBits());
        grid[Frame.ATOMS] = grid[Frame.ORIGINS] = origins();
        grid[Frame.TYPES] = job.pairs().types();
        grid[Frame.TYPE_MASK] = Integer.highestOneBit(2 * job.pairs().types() - 1) - 1;
    }

    /** Makes the job's atoms, with the fixes' columns, the source of the next sort. */
    public void stage(SortedAtoms sorted) {
        sorted.stage(job.atoms(), job.kinds());
        program.columns().forEach(column -> sorted.stage(column.index, column.values()));
    }

    /** Copies the owned atoms back to the job and the fixes. {@code forces} reads the force columns. */
    public void store(SortedAtoms sorted, IntToDoubleFunction forces) {
        if (lodging.isPresent()) {
            lodging.get().store(sorted, forces);
            return;
        }
        sorted.copyTo(job.atoms(), forces);
        program.columns().stream()
                .filter(column -> column.changes)
                .forEach(column -> sorted.copyColumn(column.index, column.values()));
    }

    /** Copies the owned atoms' energies and virials likewise. */
    public void storeShares(SortedAtoms sorted, IntToDoubleFunction forces, Shares shares) {
        lodging.ifPresentOrElse(
                results -> results.storeShares(sorted, forces),
                () -> sorted.copyShares(forces, program.accounts(), shares));
    }

    /**
     * Writes the cells that suit per-atom lists: two to a list radius across rows and four along them, or else broad ones, but
     * no smaller than holds about one atom. Returns their number.
     *
     * @param extent in a brick, the fraction of each edge of the box that the atoms fill
     */
    public int writeListGrid(int[] grid, int atoms, Optional<Vec3> extent) {
        double radius = geometry.padded(geometry.radius()), least = geometry.sideHolding(1.5);
        // Between half a radius and a whole one, cells would be larger and no fewer of them searched.
        double side = least < radius / 2 * THINNEST_CELL ? radius / 2 : Math.max(radius, least);
        return side < radius && gainsFromBroadCells()
                ? writeGrid(grid, radius / SLICES, radius, atoms, extent, false)
                : writeGrid(grid, side / 2, side, atoms, extent, false);
    }

    /**
     * In cells a list radius wide, a device's adjacent threads have nearby atoms and read fewer cache lines, which gains 4% on an
     * H100. That is for a whole system whose entries take 21 bits: relative entries would not reach from row to row, and with
     * fewer atoms launches set the pace.
     */
    private boolean gainsFromBroadCells() {
        return expectsDeviceAlone(execution)
                && lodging.isEmpty()
                && job.box().dimension() == 3
                && geometry.copyBits() == 0
                && Rows.packing(population()) == Rows.WIDE
                && geometry.expectedNeighbors() < MOST_NEIGHBORS_IN_BROAD_CELLS;
    }

    /**
     * Writes cells of a given size for this many atoms. If they are not all the job's, they fill a fraction of each edge,
     * or else a slab.
     */
    public int writeGrid(int[] grid, double length, double side, int atoms, Optional<Vec3> extent, boolean cutsThin) {
        // Cells fold by halves, and folding a brick onto itself would put distant atoms into one cluster.
        double spare = 1;
        for (int axis = 0; axis < 3 && extent.isPresent(); axis++) {
            spare *= Math.min(2, 1 / extent.get().get(axis));
        }
        int budget = (int) Math.min(1 << 30, spare * (2L * atoms + 1000));
        return geometry.writeGrid(
                grid,
                length,
                side,
                extent.isPresent() ? 1 : (atoms + 1.0) / (job.atoms().count() + 1),
                extent.orElse(new Vec3(1, 1, 1)),
                budget,
                cutsThin);
    }

    /** Whether a device that has all atoms should keep their lists until a pair is really missing; see {@code AuditMixed}. */
    public boolean audits(boolean gpu) {
        return geometry.copyBits() == 0 && wantsAudit(job, execution, gpu);
    }

    /** The same before there is a geometry. */
    static boolean wantsAudit(Job job, Execution execution, boolean gpu) {
        return expectsDeviceAlone(execution)
                && job.atoms().ranks().isAlone()
                && !job.evaluates()
                && Setting.isOn("whirl.audit", gpu && job.atoms().count() >= LEAST_AUDITED_ATOMS);
    }

    /** Beside a GPU, a dynamic split mostly ends there too. */
    private static boolean expectsDeviceAlone(Execution execution) {
        return execution.backend() == Backend.DEVICE
                || (execution.backend() == Backend.HYBRID && execution.split().orElse(1) == 1);
    }

    /** Room for the three-body bonds of an atom that few systems outgrow. */
    public int bondRoom() {
        double reach = job.pairs() instanceof Terms terms ? terms.bondReach() : 0;
        double expected = geometry.expectedNeighbors()
                * Math.pow(reach / geometry.radius(), job.box().dimension());
        return reach == 0 ? 0 : BondsMixed.grown((int) Math.min(1 << 16, expected));
    }

    /** A row capacity, in words, that few systems outgrow. */
    public int rowCapacity(int rowsPerAtom, int packing) {
        double mean = geometry.expectedNeighbors() / rowsPerAtom;
        double most = (double) population() * (1L << geometry.copyBits());
        return (int) Math.ceil(Math.min(most, mean + 3.5 * Math.sqrt(mean * Math.min(rowsPerAtom, 2)) + 4)
                        / Rows.perWord(packing))
                + (packing == Rows.RELATIVE ? RELATIVE_PADDING : 1);
    }

    /** How wide the sites and the pair arithmetic are. */
    public int siteBits() {
        return execution.precision() == Precision.MIXED ? Float.SIZE : Double.SIZE;
    }

    /** No list is smaller than the host's for clusters, which has an int for 16 pairs. */
    private void requireRoomForLists() {
        double neighbors = Math.min(geometry.expectedNeighbors(), (double) population() * (1L << geometry.copyBits()));
        Require.memory(job.atoms().count() * neighbors / 2 * Integer.BYTES / 16, 1, "The neighbour lists");
    }

    private void writeFrame() {
        geometry.writeFrame(frame, siteBits());
        frame[Frame.TOP_SPEED2] = Faults.topSpeed2(job);
        for (int axis = 0; axis < 2; axis++) {
            frame[Frame.FLIP_AT + axis] = Flips.limit(job.box(), axis, program.flipAt());
        }
        if (program.accounts().charged()) {
            double largest = job.atoms()
                    .ranks()
                    .max(Arrays.stream(job.atoms().charges(), 0, job.atoms().count())
                            .map(Math::abs)
                            .max()
                            .orElse(0));
            frame[Frame.CHARGE_UNIT] = Math.scalb(largest > 0 ? largest : 1, 2 - siteBits());
        }
        for (int type = 0; type < job.masses().size(); type++) {
            double mass = job.masses().get(type);
            frame[BY_TYPE + 2 * type + Frame.MASS] = mass;
            frame[BY_TYPE + 2 * type + Frame.HALF_KICK] =
                    0.5 * job.timestep() * job.dynamics().units().acceleration() / mass;
        }
    }
}
