package org.whirlmd;

import java.util.ArrayList;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalDouble;
import org.jspecify.annotations.Nullable;
import org.whirlmd.dynamics.program.Fix;
import org.whirlmd.force.Addend;
import org.whirlmd.force.Field;
import org.whirlmd.force.Interactions;
import org.whirlmd.force.LennardJonesTable;
import org.whirlmd.force.PairBinding;
import org.whirlmd.force.PairPotential;
import org.whirlmd.force.SpecialCensus;
import org.whirlmd.force.SpecialPairs;
import org.whirlmd.force.TailCorrection;
import org.whirlmd.force.bonded.BondedPotential;
import org.whirlmd.model.AtomSystem;
import org.whirlmd.model.Kinds;
import org.whirlmd.model.TermKind;
import org.whirlmd.model.WhirlException;

/** The potentials that a simulation has been given, from which each run gets its {@link Field}. */
final class ForceField {
    @Nullable
    PairPotential pairPotential;

    final Map<TermKind, BondedPotential> bonded = new EnumMap<>(TermKind.class);

    /** Those of the last run, whose tables serve again if nothing has changed. */
    private Interactions interactions = LennardJonesTable.none(1);

    private Optional<SpecialPairs> special = Optional.empty();

    void clear() {
        bonded.clear();
        pairPotential = null;
    }

    /**
     * Binds the potentials to a system's atoms.
     *
     * @param acting the fixes, which may constrain bonded terms
     * @param beforeRebinding is called when a run has lost atoms, before this looks at the system again
     */
    Field bind(AtomSystem system, Kinds kinds, List<Fix> acting, Runnable beforeRebinding) {
        PairBinding binding =
                PairBinding.of(pairPotential, system, OptionalDouble.empty()).computed();
        Interactions pairs = binding.listed(kinds);
        interactions = pairs.equals(interactions) ? interactions : pairs;
        SpecialCensus census = new SpecialCensus(binding, system);
        special = census.remainder(special);
        List<Addend> addends = new ArrayList<>();
        special.ifPresent(addends::add);
        if (bonded.values().stream().anyMatch(potential -> !potential.style().equals("zero"))) {
            throw new WhirlException("Only the bonded style zero can run yet");
        }
        return new Field(interactions, census.omissions(), addends, () -> {
            beforeRebinding.run();
            return bind(system, kinds, acting, beforeRebinding);
        });
    }

    /** The pair potential as analysis and files see it. */
    PairBinding pairs(AtomSystem system) {
        return PairBinding.of(pairPotential, system, OptionalDouble.empty());
    }

    TailCorrection tail(AtomSystem system) {
        return pairPotential == null ? TailCorrection.NONE : pairPotential.tail(system);
    }
}
