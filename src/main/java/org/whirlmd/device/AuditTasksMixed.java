package org.whirlmd.device;

import static org.whirlmd.neighbor.AuditMixed.SEARCHERS;
import static uk.ac.manchester.tornado.api.common.TaskPackage.createPackage;

import org.whirlmd.device.Graphs.Graph;
import org.whirlmd.neighbor.AuditMixed;
import org.whirlmd.neighbor.Fixed;
import uk.ac.manchester.tornado.api.KernelContext;
import uk.ac.manchester.tornado.api.types.arrays.IntArray;

/** The task that precedes a large system's forces, and stops them if the lists lack a pair; see {@link AuditMixed}. */
final class AuditTasksMixed {
    /** The atoms that a thread looks at. */
    private static final int RUN = 4;
    /** With more strays among a block's atoms, as in a flow, new lists are cheaper than the search. */
    private static final int MOST_STRAYS = 24;
    /** Offsets in local memory, after a word for each thread. */
    private static final int ANY = SEARCHERS, COUNT = ANY + 1, STRAYS = COUNT + 1;

    private AuditTasksMixed() {}

    static void add(Graph graph, BuffersMixed b, int slot, int stride) {
        graph.add(
                "audit",
                Math.ceilDiv(stride, RUN),
                SEARCHERS,
                (name, _) -> createPackage(
                        name,
                        AuditTasksMixed::auditLists,
                        new KernelContext(),
                        b.atoms.anchors,
                        b.atoms.starts,
                        b.sites,
                        b.frame,
                        b.grid,
                        b.control,
                        b.seat(slot),
                        stride));
    }

    /** A block finds the strays among its atoms, and all its threads search around one after another. */
    static void auditLists(
            KernelContext context,
            int[] anchors,
            int[] starts,
            @Fixed int[] sites,
            double[] frame,
            int[] grid,
            IntArray control,
            int[] seat,
            int stride) {
        int[] local = context.allocateIntLocalArray(STRAYS + MOST_STRAYS + 1);
        int slot = Orders.slot(seat), half = Orders.word(control, slot, Control.SITES);
        int thread = context.localIdx, first = context.groupIdx * RUN * SEARCHERS;
        int atoms = Orders.forced(control, slot) * control.get(Control.STRAYED), own = 0, faults = 0;
        if (first + thread < atoms) {
            for (int member = 0; member < RUN; member++) {
                int atom = first + member * SEARCHERS + thread;
                int strayed = (atom < atoms ? 1 : 0)
                        * AuditMixed.strayed(Math.min(atom, atoms - 1), anchors, sites, half, frame, grid, stride);
                own += (strayed & 1) << member;
                faults += strayed >> 1;
            }
        }
        local[thread] = own;
        if (thread < 2) {
            local[ANY + thread] = 0;
        }
        context.localBarrier();
        if (own != 0) {
            local[ANY] = 1;
        }
        context.localBarrier();
        if (thread < local[ANY]) {
            int count = 0;
            for (int finder = 0; finder < SEARCHERS * local[ANY]; finder++) {
                for (int left = local[finder]; 0 < left; left &= left - 1) {
                    local[STRAYS + Math.min(count, MOST_STRAYS)] =
                            first + Integer.bitCount(~left & (left - 1)) * SEARCHERS + finder;
                    count++;
                }
            }
            faults += count > MOST_STRAYS ? 1 : 0;
            local[COUNT] = count * (count > MOST_STRAYS ? 0 : 1);
        }
        context.localBarrier();
        for (int index = 0; index < local[COUNT]; index++) {
            faults +=
                    AuditMixed.missed(local[STRAYS + index], thread, anchors, starts, sites, half, frame, grid, stride);
        }
        if (faults != 0) {
            control.set(Control.STOP, slot);
            control.set(Control.STALE, 1);
        }
    }
}
