package org.whirlmd.force;

import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.whirlmd.model.AtomSystem;
import org.whirlmd.model.Units;
import org.whirlmd.model.WhirlException;

/**
 * Several potentials, each for some pairs of types: {@code hybrid} and {@code hybrid/overlay} in scripts. A many-body
 * potential sees only the neighbours that it is assigned. Unlike types that were not assigned get the potentials of
 * their like pairs, if those are the same.
 *
 * {@snippet :
 * Hybrid hybrid = Hybrid.exclusive(List.of(metal, gas));
 * hybrid.assign(1, 1, metal).assign(1, 2, gas).assign(2, 2, gas);
 * }
 */
public final class Hybrid extends PairPotential {
    private final boolean overlays;
    private final List<PairPotential> parts;
    private final Map<List<Integer>, Set<PairPotential>> assigned = new HashMap<>();

    private Hybrid(boolean overlays, List<? extends PairPotential> parts) {
        if (parts.isEmpty()
                || parts.stream().anyMatch(Hybrid.class::isInstance)
                || Set.copyOf(parts).size() < parts.size()) {
            throw new WhirlException("A hybrid needs one or more different sub-styles, none of them a hybrid");
        }
        this.overlays = overlays;
        this.parts = List.copyOf(parts);
    }

    /** A pair has the potential that it was last assigned. */
    public static Hybrid exclusive(List<? extends PairPotential> parts) {
        return new Hybrid(false, parts);
    }

    /** A pair has the sum of the potentials that it was assigned. */
    public static Hybrid overlay(List<? extends PairPotential> parts) {
        return new Hybrid(true, parts);
    }

    public List<PairPotential> parts() {
        return parts;
    }

    /** The parts of one style; there is at least one. */
    public List<PairPotential> parts(String style) {
        List<PairPotential> named =
                parts.stream().filter(part -> part.style().equals(style)).toList();
        if (named.isEmpty()) {
            throw new WhirlException("'" + style + "' is not a sub-style of this " + style() + "; it has: "
                    + String.join(", ", parts.stream().map(PairPotential::style).toList()));
        }
        return named;
    }

    @Override
    public String style() {
        return overlays ? "hybrid/overlay" : "hybrid";
    }

    @Override
    public List<String> arguments() {
        return parts.stream()
                .flatMap(part -> Stream.concat(Stream.of(part.style()), part.arguments().stream()))
                .toList();
    }

    public Hybrid assign(int typeI, int typeJ, PairPotential part) {
        if (!parts.contains(part)) {
            throw new WhirlException("This " + part.style() + " potential is not a part of the hybrid");
        }
        if (!overlays) {
            assignNone(typeI, typeJ);
        }
        assigned.computeIfAbsent(noted(typeI, typeJ), _ -> new HashSet<>()).add(part);
        return this;
    }

    /** Says that two types do not interact. */
    public Hybrid assignNone(int typeI, int typeJ) {
        assigned.put(noted(typeI, typeJ), new HashSet<>());
        return this;
    }

    /** Takes a part from all its pairs. Those that had no other are no longer set. */
    public Hybrid withdraw(PairPotential part) {
        assigned.values().removeIf(set -> set.remove(part) && set.isEmpty());
        return this;
    }

    /** The parts that two types were assigned. */
    public List<PairPotential> assigned(int typeI, int typeJ) {
        return parts.stream()
                .filter(assigned.getOrDefault(TypePairs.key(typeI, typeJ), Set.of())::contains)
                .toList();
    }

    @Override
    public boolean isSet(int typeI, int typeJ) {
        return assigned.containsKey(TypePairs.key(typeI, typeJ));
    }

    @Override
    public boolean isManyBody() {
        return parts.stream().anyMatch(PairPotential::isManyBody);
    }

    @Override
    public Hybrid setMixing(Mixing value) {
        super.setMixing(value);
        parts.forEach(part -> part.setMixing(value));
        return this;
    }

    @Override
    public Hybrid setShifted(boolean value) {
        super.setShifted(value);
        parts.forEach(part -> part.setShifted(value));
        return this;
    }

    @Override
    public Hybrid setTailCorrected(boolean value) {
        super.setTailCorrected(value);
        parts.forEach(part -> part.setTailCorrected(value));
        return this;
    }

    @Override
    public Hybrid setComputed(boolean value) {
        super.setComputed(value);
        parts.forEach(part -> part.setComputed(value));
        return this;
    }

    @Override
    public Hybrid setSpecialVanDerWaals(List<Double> weights) {
        parts.forEach(part -> part.setSpecialVanDerWaals(weights));
        return this;
    }

    @Override
    public Hybrid setSpecialCoulomb(List<Double> weights) {
        parts.forEach(part -> part.setSpecialCoulomb(weights));
        return this;
    }

    /** The parts are new, and keep their own settings. */
    @Override
    public void inherit(PairPotential earlier) {}

    @Override
    Stream<Part> leaves(TypePairs served) {
        return parts.stream().flatMap(part -> part.leaves(pairsOf(part)));
    }

    @Override
    Terms terms(int types, Units units, TypePairs served) {
        requireSound(types);
        return parts.stream()
                .map(part -> part.terms(types, units, pairsOf(part)))
                .reduce(Terms::plus)
                .orElseThrow();
    }

    @Override
    void requireSound(int types) {
        for (PairPotential part : parts) {
            part.requireSound(types);
            if (IntStream.rangeClosed(1, types).noneMatch(type -> pairsOf(part).involves(type, types))) {
                throw new WhirlException(
                        "The sub-style " + part.style() + " of " + style() + " has no pair of atom types");
            }
        }
    }

    @Override
    TailCorrection tail(AtomSystem system, TypePairs served) {
        return parts.stream()
                .map(part -> part.tail(system, pairsOf(part)))
                .reduce(TailCorrection.NONE, TailCorrection::plus);
    }

    private TypePairs pairsOf(PairPotential part) {
        return (typeI, typeJ) -> potentials(typeI, typeJ).contains(part);
    }

    private Set<PairPotential> potentials(int typeI, int typeJ) {
        Set<PairPotential> explicit = assigned.get(TypePairs.key(typeI, typeJ));
        if (explicit != null) {
            return explicit;
        }
        if (typeI == typeJ || !potentials(typeI, typeI).equals(potentials(typeJ, typeJ))) {
            throw TypePairs.notSet(typeI, typeJ);
        }
        return potentials(typeI, typeI);
    }
}
