package org.whirlmd.force;

import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import org.whirlmd.model.Bounds;
import org.whirlmd.model.Excerpt;
import org.whirlmd.model.Kinds;
import org.whirlmd.model.WhirlException;
import org.whirlmd.neighbor.Omissions;

/**
 * Makes the part of one run's {@link Field} after another that comes from a pair potential, and keeps tables that serve again.
 *
 * @hidden
 */
public final class PairFields {
    /** The listed pairs, those that are left out, and the addends that must act with them. */
    public record Bound(Interactions pairs, Omissions omissions, List<Addend> addends) {}

    /** What acts between the atoms, or between the sites of their charges. */
    private static final class Layer {
        private Interactions pairs = LennardJonesTable.none(1);
        private Optional<SpecialPairs> special = Optional.empty();

        Bound bind(PairBinding binding, Excerpt excerpt, Kinds kinds, double reach, List<Addend> more) {
            Interactions fresh = binding.listed(kinds, reach);
            if (!(fresh.cutoff() <= Bounds.FAR)) {
                throw new WhirlException("A pair cutoff may be at most " + Bounds.FAR + " length units");
            }
            pairs = fresh.equals(pairs) ? pairs : fresh;
            SpecialCensus census = new SpecialCensus(binding, excerpt);
            special = census.remainder(special);
            return new Bound(
                    pairs,
                    census.omissions(),
                    Stream.concat(special.stream(), more.stream()).toList());
        }
    }

    private final Layer atAtoms = new Layer(), atSites = new Layer();

    /**
     * Binds the parts that are computed.
     *
     * @param water where the M sites are, if the potential has any
     * @param longRange the addends of a long-range solver, which act between the same sites as the pairs' charges
     */
    public Bound bind(
            PairBinding binding, Excerpt excerpt, Kinds kinds, Optional<WaterSites> water, List<Addend> longRange) {
        PairBinding computed = binding.computed();
        if (water.isEmpty()) {
            return atAtoms.bind(computed, excerpt, kinds, 0, longRange);
        }
        Bound sites = atSites.bind(computed.onSites(true), excerpt, kinds, 0, longRange);
        return atAtoms.bind(
                computed.onSites(false),
                excerpt,
                kinds,
                sites.pairs().cutoff() + 2 * water.get().reach(),
                List.of(new FourSites(water.get(), sites.pairs(), sites.addends())));
    }
}
