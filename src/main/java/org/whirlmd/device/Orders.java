package org.whirlmd.device;

import static org.whirlmd.device.Control.ORDERS;
import static org.whirlmd.device.Control.ORDER_SIZE;

import org.whirlmd.dynamics.program.Arithmetic;
import org.whirlmd.neighbor.Verdict;
import uk.ac.manchester.tornado.api.types.arrays.IntArray;

/** How a task reads the order for its slot; see {@link Control}. */
final class Orders {
    private Orders() {}

    /**
     * The slot of a task. It is read from an array, its <i>seat</i>, and is no scalar argument: those are compiled in, and
     * drivers compile the same source only once.
     */
    static int slot(int[] seat) {
        return seat[0];
    }

    static int word(IntArray control, int slot, int offset) {
        return control.get(ORDERS + ORDER_SIZE * slot + offset);
    }

    /** A word of the order, or 0 once the graph has stopped. */
    static int unlessStopped(IntArray control, int slot, int offset) {
        int blocked = control.get(Control.JUMPED) | control.get(Control.OVERFLOW);
        return word(control, slot, offset) * (1 - blocked) * (slot < control.get(Control.STOP) ? 1 : 0);
    }

    /** Shows the host that the calling task was launched. */
    static void acknowledge(IntArray control, int thread) {
        if (thread == 0) {
            control.set(Control.IDLE, 0);
        }
    }

    /** Stops the slots after this one if the {@link Verdict} on an atom's move calls for that. */
    static void report(int verdict, IntArray control, int slot) {
        // Every thread that writes one of these words writes the same value, and none changes what this slot does.
        if ((verdict & Verdict.STALE) != 0) {
            if (control.get(Control.AUDITED) == 0) {
                control.set(Control.STOP, slot + 1);
                control.set(Control.STALE, 1);
            } else {
                control.set(Control.STRAYED, 1);
            }
        }
        if ((verdict & Verdict.TROUBLE) != 0) {
            control.set(Control.STOP, slot + 1);
            control.set(Control.TROUBLE, 1);
        }
    }

    /** How many atoms get forces in this slot. */
    static int forced(IntArray control, int slot) {
        return control.get(Control.OWNED) * unlessStopped(control, slot, Control.FORCES);
    }

    /** How many of those get their pair forces in it. */
    static int paired(IntArray control, int slot) {
        return control.get(Control.PAIRED) * unlessStopped(control, slot, Control.FORCES);
    }

    /** How many atoms this slot runs passes over. */
    static int passed(IntArray control, int slot) {
        return control.get(Control.OWNED) * unlessStopped(control, slot, Control.RUNS);
    }

    static long step(IntArray control, int slot) {
        return ((long) word(control, slot, Control.STEP_HIGH) << Arithmetic.STEP_BITS)
                + word(control, slot, Control.STEP_LOW);
    }
}
