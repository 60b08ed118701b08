package org.whirlmd.engine;

import org.whirlmd.execution.Execution;
import org.whirlmd.neighbor.Frame;
import org.whirlmd.neighbor.Rows;
import org.whirlmd.neighbor.SortedAtoms;

/** A job's atoms, sorted and listed by the kernel bodies with a skin of 0.3. */
final class Listing {
    private static final int CAPACITY = 120;

    final Setup setup;
    final int count;
    final double[] frame;
    final int[] grid = new int[Frame.GRID_SIZE];
    final SortedAtoms atoms;
    final long[] words;
    final int[] lengths;

    Listing(Job job, int rowBits, int perWord) {
        setup = Setup.of(job, Execution.defaults().withSkin(0.3), Run.prepare(job, 0, false), new Ledger());
        count = job.atoms().count();
        frame = new double[setup.frameSize()];
        setup.write(frame, grid, 32);
        grid[Frame.ROW_CAPACITY] = CAPACITY;
        atoms = new SortedAtoms(count, setup.writeListGrid(grid, count));
        atoms.stage(job.atoms(), job.kinds());
        atoms.sort(frame, grid);
        words = new long[Rows.words(count << rowBits, CAPACITY)];
        lengths = new int[count << rowBits];
        for (int row = 0; row < lengths.length; row++) {
            lengths[row] = Rows.build(
                    row,
                    Rows.start(row, grid),
                    atoms.anchors,
                    atoms.starts,
                    frame,
                    grid,
                    words,
                    count,
                    rowBits,
                    perWord,
                    setup.features());
        }
    }
}
