package org.whirlmd.engine;

import org.whirlmd.model.Deal;
import org.whirlmd.model.Shares;
import org.whirlmd.model.WhirlException;

/**
 * One back end, in one precision. It owns the atoms' state from {@link #load} on, and keeps its buffers and compiled
 * kernels from one load to the next.
 *
 * <p>Whatever a back end cannot settle alone (an atom outside the frame, a blow-up, a list that outgrew its buffer) makes
 * it <i>stall</i>: it stops just before computing forces, with no step lost, and waits to be stored and loaded again.
 */
public interface Stepper extends AutoCloseable {
    /** Takes the job's atoms as they are. Forces must come next. */
    void load(Setup setup);

    /**
     * Runs the agenda's first stages and strikes them off, rebuilding lists as needed. It runs fewer only after a stall.
     * The setup's frame is current before and after, and the caller may change it in between.
     */
    void perform(Agenda agenda, int count);

    /**
     * For an {@link Evaluator}: puts the atoms at positions in the model's order, and then runs a whole agenda that begins with
     * forces. If that move stalls it or makes the lists stale, it runs none of it; the next call begins by rebuilding them.
     */
    void evaluate(double[] positions, Agenda agenda);

    /** Writes the forces of the last evaluation, in the model's order. */
    void storeForces(double[] forces);

    /** Sorts the atoms and builds their lists now, whether or not they are stale. Forces must come next. */
    void relist();

    boolean stalled();

    /** Throws or returns the error for the fault that the frame records. */
    default WhirlException fault(Setup loaded) {
        return loaded.fault();
    }

    /** Writes positions (not wrapped), velocities, the last forces and the fixes' columns back to where they came from. */
    void store();

    /** Writes each atom's energy and six virial components at the last forces, which must have been measured. */
    void storeShares(Shares shares);

    /** How it divides space among processes. */
    default Deal.Dealer dealer() {
        return Deal.Dealer.ALONE;
    }

    /** The hardware and kernels in use, for the log. */
    String description();

    /** How many host threads work on a step. */
    int threads();

    /** Frees threads and memory. Closing twice is harmless. */
    @Override
    void close();
}
