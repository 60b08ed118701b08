package org.whirlmd.analysis;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;
import org.whirlmd.Meddler;
import org.whirlmd.engine.BruteForce;
import org.whirlmd.engine.Job;
import org.whirlmd.engine.Systems;
import org.whirlmd.model.Box;
import org.whirlmd.model.Vec3;

class NeighborListTest {
    private static final double CUTOFF = 1.9;

    private record Found(int i, int j, long x, long y, long z) {
        static Found of(int i, int j, Vec3 apart) {
            return new Found(
                    i, j, Math.round(1e3 * apart.x()), Math.round(1e3 * apart.y()), Math.round(1e3 * apart.z()));
        }

        Found reversed() {
            return new Found(j, i, -x, -y, -z);
        }
    }

    @ParameterizedTest
    @EnumSource
    void equalsBruteForceWhateverTheCallerDoes(Systems.Kind kind) {
        Job job = Systems.random(kind, Systems.ARGON, 9);
        Meddler meddler = new Meddler(
                Arrays.copyOf(job.atoms().positions(), 3 * job.atoms().count()), job.box(), 2);
        try (NeighborList list = new NeighborList(CUTOFF, 0.4)) {
            assertThat(list.update(meddler.positions, meddler.box)).isTrue();
            meddler.shake(0.05);
            meddler.wrapSome();
            meddler.strain(0.01);
            assertThat(list.update(meddler.positions, meddler.box)).isFalse();
            assertMatches(list, meddler);
            for (int turn = 0; turn < 7; turn++) {
                meddler.meddle();
                list.update(meddler.positions, meddler.box);
                assertMatches(list, meddler);
            }
            for (int atom = 0; atom < Math.min(2, job.atoms().count()); atom++) {
                Vec3 moved = Vec3.at(meddler.positions, atom).plus(new Vec3(0.1 + atom, 0, 0));
                moved.store(meddler.positions, atom);
                list.move(atom, moved);
                assertMatches(list, meddler);
            }
        }
    }

    @Test
    void aShrinkingBoxAloneBringsPairsIntoRange() {
        try (NeighborList list = new NeighborList(1, 0.2)) {
            for (int step = 0; step < 40; step++) {
                double side = 1.495 - 0.02 * step;
                list.update(new double[3], Box.periodic(Vec3.ZERO, new Vec3(side, 5, 5)));
                assertThat(list.packHalf().neighbors()).hasSize(side < 1 ? 1 : 0);
            }
            assertThat(list.builds()).isBetween(2L, 8L);
        }
    }

    @Test
    void badUseNamesItsCause() {
        Box box = Box.periodic(Vec3.ZERO, new Vec3(5, 5, 5));
        NeighborList list = new NeighborList(1, 0);
        assertThatThrownBy(list::packFull).hasMessageContaining("call update first");
        assertThatThrownBy(() -> list.update(new double[4], box)).hasMessageContaining("length 4");
        assertThatThrownBy(() -> list.update(new double[] {0, 0, 0, 1, Double.NaN, 1}, box))
                .hasMessageContaining("index 1 is not a finite");
        list.update(new double[] {0, 0, 0, 4.5, 0, 0}, box);
        assertThat(list.packHalf().shifts()).containsExactly(-1, 0, 0);
        assertThatThrownBy(() -> list.move(2, Vec3.ZERO)).hasMessageContaining("from 0 to 1, not 2");
        assertThat(list.update(new double[3], box)).isTrue();
        list.close();
        assertThatThrownBy(() -> list.forEachPair((_, _, _, _, _) -> {})).hasMessage("The neighbour list is closed");
    }

    private static void assertMatches(NeighborList list, Meddler meddler) {
        List<Found> expected = BruteForce.neighbors(meddler.box, meddler.atoms(), CUTOFF).stream()
                .map(pair -> Found.of(pair.j(), pair.i(), pair.separation()))
                .toList();
        List<Found> full = new ArrayList<>(), half = new ArrayList<>();
        for (int atom = 0; atom < meddler.positions.length / 3; atom++) {
            list.forEachNeighbor(atom, (i, j, dx, dy, dz) -> full.add(Found.of(i, j, new Vec3(dx, dy, dz))));
        }
        list.forEachPair((i, j, dx, dy, dz) -> half.add(Found.of(i, j, new Vec3(dx, dy, dz))));
        assertThat(unpacked(list.packFull(), meddler)).isEqualTo(full).hasSameSizeAs(expected);
        assertThat(unpacked(list.packHalf(), meddler)).isEqualTo(half).hasSize(expected.size() / 2);
        assertThat(Set.copyOf(full).equals(Set.copyOf(expected))).isTrue();
        assertThat(half.stream()
                        .flatMap(pair -> Stream.of(pair, pair.reversed()))
                        .collect(Collectors.toSet())
                        .equals(Set.copyOf(full)))
                .isTrue();
    }

    private static List<Found> unpacked(NeighborList.Packed packed, Meddler meddler) {
        List<Found> pairs = new ArrayList<>();
        int[] shifts = packed.shifts();
        for (int i = 0; i + 1 < packed.offsets().length; i++) {
            for (int at = packed.offsets()[i]; at < packed.offsets()[i + 1]; at++) {
                int j = packed.neighbors()[at];
                Vec3 shift = meddler.box.span(new Vec3(shifts[3 * at], shifts[3 * at + 1], shifts[3 * at + 2]));
                pairs.add(Found.of(
                        i,
                        j,
                        Vec3.at(meddler.positions, j)
                                .minus(Vec3.at(meddler.positions, i))
                                .plus(shift)));
            }
        }
        return pairs;
    }
}
