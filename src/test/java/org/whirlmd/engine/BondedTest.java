package org.whirlmd.engine;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.util.Arrays;
import java.util.Set;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.AfterParameterizedClassInvocation;
import org.junit.jupiter.params.BeforeParameterizedClassInvocation;
import org.junit.jupiter.params.Parameter;
import org.junit.jupiter.params.ParameterizedClass;
import org.junit.jupiter.params.provider.MethodSource;
import org.whirlmd.execution.Backend;
import org.whirlmd.force.bonded.BondedTerms;
import org.whirlmd.model.Boundary;
import org.whirlmd.model.Box;
import org.whirlmd.model.Contribution;
import org.whirlmd.model.Shares;
import org.whirlmd.model.Vec3;

/** Bonded terms of every style on every back end. A device gets one kind of box, and so compiles little. */
@ParameterizedClass(name = "{0}")
@MethodSource("org.whirlmd.engine.Target#all")
@SuppressWarnings("NullAway.Init")
class BondedTest {
    private static final Box ROOMY = Box.periodic(new Vec3(-3, 100, 0), new Vec3(6, 108, 10));
    private static final Box THIN_AND_TILTED =
            ROOMY.withBounds(ROOMY.lo(), ROOMY.hi().with(2, 3.4)).withTilt(2, -1, 1.5);

    private static Engine engine;

    @Parameter
    Target target;

    @BeforeParameterizedClassInvocation
    static void open(Target target) {
        engine = target.open();
    }

    @AfterParameterizedClassInvocation
    static void close() {
        engine.close();
    }

    @Test
    void forcesAndSharesAreThoseOfTheEnergies() {
        assertJudged(new Chains(THIN_AND_TILTED, 7, false, 1), 0);
        if (target.execution().backend() == Backend.HOST) {
            assertJudged(new Chains(ROOMY, 7, false, 2), 0);
            assertJudged(
                    new Chains(ROOMY.withBoundaries(Boundary.SHRINK, Boundary.PERIODIC, Boundary.SHRINK), 5, false, 3),
                    0);
            assertJudged(new Chains(Box.periodic(Vec3.ZERO, new Vec3(3e4, 3e4, 3e4)), 3, false, 4), 0);
        }
    }

    @Test
    void termsFollowTheirAtomsThroughSorts() {
        Chains chains = new Chains(THIN_AND_TILTED, 7, false, 5);
        for (int atom = 0; atom < chains.system.atomCount(); atom++) {
            new Vec3(atom / 13 - 3, 2, 1).times(60).store(chains.system.atoms().velocities(), atom);
        }
        assertThat(assertJudged(chains, 60).rebuilds()).isGreaterThan(5);
    }

    @Test
    void anAtomWithManyBondsPadsNoOthers() {
        Chains chains = new Chains(THIN_AND_TILTED, 7, true, 6);
        assertThat(((BondedTerms) chains.job(1).field().addends().getFirst()).width())
                .isZero();
        if (target.execution().backend() != Backend.HYBRID) {
            assertJudged(chains, 20);
        }
    }

    @Test
    void aBrokenBondNamesItsAtomsAndStep() {
        assertBreaks(1, "The FENE bond between atoms 994 and 997 has reached its limit R0");
        assertBreaks(3, "The bond between atoms 988 and 991 has left the range of its table");
    }

    /** Sends the beads after a bond away from the others, too fast for any force to matter. */
    private void assertBreaks(int bond, String message) {
        Chains chains = new Chains(THIN_AND_TILTED, 7, false, 7);
        for (int atom = bond + 1; atom < 13; atom++) {
            new Vec3(1e6, 0, 0).store(chains.system.atoms().velocities(), atom);
        }
        assertThatThrownBy(() -> engine.start(chains.job(1e-7)).advance(50, _ -> {}))
                .hasMessageStartingWith(message)
                .hasMessageMatching(".*\\(step [1-9][0-9]?\\)");
    }

    private Run assertJudged(Chains chains, int steps) {
        Run run = engine.start(chains.job(4e-4));
        run.advance(steps, _ -> {});
        run.synchronize();
        double[] forces = new double[3 * chains.system.atomCount()];
        Shares expected = chains.judge(forces), found = run.shares();
        assertClose("forces", Arrays.copyOf(chains.system.atoms().forces(), forces.length), forces);
        assertThat(expected.energies()).isNotEmpty().allSatisfy((source, energies) -> {
            Set<Contribution> one = Set.of(source);
            assertClose(source + " energies", found.energiesOf(one), energies);
            assertClose(source + " virials", found.virialsOf(one), expected.virialsOf(one));
            assertClose(source + " total", new double[] {run.totals().tally().energyOf(one)}, new double[] {
                Arrays.stream(energies).sum()
            });
        });
        return run;
    }

    private void assertClose(String what, double[] found, double[] expected) {
        double size = Arrays.stream(expected).map(Math::abs).max().orElseThrow();
        double error = IntStream.range(0, expected.length)
                .mapToDouble(at -> Math.abs(found[at] - expected[at]))
                .max()
                .orElseThrow();
        assertThat(error / size).as(what).isLessThan(target.tolerance(2e-5, 2e-8));
    }
}
