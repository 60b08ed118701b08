package org.whirlmd.force;

import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.OptionalDouble;
import java.util.stream.DoubleStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.whirlmd.model.AtomSystem;
import org.whirlmd.model.Kinds;
import org.whirlmd.model.PairTable;
import org.whirlmd.model.Spacing;
import org.whirlmd.model.WhirlException;

/** A pair potential as it is now, for a system's units, dielectric constant and special bonds. Types count from 1. */
public final class PairBinding {
    private final AtomSystem system;
    private final PairPotential potential;
    /** Those that decide which pairs the lists leave out, and those of them whose energy this has. */
    private final List<Part> acting, parts;

    private final double strength;
    private final double alpha;
    private final Map<Part, Interactions> uncharged = new HashMap<>();

    private PairBinding(PairPotential potential, List<Part> acting, List<Part> parts, AtomSystem system, double alpha) {
        this.acting = acting;
        this.system = system;
        this.potential = potential;
        this.parts = parts;
        this.alpha = alpha;
        strength = system.units().coulomb() / system.dielectric();
    }

    /**
     * Checks that a potential suits a system.
     *
     * @param potential null if atoms do not interact
     * @param alpha Ewald's splitting parameter, if there is a long-range solver
     */
    public static PairBinding of(@Nullable PairPotential potential, AtomSystem system, OptionalDouble alpha) {
        PairPotential given = Objects.requireNonNullElseGet(potential, () -> new Zero(0, false));
        String style = potential == null ? "none" : potential.style();
        given.resolveLabels(system);
        int highest = given.leaves(TypePairs.ALL)
                .mapToInt(part -> part.potential().highestType())
                .reduce(given.highestType(), Math::max);
        if (highest > system.types()) {
            throw new WhirlException(
                    "The pair style %s has coefficients for atom type %s, but the system has only %s types"
                            .formatted(style, highest, system.types()));
        }
        given.requireSound(system.types());
        List<Part> parts =
                potential == null ? List.of() : given.leaves(TypePairs.ALL).toList();
        if (parts.stream().anyMatch(Part::isCoulomb) && !system.atoms().style().hasCharges()) {
            throw new WhirlException("The pair style " + style + " needs charges, but atom style "
                    + system.atoms().style().spelling() + " has none: use charge or full");
        }
        if (given.longRangeCutoff().isPresent() != alpha.isPresent()) {
            throw new WhirlException(
                    alpha.isEmpty()
                            ? "The pair style " + style + " leaves the long range to a solver: set a kspace_style"
                            : "A kspace_style needs a long-range pair style such as lj/cut/coul/long, not " + style);
        }
        return new PairBinding(given, parts, parts, system, alpha.orElse(0));
    }

    /** Without the parts that are not computed. */
    PairBinding computed() {
        List<Part> kept =
                parts.stream().filter(part -> part.owner().isComputed()).toList();
        return new PairBinding(potential, kept, kept, system, alpha);
    }

    /** Only the parts that act between the sites of four-site water, or only the others. */
    PairBinding onSites(boolean wanted) {
        return new PairBinding(
                potential,
                acting,
                parts.stream().filter(part -> part.isOnSites() == wanted).toList(),
                system,
                alpha);
    }

    /**
     * What acts between the pairs in neighbour lists.
     *
     * @param reach a least cutoff for the lists of a charged style, or 0
     */
    Interactions listed(Kinds kinds, double reach) {
        int types = system.types();
        List<Part> others = parts.stream().filter(part -> !part.isCoulomb()).toList();
        Interactions plain = others.isEmpty()
                ? LennardJonesTable.none(types)
                : others.size() == 1 ? uncharged(others.getFirst()) : terms(others);
        if (potential.leaves(TypePairs.ALL).noneMatch(Part::isCoulomb)) {
            return plain.forKinds(kinds);
        }
        Curve padding = new CoulombLaw.Between(CoulombLaw.CUT, 0, 0, reach, 1);
        List<Curve> coulombs = TypePairs.list(types, (i, j) -> coulomb(0, i, j).plus(padding));
        Optional<LennardJonesTable> closed = Optional.empty();
        if (plain instanceof LennardJonesTable table
                && coulombs.getFirst() instanceof CoulombLaw.Between only
                && (only.law() == CoulombLaw.CUT || only.law() == CoulombLaw.LONG)
                && only.cutoff() > 0
                && coulombs.stream().allMatch(only::equals)) {
            closed = table.withCoulomb(only.strength(), only.parameter(), only.cutoff());
        }
        return closed.isPresent()
                ? closed.get().forKinds(kinds)
                : terms(others).charged(coulombs).forKinds(kinds);
    }

    /** Whether some charges are not at their atoms. */
    public boolean hasSites() {
        return parts.stream().anyMatch(Part::isOnSites);
    }

