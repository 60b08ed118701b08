package org.whirlmd.distributed;

import static org.assertj.core.api.Assertions.assertThat;
import static org.whirlmd.distributed.DividedBodiesTest.reports;
import static org.whirlmd.distributed.DomainsTest.agree;

import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.whirlmd.execution.RunReport;
import org.whirlmd.execution.Traffic;

/** A mesh on several processes, each of which has only a patch of it and a slab. */
class DividedMeshTest {
    /** The ions drift across the mesh and through the faces, so patches wrap around and are fitted anew. */
    @ParameterizedTest
    @CsvSource({
        "2 2 1, 4, order 3 diff ik",
        "3 1 2, 6, order 4 diff ad",
        "1 2 1, 2, order 7 diff ik",
        "2 1 1, 2, order 2 diff ik"
    })
    void patchesFollowTheAtoms(String grid, int processes, String settings) {
        agree(salt(grid, "prism 0 6 0 6 0 4 1 0 0") + """
                kspace_modify mesh 20 24 15 %s
                region hole block 2.5 INF 2.5 INF INF INF
                group hole region hole
                set group hole charge 0
                velocity all set 17 -13 9 sum yes units box
                run 15
                """.formatted(settings), processes);
    }

    /** With these grids, whole planes would be the whole mesh. */
    @Test
    void aProcessHoldsAndSendsOnlyItsPart() {
        int points = 64 * 64 * 32;
        String cell = "block 0 8 0 8 0 4", mesh = "kspace_modify mesh 64 64 32 order 3 diff ik";
        long whole = reports(1, salt("1 1 1", cell) + mesh).getFirst().hostBytes();
        List<RunReport> parts = reports(16, salt("4 4 1", cell) + mesh);
        assertThat(whole).isGreaterThan(Double.BYTES * 15L * points);
        for (RunReport part : parts) {
            assertThat(part.hostBytes()).isBetween(whole / 16, whole / 4);
            // In two steps the transposes take 0.7 meshes. Charges and fields in whole planes would take 7 more.
            assertThat(part.traffic()
                            .getOrDefault(Traffic.Kind.MESH, new Traffic(0, 0))
                            .bytes())
                    .isBetween((long) (0.7 * Double.BYTES * points), 2L * Double.BYTES * points);
        }
    }

    private static String salt(String grid, String region) {
        return """
                atom_style charge
                processors %s
                lattice sc 0.5
                region cell %s
                create_box 1 cell
                create_atoms 1 box
                mass 1 1
                variable sign atom 1-2*(id%%2)
                set group all charge v_sign
                displace_atoms all random 0.05 0.05 0.05 7
                velocity all create 1 5 loop geom
                pair_style lj/cut/coul/long 2
                pair_coeff 1 1 1 1
                kspace_style pppm 1e-3
                fix move all nve
                """.formatted(grid, region);
    }
}
