package org.whirlmd.analysis;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import java.util.List;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.IntRange;
import org.junit.jupiter.api.Test;
import org.whirlmd.model.AtomSystem;
import org.whirlmd.model.Atoms;
import org.whirlmd.model.Box;
import org.whirlmd.model.Group;
import org.whirlmd.model.Units;
import org.whirlmd.model.Vec3;

class AverageTest {
    private static AtomSystem system() {
        return new AtomSystem(Units.LJ, Box.periodic(Vec3.ZERO, new Vec3(9, 9, 9)), 1).setMass(1, 1);
    }

    @Property(tries = 100, seed = "5")
    void aHistoryTotalsExactlyItsLatestBlocks(@ForAll @IntRange(max = 6) int length, @ForAll List<Integer> blocks) {
        History history = new History(length, Sums::plus);
        for (int end = 1; end <= blocks.size(); end++) {
            List<Integer> latest = blocks.subList(length == History.RUNNING ? 0 : Math.max(0, end - length), end);
            assertThat(history.add(new double[] {blocks.get(end - 1)}))
                    .containsExactly(latest.stream().mapToDouble(block -> block).sum());
        }
    }

    @Property(tries = 100, seed = "6")
    void aResultIsTheMeanOfTheSamplesBeforeAMultipleOfTheFrequency(
            @ForAll @IntRange(min = 1, max = 4) int every,
            @ForAll @IntRange(min = 1, max = 4) int repeat,
            @ForAll @IntRange(max = 3) int gaps,
            @ForAll @IntRange(max = 50) int firstStep) {
        int frequency = every * (repeat + gaps);
        TimeAverage.Input step =
                new TimeAverage.Input(now -> new double[] {(double) now.step()}, element -> false, true);
        TimeAverage average = new TimeAverage(new Sampling(every, repeat, frequency, 0), 1, List.of(step), false);
        average.restart(firstStep);
        assertThat(average.nextStep()).isBetween((long) firstStep, firstStep + frequency - 1L);
        for (int sample = 1; sample <= 3 * repeat; sample++) {
            Snapshot now = Fixtures.snapshot(system(), average.nextStep(), 0);
            assertThat(average.sample(now)).isEqualTo(sample % repeat == 0);
            if (sample % repeat == 0) {
                assertThat(now.step() % frequency).isZero();
                assertThat(average.scalar(now)).isEqualTo(now.step() - (repeat - 1) * every / 2.0);
            }
        }
    }

    @Test
    void whatAnAtomRemembersStaysWithItWhenOthersComeAndGo() {
        AtomSystem system = system();
        Atoms atoms = system.atoms();
        for (int id = 1; id <= 4; id++) {
            int atom = atoms.add(id, 1, new Vec3(id, 0, 0));
            atoms.velocities()[3 * atom] = id;
        }
        Snapshot start = Fixtures.snapshot(system, 1, 0);
        Quantity moved = new Displacement(start, Group.ALL),
                squared = new MeanSquaredDisplacement(start, Group.ALL, false, false);
        Quantity correlated = new VelocityAutocorrelation(start, Group.ALL);
        Average mean = new AtomAverage(
                new Sampling(1, 2, 2, 0),
                atoms,
                Group.ALL,
                List.of(AtomColumn.of(own -> atom -> own.atoms().ids()[atom])));
        mean.sample(start);

        atoms.removeIf(atom -> atoms.ids()[atom] <= 2);
        atoms.positions()[0] += 2;
        atoms.add(6, 1, new Vec3(8, 8, 8));
        Snapshot now = Fixtures.snapshot(system, 2, 0);
        mean.sample(now);
        assertThat(moved.perAtom(now)[3]).containsExactly(2, 0, 0);
        assertThat(squared.vector(now)[3]).isEqualTo(4.0 / 3);
        assertThat(correlated.vector(now)[0]).isCloseTo((9.0 + 16) / 3, within(1e-14));
        assertThat(mean.perAtom(now)[0]).containsExactly(3, 4, 3);
    }
}