    public boolean isManyBody() {
        return parts.stream().anyMatch(part -> uncharged(part).isManyBody());
    }

    /** The longest distance at which two atoms are neighbours. */
    public double cutoff() {
        int types = system.types();
        return DoubleStream.concat(
                        parts.stream().mapToDouble(part -> uncharged(part).cutoff()),
                        TypePairs.list(types, (i, j) -> coulomb(0, i, j)).stream()
                                .mapToDouble(Curve::cutoff))
                .reduce(0, Math::max);
    }

    /** The energy that does not depend on charges, of atoms this many bonds apart; 0 stands for an ordinary pair. */
    public Curve vanDerWaals(int bonds, int typeI, int typeJ) {
        return serving(typeI, typeJ)
                .map(part -> uncharged(part).curve(typeI, typeJ).times(weight(part, bonds)))
                .reduce(CurveSum.NONE, Curve::plus);
    }

    /** The same for the energy of unit charges. */
    public Curve coulomb(int bonds, int typeI, int typeJ) {
        return unitCharges(bonds, typeI, typeJ).map(Curve.class::cast).reduce(CurveSum.NONE, Curve::plus);
    }

    /** Two types' energy and force at some distances. Of an embedded-atom potential, that is the pair part. */
    public PairTable tabulate(
            int typeI,
            int typeJ,
            double chargeProduct,
            String name,
            Spacing spacing,
            int count,
            double inner,
            double outer) {
        if (parts.stream().anyMatch(part -> (uncharged(part).features() & Kernels.BONDS) != 0)) {
            throw new WhirlException("A three-body potential cannot be written as a pair table");
        }
        Curve curve = vanDerWaals(0, system.requireType(typeI), system.requireType(typeJ))
                .plus(coulomb(0, typeI, typeJ).times(chargeProduct));
        double[] distances = spacing.distances(count, inner, outer),
                energies = new double[count],
                forces = new double[count];
        for (int at = 0; at < count; at++) {
            Curve.Point point = curve.at(distances[at]);
            if (!Double.isFinite(point.value() + point.slope())) {
                throw new WhirlException("The potential is not finite at the distance " + distances[at]
                        + curve.limit().map(limit -> ": " + limit).orElse(""));
            }
            energies[at] = point.value();
            forces[at] = 0 - point.slope();
        }
        return new PairTable(name, Optional.of(spacing), inner, outer, distances, energies, forces, List.of());
    }

    /** Whether atoms this many bonds apart differ from an ordinary pair, so that lists must leave them out. */
    boolean weakens(int bonds, int typeI, int typeJ) {
        List<Part> serving =
                acting.stream().filter(part -> part.served().has(typeI, typeJ)).toList();
        if (serving.stream().allMatch(part -> weight(part, bonds) == 1)) {
            return false;
        }
        serving.stream()
                .filter(part -> part.potential().isManyBody() && weight(part, bonds) != 0)
                .forEach(part -> {
                    throw new WhirlException(
                            ("The many-body style %s cannot act in part between the 1-%d neighbours of atom types %d and %d:"
                                            + " their special weights must be 0 for it, or 1 for every style")
                                    .formatted(part.potential().style(), bonds + 1, typeI, typeJ));
                });
        return true;
    }

    /** The energy of a unit charge with itself. */
    double selfEnergy(int type) {
        return parts.stream()
                .filter(part -> part.isCoulomb() && part.served().involves(type, system.types()))
                .mapToDouble(part -> unitCharges(part, 0, type, type).selfEnergy())
                .sum();
    }

    private Stream<CoulombLaw.Between> unitCharges(int bonds, int typeI, int typeJ) {
        return serving(typeI, typeJ).filter(Part::isCoulomb).map(part -> unitCharges(part, bonds, typeI, typeJ));
    }

    private CoulombLaw.Between unitCharges(Part part, int bonds, int typeI, int typeJ) {
        return ((Coulomb) part.potential()).between(typeI, typeJ, strength, alpha, weight(part, bonds));
    }

    private Stream<Part> serving(int typeI, int typeJ) {
        return parts.stream().filter(part -> part.served().has(typeI, typeJ));
    }

    private double weight(Part part, int bonds) {
        return part.weight(bonds, system.topology().specialBonds());
    }

    private Interactions uncharged(Part part) {
        return uncharged.computeIfAbsent(
                part, _ -> part.potential().interactions(system.types(), system.units(), part.served()));
    }

    private Terms terms(List<Part> some) {
        return some.stream()
                .map(part -> part.potential().terms(system.types(), system.units(), part.served()))
                .reduce(Terms::plus)
                .orElseGet(() -> Terms.none(system.types()));
    }
}
