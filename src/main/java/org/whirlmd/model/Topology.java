package org.whirlmd.model;

import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;

/** The bonds, angles, dihedrals and impropers of a system, and how its bonds weaken pair forces. */
public final class Topology {
    private final AtomStyle style;
    private final Map<TermKind, Terms> byKind = new EnumMap<>(TermKind.class);
    private SpecialBonds specialBonds = SpecialBonds.DEFAULT;

    /** With no terms, and no types for them. */
    public Topology(AtomStyle style) {
        this.style = style;
        for (TermKind kind : TermKind.values()) {
            byKind.put(kind, new Terms(kind, 0));
        }
    }

    /** Gives a kind that has no types yet this many. */
    public Terms define(TermKind kind, int types) {
        style.requireTypes(kind, types);
        if (of(kind).typeCount() > 0) {
            throw new WhirlException("The number of " + kind.noun() + " types is set already");
        }
        byKind.put(kind, new Terms(kind, types));
        return of(kind);
    }

    public Terms of(TermKind kind) {
        return Objects.requireNonNull(byKind.get(kind));
    }

    /** Every kind, in the order of {@link TermKind}. */
    public List<Terms> all() {
        return List.copyOf(byKind.values());
    }

    /** Whether there is no term of any kind. */
    public boolean isEmpty() {
        return byKind.values().stream().allMatch(terms -> terms.count() == 0);
    }

    public SpecialBonds specialBonds() {
        return specialBonds;
    }

    public void setSpecialBonds(SpecialBonds value) {
        specialBonds = value;
    }

    /**
     * Removes the terms of atoms that a run has lost.
     *
     * @param mayCut whether a term may also have atoms that are left
     */
    public void dropLost(Atoms left, boolean mayCut) {
        if (isEmpty()) {
            return;
        }
        AtomIndex index = new AtomIndex(left);
        for (Terms terms : all()) {
            if (!mayCut) {
                terms.requireUncut(index);
            }
            terms.removeAtoms(id -> index.of(id) < 0);
        }
    }

    /** Takes over the labels, coefficients and terms of a topology with the same types, and raises its atom ids. */
    public void addAll(Topology other, int idOffset) {
        for (Terms added : other.all()) {
            Terms own = of(added.kind());
            own.labels().setAll(added.labels());
            added.coefficients().forEach((type, words) -> own.setCoefficients(added.style(), type, words));
            own.append(added, added.count(), idOffset);
        }
    }
}
