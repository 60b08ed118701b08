package org.whirlmd.engine;

import java.util.Optional;
import org.whirlmd.model.Atoms;

/**
 * One back end, in one precision. It owns the atoms' state from {@link #load} on, and keeps its buffers and compiled
 * kernels from one load to the next.
 *
 * <p>Whatever a back end cannot settle alone (an atom outside the frame, a blow-up, a list that outgrew its buffer) makes
 * it <i>stall</i>: it stops after a drift, with no step lost, and waits to be stored and loaded again.
 */
public interface Stepper extends AutoCloseable {
    /** Takes the job's atoms as they are, whether at a whole step or just after a drift. */
    void load(Setup setup);

    /**
     * Runs steps, each up to and including its drift, rebuilding lists as needed.
     *
     * @param fromWholeStep whether the last call was {@link #measure}, so that forces are current and velocities too
     * @return how many steps ran; fewer than asked for only after a stall
     */
    int drift(int steps, boolean fromWholeStep);

    /**
     * Computes forces and totals at the current positions.
     *
     * @param completeStep whether a step's second half kick is due
     * @return nothing after a stall
     */
    Optional<Totals> measure(boolean completeStep, Level level);

    /** Sorts the atoms and builds their lists now, whether or not they are stale. Forces are then out of date. */
    void relist();

    boolean stalled();

    /** Writes positions (not wrapped), velocities and the last measured forces to the atoms that were loaded. */
    void store(Atoms atoms);

    /** Writes each atom's energy and six virial components, as last measured at {@link Level#PER_ATOM}. */
    void storeShares(double[] energies, double[] virials);

    /** The hardware and kernels in use, for the log. */
    String description();

    /** How many host threads work on a step. */
    int threads();

    /** Frees threads and memory. Closing twice is harmless. */
    @Override
    void close();
}
