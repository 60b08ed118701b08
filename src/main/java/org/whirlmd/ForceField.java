package org.whirlmd;

import java.util.ArrayList;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import org.whirlmd.dynamics.program.Fix;
import org.whirlmd.force.Addend;
import org.whirlmd.force.Field;
import org.whirlmd.force.Interactions;
import org.whirlmd.force.LennardJonesTable;
import org.whirlmd.force.PairPotential;
import org.whirlmd.force.TailCorrection;
import org.whirlmd.force.bonded.BondedPotential;
import org.whirlmd.model.AtomSystem;
import org.whirlmd.model.Kinds;
import org.whirlmd.model.TermKind;
import org.whirlmd.model.WhirlException;
import org.whirlmd.neighbor.Omissions;

/** The potentials that a simulation has been given, from which each run gets its {@link Field}. */
final class ForceField {
    @Nullable
    PairPotential pairPotential;

    final Map<TermKind, BondedPotential> bonded = new EnumMap<>(TermKind.class);

    /** Those of the last run, whose tables serve again if nothing has changed. */
    private Interactions interactions = LennardJonesTable.none(1);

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
        Interactions pairs = pairPotential == null
                ? LennardJonesTable.none(kinds.count())
                : pairPotential.interactions(system.types(), system.units()).forKinds(kinds);
        interactions = pairs.equals(interactions) ? interactions : pairs;
        List<Addend> addends = new ArrayList<>();
        if (bonded.values().stream().anyMatch(potential -> !potential.style().equals("zero"))) {
            throw new WhirlException("Only the bonded style zero can run yet");
        }
        return new Field(interactions, Omissions.NONE, addends, () -> {
            beforeRebinding.run();
            return bind(system, kinds, acting, beforeRebinding);
        });
    }

    TailCorrection tail(AtomSystem system) {
        return pairPotential == null ? TailCorrection.NONE : pairPotential.tail(system);
    }
}
