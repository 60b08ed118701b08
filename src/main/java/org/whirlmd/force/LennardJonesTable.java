package org.whirlmd.force;

import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Optional;
import org.whirlmd.model.Kinds;
import org.whirlmd.neighbor.Frame;

/**
 * Lennard-Jones parameters for every pair of types, with mixing already applied.
 *
 * @param pairs the pair of types (i, j), both counted from 1, is at (i - 1) * types + j - 1
 * @param shifted whether each pair's energy is shifted to zero at its cutoff
 * @param coulomb what acts between charges besides
 * @hidden
 */
public record LennardJonesTable(int types, List<Pair> pairs, boolean shifted, Optional<ScreenedCoulomb> coulomb)
        implements Interactions {
    /** E = 4 epsilon [(sigma / r)^12 - (sigma / r)^6] for r below the cutoff. */
    public record Pair(double epsilon, double sigma, double cutoff) {
        static final Pair NONE = new Pair(0, 0, 0);

        /** A pair whose charges do not interact either. */
        static final Pair EXCLUDED = new Pair(0, 0, -1);

        /** The unshifted energy at a distance, ignoring the cutoff. */
        public double energy(double distance) {
            double ratio6 = ratio6(distance);
            return 4 * epsilon * ratio6 * (ratio6 - 1);
        }

        private double ratio6(double distance) {
            double ratio2 = sigma * sigma / (distance * distance);
            return ratio2 * ratio2 * ratio2;
        }
    }

    public LennardJonesTable {
        pairs = List.copyOf(pairs);
    }

    public LennardJonesTable(int types, List<Pair> pairs, boolean shifted) {
        this(types, pairs, shifted, Optional.empty());
    }

    /** Adds strength q q erfc(alpha r) / r within a cutoff. Empty if the closed form cannot hold its error bound. */
    public Optional<LennardJonesTable> withCoulomb(double strength, double alpha, double cutoff) {
        return ScreenedCoulomb.fit(strength, alpha, cutoff)
                .map(fit -> new LennardJonesTable(types, pairs, shifted, Optional.of(fit)));
    }

    /** The table of atoms that do not interact. */
    public static LennardJonesTable none(int types) {
        return new LennardJonesTable(types, Collections.nCopies(types * types, Pair.NONE), false);
    }

    /** The table that the engine uses: by kinds of atoms, and with no reach for pairs that exert no force. */
    @Override
    public LennardJonesTable forKinds(Kinds kinds) {
        List<Pair> split = new ArrayList<>();
        for (int first = 1; first <= kinds.count(); first++) {
            for (int second = 1; second <= kinds.count(); second++) {
                Pair pair = pair(kinds.type(first), kinds.type(second));
                split.add(kinds.excludes(first, second) ? Pair.EXCLUDED : pair.epsilon() == 0 ? Pair.NONE : pair);
            }
        }
        return new LennardJonesTable(kinds.count(), split, shifted, coulomb);
    }

    public Pair pair(int typeI, int typeJ) {
        return pairs.get((typeI - 1) * types + typeJ - 1);
    }

    @Override
    public int tableLength(int bits) {
        return LennardJonesMixed.PER_PAIR * pairs.size()
                + coulomb.map(term -> term.length(bits)).orElse(0);
    }

    @Override
    public int features() {
        return coulomb.map(term -> Frame.CHARGED
                        | term.terms() << Kernels.SCREENING_SHIFT
                        | (pairs.stream().allMatch(pair -> pair.equals(Pair.NONE) || pair.cutoff() == term.cutoff())
                                ? Kernels.ONE_CUTOFF | (types == 2 ? Kernels.TWO_TYPES : 0)
                                : 0))
                .orElse(0);
    }

    @Override
    public Curve curve(int typeI, int typeJ) {
        return new ClosedForm(pair(typeI, typeJ), shifted);
    }

    /** Analysis asks for many pairs, and this is several times as fast as differentiating the formula. */
    private record ClosedForm(Pair pair, boolean shifted) implements Curve {
        @Override
        public double cutoff() {
            return pair.epsilon() == 0 ? 0 : pair.cutoff();
        }

        @Override
        public Point inside(double distance) {
            double ratio6 = pair.ratio6(distance), shift = shifted ? pair.energy(cutoff()) : 0;
            return new Point(
                    pair.energy(distance) - shift, -24 * pair.epsilon() * ratio6 * (2 * ratio6 - 1) / distance);
        }
    }

    @Override
    public double cutoff() {
        return pairs.stream()
                .mapToDouble(Pair::cutoff)
                .reduce(coulomb.map(ScreenedCoulomb::cutoff).orElse(0.0), Math::max);
    }
}
