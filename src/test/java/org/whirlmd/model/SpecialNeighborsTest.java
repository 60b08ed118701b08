package org.whirlmd.model;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.Arrays;
import java.util.Random;
import java.util.stream.IntStream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.IntRange;

class SpecialNeighborsTest {
    /** Random graphs with rings, repeated bonds and gaps in the ids, against Floyd and Warshall's shortest paths. */
    @Property(tries = 40, seed = "6")
    void shellsHoldTheAtomsAtTheirDistance(@ForAll @IntRange(min = 2, max = 20) int count, @ForAll long seed) {
        Random random = new Random(seed);
        Atoms atoms = new Atoms(AtomStyle.BOND);
        int[][] distance = new int[count][count];
        for (int atom = 0; atom < count; atom++) {
            atoms.add(3 * (count - atom), 1, Vec3.ZERO);
            Arrays.fill(distance[atom], 100);
            distance[atom][atom] = 0;
        }
        Terms bonds = new Terms(TermKind.BOND, 1);
        for (int bond = 0; bond < count; bond++) {
            int i = random.nextInt(count);
            int j = (i + random.nextInt(1, count)) % count;
            bonds.add(1, atoms.ids()[i], atoms.ids()[j]);
            distance[i][j] = 1;
            distance[j][i] = 1;
        }
        for (int via = 0; via < count; via++) {
            for (int[] row : distance) {
                for (int j = 0; j < count; j++) {
                    row[j] = Math.min(row[j], row[via] + distance[via][j]);
                }
            }
        }
        SpecialNeighbors neighbors = new SpecialNeighbors(atoms, bonds);
        for (int atom = 0; atom < count; atom++) {
            int[] row = distance[atom];
            for (int shell : new int[] {1, 2, 3}) {
                assertThat(neighbors.of(atom, shell))
                        .containsExactlyInAnyOrder(IntStream.range(0, count)
                                .filter(j -> row[j] == shell)
                                .toArray());
            }
            for (int j = 0; j < count; j++) {
                assertThat(neighbors.separation(atom, j)).isEqualTo(row[j] > 3 ? 0 : row[j]);
            }
        }
    }
}
