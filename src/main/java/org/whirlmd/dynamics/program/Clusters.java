package org.whirlmd.dynamics.program;

import java.util.List;

/**
 * Groups of two to four atoms whose distances are held. No atom is in two of them.
 *
 * @param atoms {@link #WIDTH} indices for each cluster, its centre first; the centre also stands for those that it lacks
 * @param figureIndices each cluster's place among the figures
 * @hidden
 */
@SuppressWarnings("ArrayRecordComponent")
public record Clusters(int[] atoms, int[] figureIndices, List<Figure> figures) {
    public static final int WIDTH = 4;

    public int count() {
        return figureIndices.length;
    }

    public Figure figure(int cluster) {
        return figures.get(figureIndices[cluster]);
    }

    public int atom(int cluster, int member) {
        return atoms[WIDTH * cluster + member];
    }
}
