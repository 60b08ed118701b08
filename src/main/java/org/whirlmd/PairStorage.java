package org.whirlmd;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.whirlmd.force.LennardJones;
import org.whirlmd.model.PairParameters;
import org.whirlmd.model.PairParameters.Coefficients;
import org.whirlmd.model.WhirlException;

/** Carries a simulation's pair potential to and from data and restart files. */
public final class PairStorage {
    private PairStorage() {}

    /** The style, its settings and the coefficients that were given. */
    public static PairParameters save(Simulation simulation) {
        return simulation.pairPotential().map(LennardJones::parameters).orElse(PairParameters.NONE);
    }

    /** The inverse of {@link #save}. If no potential was saved, the simulation keeps its own. */
    public static void restore(Simulation simulation, PairParameters saved) {
        if (!saved.equals(PairParameters.NONE)) {
            simulation.setPairPotential(LennardJones.of(saved));
        }
    }

    /** The coefficients for a data file: of every pair of types with cutoffs, or else of like pairs without. */
    public static PairParameters list(Simulation simulation, boolean allPairs) {
        int types = simulation.system().types();
        return simulation
                .pairPotential()
                .map(potential -> {
                    List<Coefficients> pairs = new ArrayList<>();
                    for (int typeI = 1; typeI <= types; typeI++) {
                        for (int typeJ = typeI; typeJ <= (allPairs ? types : typeI); typeJ++) {
                            pairs.add(potential.coefficients(typeI, typeJ, allPairs));
                        }
                    }
                    return new PairParameters(potential.style(), Map.of(), pairs);
                })
                .orElse(PairParameters.NONE);
    }

    /** Whether a list of like pairs alone would lose coefficients. */
    public static boolean needsAllPairs(Simulation simulation) {
        return !simulation
                .pairPotential()
                .map(LennardJones::followsFromLikePairs)
                .orElse(true);
    }

    /** Gives the coefficients of a data file to the potential. */
    public static void apply(Simulation simulation, PairParameters listed) {
        for (Coefficients pair : listed.coefficients()) {
            simulation
                    .pairPotential()
                    .orElseThrow(
                            () -> new WhirlException(
                                    "The data file has pair coefficients: set the pair style before it is read, or use nocoeff"))
                    .set(pair.typeI(), pair.typeJ(), pair.values());
        }
    }
}
