package org.whirlmd.script;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** What happens to the users of a region, group or thermo style that is defined again. */
class RedefinitionTest {
    /** Atoms 1 to 10 lie at x = 0 to 9. */
    private static final String CHAIN = """
            lattice sc 1
            region cell block -0.5 9.5 -0.5 0.5 -0.5 0.5
            boundary f f f
            create_box 1 cell
            create_atoms 1 box
            mass 1 1
            pair_style lj/cut 1.5
            pair_coeff 1 1 1 0.9
            region left block INF 1.5 INF INF INF INF
            region right block 8.5 INF INF INF INF INF
            region ends union 2 left right
            """;

    @Test
    void regions(@TempDir Path folder) {
        assertThat(Scripts.run("shell cd " + folder + "\n" + CHAIN + """
                        region middle intersect 2 ends cell side out
                        group moving dynamic all region left
                        dump ids all custom 1 ids.* id
                        dump_modify ids region ends header no
                        region right delete
                        region left delete
                        region left block INF 3.5 INF INF INF INF
                        run 0
                        print "$(count(moving)) $(count(all,ends)) $(count(all,middle))"
                        """)).endsWith("4 5 5");
        assertThat(folder.resolve("ids.0")).hasContent("1\n2\n3\n4\n10\n");
    }

    @Test
    void aRegionCannotBecomeAPartOfItself() {
        assertThatThrownBy(() -> Scripts.run(CHAIN + "region left delete\nregion left union 2 ends cell"))
                .hasMessageEndingWith("The region 'left' cannot hold 'ends', of which it is a part");
    }

    @Test
    void aThermoStyleThatDropsSettingsSaysSo() {
        assertThat(Scripts.run(CHAIN + "thermo_style one\nthermo_modify norm no\nthermo_style multi\nthermo_style one"))
                .filteredOn(line -> line.startsWith("WARNING: The new thermo style drops"))
                .hasSize(1);
    }

    @Test
    void groupsWhoseBitAnotherHasTaken() {
        String script = CHAIN + """
                group one id 1
                group partners id 9
                compute pull one group/group partners
                compute near one coord/atom cutoff 2.5 group partners
                group partners delete
                group unrelated id 7
                group partners id 2 3
                run 0
                print "$(c_pull/(4*(0.9^12-0.9^6)):%.6f) $(C_near[1])"
                """;
        assertThat(Scripts.run(script)).endsWith("1.000000 2");
    }
}
