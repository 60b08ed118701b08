package org.whirlmd.engine;

import static org.whirlmd.neighbor.Frame.BY_TYPE;

import org.whirlmd.execution.Execution;
import org.whirlmd.model.WhirlException;
import org.whirlmd.neighbor.Columns;
import org.whirlmd.neighbor.Frame;
import org.whirlmd.neighbor.Geometry;

/**
 * A job, laid out for the kernels.
 *
 * @param execution with its skin pinned
 */
public record Setup(Job job, Geometry geometry, Execution execution, Ledger ledger) {
    /**
     * @param density the number density that a typical atom sees
     */
    static Setup of(Job job, Execution execution, double density, Ledger ledger) {
        double skin = execution.pinned().skin().orElseThrow();
        Geometry geometry =
                new Geometry(job.box(), job.atoms(), job.pairs().cutoff(), skin, Faults.tolerance(job), density);
        return new Setup(job, geometry, execution, ledger);
    }

    /** The kernel features that this job needs; see {@link Frame}. */
    public int features() {
        return geometry.features() | (job.pairs().types() > 1 ? Frame.MANY_TYPES : 0);
    }

    /** Checks that per-atom arrays of this many slots can be indexed. */
    public static int stride(long slots) {
        if (slots > Integer.MAX_VALUE / Columns.FORCES) {
            throw new WhirlException(
                    "One process can run at most about " + Integer.MAX_VALUE / Columns.FORCES + " atoms");
        }
        return (int) slots;
    }

    public int frameSize() {
        return BY_TYPE + 2 * job.masses().size();
    }

    /** Writes everything but the cells and the row capacity, for sites of 32 or 64 bits. */
    public void write(double[] frame, int[] grid, int siteBits) {
        geometry.writeSupercell(frame, grid, siteBits);
        frame[Frame.TIMESTEP] = job.timestep();
        frame[Frame.TOP_SPEED2] = Faults.topSpeed2(job);
        for (int type = 0; type < job.masses().size(); type++) {
            double mass = job.masses().get(type);
            frame[BY_TYPE + 2 * type + Frame.MASS] = mass;
            frame[BY_TYPE + 2 * type + Frame.HALF_KICK] = 0.5 * job.timestep() * job.acceleration() / mass;
        }
        grid[Frame.ATOMS] = job.atoms().count();
        grid[Frame.TYPES] = job.pairs().types();
        grid[Frame.MOVING_GROUPS] = job.movingGroups();
    }

    /**
     * Writes the cells that suit per-atom lists: two to a list radius across rows and four along them, but no smaller
     * than holds about one atom. Returns their number.
     */
    public int writeListGrid(int[] grid, int atoms) {
        double side = Math.max(geometry.radius() / 2, geometry.sideHolding(1.5));
        return writeGrid(grid, side / 2, side, atoms);
    }

    /** Writes cells of a given size for this many atoms, which are a slab of the job's if they are not all. */
    public int writeGrid(int[] grid, double length, double side, int atoms) {
        int budget = (int) Math.min(1 << 30, 2L * atoms + 1000);
        return geometry.writeGrid(
                grid, length, side, (atoms + 1.0) / (job.atoms().count() + 1), budget);
    }

    /** A row capacity, in words, that few systems outgrow. */
    public int rowCapacity(int rowsPerAtom, int entriesPerWord) {
        double mean = geometry.expectedNeighbors() / rowsPerAtom;
        double most = (double) job.atoms().count() * (1L << geometry.copyBits());
        return (int) Math.ceil(Math.min(most, mean + 3.5 * Math.sqrt(mean * Math.min(rowsPerAtom, 2)) + 4)
                        / entriesPerWord)
                + 1;
    }
}
