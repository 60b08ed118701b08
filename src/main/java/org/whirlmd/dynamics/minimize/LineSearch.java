package org.whirlmd.dynamics.minimize;

import java.util.Optional;

/** How far to go along a direction. A search that fails goes back to where it began. */
public enum LineSearch {
    /**
     * Halves the longest step until the energy falls by enough of what the slope promises (Nocedal and Wright, Numerical
     * Optimization, section 3.1). It ends once changes of the energy drown in rounding.
     */
    BACKTRACK,
    /** The same, but first tries the zero of the slope by the secant rule, which finds much smaller forces. */
    QUADRATIC,
    /** Advances by secants until the slope is a tenth of what it was, and never accepts a rise of the energy. */
    FORCEZERO;

    /** The share of the promised fall that a step must deliver. */
    private static final double SUFFICIENT = 0.4;
    /** Energies, slopes and lengths below these count as zero. */
    private static final double NOISE = 1e-8, FINE_NOISE = 1e-12, NO_SLOPE = 1e-28, NO_MOVE = 1e-14;
    /** How far a parabola may miss the energy, as a fraction of it. */
    private static final double MISFIT = 0.1;

    /** A slope is level below this fraction of the first. */
    private static final double LEVEL = 1e-10;

    private static final double TENTH = 0.1, MOST_GROWTH = 4;

    /** The last alpha that was considered, and why the minimisation cannot go on, if it cannot. */
    record Result(double alpha, Optional<Stop> failure) {}

    private record Probe(double alpha, double energy, double descent) {
        static Probe start(Line line) {
            return new Probe(0, line.energy(), line.descent());
        }

        static Probe at(Line line, double alpha) {
            line.moveTo(alpha);
            return new Probe(alpha, line.energy(), line.descent());
        }

        /** Where the secant through this and an earlier probe has no slope. */
        double levelAlpha(Probe earlier) {
            return alpha - (alpha - earlier.alpha) * descent / (descent - earlier.descent);
        }

        boolean fitsParabola(Probe earlier) {
            double predicted = energy + 0.5 * (alpha - earlier.alpha) * (descent + earlier.descent);
            return Math.abs(1 - predicted / earlier.energy) <= MISFIT;
        }
    }

    Result along(Line line) {
        return this == FORCEZERO ? advance(line) : retreat(line);
    }

    private Result retreat(Line line) {
        Probe start = Probe.start(line), earlier = start;
        double longest = Math.min(1, line.reach());
        for (double alpha = longest; ; alpha /= 2) {
            Probe probe = Probe.at(line, alpha);
            if (this == QUADRATIC) {
                if (Math.min(Math.abs(probe.descent), Math.abs(probe.descent - earlier.descent)) < NO_SLOPE) {
                    return giveUp(line, alpha, Stop.FLAT);
                }
                double level = probe.levelAlpha(earlier);
                if (probe.fitsParabola(earlier) && level > 0 && level < longest) {
                    line.moveTo(level);
                    if (line.energy() - start.energy < NOISE) {
                        return found(alpha);
                    }
                }
            }
            double fall = start.energy - line.energy(), demanded = SUFFICIENT * alpha * start.descent;
            if (fall >= demanded) {
                return found(alpha);
            }
            if (!(demanded > NOISE)) {
                return giveUp(line, alpha / 2, this == BACKTRACK && fall > 0 ? Stop.ENERGY_TOLERANCE : Stop.NO_STEP);
            }
            earlier = new Probe(alpha, line.energy(), probe.descent);
        }
    }

    private static Result advance(Line line) {
        Probe start = Probe.start(line), best = start;
        double stride = Math.min(TENTH * Math.abs(start.energy) / start.descent, line.reach() / 2);
        // An energy of exactly zero gives no scale.
        stride = stride > 0 ? stride : line.reach() / 2;
        while (best.alpha + stride <= line.reach()) {
            Probe probe = Probe.at(line, best.alpha + stride);
            boolean rose = probe.energy - best.energy >= FINE_NOISE;
            if (!rose && Math.abs(probe.descent) <= TENTH * start.descent) {
                return found(probe.alpha);
            }
            double flattening = best.descent - probe.descent;
            if (rose || probe.descent < 0) {
                // Behind a jump of the energy, secants would close in on the slope's zero for ever, and never get
                // shorter.
                boolean overshot = probe.descent < -LEVEL * start.descent;
                stride *= overshot ? best.descent / flattening : TENTH;
                if (line.pace() * stride <= NO_MOVE) {
                    return giveUp(line, best.alpha, Stop.NO_STEP);
                }
            } else {
                stride *= flattening > 0 ? Math.min(probe.descent / flattening, MOST_GROWTH) : MOST_GROWTH;
                best = probe;
            }
        }
        return found(best.alpha);
    }

    private static Result found(double alpha) {
        return new Result(alpha, Optional.empty());
    }

    private static Result giveUp(Line line, double alpha, Stop reason) {
        line.moveTo(0);
        return new Result(alpha, Optional.of(reason));
    }
}
