package org.whirlmd.device;

import static org.whirlmd.device.Control.BLOCK;

import org.whirlmd.engine.Setting;
import org.whirlmd.engine.Setup;
import org.whirlmd.execution.Backend;
import org.whirlmd.force.Kernels;
import org.whirlmd.neighbor.Frame;
import org.whirlmd.neighbor.Rows;
import uk.ac.manchester.tornado.api.annotations.Parallel;
import uk.ac.manchester.tornado.api.types.arrays.IntArray;

/**
 * The atoms of a brick whose pair forces need no ghost, and so can be computed while messages travel. An atom with a
 * ghost in its list is exported itself. Threads work in blocks of {@link Rows#PITCH} list rows, so a block that has an
 * export belongs to the <i>rim</i> as a whole. Each block has a mark after the rows' lengths: the number of the last
 * list build at which it had an export.
 */
final class Interior {
    /** Values of {@link Control#PART} besides 0, which stands for all atoms. */
    static final int INSIDE = 1, RIM = 2;

    private static final String SETTING = "whirl.overlap";

    /** An H100 takes 150 us over this many list entries, about twice what a further launch and waking a thread cost. */
    private static final double LEAST_ENTRIES = 7e7;

    private Interior() {}

    /** {@link Frame#OVERLAPS} or 0. A many-body potential's first pass would have to be divided too. */
    static int feature(Setup setup, int processes) {
        double entries = setup.geometry().expectedNeighbors() * setup.population() / processes;
        boolean gains =
                setup.execution().threads() > 1 && entries * setup.job().pairs().cost() >= LEAST_ENTRIES;
        boolean possible = setup.execution().backend() != Backend.HYBRID && !Kernels.isManyBody(setup.features());
        return Setting.isOn(SETTING, gains) && possible ? Frame.OVERLAPS : 0;
    }

    /** The marks that so many rows need, with one for a thread that has no atom. */
    static int marks(int rows, int features) {
        return (features & Frame.OVERLAPS) == 0 ? 0 : rows / Rows.PITCH + 1;
    }

    /** After a sort, marks the rim. */
    static void markRim(int[] border, int[] lengths, IntArray control, int stride, int rowBits, int blocks) {
        for (@Parallel int index = 0; index < blocks * BLOCK; index++) {
            if (index < control.get(Control.EXPORTS) * control.get(Control.PLACE) * (1 - control.get(Control.JUMPED))) {
                lengths[mark(border[index], stride, rowBits)] = control.get(Control.BUILD);
            }
        }
    }

    /** How many atoms get their pair forces in a slot; none if this one is in the part that it leaves out. */
    static int paired(int atom, int[] lengths, IntArray control, int slot, int stride, int rowBits, int features) {
        int paired = Orders.paired(control, slot);
        if ((features & Frame.OVERLAPS) != 0) {
            int other =
                    lengths[mark(Math.min(atom, stride), stride, rowBits)] == control.get(Control.BUILD) ? INSIDE : RIM;
            paired *= control.get(Control.PART) == other ? 0 : 1;
        }
        return paired;
    }

    private static int mark(int atom, int stride, int rowBits) {
        return (stride << rowBits) + (atom << rowBits) / Rows.PITCH;
    }
}
