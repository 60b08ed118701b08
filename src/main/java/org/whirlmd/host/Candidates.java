package org.whirlmd.host;

import static org.whirlmd.neighbor.Frame.CELLS;
import static org.whirlmd.neighbor.Frame.STENCIL;

import java.util.Arrays;
import org.whirlmd.neighbor.Cells;
import org.whirlmd.neighbor.SortedAtoms;

/**
 * Finds the clusters in the cells around a cluster, for a half list. Of two rows, the one that the other follows by
 * less than half of all rows, counting cyclically, owns their pairs; within a row the earlier cluster does. So a
 * cluster's partners all lie a short way ahead of it. Or it finds all those around it in a second grid, of ghosts.
 */
final class Candidates {
    /** Ranges are written this many clusters at a time, which spares a mispredicted branch for most. */
    private static final int BATCH = 8;

    private final SortedAtoms atoms;
    private final int[] grid;
    /** The first cell of each row that the current row owns pairs with, itself first. */
    private final int[] partnerRows;

    private int partnerCount;
    private int currentRow = -1;
    private int[] found = new int[256];

    /** The first cell of the second grid; 0 for a half list. */
    private final int ghostCells;

    /** Along x, the first and the last cell in which the partner rows have ghosts. */
    private int firstGhostX, lastGhostX;

    Candidates(SortedAtoms atoms, int[] grid, int ghostCells) {
        this.ghostCells = ghostCells;
        this.atoms = atoms;
        this.grid = grid;
        partnerRows = new int[span(1) * span(2)];
    }

    /** Must follow each sort. */
    void forget() {
        currentRow = -1;
    }

    /** The result of the last {@link #find}. */
    int[] found() {
        return found;
    }

    /** Lists the candidates of a cluster, itself first, and returns their number. */
    int find(int cluster) {
        int first = 4 * cluster, last = lastAtom(first + 4), cellsX = grid[CELLS];
        enterRow(
                Cells.along(1, atoms.anchors[atoms.stride + first], grid),
                Cells.along(2, atoms.anchors[2 * atoms.stride + first], grid));
        int lowX = Cells.along(0, atoms.anchors[first], grid), highX = Cells.along(0, atoms.anchors[last], grid);
        int fromX = Cells.first(lowX, grid[STENCIL], cellsX);
        int endX = fromX + Math.min(span(0) + highX - lowX, cellsX);

        found[0] = cluster;
        int count = 1;
        if (ghostCells > 0 && (lastGhostX < fromX || firstGhostX >= endX) && firstGhostX >= endX - cellsX) {
            return count;
        }
        int[] starts = atoms.starts;
        for (int index = 0; index < partnerCount; index++) {
            int row = partnerRows[index], least = index == 0 ? cluster + 1 : 0;
            if (endX > cellsX) {
                int end = (starts[row + endX - cellsX] + 3) >> 2;
                count = append(count, Math.max(least, starts[row] >> 2), end);
                least = Math.max(least, end);
            }
            int end = (starts[row + Math.min(endX, cellsX)] + 3) >> 2;
            count = append(count, Math.max(least, starts[row + fromX] >> 2), end);
        }
        return count;
    }

    private int append(int count, int from, int to) {
        int length = Math.max(0, to - from);
        if (count + length + BATCH > found.length) {
            found = Arrays.copyOf(found, 2 * (count + length + BATCH));
        }
        int[] out = found;
        for (int index = 0; index < BATCH; index++) {
            out[count + index] = from + index;
        }
        for (int index = BATCH; index < length; index++) {
            out[count + index] = from + index;
        }
        return count + length;
    }

    private void enterRow(int y, int z) {
        int cellsY = grid[CELLS + 1], cellsZ = grid[CELLS + 2], rows = cellsY * cellsZ, own = z * cellsY + y;
        if (own == currentRow) {
            return;
        }
        currentRow = own;
        partnerRows[0] = own * grid[CELLS];
        partnerCount = ghostCells > 0 ? 0 : 1;
        firstGhostX = grid[CELLS];
        lastGhostX = -1;
        int firstY = Cells.first(y, grid[STENCIL + 1], cellsY), firstZ = Cells.first(z, grid[STENCIL + 2], cellsZ);
        for (int index = 0; index < partnerRows.length; index++) {
            int row = Cells.wrap(firstZ + index / span(1), cellsZ) * cellsY
                    + Cells.wrap(firstY + index % span(1), cellsY);
            long twiceAhead = 2L * Cells.wrap(row - own, rows);
            if (ghostCells > 0) {
                addGhostRow(ghostCells + row * grid[CELLS]);
            } else if (row != own && (twiceAhead < rows || (twiceAhead == rows && row > own))) {
                partnerRows[partnerCount++] = row * grid[CELLS];
            }
        }
    }

    private void addGhostRow(int row) {
        int first = atoms.starts[row], end = atoms.starts[row + grid[CELLS]];
        if (first < end) {
            partnerRows[partnerCount++] = row;
            firstGhostX = Math.min(firstGhostX, Cells.along(0, atoms.anchors[first], grid));
            lastGhostX = Math.max(lastGhostX, Cells.along(0, atoms.anchors[lastAtom(end)], grid));
        }
    }

    /** The last slot before another that is not empty. */
    private int lastAtom(int end) {
        int last = end - 1;
        while (!atoms.holds(last)) {
            last--;
        }
        return last;
    }

    private int span(int axis) {
        return Cells.spanned(grid[STENCIL + axis], grid[CELLS + axis]);
    }
}
