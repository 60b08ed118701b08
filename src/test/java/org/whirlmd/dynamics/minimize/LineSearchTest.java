package org.whirlmd.dynamics.minimize;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

class LineSearchTest {
    /** A parabola with its lowest point at 0.3, which is lifted from 0.2 on, as when a pair enters a cutoff. */
    private static final class Step implements Line {
        private double alpha;
        private int moves;

        @Override
        public void moveTo(double target) {
            alpha = target;
            assertThat(++moves).as("evaluations").isLessThan(500);
        }

        @Override
        public double energy() {
            return 10 + (alpha - 0.3) * (alpha - 0.3) + (alpha < 0.2 ? 0 : 1);
        }

        /** Rounding keeps a real slope from being exactly zero. */
        @Override
        public double descent() {
            double exact = 2 * (0.3 - alpha);
            return Math.abs(exact) < 1e-14 ? -1e-17 : exact;
        }

        @Override
        public double reach() {
            return 1;
        }

        @Override
        public double pace() {
            return 1;
        }
    }

    @ParameterizedTest
    @EnumSource
    void endsShortOfAJumpInTheEnergy(LineSearch search) {
        Step line = new Step();
        double first = line.energy();
        search.along(line);
        assertThat(line.energy()).isLessThanOrEqualTo(first);
    }
}
