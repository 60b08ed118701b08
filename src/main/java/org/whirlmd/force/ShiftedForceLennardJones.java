package org.whirlmd.force;

import java.util.Optional;
import org.whirlmd.model.Units;

/**
 * Lennard-Jones, phi, with energy and force both zero at the cutoff rc: E = phi(r) - phi(rc) - (r - rc) phi'(rc). In
 * scripts it is {@code lj/smooth/linear} or {@code lj/sf}.
 */
public final class ShiftedForceLennardJones extends AnalyticPotential {
    public ShiftedForceLennardJones(double cutoff) {
        super("lj/smooth/linear", cutoff, "epsilon", "sigma");
    }

    @Override
    protected Formula formula(Pair pair, Units units) {
        Formula plain = LennardJones.formula(pair.get(0), pair.get(1));
        double[] end = plain.derivatives(pair.cutoff(), 1);
        return r -> plain.energy(r)
                .subtract(r.subtract(pair.cutoff()).multiply(end[1]).add(end[0]));
    }

    @Override
    protected Optional<Pair> mix(Pair first, Pair second, Mixing rule) {
        return Optional.of(LennardJones.mixed(first, second, rule));
    }
}
