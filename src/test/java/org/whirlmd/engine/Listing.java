package org.whirlmd.engine;

import org.whirlmd.dynamics.program.Program;
import org.whirlmd.execution.Execution;
import org.whirlmd.neighbor.Columns;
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
        Program program = new Program(
                job.dynamics(),
                job.box(),
                job.atoms(),
                job.masses().size(),
                job.field().accounts(),
                0);
        setup = Setup.of(
                job, program, Execution.defaults().withSkin(0.3), Residence.prepare(job, 0, false), new Ledger());
        count = job.atoms().count();
        frame = setup.frame();
        setup.write(grid);
        grid[Frame.ROW_CAPACITY] = CAPACITY;
        atoms = new SortedAtoms(
                count, setup.writeListGrid(grid, count), program.motionColumns(), Columns.tags(setup.features()));
        atoms.stage(job.atoms(), job.kinds());
        atoms.sort(frame, grid);
        int[] omissions = job.field().omissions().table();
        atoms.link(0, count, omissions, setup.features());
        words = new long[Rows.words(count << rowBits, CAPACITY)];
        lengths = new int[count << rowBits];
        for (int row = 0; row < lengths.length; row++) {
            lengths[row] = Rows.build(
                    row,
                    Rows.start(row, grid),
                    atoms.anchors,
                    atoms.starts,
                    atoms.tags(),
                    omissions,
                    frame,
                    grid,
                    words, new long[Rows.NOTES], count,
                    rowBits,
                    perWord,
                    setup.features());
        }
    }
}
