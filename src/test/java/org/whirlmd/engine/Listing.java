package org.whirlmd.engine;

import java.util.Optional;
import java.util.stream.IntStream;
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

    private final int rowBits, packing;

    Listing(Job job, int rowBits, int packing) {
        this.rowBits = rowBits;
        this.packing = packing;
        Program program = job.compile(0);
        setup = Setup.of(
                job, program, Execution.defaults().withSkin(0.3), Residence.prepare(job, 0, false), new Ledger());
        count = job.atoms().count();
        frame = setup.frame();
        setup.write(grid);
        grid[Frame.ROW_CAPACITY] = CAPACITY;
        atoms = new SortedAtoms(
                count,
                setup.writeListGrid(grid, count, Optional.empty()),
                program.motionColumns(),
                Columns.tags(setup.features()));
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
                    words,
                    new long[Rows.NOTES],
                    count,
                    rowBits,
                    packing,
                    setup.features());
        }
    }

    /** The entries of a row of these lists or of others like them, without padding. */
    int[] entries(int row, long[] allWords, int[] allLengths) {
        int perWord = Rows.perWord(packing), self = (row >> rowBits) << Rows.copyBits(grid, setup.features());
        return IntStream.range(0, allLengths[row] * perWord)
                .map(index -> Rows.entry(
                        allWords[Rows.start(row, grid) + Rows.PITCH * (index / perWord)],
                        index % perWord,
                        self,
                        packing))
                .filter(entry -> entry != self)
                .toArray();
    }
}
