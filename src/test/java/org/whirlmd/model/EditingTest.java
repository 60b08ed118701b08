package org.whirlmd.model;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.IntRange;

class EditingTest {
    private static final int ATOMS = 61;

    private static AtomSystem gas(int seed) {
        AtomSystem system = new AtomSystem(
                Units.LJ, Box.periodic(new Vec3(-1, 0, 2), new Vec3(4, 4, 8)).withTilt(1.5, -1, 0.7), 1);
        new AtomCreator(system).scatter(1, ATOMS, seed, Region.EVERYWHERE, 0, 1000);
        return system;
    }

    @Property(seed = "1", tries = 20)
    void noCloseTwoAtomsAreLeftAfterOverlapsAreDeleted(@ForAll @IntRange(min = 1, max = 9999) int seed) {
        AtomSystem system = gas(seed);
        AtomEditor editor = new AtomEditor(system);
        editor.delete(editor.overlapping(Group.ALL, Group.ALL, 1.1));
        assertThat(system.atomCount()).isBetween(10, ATOMS - 1);
        double[] positions = system.atoms().positions();
        for (int i = 0; i < system.atomCount(); i++) {
            for (int j = 0; j < i; j++) {
                for (int image = 0; image < 27; image++) {
                    int[] cells = {image % 3 - 1, image / 3 % 3 - 1, image / 9 - 1};
                    Vec3 shift = system.box().span(new Vec3(cells[0], cells[1], cells[2]));
                    assertThat(Vec3.at(positions, i)
                                    .plus(shift)
                                    .minus(Vec3.at(positions, j))
                                    .norm())
                            .isGreaterThanOrEqualTo(1.1);
                }
            }
        }
    }

    @Property(seed = "2", tries = 100)
    void deletionRemovesExactlyTheChosenAtomsAndValuesFollowTheRest(
            @ForAll @IntRange(min = 1, max = 9999) int seed, @ForAll @IntRange(max = ATOMS) int count) {
        AtomSystem system = gas(seed);
        Atoms atoms = system.atoms();
        try (AtomValues attached = atoms.attach(1)) {
            Arrays.setAll(attached.values(), atom -> atoms.ids()[atom]);
            int[] doomed = new Ranmar(seed).subset(Ranks.ALONE, system.members(Group.ALL), count);
            new AtomEditor(system).delete(doomed);
            List<Integer> left = IntStream.range(0, ATOMS)
                    .filter(atom -> Arrays.binarySearch(doomed, atom) < 0)
                    .mapToObj(atom -> atom + 1)
                    .toList();
            assertThat(left).hasSize(ATOMS - count);
            assertThat(Arrays.stream(atoms.orderById()).mapToObj(atom -> atoms.ids()[atom]))
                    .isEqualTo(left);
            assertThat(Arrays.stream(atoms.orderById()).mapToObj(atom -> (int) attached.values()[atom]))
                    .isEqualTo(left);
        }
    }
}
