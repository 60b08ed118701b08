package org.whirlmd;

import java.util.ArrayList;
import java.util.BitSet;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalDouble;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;
import org.whirlmd.dynamics.program.Fix;
import org.whirlmd.force.Addend;
import org.whirlmd.force.CharmmLennardJones;
import org.whirlmd.force.Field;
import org.whirlmd.force.FourSiteWater;
import org.whirlmd.force.LennardJonesTable;
import org.whirlmd.force.PairBinding;
import org.whirlmd.force.PairFields;
import org.whirlmd.force.PairPotential;
import org.whirlmd.force.TailCorrection;
import org.whirlmd.force.WaterSites;
import org.whirlmd.force.bonded.BondedPotential;
import org.whirlmd.force.bonded.BondedTerms;
import org.whirlmd.force.bonded.EndPairs;
import org.whirlmd.force.kspace.Kspace;
import org.whirlmd.force.kspace.KspacePlan;
import org.whirlmd.model.AtomSystem;
import org.whirlmd.model.Atoms;
import org.whirlmd.model.Excerpt;
import org.whirlmd.model.Kinds;
import org.whirlmd.model.SpecialBonds;
import org.whirlmd.model.TermKind;
import org.whirlmd.model.WhirlException;

/** The potentials that a simulation has been given, from which each run gets its {@link Field}. */
final class ForceField {
    @Nullable
    PairPotential pairPotential;

    final Map<TermKind, BondedPotential> bonded = new EnumMap<>(TermKind.class);
    boolean dropsCutTerms;

    @Nullable
    Kspace kspace;

    boolean kspaceIsRestored;
    Optional<KspacePlan> kspacePlan = Optional.empty();

    private final PairFields pairFields = new PairFields();

    void clear() {
        bonded.clear();
        dropsCutTerms = false;
        pairPotential = null;
        kspace = null;
        kspacePlan = Optional.empty();
    }

    /**
     * Binds the potentials to a system's atoms.
     *
     * @param acting the fixes, which may constrain bonded terms
     * @param beforeRebinding is called when a run has lost atoms, before this looks at the system again
     */
    Field bind(AtomSystem system, Kinds kinds, List<Fix> acting, Runnable beforeRebinding) {
        kspacePlan = planKspace(system);
        PairBinding binding = pairs(system, true);
        int oxygen = Optional.ofNullable(pairPotential)
                .flatMap(PairPotential::fourSiteWater)
                .map(FourSiteWater::oxygenType)
                .orElse(0);
        Excerpt.Retinue retinue = new Excerpt.Retinue(SpecialBonds.SHELLS, oxygen);
        Function<Excerpt, Field> binder = excerpt -> bind(excerpt, binding, kinds, acting);
        Field home = binder.apply(Excerpt.atHome(system, retinue));
        return new Field(
                home.pairs(),
                home.omissions(),
                home.addends(),
                () -> {
                    beforeRebinding.run();
                    system.topology().dropLost(system.atoms(), dropsCutTerms);
                    return bind(system, kinds, acting, beforeRebinding);
                },
                deal -> {
                    Excerpt dealt = Excerpt.dealt(system, deal, retinue);
                    return new Field.Piece(dealt, binder.apply(dealt));
                });
    }

    private Field bind(Excerpt excerpt, PairBinding binding, Kinds kinds, List<Fix> acting) {
        AtomSystem system = excerpt.system();
        PairFields.Bound pairs = pairFields.bind(
                binding,
                excerpt,
                kinds,
                waterSites(excerpt),
                kspacePlan.map(KspacePlan::addends).orElse(List.of()));
        List<Addend> addends = new ArrayList<>(pairs.addends());
        // Bonded terms come last, since on a device their task can also move the atoms.
        BondedTerms.bind(excerpt, bonded, kind -> constrained(kind, system, acting), () -> endPairs(system))
                .ifPresent(addends::add);
        return new Field(pairs.pairs(), pairs.omissions(), addends, () -> {
            throw new IllegalStateException("Only the whole system loses atoms");
        });
    }

    /** The pair potential as analysis and files see it: screened as in the run under way, or else as in a new one. */
    PairBinding pairs(AtomSystem system, boolean running) {
        Optional<KspacePlan> plan = running ? kspacePlan : planKspace(system);
        // A solver with nothing to plan for is out of place, which the binding says.
        boolean solved = plan.isPresent() || (kspace != null && !kspaceIsRestored);
        return PairBinding.of(
                pairPotential,
                system,
                solved ? OptionalDouble.of(plan.map(KspacePlan::alpha).orElse(0.0)) : OptionalDouble.empty());
    }

    private Optional<KspacePlan> planKspace(AtomSystem system) {
        OptionalDouble cutoff = pairPotential == null ? OptionalDouble.empty() : pairPotential.longRangeCutoff();
        return Optional.ofNullable(kspace)
                .filter(_ -> cutoff.isPresent())
                .map(solver -> solver.plan(system, cutoff.orElseThrow()));
    }

    private Optional<WaterSites> waterSites(Excerpt excerpt) {
        return Optional.ofNullable(pairPotential)
                .flatMap(PairPotential::fourSiteWater)
                .map(water -> excerpt.ranks()
                        .agree(() -> WaterSites.of(
                                water,
                                excerpt,
                                restValue(TermKind.BOND, water.bondType()),
                                restValue(TermKind.ANGLE, water.angleType()))));
    }

    private double restValue(TermKind kind, int type) {
        BondedPotential potential = bonded.get(kind);
        if (potential == null) {
            throw new WhirlException("TIP4P water needs the rest value of " + kind.noun() + " type " + type
                    + ", but there is no " + kind.noun() + "_style");
        }
        return potential.equilibrium(type);
    }

    private static BitSet constrained(TermKind kind, AtomSystem system, List<Fix> acting) {
        BitSet terms = new BitSet();
        acting.forEach(fix -> terms.or(fix.constrained(kind, system)));
        return terms;
    }

    private EndPairs endPairs(AtomSystem system) {
        CharmmLennardJones charmm = Optional.ofNullable(pairPotential)
                .flatMap(PairPotential::charmm)
                .orElseThrow(
                        () -> new WhirlException("A charmm dihedral with a 1-4 weight needs a lj/charmm pair style"));
        if (!system.topology().specialBonds().silences(SpecialBonds.SHELLS)) {
            throw new WhirlException(
                    "Charmm dihedrals with a 1-4 weight would count those pairs twice: use special_bonds charmm");
        }
        Atoms atoms = system.atoms();
        double strength = system.units().coulomb() / system.dielectric();
        return (first, last) -> {
            LennardJonesTable.Pair pair = charmm.oneFour(atoms.types()[first], atoms.types()[last]);
            double charges = atoms.style().hasCharges() ? atoms.charges()[first] * atoms.charges()[last] : 0;
            return new EndPairs.Pair(pair.epsilon(), pair.sigma(), strength * charges);
        };
    }

    TailCorrection tail(AtomSystem system) {
        return pairPotential == null ? TailCorrection.NONE : pairPotential.tail(system);
    }
}
